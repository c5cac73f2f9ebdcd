import { useRef, useState } from "preact/hooks";
import { changeLink, makeLink, revokeLink } from "../../connection/shares.js";

/** @import { Choices, Link } from "../../connection/shares.js" */

/** A link, and what can be done to it. Each step waits for the one before, so that quick clicks all count. */
export function useLink() {
  const [outcome, setOutcome] = useState(/** @type {{link?: Link, failure?: Error, isWaiting?: boolean}} */ ({}));
  const latest = useRef(Promise.resolve(/** @type {Link | undefined} */ (undefined)));
  /** @param {(link: Link) => Promise<Link | undefined>} step */
  function take(step) {
    setOutcome(({ link }) => ({ link, isWaiting: true }));
    const next = latest.current.then(async (before) => {
      const after = await step(/** @type {Link} */ (before)).then(
        (link) => ({ link }),
        (failure) => ({ link: before, failure }),
      );
      if (latest.current === next || "failure" in after) setOutcome(after);
      return after.link;
    });
    latest.current = next;
  }
  return {
    ...outcome,
    make: (/** @type {Parameters<typeof makeLink>[0]} */ choices) => take(async (held) => held ?? makeLink(choices)),
    /** @type {(choices: Choices, link?: Link) => void} */
    change: (choices, link) =>
      take(async (held) => ({ ...(!held?.live && held), ...(await changeLink(link ?? held, choices)) })),
    revoke: () => take((held) => revokeLink(held).then(() => undefined)),
    forget: () => take(async () => undefined),
    another: () => take(() => makeLink({})),
    /** What a snapshot holds is fixed, so this makes another. A new one with rows does not outlive the tick. */
    setRows: (/** @type {boolean} */ with_rows) =>
      take(async (held) => {
        if (held.live) return changeLink(held, { with_rows });
        if (held.with_rows && held.revoke_token) await revokeLink(held); // An earlier one may have been handed in.
        return makeLink({ title: held.title, hidden: held.hidden, with_rows, reuse: true });
      }),
  };
}
