/** What is drawn inside each neuron. server/sinir/live/pictures/responses.py says what the kinds are. */

import { computed } from "@preact/signals";
import { results } from "../model/state.js";
import { lit } from "../model/working.js";
import { bitmap, css, diverging, mix, ownColour, palette } from "../plots/colours.js";
import { paintBars } from "../plots/tile.js";
import { draw, linePath } from "./pen.js";

/** @import { Box } from "./geometry.js" */
/** @import { Face } from "../model/types.js" */
/** @typedef {(context: CanvasRenderingContext2D, box: Box) => void} PaintFace */

const INSET = 7;
const SMOOTH_FROM = 16; // A picture with fewer columns is made of pixels, and one with more is a map.

/** @type {(colour: import("../plots/colours.js").Rgb) => PaintFace} */
export const flat =
  (colour) =>
  (context, { left, top, right, bottom }) => {
    context.fillStyle = css(colour);
    context.fillRect(left, top, right - left, bottom - top);
  };

/** @type {Record<Face["kind"], (face: Face, size: number) => (row: number) => PaintFace>} */
const KINDS = {
  colour:
    ({ values }) =>
    (row) =>
      flat(ownColour(values, row)),
  picture({ values, columns }, size) {
    if (size === 1) return (row) => flat(diverging(values[row] / 127));
    const rows = size / columns;
    const sheet = bitmap(columns, values.length / columns, (index) => diverging(values[index] / 127));
    const edge = columns >= SMOOTH_FROM ? 0.5 : 0; // Smoothing would otherwise reach into the next neuron's rows.
    return (row) =>
      (context, { left, top, right, bottom }) => {
        context.imageSmoothingEnabled = edge > 0;
        context.drawImage(
          sheet,
          edge,
          row * rows + edge,
          columns - 2 * edge,
          rows - 2 * edge,
          left,
          top,
          right - left,
          bottom - top,
        );
      };
  },
  bars:
    ({ values }, size) =>
    (row) =>
    (context, { left, top, right, bottom }) => {
      const box = { left: left + INSET, top: top + INSET, right: right - INSET, bottom: bottom - INSET };
      paintBars(
        context,
        box,
        Array.from(values.subarray(row * size, (row + 1) * size), (value) => value / 127),
      );
    },
  curve:
    ({ values }, size) =>
    (row) =>
    (context, { left, top, right, bottom }) => {
      const middle = (top + bottom) / 2;
      const places = Array.from(values.subarray(row * size, (row + 1) * size), (value, step) => ({
        x: left + ((right - left) * step) / (size - 1),
        y: middle - (value / 127) * (middle - top - INSET),
      }));
      draw(context, `M${left} ${middle}H${right}`, { stroke: palette.value.line });
      draw(context, linePath(places), { stroke: palette.value.text, width: 1.3 });
    },
};

/** By neuron id. */
export const faces = computed(
  () =>
    new Map(
      (results.value?.responses ?? []).flatMap((face) => {
        const painterOf = KINDS[face.kind](face, face.values.length / face.ids.length);
        return Array.from(face.ids, (id, row) => /** @type {const} */ ([id, painterOf(row)]));
      }),
    ),
);

/** One colour for each neuron, for when there are too many to paint their faces: its own, or that of its face's mean. */
export const tints = computed(
  () =>
    new Map(
      (results.value?.responses ?? []).flatMap(({ kind, ids, values }) => {
        const size = values.length / ids.length;
        const mean = (/** @type {number} */ row) =>
          values.subarray(row * size, (row + 1) * size).reduce((sum, value) => sum + value, 0) / size;
        const tint = (/** @type {number} */ row) =>
          kind === "colour" ? ownColour(values, row) : mix(diverging(mean(row) / 127), palette.value.rgb.outline, 0.2);
        return Array.from(ids, (id, row) => /** @type {const} */ ([id, css(tint(row))]));
      }),
    ),
);

/** Each neuron's output for the row that is being tried, or as far as the working has come, by id. */
export const probed = computed(() => {
  if (lit.value) return lit.value.outputs;
  const { ids = [], outputs = [] } = results.value?.probe ?? {};
  return new Map(Array.from(ids, (id, row) => [id, outputs[row]]));
});
