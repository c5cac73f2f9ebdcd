/** The strip below the canvas, and what opens from it. */

import { html } from "../controls/html.js";
import { drawer } from "../model/interface.js";
import { presenter } from "../model/state.js";
import { hasEnded, isFollowing, shows } from "../model/visit.js";
import { Table } from "./data/table.js";
import { TryIt } from "./data/try-it.js";
import { Outline } from "./outline.js";
import { Runs } from "./runs/runs.js";
import { Timeline } from "./timeline.js";
import { Working } from "./working/working.js";

export const TABS = { "The working": Working, Runs, "Try it": TryIt, Table, Outline };

export function Drawer() {
  const open = /** @type {keyof typeof TABS | null} */ (drawer.value);
  const tabs = Object.keys(TABS).filter(shows);
  if (isFollowing) return html`<${PresentersTab} />`;
  return html`
    <div class="drawer">
      <div class="drawer-bar">
        ${tabs.map((name) => html`<button class="chip" aria-expanded=${name === open} onClick=${() => (drawer.value = name === open ? null : name)}>${name}</button>`)}
        ${shows("Timeline") && html`<${Timeline} />`}
      </div>
      ${open && html`<div class="drawer-tab"><h2 class="unseen">${open}</h2><${TABS[open]} /></div>`}
    </div>
  `;
}

/** Followers have no tabs, but should know what is being talked about. */
function PresentersTab() {
  const tab = presenter.value.drawer ?? "";
  if (!Object.hasOwn(TABS, tab) || hasEnded.value) return null;
  return html`<p class="drawer drawer-bar help" role="status">The presenter has “${tab}” open. Take a copy to use it yourself.</p>`;
}
