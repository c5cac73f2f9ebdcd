/** One link: its address, picture, QR code and snippet, and the owner's choices for it. */

import { useState } from "preact/hooks";
import { hidePopover } from "../../controls/buttons.js";
import { Copyable } from "../../controls/copyable.js";
import { Refusal } from "../../controls/dialog.js";
import { TextField } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { Icon } from "../../controls/icons.js";
import { isLocal } from "../../model/start.js";
import { project, status } from "../../model/state.js";
import { toggled } from "../../model/toggled.js";
import { CONTROLS, FOLLOWERS_CONTROLS } from "../../model/visit.js";
import { TABS } from "../drawer.js";

/** @import { Choices, Link } from "../../connection/shares.js" */
/** @import { useLink } from "./use-link.js" */

/** @param {ReturnType<typeof useLink> & {isFromList?: boolean, children?: unknown}} props */
export function LinkDetails({ link, failure, isWaiting, change, setRows, isFromList, children }) {
  const [wanted, setWanted] = useState(/** @type {Choices} */ ({}));
  if (!link)
    return failure
      ? html`<${Refusal} failure=${failure} />`
      : html`<p class="making" role="status">Making the link…</p>`;
  const { id, url, title, live, reveals } = link;
  const { hidden, with_rows } = { ...link, ...(isWaiting && wanted) };
  const isOfThisProject = live ? link.presents === status.peek()?.id : !isFromList;
  /** @param {string} name */
  function toggle(name) {
    const choices = { hidden: toggled(hidden, [name]) };
    setWanted({ with_rows, ...choices });
    change(choices);
  }
  function toggleRows() {
    setWanted({ hidden, with_rows: !with_rows });
    setRows(!with_rows);
  }
  const controls = live ? FOLLOWERS_CONTROLS : [...Object.keys(CONTROLS), ...Object.keys(TABS)];
  const isStale = !live && with_rows !== link.with_rows;
  return html`
    <${Copyable} text=${isStale ? undefined : url} name="the link" look="primary">
      ${isStale ? html`<span>Making the link…</span>` : html`<a data-testid="share-url" href=${url} target="_blank">${url}</a>`}
    <//>
    <${Refusal} failure=${failure} />
    <div class="link-looks">
      <img src="/n/${id}/preview.png" alt="The link's preview" />
      <button popovertarget="large-code" title="Enlarge it for the room"><img src="/n/${id}/qr.svg" alt="QR code of the link" /></button>
    </div>
    <div id="large-code" popover onClick=${hidePopover}>
      <img src="/n/${id}/qr.svg" alt="" /><p>${url}</p>
    </div>
    <${TextField} label="Link title" value=${title}
      commit=${(/** @type {string} */ typed) => change({ title: typed.trim().slice(0, 200) || "Untitled" })} />
    <div class="field" role="group" aria-labelledby="shown-controls">
      <label id="shown-controls">It shows</label>
      <div class="controls wrapping">
        ${controls.map((name) => html`<button class="chip" aria-label="Show ${name}" aria-pressed=${!hidden.includes(name)} onClick=${() => toggle(name)}>${name}</button>`)}
      </div>
    </div>
    ${
      isOfThisProject &&
      (project.value?.data?.name === null || link.with_rows) &&
      html`
        <label class="tick">
          <input type="checkbox" checked=${with_rows} onChange=${toggleRows} />
          Include my rows. Without them the network still predicts, and its plots are empty.
        </label>
        ${reveals && html`<div data-testid="reveals"><h3>The network itself still reveals</h3><ul class="help">${reveals.map((each) => html`<li>${each}</li>`)}</ul></div>`}
      `
    }
    ${children}
    <details>
      <summary>Embed it in a page</summary>
      <${Copyable} text=${snippet(link)} name="the snippet"><code data-testid="embed-snippet">${snippet(link)}</code><//>
    </details>
    ${
      isLocal &&
      html`
        <p class="notice">
          <${Icon} name="info" />
          <span>
            This link works on this computer only. To open it to others on your network, start Sinir
            with <code>sinir serve --host 0.0.0.0</code> and share again. Or download the file and send that.
          </span>
        </p>
      `
    }
  `;
}

/** @param {Link} link */
function snippet({ url, title }) {
  const escaped = title.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<iframe src="${url}/embed" title="${escaped}" width="100%" height="640" style="border: 1px solid #8884"></iframe>`;
}
