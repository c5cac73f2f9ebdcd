/** Paints the whole canvas, from back to front. */

import { computed, effect, signal } from "@preact/signals";
import { linkCount } from "../model/links.js";
import { playing } from "../model/state.js";
import { lit } from "../model/working.js";
import { palette } from "../plots/colours.js";
import { gesture } from "../tools/pointer.js";
import { camera } from "./camera.js";
import { paintHeatMaps, paintRibbons } from "./paint-heat-maps.js";
import { paintCaptions, paintLayerControls, paintLayers } from "./paint-layers.js";
import { MOST_FLOWING, paintLinks, paintWeights } from "./paint-links.js";
import { paintNeurons } from "./paint-neurons.js";
import { paintLitLinks, paintLitNeurons } from "./paint-working.js";

const FLOW_SPEED = 0.04; // Canvas units a millisecond.
const GRID = 28;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const isFlowing = computed(() => (playing.value || !!lit.value?.flow) && linkCount.value <= MOST_FLOWING);

/** @type {import("@preact/signals").Signal<number | null>} */
const flow = signal(null);
effect(() => {
  if (!isFlowing.value || reducedMotion.matches) return;
  let request = requestAnimationFrame(function move(time) {
    flow.value = (time * FLOW_SPEED) % 22_000;
    request = requestAnimationFrame(move);
  });
  return () => {
    cancelAnimationFrame(request);
    flow.value = null;
  };
});

/** @type {import("../plots/painted.js").Paint} */
export function paintCanvas(context, width, height) {
  const { left, top, zoom } = camera.value;
  paintGrid(context, width, height);
  context.translate(left, top);
  context.scale(zoom, zoom);
  paintDiagram(context, flow.value);
  gesture.value?.paint?.(context);
}

/** @type {(context: CanvasRenderingContext2D, flow: number | null) => void} */
export function paintDiagram(context, flow) {
  paintRibbons(context);
  paintLayers(context);
  paintLinks(context, lit.value ? null : flow);
  paintLitLinks(context, flow);
  paintHeatMaps(context);
  paintNeurons(context);
  paintLitNeurons(context);
  paintWeights(context);
  paintLayerControls(context);
  paintCaptions(context);
}

/** @type {import("../plots/painted.js").Paint} */
function paintGrid(context, width, height) {
  const { left, top, zoom } = camera.value;
  const step = GRID * zoom * 2 ** Math.ceil(Math.log2(0.9 / zoom));
  context.fillStyle = palette.value.line;
  for (let x = left % step; x < width; x += step) {
    for (let y = top % step; y < height; y += step) context.fillRect(Math.round(x) - 1, Math.round(y) - 1, 2, 2);
  }
}
