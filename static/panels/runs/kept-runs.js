/** The kept runs beside the present one, with a column for each thing that differed between them. */

import { computed } from "@preact/signals";
import { edit } from "../../connection/socket.js";
import { CommandButton, IconButton } from "../../controls/buttons.js";
import { TextInput } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { canOverlay, colourOf, overlaid, ticked } from "../../model/comparing.js";
import { metricNamed } from "../../model/metrics.js";
import { pretty } from "../../model/numbers.js";
import { keptRuns, present, results, status } from "../../model/state.js";
import { classColour, css } from "../../plots/colours.js";

/** @import { KeptRun } from "../../model/run-types.js" */

const AUTOMATIC = "Kept by itself when you rewound or opened another. Newer ones push it out, unless you rename it.";

/** @type {(score: KeptRun["score"]) => unknown} */
function scoreOf(score) {
  if (!score) return "–";
  const [part, metric, value] = score;
  const { title, format } = metricNamed(metric);
  return html`<span title="${title}, on the ${part} rows">${format(value)}</span>`;
}

const presentEpoch = computed(() => status.value?.epoch.toLocaleString("en"));
const presentError = computed(() => (typeof status.value?.error === "number" ? pretty(status.value.error) : "–"));

function PresentScore() {
  const scores = results.value?.scores;
  const part = Object.keys(scores?.unseen ?? {}).length ? "unseen" : "training";
  const [first] = Object.entries(scores?.[part] ?? {});
  return scoreOf(first ? [part, ...first] : null);
}

/** @type {(all: Record<string, string>[]) => string[]} A setting that only some rules have is no difference by itself. */
function differing(all) {
  const names = new Set(all.flatMap((facts) => Object.keys(facts)));
  const values = (/** @type {string} */ name) =>
    all.map((facts) => facts[name] ?? (name === "Changed on the way" ? "" : null));
  return [...names].filter((name) => new Set(values(name).filter((value) => value !== null)).size > 1);
}

export function KeptRuns() {
  const [runs, now] = [keptRuns.value, present.value?.facts ?? {}];
  const keep = html`<${CommandButton} name="keepRun" look="" withText />`;
  if (!runs.length) {
    return html`<p class="about">Train, and keep the run. Its curve then stays on the error chart while you try other settings, and you can open it again.${keep}</p>`;
  }
  const names = differing([now, ...runs.map(({ facts }) => facts)]);
  /** @type {(facts: Record<string, string>) => unknown} */
  const cells = (facts) =>
    names.map(
      (name) =>
        html`<td class=${name in facts && facts[name] !== now[name] ? "differs" : ""} title=${facts[name]}>${facts[name] ?? "–"}</td>`,
    );
  return html`
    <div class="kept" data-testid="kept-runs" tabindex="0" role="region" aria-label="Kept runs">
      <table class="numbers">
        <thead><tr><td></td>${["Epoch", "Error", "Score", ...names].map((name) => html`<th scope="col">${name}</th>`)}<td class="take"></td></tr></thead>
        <tbody>
          <tr>
            <th scope="row" class="now">The present run</th>
            <td>${presentEpoch}</td><td>${presentError}</td><td><${PresentScore} /></td>
            ${cells(now)}
            <td class="take">${keep}</td>
          </tr>
          ${runs.toReversed().map((run) => html`<${Kept} key=${run.id} run=${run}>${cells(run.facts)}<//>`)}
        </tbody>
      </table>
    </div>
  `;
}

/** @param {{run: KeptRun, children: unknown}} props */
function Kept({ run, children }) {
  const { id, name, errors } = run;
  const tick = (/** @type {any} */ event) => {
    ticked.value = { ...ticked.value, [id]: event.target.checked };
  };
  function remove() {
    delete ticked.value[id]; // The next run may get its id.
    edit({ do: "delete_run", id });
  }
  return html`
    <tr>
      <th scope="row">
        <input type="checkbox" aria-label="Chart ${name}" checked=${overlaid.value.includes(run)} disabled=${!canOverlay(run)}
          title=${canOverlay(run) ? "Show its curve on the error chart" : "It has no curve of the same kind of error"}
          style=${{ accentColor: css(classColour(colourOf(run))) }} onChange=${tick} />
        <${TextInput} aria-label="Name of ${name}" value=${name} class=${run.isAutomatic ? "automatic" : ""} title=${run.isAutomatic ? AUTOMATIC : name}
          commit=${(/** @type {string} */ typed) => edit({ do: "rename_run", id, name: typed })} />
      </th>
      <td>${run.epoch.toLocaleString("en")}</td>
      <td>${errors.length ? pretty(errors[errors.length - 1]) : "–"}</td>
      <td>${scoreOf(run.score)}</td>
      ${children}
      <td class="take">
        ${run.opens ? html`<button class="chip" aria-label="Open ${name}" title="Make it the network" onClick=${() => edit({ do: "open_run", id })}>Open</button>` : html`<small>curve only</small>`}
        <${IconButton} title="Delete ${name}" icon="trash" run=${remove} />
      </td>
    </tr>
  `;
}
