/** Which part of the endless canvas is on the screen. Until the user moves it, it keeps the whole network in view. */

import { computed, signal, untracked } from "@preact/signals";
import { captions } from "../model/state.js";
import { boundsOf, boxBetween, captionBox } from "./geometry.js";
import { drawing } from "./scene.js";
import { heatMaps } from "./strands.js";

/** @import { Point } from "../model/types.js" */

const [LEAST_ZOOM, MOST_ZOOM, MOST_FITTED_ZOOM] = [0.01, 5, 1.35];
const ROOM = { side: 120, above: 42, below: 48 }; // For labels, in canvas units.
const CLEAR = { side: 12, above: 72, below: 44 }; // For the toolbar and the hint, in pixels.
const CLEAR_IF_LOW = { side: 12, above: 54, below: 28 };
const LOW = 300; // As in css/stage.css, which then hides the hint.

/** A point (x, y) of the canvas is at (x·zoom + left, y·zoom + top) on the screen. */
export const camera = signal({ left: 0, top: 0, zoom: 1 });
export const viewport = signal({ width: 0, height: 0 });
let following = true;

/** @type {(point: Point) => Point} */
export function toCanvas({ x, y }) {
  const { left, top, zoom } = camera.value;
  return { x: (x - left) / zoom, y: (y - top) / zoom };
}

/** @type {(point: Point) => Point} */
export function toScreen({ x, y }) {
  const { left, top, zoom } = camera.value;
  return { x: x * zoom + left, y: y * zoom + top };
}

/** What is on the screen, in canvas units, with room for what reaches into it. */
export const visibleBox = computed(() => {
  const { width, height } = viewport.value;
  const [from, to] = [toCanvas({ x: 0, y: 0 }), toCanvas({ x: width, y: height })];
  return boxBetween({ x: from.x - ROOM.side, y: from.y - ROOM.above }, { x: to.x + ROOM.side, y: to.y + ROOM.above });
});

const clearance = () => (viewport.peek().height < LOW ? CLEAR_IF_LOW : CLEAR);
const middleOfScreen = () => ({ x: viewport.value.width / 2, y: viewport.value.height / 2 });
export const middleOfView = () => toCanvas(middleOfScreen());

/** A box around everything that is drawn. */
export function extentOfDrawing() {
  const { left, top, right, bottom } = boundsOf(
    drawing.value.neurons.length ? drawing.value.neurons : [{ x: 0, y: 0 }],
  );
  const ofNeurons = {
    left: left - ROOM.side,
    top: top - ROOM.above,
    right: right + ROOM.side,
    bottom: bottom + ROOM.below,
  };
  return [...captions.value.map(captionBox), ...heatMaps.value.map(({ box }) => box)].reduce(
    (all, box) => ({
      left: Math.min(all.left, box.left),
      top: Math.min(all.top, box.top),
      right: Math.max(all.right, box.right),
      bottom: Math.max(all.bottom, box.bottom),
    }),
    ofNeurons,
  );
}

/** @type {(x: number, y: number) => void} In pixels. */
export function panBy(x, y) {
  const { left, top, zoom } = camera.value;
  following = false;
  camera.value = { left: left + x, top: top + y, zoom };
}

/** @type {(factor: number, around?: Point) => void} Around a point of the screen, by default its middle. */
export function zoomBy(factor, around = middleOfScreen()) {
  const { x, y } = toCanvas(around);
  const zoom = Math.min(Math.max(camera.value.zoom * factor, LEAST_ZOOM), MOST_ZOOM);
  following = false;
  camera.value = { left: around.x - x * zoom, top: around.y - y * zoom, zoom };
}

export function fitToNetwork() {
  following = true;
  const [{ left, top, right, bottom }, size] = [untracked(extentOfDrawing), viewport.peek()];
  const clear = clearance();
  const [width, height] = [size.width - 2 * clear.side, size.height - clear.above - clear.below];
  const fitting = Math.min(width / (right - left), height / (bottom - top));
  const zoom = Math.min(Math.max(fitting, LEAST_ZOOM), drawing.peek().neurons.length ? MOST_FITTED_ZOOM : 1);
  camera.value = {
    left: size.width / 2 - (zoom * (left + right)) / 2,
    top: clear.above + height / 2 - (zoom * (top + bottom)) / 2,
    zoom,
  };
}

/** The canvas must not shift under a hand that is drawing on it. */
export function holdStill() {
  following = false;
}

/** @param {{width: number, height: number}} [size] A panel that opens must not cover a network that was in view. */
export function follow(size = viewport.peek()) {
  const wasInView = !following && size !== viewport.peek() && untracked(isAllInView);
  viewport.value = size;
  if (following || (wasInView && !untracked(isAllInView))) fitToNetwork();
}

function isAllInView() {
  const { width, height } = viewport.value;
  return drawing.value.neurons
    .map(toScreen)
    .every(
      ({ x, y }) => x > 0 && x < width && y > 0 && y < height - clearance().below - ROOM.below * camera.value.zoom,
    );
}
