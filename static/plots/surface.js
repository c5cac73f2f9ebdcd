/** What lies behind the points of a plane: regions, cells and separating lines. */

import { draw, linePath } from "../canvas/pen.js";
import { bitmap, classColour, diverging, mix, palette } from "./colours.js";

/** @import { Rgb } from "./colours.js" */
/** @typedef {{size: number, labels?: Int16Array, leads: Int8Array, values?: Int8Array, cells?: Int16Array, window?: Uint8Array}} Surface */

/** @param {Surface} surface */
export function surfaceBitmap({ size, labels, leads, values, cells, window }) {
  if (values) return bitmap(size, size, (cell) => diverging((0.7 * values[cell]) / 127));
  const { surface: background, outline } = palette.value.rgb;
  const regions = /** @type {Int16Array} */ (labels ?? cells);
  /** @type {Rgb[][]} */
  const shades = [];
  return bitmap(size, size, (cell) => {
    const region = regions[cell];
    const isEdge =
      cells && ((cell % size > 0 && cells[cell - 1] !== region) || (cell >= size && cells[cell - size] !== region));
    if (isEdge) return outline;
    shades[region + 1] ??= Array.from({ length: 128 }, (_, lead) =>
      mix(background, classColour(region), 0.06 + lead / 330),
    );
    return shades[region + 1][cells ? 36 : window?.[cell] ? 8 : leads[cell]];
  });
}

/** @type {(context: CanvasRenderingContext2D, frame: import("./frame.js").PlotFrame, lines: Float32Array) => void} */
export function paintBoundaries(context, frame, lines) {
  const [left, top] = frame.valuesAt({ x: frame.box.left, y: frame.box.top });
  const [right, bottom] = frame.valuesAt({ x: frame.box.right, y: frame.box.bottom });
  for (let at = 0; at < lines.length; at += 3) {
    const [a, b, c] = lines.subarray(at, at + 3);
    if (!a && !b) continue;
    const ends =
      Math.abs(b * (top - bottom)) > Math.abs(a * (right - left))
        ? [left, right].map((x) => frame.place(x, -(a * x + c) / b))
        : [top, bottom].map((y) => frame.place(-(b * y + c) / a, y));
    draw(context, linePath(ends), { stroke: palette.value.text, width: 2 });
  }
}
