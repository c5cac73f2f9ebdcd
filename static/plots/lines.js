/** What charts of errors by epoch share: their axes, and curves that each have their own epochs. */

import { effect } from "@preact/signals";
import uPlot from "uplot";
import { html } from "../controls/html.js";
import { plain } from "../model/numbers.js";
import { classColour, css, palette } from "./colours.js";
import { Key } from "./plot.js";

/** @typedef {ArrayLike<number> & Iterable<number>} Numbers */
/** @typedef {{title: string, colour: number, x: Numbers, y: Numbers, low?: Numbers, high?: Numbers}} Line */

const [LEAST_ON_LOG_SCALE, LARGEST] = [1e-20, 1e20];
const WHOLE_STEPS = Array.from({ length: 48 }, (_, step) => [1, 2, 5][step % 3] * 10 ** Math.floor(step / 3));
const LOG_DIGITS = [[1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]];
const MOST_LOG_TICKS = 5;
const BLOW_UP = 100; // A curve that grows to this many times the highest start leaves the chart.

/** @type {(error: number, isLogarithmic: boolean) => number} */
export const clamped = (error, isLogarithmic) =>
  Math.min(Math.max(error, isLogarithmic ? LEAST_ON_LOG_SCALE : 0), LARGEST);

/** @type {(value: number) => string} */
const short = (value) =>
  value >= 1e4 && value < 1e12
    ? value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 })
    : plain(value, 4);

/**
 * Axes that fit the chart's own series and the lines.
 * @param {{lines: () => Line[], isLogarithmic: boolean, hasLogEpochs?: boolean, zoom?: number, titles?: string[]}} choices
 * @returns {Partial<uPlot.Options>}
 */
export function errorAxes({ lines, isLogarithmic, hasLogEpochs = false, zoom = 1, titles = [] }) {
  const colours = palette.value;
  const font = `${11 * zoom}px ${colours.font}`; // uPlot scales only whole sizes for a dense screen.
  /** @type {(side: number, size: number, space: number, hasPowers: boolean) => uPlot.Axis} */
  const axis = (side, size, space, hasPowers) => ({
    stroke: colours.muted,
    font,
    grid: { stroke: colours.line, width: 1 },
    ticks: { show: false },
    gap: 4 * zoom,
    size: size * zoom,
    space: space * zoom,
    values: (_, splits) => splits.map((value) => (value === null ? "" : short(value))),
    ...(side === 0 && { incrs: WHOLE_STEPS }),
    ...(hasPowers && { splits: logTicks, filter: (_, all) => all }),
    ...(titles[side] && { label: titles[side], labelFont: font, labelSize: 15 * zoom }),
  });
  /** @type {uPlot.Range.Function} */
  function epochs(_, __, last) {
    const first = hasLogEpochs ? Math.min(...lines().map(({ x }) => x[0] ?? 1), 10) : 0;
    return [
      first && 10 ** Math.floor(Math.log10(first)),
      Math.max(last ?? 0, 10 * (first || 1), ...lines().map(({ x }) => x[x.length - 1] ?? 0)),
    ];
  }
  /** @type {uPlot.Range.Function} */
  function errors(_, low, high) {
    const ends = [...[low, high].filter((end) => end !== null), ...extremes(lines())];
    if (!isLogarithmic) return [0, (Math.max(0, ...ends) || 1) * 1.05];
    const halves = (ends.length ? ends : [0.01, 0.5]).map((end) => Math.floor(2 * Math.log10(clamped(end, true))));
    return [halfPower(Math.min(...halves)), halfPower(Math.max(...halves) + 1)];
  }
  return {
    padding: [8 * zoom, 14 * zoom, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: false, distr: hasLogEpochs ? 3 : 1, range: epochs },
      y: { distr: isLogarithmic ? 3 : 1, range: errors },
    },
    axes: [axis(0, 20, 48, hasLogEpochs), axis(1, 44, 26, isLogarithmic)],
  };
}

/** @type {(lines: Line[]) => number[]} The lowest error above 0, and the highest. None if there is no such error. */
function extremes(lines) {
  const ceiling = BLOW_UP * Math.min(...lines.map(({ y }) => y[0] || Infinity));
  const starts = lines.map(({ y }) => y[0]).filter((start) => start > 0 && start < LARGEST);
  let [least, most] = [Math.min(...starts), Math.max(...starts)];
  for (const { y, low = y, high = y } of lines) {
    for (const error of low) if (error > 0 && error < least) least = error;
    for (const error of high) if (error > most && error < ceiling) most = error;
  }
  return [least, most].filter(Number.isFinite);
}

