/** A comparison's figures, with a row for each combination, from which any run can be opened or kept. */

import { useState } from "preact/hooks";
import { html } from "../../controls/html.js";
import { Icon } from "../../controls/icons.js";
import { ask } from "../../model/comparing.js";
import { metricNamed } from "../../model/metrics.js";
import { percent, plain, pretty } from "../../model/numbers.js";
import { classColour, css } from "../../plots/colours.js";
import { Key } from "../../plots/plot.js";
import { SaveButtons } from "../../plots/saving.js";

/** @import { Part, Row } from "../../model/run-types.js" */
/** @typedef {{title: string, of: (row: Row) => number | null, format: (value: number) => string, isMinor?: boolean}} Column */

const LISTED_SEEDS = 200; // The best and the worst half of these, where there are more.

/** @type {(seconds: number) => string} */
const duration = (seconds) => (seconds < 1 ? `${plain(1000 * seconds, 2)} ms` : `${plain(seconds, 2)} s`);

/** @type {(part: Part) => Column[]} Those that have something to show. */
function columnsOf(part) {
  const [metric, rows] = part.metric ?? [];
  const [hasSeeds, score] = [part.seeds > 1, metricNamed(metric ?? "")];
  /** @type {Column[]} */
  const all = [
    {
      title: "Success",
      of: (row) => (part.goal ? row.success_rate : null),
      format: hasSeeds ? percent : (met) => (met ? "yes" : "no"),
      isMinor: !hasSeeds,
    },
    {
      title: part.presentationsAnEpoch ? "Goal at" : "Epochs to goal",
      of: (row) => row.epochs_to_goal,
      format: (epochs) => Number((epochs * (part.presentationsAnEpoch ?? 1)).toFixed(1)).toLocaleString("en"),
    },
    { title: "Time to goal", of: (row) => row.seconds_to_goal, format: duration, isMinor: true },
    { title: "Last error", of: (row) => row.error, format: pretty, isMinor: hasSeeds },
    { title: "Validation error", of: (row) => (part.kind === "search" ? row.validation_error : null), format: pretty },
    { title: `${score.title}, ${rows}`, of: (row) => row.score, format: score.format, isMinor: true },
    { title: "Diverged", of: (row) => row.diverged || null, format: hasSeeds ? String : () => "yes" },
  ];
  return all.filter(({ of }) => part.rows.some((row) => of(row) !== null));
}

/** @type {(part: Part) => import("../../plots/saving.js").Sheet} A row for each run. */
function sheet({ rows, metric }) {
  const names = Object.keys(rows[0]?.runs ?? {}).filter((name) => name !== "place");
  const title = (/** @type {string} */ name) => (name === "score" && metric ? metric.join(" on ") : name);
  return [
    ["run", rows.flatMap(({ label, runs }) => runs.place.map(() => label))],
    ...names.map((name) => /** @type {[string, unknown[]]} */ ([title(name), rows.flatMap(({ runs }) => runs[name])])),
  ];
}

/** @param {{part: Part, address: object}} props */
export function ComparisonTable({ part, address }) {
  const columns = columnsOf(part);
  const look = (/** @type {Column} */ { isMinor }) => (isMinor ? "minor" : "");
  return html`
    <div class="comparison-table" data-testid="${part.kind}-table">
      <table class="numbers">
        <thead>
          <tr>
            <td></td>
            ${columns.map((column) => html`<th scope="col" class=${look(column)} title=${column.title}>${column.title}</th>`)}
            <td><${SaveButtons} name="${part.kind} runs" sheet=${() => sheet(part)} isCanvas=${false} /></td>
          </tr>
        </thead>
        <tbody>
          ${part.rows.map(
            (row, index) => html`
              <tr key=${row.label}>
                <th scope="row" title=${row.label}><${Key} shape="line" colour=${css(classColour(index))} /> ${row.label}</th>
                ${columns.map((column) => html`<td class=${look(column)}>${column.of(row) === null ? "–" : column.format(Number(column.of(row)))}</td>`)}
                <td class="take">${row.runs.place.length > 0 && html`<${Take} ...${{ row, address }} hasSeeds=${part.seeds > 1} />`}</td>
              </tr>
            `,
          )}
        </tbody>
      </table>
    </div>
  `;
}

/** @param {{parts: Part[]}} props What the figures mean. */
export function Footing({ parts }) {
  const { goal, seeds, metric, testScore, rows } = parts[parts.length - 1];
  const { title, format } = metricNamed(metric?.[0] ?? "");
  const hasMedians = seeds > 1 && rows.some((row) => row.epochs_to_goal !== null);
  const sentences = [
    testScore !== null && `The first one on the test rows: ${title} ${format(testScore)}.`,
    ...parts.map(({ note }) => note),
    goal && `Success is ${goal}.`,
    hasMedians && "Figures to the goal are medians of the runs that got there.",
  ];
  return html`<p class="help">${sentences.filter(Boolean).join(" ")}</p>`;
}

/** @param {{row: Row, address: object, hasSeeds: boolean}} props The best run, unless another seed is chosen. */
function Take({ row: { label, runs }, address, hasSeeds }) {
  const [chosen, choose] = useState(/** @type {number | null} */ (null));
  const place = chosen ?? runs.place[0];
  const listed = [...runs.place.keys()].filter(
    (rank) => Math.min(rank, runs.place.length - 1 - rank) < LISTED_SEEDS / 2,
  );
  /** @param {number} rank */
  function words(rank) {
    const ending = runs.stop[rank] === "diverged" ? "diverged" : `error ${plain(runs.error[rank] ?? Number.NaN, 2)}`;
    return `#${runs.seed[rank]}${"\u2003".repeat(2)}${rank ? "" : "best, "}${ending}`;
  }
  return html`
    ${
      hasSeeds &&
      html`<select aria-label="Seed of ${label}" title="The seed to open or keep" value=${place} onChange=${(/** @type {any} */ event) => choose(Number(event.target.value))}>
        ${listed.map((rank) => html`<option value=${runs.place[rank]}>${words(rank)}</option>`)}
      </select>`
    }
    <button class="chip" aria-label="Open ${label}" title="Make it the network" onClick=${() => ask("take_result", { ...address, place })}>Open</button>
    <button class="button quiet" aria-label="Keep ${label}" title="Add it to the kept runs" onClick=${() => ask("take_result", { ...address, place, keep: true })}><${Icon} name="keep" /></button>
  `;
}
