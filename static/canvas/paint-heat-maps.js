/** A dense bundle as its weight matrix: a row for each target, and a column for each source. */

import { computed } from "@preact/signals";
import { withKind } from "../model/names.js";
import { selectedBundles } from "../model/selection.js";
import { linkTable, weights } from "../model/state.js";
import { bitmap, diverging, palette } from "../plots/colours.js";
import { camera } from "./camera.js";
import { boxAround } from "./geometry.js";
import { boxPath, curvePath, draw, write } from "./pen.js";
import { heatMaps } from "./strands.js";

/** @import { LayerBundle } from "../model/links.js" */

const MOST_CELLS = 160; // Along each side. A larger matrix is sampled.

/** @type {WeakMap<LayerBundle, import("@preact/signals").ReadonlySignal<OffscreenCanvas>>} */
const images = new WeakMap();

/** @param {LayerBundle} bundle */
function imageOf({ sources, targets, rows, kind }) {
  const [columns, lines] = [sources, targets].map((ids) => {
    const size = Math.min(ids.length, MOST_CELLS);
    return { size, placeOf: new Map(ids.map((id, index) => [id, Math.floor((index * size) / ids.length)])) };
  });
  const [cells, { source, target }] = [new Int32Array(columns.size * lines.size).fill(-1), linkTable.peek()];
  for (const row of rows) {
    const column = columns.placeOf.get(source[row]) ?? 0;
    const line = lines.placeOf.get(target[row]) ?? 0;
    cells[line * columns.size + column] = row;
    if (kind === "symmetric" && sources[0] === targets[0]) cells[column * columns.size + line] = row;
  }
  return computed(() => {
    const all = weights.value?.links ?? [];
    const values = new Float32Array(cells.length).map((_, cell) => (cells[cell] < 0 ? 0 : all[cells[cell]]));
    const spread = 2.5 * Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
    const { scale } = palette.value;
    return bitmap(columns.size, lines.size, (cell) => diverging(values[cell] / spread || 0, scale));
  });
}

/** @param {CanvasRenderingContext2D} context Under the lines, to show which layers each one joins. */
export function paintRibbons(context) {
  for (const { ends, box } of heatMaps.value) {
    const [left, right] = ends ?? [];
    const sides = ends
      ? [
          [left.right, left, box.left],
          [right.left, right, box.right],
        ]
      : [];
    for (const [x, layer, edge] of /** @type {[number, typeof box, number][]} */ (sides)) {
      const middle = (x + edge) / 2;
      const upper = curvePath([
        { x, y: layer.top },
        { x: middle, y: layer.top },
        { x: middle, y: box.top },
        { x: edge, y: box.top },
      ]);
      const lower = `V${box.bottom}C${middle} ${box.bottom} ${middle} ${layer.bottom} ${x} ${layer.bottom}z`;
      draw(context, upper + lower, { fill: palette.value.line, opacity: 0.5 });
    }
  }
}

/** @param {CanvasRenderingContext2D} context */
export function paintHeatMaps(context) {
  const { outline, accent, muted, stage } = palette.value;
  for (const { bundle, box } of heatMaps.value) {
    if (!images.has(bundle)) images.set(bundle, imageOf(bundle));
    context.imageSmoothingEnabled = false;
    context.drawImage(
      /** @type {OffscreenCanvas} */ (images.get(bundle)?.value),
      box.left,
      box.top,
      box.right - box.left,
      box.bottom - box.top,
    );
    const isSelected = selectedBundles.value.some(
      ({ sources, targets }) => sources === bundle.sources && targets === bundle.targets,
    );
    draw(context, boxPath(box, 0), {
      stroke: isSelected ? accent : outline,
      width: (isSelected ? 2.5 : 1) / camera.value.zoom,
    });
    const size = Math.min(Math.max(11, 9 / camera.value.zoom), 40);
    const text = withKind(`${bundle.targets.length} × ${bundle.sources.length}`, bundle.kind);
    const at = { x: (box.left + box.right) / 2, y: box.bottom + size };
    draw(context, boxPath(boxAround(at, 0.58 * size * text.length, 1.4 * size), 4), { fill: stage, opacity: 0.85 });
    write(context, text, at, { size, colour: muted });
  }
}
