/** Sharing a snapshot, presenting live, and the list of one's links. */

import { useState } from "preact/hooks";
import { listLinks } from "../../connection/shares.js";
import { Dialog, Refusal, useAnswer } from "../../controls/dialog.js";
import { asOptions, Chips } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { status } from "../../model/state.js";
import { LinkDetails } from "./link-details.js";
import { LinkList } from "./link-list.js";
import { useLink } from "./use-link.js";

const PAGES = { "Share a link": Snapshot, Present: Presenting, "My links": LinkList };

export const PresentDialog = () => html`<${ShareDialog} first="Present" />`;
export const LinksDialog = () => html`<${ShareDialog} first="My links" />`;

/** @param {{first?: keyof typeof PAGES}} props */
export function ShareDialog({ first = "Share a link" }) {
  const [page, setPage] = useState(first);
  const snapshot = useLink(); // Held here, so that a look at another page makes no second link.
  return html`
    <${Dialog} title="Share">
      <div class="controls share-pages">
        <${Chips} value=${page} options=${asOptions(Object.keys(PAGES))} commit=${setPage} />
      </div>
      <${PAGES[page]} key=${page} snapshot=${snapshot} />
    <//>
  `;
}

/** @param {{snapshot: ReturnType<typeof useLink>}} props */
function Snapshot({ snapshot }) {
  useAnswer(async () => snapshot.make({ reuse: true }), []);
  return html`
    <p>
      The link opens the network as it is now. Anyone who has it can train it, and editing gives them their own copy.
      What you change later does not show in it.
    </p>
    <${LinkDetails} ...${snapshot}>
      <button class="chip" title="Another address for the same network, with choices of its own" onClick=${snapshot.another}>Make another link</button>
    <//>
  `;
}

function Presenting() {
  const presentation = useLink();
  const { answer: live, failure } = useAnswer(async () => {
    const all = (await listLinks()).filter((link) => link.live);
    const own = all.find(({ presents }) => presents === status.peek()?.id);
    if (own) presentation.change({}, own);
    return { own, elsewhere: all.find((link) => link !== own) };
  }, []);
  const { link, isWaiting } = presentation;
  const elsewhere = live?.elsewhere;
  return html`
    <p>
      Whoever opens the live link sees this network change as you edit and train it. They can join at any time and take
      a copy, and cannot change yours.
    </p>
    ${
      link
        ? html`
          <${LinkDetails} ...${presentation} />
          <div class="dialog-foot"><button class="button" onClick=${presentation.revoke}>Stop presenting</button></div>
        `
        : html`
          <${Refusal} failure=${failure ?? presentation.failure} />
          <div class="dialog-foot">
            <button class="button primary" disabled=${!live || isWaiting} onClick=${() => presentation.make({ live: true })}>Start presenting</button>
            ${elsewhere && html`<button class="button moves" disabled=${isWaiting} onClick=${() => presentation.change({ presents: status.peek()?.id }, elsewhere)}><span>Bring the viewers of “${elsewhere.title}” here</span></button>`}
          </div>
        `
    }
  `;
}
