/** Lights what the present step of the working is about, and gives the neurons their symbols. */

import { neuronsOf } from "../model/network.js";
import { pretty } from "../model/numbers.js";
import { lit } from "../model/working.js";
import { palette } from "../plots/colours.js";
import { camera, visibleBox } from "./camera.js";
import { boxAround, contains, pointOn, RADIUS } from "./geometry.js";
import { arrowhead, boxPath, draw, write } from "./pen.js";
import { deltaPlace, drawing, TEXT_ZOOM } from "./scene.js";
import { strands } from "./strands.js";

const MOST_WITH_ARROWS = 40;
const FEW = 4;
const MOST_SYMBOLS = 260;

/** @type {(context: CanvasRenderingContext2D, flow: number | null) => void} Signals move forwards, and errors back. */
export function paintLitLinks(context, flow) {
  if (!lit.value) return;
  const { links, flow: direction } = lit.value;
  const [shown, isBack] = [strands.value.filter(({ link }) => links.has(link.row)), direction === "back"];
  const [path, colour] = [shown.map((strand) => strand.path).join(""), palette.value[isBack ? "danger" : "accent"]];
  const isFew = shown.length <= MOST_WITH_ARROWS;
  draw(context, path, { stroke: colour, opacity: 0.25, width: isFew ? 13 : 2 });
  if (!direction || !isFew) return;
  context.lineDashOffset = (flow ?? 0) * (isBack ? 1 : -1);
  draw(context, path, { stroke: colour, width: 3.5, dash: [6, 16] });
  context.lineDashOffset = 0;
  for (const { curve } of shown) {
    const [from, tip] = (isBack ? [0.56, 0.46] : [0.44, 0.54]).map((share) => pointOn(curve, share));
    draw(context, arrowhead(from, tip), { fill: colour, stroke: colour, width: 2 });
  }
}

/** @param {CanvasRenderingContext2D} context */
export function paintLitNeurons(context) {
  if (!lit.value) return;
  const [{ neurons, tags, deltas, flow }, { accent, danger, surface, line }] = [lit.value, palette.value];
  for (const neuron of neuronsOf(drawing.value, neurons)) {
    const ring = boxPath(
      boxAround(neuron, 2 * RADIUS + 9, 2 * RADIUS + 9),
      (neuron.role === "input" ? RADIUS : 11) + 4.5,
    );
    draw(context, ring, { stroke: flow === "back" ? danger : accent, width: 5, opacity: 0.75 });
  }
  const visible = drawing.value.neurons.filter((each) => contains(visibleBox.value, each));
  const { zoom } = camera.value;
  const isFar = zoom < TEXT_ZOOM || visible.length > MOST_SYMBOLS; // Then only those in question are named, and larger.
  const [named, size] = [
    visible.filter(({ id }) => !isFar || (neurons.length <= FEW && neurons.includes(id))),
    isFar ? 1 / zoom : 1,
  ];
  /** @type {(text: string, x: number, y: number, colour: string) => void} */
  function badge(text, x, y, colour) {
    draw(context, boxPath(boxAround({ x, y }, size * (8 + 6.2 * text.length), size * 15), size * 7), {
      fill: surface,
      stroke: line,
    });
    write(context, text, { x, y: y + 0.5 }, { size: size * 10.5, weight: 600, colour });
  }
  for (const { id, row, x, y } of named) {
    const [delta, top] = [deltas.get(id), y - RADIUS];
    badge(tags[row] ?? "", x - RADIUS + 12 - 10 * size, top, accent);
    if (delta !== undefined) badge(`δ ${pretty(delta, 2)}`, deltaPlace({ x, y }, size).x, top, danger);
  }
}
