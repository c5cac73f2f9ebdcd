/** A neuron shows what it computes, with its name beside it and its bias below. */

import { pointedNeurons } from "../model/guide.js";
import { linkCount } from "../model/links.js";
import { columnsOfNeurons, labelOf } from "../model/names.js";
import { fixed, pretty, scalingOf } from "../model/numbers.js";
import { selectedIds } from "../model/selection.js";
import { problems, weights } from "../model/state.js";
import { spotlight } from "../model/view.js";
import { lit } from "../model/working.js";
import { css, diverging, palette, strength } from "../plots/colours.js";
import { camera, visibleBox } from "./camera.js";
import { faces, flat, probed, tints } from "./faces.js";
import { boxAround, contains, RADIUS } from "./geometry.js";
import { hovered } from "./hits.js";
import { boxPath, dotPath, draw, shortened, within, write } from "./pen.js";
import { biasPlace, competitions, crowded, drawing, hasCaption, TEXT_ZOOM } from "./scene.js";

/** @import { Neuron } from "../model/types.js" */

const MOST_IN_DETAIL = 260;

/** @type {(context: CanvasRenderingContext2D, neurons: Neuron[], selected: Set<number>, faulty: Set<number>) => void} */
function paintAsSquares(context, neurons, selected, faulty) {
  const { accent, danger, outline } = palette.value;
  for (const { id, x, y } of neurons) {
    const edge = selected.has(id) ? accent : faulty.has(id) ? danger : null;
    if (edge)
      Object.assign(context, { fillStyle: edge }).fillRect(
        x - RADIUS - 6,
        y - RADIUS - 6,
        2 * RADIUS + 12,
        2 * RADIUS + 12,
      );
    context.fillStyle = tints.value.get(id) ?? outline;
    context.fillRect(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS);
  }
}

/** @param {CanvasRenderingContext2D} context */
export function paintNeurons(context) {
  const { surface, outline, text, accent, danger } = palette.value;
  const selected = new Set(selectedIds.value);
  const { levels, active, reset = [] } = spotlight.value;
  const faulty = new Set(problems.value.flatMap(({ neurons = [] }) => neurons));
  const pointedAt = hovered.value && "neuron" in hovered.value ? hovered.value : undefined;

  const visible = drawing.value.neurons.filter((each) => contains(visibleBox.value, each));
  if (visible.length > MOST_IN_DETAIL) return paintAsSquares(context, visible, selected, faulty);

  for (const neuron of visible) {
    const shape = (/** @type {number} */ grown) =>
      boxPath(
        boxAround(neuron, 2 * (RADIUS + grown), 2 * (RADIUS + grown)),
        (neuron.role === "input" ? RADIUS : 11) + grown,
      );
    const body = shape(0);
    const output = probed.value.get(neuron.id);
    const level = output === undefined ? levels?.get(neuron.id) : 0.75 * Math.max(-1, Math.min(1, output));
    const face = level === undefined ? faces.value.get(neuron.id) : flat(diverging(level));
    draw(context, body, { fill: surface });
    if (face) within(context, body, () => face(context, boxAround(neuron, 2 * RADIUS, 2 * RADIUS)));
    const isOutput = neuron.role === "output" && !crowded.value.below.has(neuron.group);
    const dash = neuron.role === "context" ? [5, 3] : [];
    draw(context, body, { stroke: isOutput ? text : outline, width: isOutput ? 2 : 1.25, dash });
    if (selected.has(neuron.id)) draw(context, shape(3.5), { stroke: accent, width: 2 });
    if (pointedNeurons.value.has(neuron.id)) draw(context, shape(3.5), { stroke: accent, width: 3, dash: [2, 2] });
    if (neuron.id === active) draw(context, shape(6), { stroke: palette.value.success, width: 5 });
    if (faulty.has(neuron.id) || reset.includes(neuron.id))
      draw(context, shape(3.5), { stroke: danger, width: 2.5, dash: [5, 3] });
    if (pointedAt?.neuron.id === neuron.id && pointedAt.part !== "bias") {
      const port = dotPath({ x: neuron.x + RADIUS, y: neuron.y }, pointedAt.part === "rim" ? 6 : 4.5);
      draw(context, port, { fill: accent, stroke: surface, width: 2 });
    }
    paintLabel(context, neuron);
    if (camera.value.zoom < TEXT_ZOOM) continue;
    if (output !== undefined)
      write(context, fixed(output, Number.isInteger(output) ? 0 : 2), neuron, { size: 12, weight: 600 });
    if (hasCaption(neuron)) paintBias(context, neuron, competitions.value.get(neuron.group) ?? "none");
  }
}

/** @type {(context: CanvasRenderingContext2D, neuron: Neuron) => void} */
function paintLabel(context, neuron) {
  const { zoom } = camera.value;
  const label = shortened(labelOf(neuron), 18);
  if (!label || zoom < 0.2 || crowded.value.beside.has(neuron.group)) return;
  const side = { input: -1, output: 1 }[neuron.role];
  if (!side) return write(context, label, { x: neuron.x, y: neuron.y - RADIUS - 9 }, { weight: 600 });
  const at = { x: neuron.x + side * (RADIUS + (neuron.group ? 26 : 12)), y: neuron.y };
  const align = side < 0 ? "right" : "left";
  write(context, label, at, { size: Math.max(13, 10 / zoom), weight: 600, align });

  const code = columnsOfNeurons.value.get(neuron.id)?.code;
  if (!code || zoom < TEXT_ZOOM) return;
  const ends = code.classes.map((name, index) => `${pretty(code.offset + index * code.scale)} → ${shortened(name, 8)}`);
  const scaling = scalingOf(code);
  const note = code.one_neuron && (scaling || String(code.classes) !== "0,1") ? ends.join(", ") : scaling;
  write(context, note, { x: at.x, y: at.y + 16 }, { size: 10, colour: palette.value.muted, align });
}

/** @type {(context: CanvasRenderingContext2D, neuron: Neuron, competition: string) => void} */
function paintBias(context, neuron, competition) {
  const { muted, outline } = palette.value;
  const bias = lit.value?.changes.get(linkCount.value + neuron.row) ?? weights.value?.biases[neuron.row] ?? 0;
  const { x, y } = biasPlace(neuron);
  const isShaped = neuron.steepness !== 1 || neuron.scale !== 1 || neuron.offset !== 0;
  const parts = [
    neuron.combine !== "sum" && neuron.combine,
    (competition === "none" ? neuron.activation.replace("_", " ") : competition) + (isShaped ? "*" : ""),
    neuron.threshold !== 0 && `θ ${pretty(neuron.threshold)}`,
  ];
  const swatch = boxPath(boxAround({ x: x - 22, y }, 7, 7), neuron.bias_frozen ? 0 : 4);
  draw(context, swatch, { fill: css(diverging(strength(bias) * 1.4)), stroke: outline, width: 0.5 });
  write(context, `b ${fixed(bias)}`, { x: x - 15, y }, { size: 10.5, align: "left" });
  write(context, parts.filter(Boolean).join(" · "), { x, y: y + 12 }, { size: 9.5, colour: muted });
}
