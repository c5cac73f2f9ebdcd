/** The run's errors by epoch, with a mark wherever something was changed on the way, over those of kept runs. */

import { computed, effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { CommandButton } from "../controls/buttons.js";
import { html } from "../controls/html.js";
import { colourOf, overlaid } from "../model/comparing.js";
import { plain } from "../model/numbers.js";
import { history, project } from "../model/state.js";
import { palette } from "./colours.js";
import { clamped, errorAxes, following, LineKeys, nearest, paintLines, pointing } from "./lines.js";
import { Key } from "./plot.js";
import { SaveButtons } from "./saving.js";

const HEIGHT = 140;
const CURVES = /** @type {const} */ ([
  { title: "training", colour: "text" },
  { title: "validation", colour: "accent" },
  { title: "window", colour: "outline" },
]);

const isLogarithmic = signal(false);
/** @type {import("@preact/signals").Signal<number | null>} The epoch under the pointer. */
const pointedAt = signal(null);

/** @type {import("@preact/signals").ReadonlySignal<import("./lines.js").Line[]>} */
const keptLines = computed(() =>
  overlaid.value.map((run) => ({ title: run.name, colour: colourOf(run), x: run.epochs, y: run.errors })),
);

/** @returns {Omit<uPlot.Options, "width">} */
function options() {
  const colours = palette.value;
  return {
    ...errorAxes({ lines: () => keptLines.peek(), isLogarithmic: isLogarithmic.value }),
    height: HEIGHT,
    series: [
      {},
      ...CURVES.map(({ colour }) => ({ stroke: colours[colour], width: 1.5, points: { size: 4, space: 14 } })),
    ],
    hooks: {
      drawAxes: [(chart) => paintLines(chart, keptLines.peek(), 1.2)],
      draw: [markChanges],
      setCursor: [pointing(pointedAt)],
    },
  };
}

/** @param {uPlot} chart */
function markChanges(chart) {
  chart.ctx.fillStyle = palette.peek().outline;
  for (const { epoch } of history.peek().changes) {
    const x = Math.round(chart.valToPos(epoch, "x", true));
    for (let y = 0; y < chart.bbox.height; y += 6) chart.ctx.fillRect(x, chart.bbox.top + y, 1, 3);
  }
}

/** @param {HTMLElement} holder */
function mount(holder) {
  const chart = new uPlot({ ...options(), width: holder.clientWidth }, undefined, holder);
  return following(
    chart,
    holder,
    () => {
      const [{ epochs, curves }] = [history.value, keptLines.value];
      const drawn = (/** @type {number | null} */ error) =>
        error === null ? null : clamped(error, isLogarithmic.peek());
      return [epochs, ...CURVES.map((_, index) => (curves[index] ?? []).map(drawn))];
    },
    HEIGHT,
  );
}

/** @returns {import("./saving.js").Sheet} */
function sheet() {
  const { epochs, curves } = history.value;
  const measured = CURVES.map(({ title }, index) => /** @type {[string, unknown[]]} */ ([title, curves[index] ?? []]));
  const all = [...new Set([...epochs, ...keptLines.value.flatMap(({ x }) => [...x])])].sort((a, b) => a - b);
  /** @type {(title: string, x: ArrayLike<number>, y: ArrayLike<unknown>) => [string, unknown[]]} */
  function column(title, x, y) {
    const byEpoch = new Map(Array.from(x, (epoch, point) => [epoch, y[point]]));
    return [title, all.map((epoch) => byEpoch.get(epoch))];
  }
  return [
    ["epoch", all],
    ...measured
      .filter(([, errors]) => errors.some((error) => error !== null))
      .map(([title, errors]) => column(title, epochs, errors)),
    ...keptLines.value.map(({ title, x, y }) => column(title, x, y)),
  ];
}

export function ErrorChart() {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => effect(() => mount(/** @type {HTMLElement} */ (holder.current))), []);
  const switchScale = () => {
    isLogarithmic.value = !isLogarithmic.value;
  };
  return html`
    <figure class="chart saveable" data-testid="error-chart">
      <div class="chart-title">
        <h3>${project.value?.rule.error} by epoch</h3>
        <${CommandButton} name="keepRun" />
        <button class="chip" aria-pressed=${isLogarithmic.value} title="Logarithmic scale" onClick=${switchScale}>log</button>
      </div>
      <div ref=${holder}></div>
      <${SaveButtons} name="errors" sheet=${sheet} />
      <${Legend} />
    </figure>
  `;
}

function Legend() {
  const { epochs, curves, changes } = history.value;
  const point = nearest(epochs, pointedAt.value ?? Infinity);
  const near = (epochs.at(-1) ?? 0) / 60;
  const change = pointedAt.value !== null && changes.findLast(({ epoch }) => Math.abs(epoch - epochs[point]) <= near);
  return html`
    <figcaption class="legend">
      ${pointedAt.value !== null && html`<span class="key">epoch <b>${pointedAt.value > (epochs.at(-1) ?? 0) ? Math.round(pointedAt.value) : (epochs[point] ?? 0)}</b></span>`}
      ${CURVES.map(({ title, colour }, index) => {
        const error = curves[index]?.[point] ?? null;
        if (error === null && index > 0) return null;
        return html`<${Key} shape="line" colour=${`var(--${colour})`}>${title} <b>${error !== null && plain(error)}</b><//>`;
      })}
      <${LineKeys} lines=${keptLines.value} at=${pointedAt.value} />
      ${change && html`<span class="key">${change.description}</span>`}
    </figcaption>
  `;
}