/** @type {(halves: number) => number} */
const halfPower = (halves) => 10 ** (halves / 2);

/** @type {(chart: uPlot, axis: number, low: number, high: number) => number[]} The finest round values that fit. */
function logTicks(_, __, low, high) {
  const [least, most] = [Math.floor(Math.log10(low)), Math.floor(Math.log10(high) + 1e-9)];
  /** @type {(digits: number[], step?: number) => number[]} */
  const ticks = (digits, step = 1) =>
    Array.from({ length: Math.floor((most - least) / step) + 1 }, (_, index) => most - index * step)
      .flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`)))
      .filter((tick) => tick >= low * 0.999 && tick <= high * 1.001)
      .sort((a, b) => a - b);
  const fitting = LOG_DIGITS.map((digits) => ticks(digits)).find(({ length }) => length <= MOST_LOG_TICKS);
  return fitting ?? ticks([1], Math.ceil((most - least + 1) / MOST_LOG_TICKS));
}

/** @type {(chart: uPlot, lines: Line[], width: number) => void} */
export function paintLines(chart, lines, width) {
  const { ctx: context, bbox: box } = chart;
  /** @type {(x: Numbers, y: Numbers) => [number, number][]} */
  const points = (x, y) =>
    Array.from(x, (epoch, point) => {
      const height = chart.valToPos(clamped(y[point], chart.scales.y.distr === 3), "y", true);
      return [chart.valToPos(epoch, "x", true), Math.max(height, box.top - 10 * box.height)];
    });
  /** @param {[number, number][]} all */
  function trace(all) {
    context.beginPath();
    for (const point of all) context.lineTo(...point);
  }
  context.save();
  context.beginPath();
  context.rect(box.left, box.top, box.width + 4 * uPlot.pxRatio, box.height + 4 * uPlot.pxRatio);
  context.clip();
  Object.assign(context, { lineWidth: width * uPlot.pxRatio, lineJoin: "round" });
  for (const { colour, x, low, high } of lines) {
    if (!low || !high) continue;
    context.fillStyle = css(classColour(colour), 0.16);
    trace([...points(x, low), ...points(x, high).reverse()]);
    context.fill();
  }
  for (const { colour, x, y } of lines) {
    const all = points(x, y);
    context.strokeStyle = context.fillStyle = css(classColour(colour));
    trace(all);
    context.stroke();
    context.beginPath();
    for (const end of all.slice(-1)) context.arc(...end, 1.6 * context.lineWidth, 0, 2 * Math.PI);
    context.fill();
  }
  context.restore();
}

/**
 * Keeps the chart as wide as its holder, and up to date with the signals that `data` reads.
 * @type {(chart: uPlot, holder: HTMLElement, data: () => uPlot.AlignedData, height?: number) => () => void}
 */
export function following(chart, holder, data, height) {
  const observer = new ResizeObserver(
    () => holder.clientWidth && chart.setSize({ width: holder.clientWidth, height: height ?? holder.clientHeight }),
  );
  observer.observe(holder);
  const stop = effect(() => chart.setData(data()));
  return () => {
    stop();
    observer.disconnect();
    chart.destroy();
  };
}

/** @type {(at: import("@preact/signals").Signal<number | null>) => (chart: uPlot) => void} Follows the pointer's x. */
export const pointing = (at) => (chart) => {
  const { left = -1 } = chart.cursor;
  at.value = left < 0 ? null : chart.posToVal(left, "x");
};

/** @type {(x: ArrayLike<number>, wanted: number) => number} The place of the nearest of some rising numbers, or −1. */
export function nearest(x, wanted) {
  let [low, high] = [0, x.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    [low, high] = x[middle] <= wanted ? [middle, high] : [low, middle];
  }
  return wanted - x[low] < x[high] - wanted ? low : high;
}

/** @param {{lines: Line[], at: number | null}} props Their names, and their values under the pointer. */
export function LineKeys({ lines, at }) {
  return lines.map(({ title, colour, x, y }) => {
    const error = at === null ? undefined : y[nearest(x, at)];
    const value = error !== undefined && (Number.isFinite(error) ? plain(error) : "diverged");
    return html`<${Key} shape="line" colour=${css(classColour(colour))}><span class="name">${title}</span> <b>${value}</b><//>`;
  });
}
