/** The Runs tab: kept runs, races, sweeps, the search, and the momentum experiment. */

import { html } from "../../controls/html.js";
import { ask, askAboutMomentum, complaint, mode, showRuns } from "../../model/comparing.js";
import { counted } from "../../model/numbers.js";
import { comparison, keptRuns } from "../../model/state.js";
import { ComparisonChart } from "../../plots/comparison-chart.js";
import { SearchForm, VaryForm } from "./comparison-form.js";
import { ComparisonTable, Footing } from "./comparison-table.js";
import { KeptRuns } from "./kept-runs.js";

/** @import { Mode, Part } from "../../model/run-types.js" */

/** @type {Record<Mode, {title: string, about?: string}>} */
const MODES = {
  kept: { title: "Kept" },
  race: {
    title: "Race",
    about: "Settings or rules learn side by side from this network's starting weights, at the speed that is set above.",
  },
  sweep: {
    title: "Sweep",
    about:
      "Each value is trained on this wiring from many random starts. With an error goal, you also get the epochs and the time that reaching it takes.",
  },
  search: {
    title: "Find a good network",
    about:
      "Tries sizes, rules and settings for as long as you allow, and ranks them by the validation rows alone. Your network stays as it is until you open a result.",
  },
  momentum: { title: "Does momentum help?" },
};

export function Runs() {
  const [now, kept] = [mode.value, keptRuns.value.length];
  const choose = (/** @type {any} */ name) =>
    name === "momentum" && (now === name || comparison.value?.kind !== name) && !isGoing()
      ? askAboutMomentum()
      : showRuns(name);
  return html`
    <section class="runs" aria-label="Runs">
      <div class="modes">
        ${Object.entries(MODES).map(([name, { title }]) => html`<button class="mode" aria-pressed=${name === now} onClick=${() => choose(name)}>${title}${name === "kept" && kept ? html` <small>${kept}</small>` : ""}</button>`)}
        <${Progress} />
      </div>
      <${Complaint} />
      ${now === "kept" ? html`<${KeptRuns} />` : html`<${Experiment} key=${now} kind=${now} />`}
    </section>
  `;
}

const isGoing = () => comparison.value?.parts.some((part) => part.isGoing);

/** @param {{kind: Mode}} props */
function Experiment({ kind }) {
  const shown = comparison.value?.kind === kind ? comparison.value : null;
  const results = shown?.parts.map(
    (part, index) => html`
      <div class="part" key="${shown.number} ${index}">
        <${ComparisonChart} part=${part} />
        <${ComparisonTable} part=${part} address=${{ number: shown.number, part: index }} />
      </div>
    `,
  );
  if (shown) results?.push(html`<${Footing} parts=${shown.parts} />`);
  if (kind === "momentum") {
    const start = html`<p class="about"><button class="button" onClick=${askAboutMomentum}>Run the experiment</button></p>`;
    return html`<div class="experiment two">${results ?? start}</div>`;
  }
  return html`
    <div class="experiment">
      <${kind === "search" ? SearchForm : VaryForm} kind=${kind} />
      ${results ?? html`<p class="about">${MODES[kind].about}</p>`}
    </div>
  `;
}

/** @type {(part: Part) => string} */
function progressOf({ kind, isGoing, ended, trials }) {
  if (kind === "search") return `${isGoing ? "" : "Done: "}${ended} tried`;
  if (kind === "race" && ended < trials) return isGoing ? "Racing" : "Stopped";
  const all = counted(trials, "run");
  return ended < trials ? `${isGoing ? "" : "Stopped: "}${ended} of ${all}` : `Done: ${all}`;
}

function Progress() {
  const now = comparison.value;
  if (!now) return null;
  const part = now.parts.findLast((each) => each.isGoing) ?? now.parts[now.parts.length - 1];
  const isBusy = part.isGoing || now.isTaking;
  if (!isBusy && now.kind !== mode.value) return null;
  return html`
    <div class="progress">
      <span data-testid="comparison-progress">${now.isTaking ? "Training it again" : progressOf(part)}</span>
      ${isBusy && html`<progress aria-label="Progress" key=${now.isTaking} ...${now.isTaking || part.kind === "race" ? {} : { value: part.share }}></progress>`}
      <button class="chip" onClick=${() => ask(isBusy ? "stop_comparing" : "clear_comparison")}>${isBusy ? "Stop" : "Clear"}</button>
    </div>
  `;
}

function Complaint() {
  const now = comparison.value?.kind === mode.value ? comparison.value : null;
  const message = complaint.value?.message ?? now?.problem ?? now?.parts.find((part) => part.problem)?.problem;
  if (!message) return null;
  return html`
    <p class="help warning" role="alert">
      ${message}
      ${complaint.value?.fixes?.map((fix) => html` <button class="chip" onClick=${() => ask("take_result", fix.edits[0])}>${fix.label}</button>`)}
    </p>
  `;
}
