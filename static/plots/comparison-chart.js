/** A comparison's curves: for each combination, the median error and the band between its quartiles. */

import { effect, useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { html } from "../controls/html.js";
import { counted } from "../model/numbers.js";
import { classColour, css, palette } from "./colours.js";
import { errorAxes, following, LineKeys, paintLines, pointing } from "./lines.js";
import { SaveButtons } from "./saving.js";

/** @import { ReadonlySignal, Signal } from "@preact/signals" */
/** @import { Part } from "../model/run-types.js" */
/** @import { Line } from "./lines.js" */
/** @typedef {{lines: () => Line[], isLogarithmic: boolean, hasLogEpochs: boolean}} Choices */

const FIGURE = { width: 1500, height: 860, zoom: 2, row: 34, margin: 24 };
/** @type {uPlot.AlignedData} The lines are painted by hand, and uPlot draws its axes only if it has some data. */
const BLANK = [[1], [null]];

/** @type {(part: Part) => string} */
const unitOf = (part) => (part.presentationsAnEpoch ? "presentation" : "epoch");

/** @type {(part: Part, wantsValidation: boolean) => string} */
function curveOf({ rows }, wantsValidation) {
  const has = (/** @type {string} */ name) => rows.some(({ bands }) => name in bands);
  return wantsValidation && has("validation") ? "validation" : has("window") ? "window" : "training";
}

/** @type {(part: Part, curve: string) => Line[]} */
function linesOf({ rows, seeds, presentationsAnEpoch }, curve) {
  return rows.flatMap(({ label, bands }, colour) => {
    if (!bands[curve]) return [];
    const { epochs, low, median, high } = bands[curve];
    const x = epochs.map((epoch) => epoch * (presentationsAnEpoch ?? 1));
    return [{ title: label, colour, x, y: median, ...(seeds > 1 && { low, high }) }];
  });
}

/** @type {(part: Part, curve: string) => string} */
const measureOf = (part, curve) => (curve === "window" ? `${part.window}-pattern error` : `${part.measure} (${curve})`);

/** @type {(part: Part) => string} */
function titleOf({ kind, seeds, rows }) {
  const counts = rows.map(({ runs }) => runs.place.length);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  if (seeds > 1) return `${fewest < most ? `${fewest} to ` : ""}${counted(most, "seed")}`;
  return { race: "The same start", sweep: "One seed", search: "The best tries" }[kind];
}

/**
 * A large picture that stands by itself, with its legend and the titles of its axes.
 * @type {(choices: Choices, titles: string[], caption: string) => Promise<HTMLCanvasElement>}
 */
function figure(choices, titles, caption) {
  const { width, height, zoom, row, margin } = FIGURE;
  const [lines, { font, text }] = [choices.lines(), palette.value];
  const columns = Math.max(1, Math.min(4, Math.floor(100 / Math.max(...lines.map(({ title }) => title.length + 6)))));
  const top = 2 * margin + row * (1 + Math.ceil(lines.length / columns));
  /** @param {uPlot} chart */
  function paintLegend({ ctx: context }) {
    const [left, across] = [5 * margin, (width - 6 * margin) / columns];
    context.save();
    context.scale(uPlot.pxRatio, uPlot.pxRatio);
    Object.assign(context, { font: `600 24px ${font}`, fillStyle: text, textAlign: "left", textBaseline: "middle" });
    context.fillText(caption, left, margin + row / 2);
    context.font = `22px ${font}`;
    lines.forEach(({ title, colour }, place) => {
      const [x, y] = [left + across * (place % columns), margin + row * (1.6 + Math.floor(place / columns))];
      context.fillStyle = css(classColour(colour));
      context.fillRect(x, y - 2, 26, 4);
      context.fillStyle = text;
      context.fillText(title, x + 36, y, across - 44);
    });
    context.restore();
  }
  return new Promise((done) => {
    const draw = [(/** @type {uPlot} */ chart) => paintLines(chart, lines, 3), paintLegend];
    /** @param {uPlot} chart */
    const finish = (chart) => queueMicrotask(() => [done(chart.ctx.canvas), chart.destroy()]);
    const layout = {
      width,
      height: height + top,
      padding: /** @type {uPlot.Padding} */ ([top, 2 * margin, margin, margin]),
    };
    new uPlot(
      { ...errorAxes({ ...choices, zoom, titles }), ...layout, series: [{}, {}], hooks: { draw, ready: [finish] } },
      BLANK,
      document.createElement("div"),
    );
  });
}

/** @type {(lines: Line[], unit: string) => import("./saving.js").Sheet} A row for each point of each curve. */
function sheet(lines, unit) {
  /** @type {(of: (line: Line) => Iterable<unknown>) => unknown[]} */
  const all = (of) => lines.flatMap((line) => [...of(line)]);
  return [
    ["run", all(({ title, x }) => Array.from(x, () => title))],
    [unit, all(({ x }) => x)],
    ["lower quartile", all(({ y, low = y }) => low)],
    ["median", all(({ y }) => y)],
    ["upper quartile", all(({ y, high = y }) => high)],
  ];
}

/** @param {{label: string, title: string, flag: Signal<boolean>}} props */
const Switch = ({ label, title, flag }) =>
  html`<button class="chip" aria-pressed=${flag.value} title=${title} onClick=${() => (flag.value = !flag.value)}>${label}</button>`;

/** @param {{part: Part}} props */
export function ComparisonChart({ part }) {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  const [shown, at] = [useSignal(part), useSignal(/** @type {number | null} */ (null))];
  const [isLogarithmic, hasLogEpochs] = [useSignal(true), useSignal(false)];
  const wantsValidation = useSignal(part.kind === "search");
  shown.value = part;
  const curve = useComputed(() => curveOf(shown.value, wantsValidation.value));
  const lines = useComputed(() => linesOf(shown.value, curve.value));
  const choices = () => ({
    lines: () => lines.peek(),
    isLogarithmic: isLogarithmic.value,
    hasLogEpochs: hasLogEpochs.value,
  });

  function mount() {
    const element = /** @type {HTMLElement} */ (holder.current);
    const size = { width: element.clientWidth, height: element.clientHeight };
    const hooks = {
      draw: [(/** @type {uPlot} */ chart) => paintLines(chart, lines.peek(), 1.5)],
      setCursor: [pointing(at)],
    };
    const chart = new uPlot({ ...errorAxes(choices()), ...size, series: [{}, {}], hooks }, BLANK, element);
    return following(chart, element, () => lines.value && BLANK);
  }
  useLayoutEffect(() => effect(mount), []);

  const [unit, measure] = [unitOf(part), measureOf(part, curve.value)];
  const spread = part.seeds > 1 ? ": median and quartiles" : "";
  return html`
    <figure class="comparison-chart" data-testid="${part.kind}-chart">
      <div class="chart-title">
        <h3>${titleOf(part)}</h3>
        ${curveOf(part, true) === "validation" && html`<${Switch} label="validation" title="The validation error" flag=${wantsValidation} />`}
        <${Switch} label="log x" title="Logarithmic scale of ${unit}s" flag=${hasLogEpochs} />
        <${Switch} label="log y" title="Logarithmic scale of errors" flag=${isLogarithmic} />
        <${SaveButtons} name="${part.kind} curves" sheet=${() => sheet(lines.value, unit)}
          figure=${() => figure(choices(), [unit, measure], titleOf(part) + spread)} />
      </div>
      <div class="holder" ref=${holder}></div>
      <${Caption} ...${{ lines, at, unit }} words="${measure} by ${unit}${spread}" />
    </figure>
  `;
}

/** @param {{lines: ReadonlySignal<Line[]>, at: Signal<number | null>, unit: string, words: string}} props */
function Caption({ lines, at, unit, words }) {
  return html`
    <figcaption class="key">${words}</figcaption>
    ${
      at.value !== null &&
      html`<div class="pointed island">
        <span class="key">${unit} <b>${Math.round(at.value)}</b></span>
        <${LineKeys} lines=${lines.value} at=${at.value} />
      </div>`
    }
  `;
}
