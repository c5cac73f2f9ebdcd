/** Saves a chart as a picture, or its numbers as CSV. */

import { saveAs } from "../connection/files.js";
import { html } from "../controls/html.js";
import { palette } from "./colours.js";

/** @import { Picture } from "../model/types.js" */
/** @typedef {[title: string, values: ArrayLike<unknown>][]} Sheet */

/** @type {(pairs: Float32Array, side: number) => Float32Array} */
const coordinate = (pairs, side) => pairs.filter((_, index) => index % 2 === side);

/** @type {(picture: Picture) => Sheet} */
const pointsOf = ({ axes, points, rows, validates, labels, classes }) => [
  ["row", rows.map((/** @type {number} */ row) => row + 1)],
  [axes[0].title, coordinate(points, 0)],
  [axes[1].title, coordinate(points, 1)],
  ...(labels ? [/** @type {Sheet[0]} */ (["class", Array.from(labels, (label) => classes[Number(label)])])] : []),
  ["kept from learning", validates],
];

/** @type {Record<string, (picture: Picture) => Sheet>} The pictures that are charts of numbers. */
export const SHEETS = {
  plane: pointsOf,
  curve: pointsOf,
  tour: pointsOf,
  fit: (picture) => pointsOf(picture).slice(0, 3),
  inputs: ({ inputs }) =>
    ["column", "loss", "spread"].map((name) => [name, inputs.map((/** @type {any} */ each) => each[name])]),
  series: ({ first, lines }) => [
    ["row", Array.from(lines[0].values, (_, step) => first + step)],
    ...lines.map((/** @type {any} */ { title, values }) => [title, values]),
  ],
  bowl: ({ axes, start, now, best }) => [
    ["point", ["start", "now", "least error"]],
    ...axes.map((/** @type {any} */ { title }, /** @type {number} */ side) => [
      title,
      [start[side], now[side], best[side]],
    ]),
  ],
  map: ({ places, depths, hits, layer, values, labels, classes }) => [
    ["across", coordinate(places, 0)],
    ["down", coordinate(places, 1)],
    ["slice", depths],
    ["hits", hits],
    [layer, values ?? Array.from(labels ?? [], (label) => classes[Number(label)])],
  ],
  recall: ({ energies }) => [
    ["update", [...energies.keys()]],
    ["energy", energies],
  ],
  confusion: ({ classes, counts }) => [
    ["true class", classes],
    ...classes.map((/** @type {string} */ name, /** @type {number} */ given) => [
      name,
      counts.map((/** @type {number[]} */ row) => row[given]),
    ]),
  ],
};

/** @param {unknown} value Text that a spreadsheet would take for a formula gets an apostrophe. */
function cell(value) {
  if (typeof value === "number") return String(Math.fround(value) === value ? Number(value.toPrecision(7)) : value);
  const text = String(value ?? "");
  const safe = /^\s*[=+\-@]|^[\t\r]/.test(text) && !Number.isFinite(Number(text)) ? `'${text}` : text;
  return /[",;\n\r]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** @type {(name: string, sheet: Sheet) => void} */
function saveCsv(name, sheet) {
  const rows = [
    sheet.map(([title]) => title),
    ...Array.from(sheet[0][1], (_, row) => sheet.map(([, values]) => values[row])),
  ];
  saveAs(
    new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell).join(",")}\r\n`)], { type: "text/csv" }),
    `-${name}.csv`,
  );
}

/** @type {(name: string, chart: HTMLCanvasElement) => void} */
function savePng(name, chart) {
  const copy = Object.assign(document.createElement("canvas"), { width: chart.width, height: chart.height });
  const context = /** @type {CanvasRenderingContext2D} */ (copy.getContext("2d"));
  context.fillStyle = palette.value.surface;
  context.fillRect(0, 0, copy.width, copy.height);
  context.drawImage(chart, 0, 0);
  copy.toBlob((blob) => blob && saveAs(blob, `-${name}.png`));
}

/**
 * It goes inside the element that holds the chart, unless `figure` draws a picture of its own.
 * @param {{name: string, sheet: () => Sheet, isCanvas?: boolean, figure?: () => Promise<HTMLCanvasElement>}} props
 */
export function SaveButtons({ name, sheet, isCanvas = true, figure }) {
  const png = async (/** @type {any} */ { target }) =>
    savePng(name, figure ? await figure() : target.closest(".saveable").querySelector("canvas:not(.pad)"));
  return html`
    <span class="save-buttons">
      ${isCanvas && html`<button class="chip" aria-label="Save ${name} as PNG" onClick=${png}>PNG</button>`}
      <button class="chip" aria-label="Save ${name} as CSV" onClick=${() => saveCsv(name, sheet())}>CSV</button>
    </span>
  `;
}
