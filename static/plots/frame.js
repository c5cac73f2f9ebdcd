/** Axes around a plot, and the mapping from values to pixels inside them. */

import { boxPath, dotPath, draw, shortened, within, write } from "../canvas/pen.js";
import { pretty } from "../model/numbers.js";
import { palette } from "./colours.js";

/** @import { Axis, Point } from "../model/types.js" */
/** @typedef {ReturnType<typeof plotFrame>} PlotFrame */

const MARGIN = { left: 44, right: 12, top: 6, bottom: 34 };
const DIGIT_WIDTH = 6.5;

/** @type {(axis: Axis, count: number) => number[]} Round values within the axis. */
function ticks({ low, high }, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.min(Math.floor(high / step) - first + 1, 12) || 0 },
    (_, index) => (first + index) * step,
  );
}

/**
 * @param {Axis[]} axes
 * @param {number} width
 * @param {number} height
 */
export function plotFrame([across, up], width, height) {
  const upTicks = ticks(up, (height - MARGIN.top - MARGIN.bottom) / 40);
  const mostDigits = Math.max(...upTicks.map((value) => pretty(value, 4).replace(".", "").length));
  const left = MARGIN.left + DIGIT_WIDTH * Math.max(mostDigits - 3, 0); // Or they would run into the title.
  const box = { left, top: MARGIN.top, right: width - MARGIN.right, bottom: height - MARGIN.bottom };
  const [inner, tall] = [box.right - box.left, box.bottom - box.top];
  /** @type {(x: number, y: number) => Point} */
  const place = (x, y) => ({
    x: box.left + (inner * (x - across.low)) / (across.high - across.low),
    y: Math.max(-1e4, Math.min(1e4, box.bottom - (tall * (y - up.low)) / (up.high - up.low))),
  });
  return {
    box,
    width: inner,
    height: tall,
    place,
    /** @type {(pairs: Float32Array) => Point[]} */
    places: (pairs) =>
      Array.from({ length: pairs.length / 2 }, (_, index) => place(pairs[2 * index], pairs[2 * index + 1])),
    /** @type {(context: CanvasRenderingContext2D, image: CanvasImageSource) => void} */
    fill: (context, image) => context.drawImage(image, box.left, box.top, inner, tall),
    /** @type {(pixel: Point) => [number, number]} */
    valuesAt: ({ x, y }) => [
      across.low + ((x - box.left) / inner) * (across.high - across.low),
      up.low + ((box.bottom - y) / tall) * (up.high - up.low),
    ],
    /** @type {(context: CanvasRenderingContext2D, paintInside: () => void) => void} */
    paint(context, paintInside) {
      const style = { size: 10.5, colour: palette.value.muted };
      within(context, boxPath(box, 6), paintInside);
      draw(context, boxPath(box, 6), { stroke: palette.value.line });
      for (const value of ticks(across, inner / 45)) {
        write(context, pretty(value, 4), { x: place(value, 0).x, y: box.bottom + 10 }, style);
      }
      for (const value of upTicks) {
        write(context, pretty(value, 4), { x: box.left - 5, y: place(0, value).y }, { ...style, align: "right" });
      }
      write(context, shortened(across.title, 40), { x: box.left + inner / 2, y: height - 8 }, { size: 11.5 });
      context.save();
      context.rotate(-Math.PI / 2);
      write(context, shortened(up.title, 30), { x: -box.top - tall / 2, y: 8 }, { size: 11.5 });
      context.restore();
    },
  };
}

/**
 * Training rows are filled, and validation rows hollow.
 * @param {CanvasRenderingContext2D} context
 * @param {PlotFrame} frame
 * @param {import("../model/types.js").Picture} picture
 * @param {(row: number) => string} colourOf
 */
export function paintPoints(context, frame, { points, validates, wrong, marked }, colourOf) {
  const { surface, text } = palette.value;
  const radius = validates.length <= 16 ? 7 : validates.length <= 600 ? 3 : 2;
  const rows = /** @type {number[]} */ ([...validates.keys()]);
  const placeOf = (/** @type {number} */ row) => frame.place(points[2 * row], points[2 * row + 1]);
  for (const batch of Map.groupBy(rows, (row) => colourOf(row) + validates[row]).values()) {
    const [colour, isHollow] = [colourOf(batch[0]), validates[batch[0]]];
    const path = batch.map((row) => dotPath(placeOf(row), isHollow ? radius - 0.5 : radius)).join("");
    draw(
      context,
      path,
      isHollow ? { fill: surface, stroke: colour, width: 1.4 } : { fill: colour, stroke: surface, width: 0.75 },
    );
  }
  // While most are wrong, marks would only hide the picture.
  const mistakes = rows.filter((row) => wrong?.[row]);
  for (const row of mistakes.length <= Math.max(8, rows.length / 12) ? mistakes : []) {
    draw(context, dotPath(placeOf(row), radius + 2.5), { stroke: text, width: 1.2 });
  }
  if (marked !== null)
    draw(context, dotPath(placeOf(marked), radius + 5), { stroke: palette.value.accent, width: 2.5 });
}
