/** The browser's own links, to look at again or revoke. */

import { useState } from "preact/hooks";
import { listLinks, revokeLink } from "../../connection/shares.js";
import { Refusal, useAnswer } from "../../controls/dialog.js";
import { html } from "../../controls/html.js";
import { dateAndTime } from "../../model/numbers.js";
import { LinkDetails } from "./link-details.js";
import { useLink } from "./use-link.js";

/** @import { Link } from "../../connection/shares.js" */

/** @param {{snapshot: ReturnType<typeof useLink>}} props The dialog's new link, which can be revoked here too. */
export function LinkList({ snapshot }) {
  const [revoked, setRevoked] = useState(/** @type {Link | null} */ (null));
  const [doomed, setDoomed] = useState("");
  const opened = useLink();
  const { answer, failure } = useAnswer(async () => {
    if (revoked?.id === doomed) await revokeLink(revoked);
    if (revoked && revoked.id === snapshot.link?.id) snapshot.forget();
    setDoomed("");
    return listLinks();
  }, [revoked, opened.link, snapshot.link]);
  if (opened.link) {
    return html`
      <${LinkDetails} ...${opened} isFromList />
      <div class="dialog-foot"><button class="button" onClick=${opened.forget}>Back to the list</button></div>
    `;
  }
  /** @param {Link} link */
  function row(link) {
    const { id, title, live, with_rows, created_at } = link;
    const facts = [live && "Live", dateAndTime(created_at), with_rows && "with my rows"].filter(Boolean);
    return html`
      <li key=${id}>
        <button class="opens" onClick=${() => opened.change({}, link)}>
          <img src="/n/${id}/preview.png" alt="" loading="lazy" /><b>${title}</b><small>${facts.join(" · ")}</small>
        </button>
        ${
          doomed === id
            ? html`<button class="chip danger" onClick=${() => setRevoked(link)}>Revoke for good</button>`
            : html`<button class="chip" aria-label="Revoke ${title}" onClick=${() => setDoomed(id)}>Revoke</button>`
        }
      </li>
    `;
  }
  return html`
    <p>${answer?.length === 0 ? "There are none." : "A revoked link opens nothing any more. Copies that were taken stay."}</p>
    <${Refusal} failure=${failure ?? opened.failure} />
    <ul class="link-list">${answer?.map(row)}</ul>
  `;
}
