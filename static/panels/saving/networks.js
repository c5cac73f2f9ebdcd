/** The browser's own networks. */

import { useState } from "preact/hooks";
import { changeProject, duplicateProject, listProjects, purgeProject } from "../../connection/projects.js";
import { Dialog, useAnswer } from "../../controls/dialog.js";
import { TextInput } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { dateAndTime } from "../../model/numbers.js";
import { status } from "../../model/state.js";
import { Recovery } from "./recovery.js";

/** @typedef {Awaited<ReturnType<typeof listProjects>>[number]} Entry */

export function NetworksDialog() {
  const [change, setChange] = useState(() => async () => {});
  const { answer = [], failure, isWaiting } = useAnswer(() => change().then(listProjects), [change]);
  /** @param {Entry} entry */
  function card({ id, title, saved_at, deleted, sketch }) {
    const act = (/** @type {() => Promise<any>} */ action) => setChange(() => action);
    const chip = (/** @type {string} */ text, /** @type {() => Promise<any>} */ action) =>
      html`<button class="chip" aria-label="${text} ${title}" onClick=${() => act(action)}>${text}</button>`;
    const isOpen = id === status.peek()?.id;
    return html`
      <div class="card" key=${id}>
        <a href="/p/${id}" aria-label="Open ${title}"><${Sketch} ...${sketch} /></a>
        <${TextInput} class="title" aria-label="Rename ${title}" maxlength="200" value=${title}
          commit=${(/** @type {string} */ typed) => act(() => changeProject(id, { title: typed.trim() || "Untitled" }))} />
        <span>${isOpen ? "Open now" : dateAndTime(saved_at)}</span>
        <div class="controls">
          ${deleted ? !isOpen && chip("Delete for good", () => purgeProject(id)) : chip("Duplicate", () => duplicateProject(id))}
          ${chip(deleted ? "Restore" : "Delete", () => changeProject(id, { deleted: !deleted }))}
        </div>
      </div>
    `;
  }
  const [kept, deleted] = [false, true].map((side) => answer.filter((entry) => entry.deleted === side));
  return html`
    <${Dialog} title="My networks" wide>
      <p>${failure?.message ?? (answer.length || isWaiting ? "They are kept on the server, for this browser alone." : "There are none yet.")}</p>
      <div class="cards roomy">${kept.map(card)}</div>
      ${deleted.length > 0 && html`<details><summary>Deleted (${deleted.length})</summary><div class="cards roomy">${deleted.map(card)}</div></details>`}
      <${Recovery} whenJoined=${() => setChange(() => async () => {})} />
    <//>
  `;
}

/** @param {Entry["sketch"]} sketch */
function Sketch({ dots, lines }) {
  const path = (/** @type {number} */ sign) =>
    lines
      .filter((line) => line[4] === sign)
      .map((line) => `M${line.slice(0, 4).join(" ")}`)
      .join("");
  return html`
    <svg class="sketch" viewBox="-10 -8 120 80" aria-hidden="true">
      <path class="negative" d=${path(0)} /><path class="positive" d=${path(1)} />
      ${dots.map(([cx, cy]) => html`<circle ...${{ cx, cy }} r=${dots.length > 30 ? 1.5 : 3} />`)}
    </svg>
  `;
}
