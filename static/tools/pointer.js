/** Turns the canvas's pointer events into the current tool's gestures, and into panning and zooming. */

import { batch, computed, signal } from "@preact/signals";
import { holdStill, panBy, toCanvas, zoomBy } from "../canvas/camera.js";
import { distance } from "../canvas/geometry.js";
import { hitAt, hovered } from "../canvas/hits.js";
import { menuAt } from "../model/interface.js";
import { preview } from "../model/state.js";
import { shows } from "../model/visit.js";
import { pan } from "./pan.js";
import { isSelected, pick } from "./select.js";
import { applyTool, TOOLS, tool } from "./tools.js";

/** @import { Point } from "../model/types.js" */
/** @import { Gesture, Pointer } from "./tools.js" */

const JITTER = 4; // Pixels that a click may slip.
/** @type {Record<string, string>} Anything else that can be hit gets a pointing hand. */
const CURSORS = {
  neuron: "move",
  layer: "move",
  caption: "move",
  rim: "crosshair",
  port: "crosshair",
  handle: "grab",
  weight: "text",
  bias: "text",
};

/** @type {import("@preact/signals").Signal<Gesture | null>} */
export const gesture = signal(null);
/** @type {import("@preact/signals").Signal<Point | undefined>} On the canvas, while the pointer is over it. */
export const pointerAt = signal(undefined);
const spaceHeld = signal(false);
/** @type {Map<number, Point>} */
const pressed = new Map();
let origin = { x: 0, y: 0 };
let moved = false;

export const cursor = computed(() => {
  if (spaceHeld.value || !shows("Editing")) return "grab";
  const hit = hovered.value;
  const picks = hit && (tool.value === "select" || ("neuron" in hit && TOOLS[tool.value].cursor === "copy"));
  return picks ? (CURSORS[hit.part] ?? "pointer") : TOOLS[tool.value].cursor;
});

/** @returns {boolean} Whether there was one. */
export function cancelGesture() {
  const wasUnderWay = gesture.value !== null;
  gesture.value = preview.value = null;
  return wasUnderWay;
}

/** @type {(event: MouseEvent) => Point} */
const onScreen = ({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY });

/** @type {(event: PointerEvent) => Pointer} */
function pointerOf(event) {
  const at = toCanvas(onScreen(event));
  return { at, screen: onScreen(event), hit: hitAt(at), event };
}

/** @type {(hit: Pointer["hit"]) => unknown} So that moving within one thing paints nothing anew. */
const subjectOf = (hit) => hit && Object.values(hit)[1];

/** @type {(before: Point, now: Point, other: Point) => void} */
function pinch(before, now, other) {
  panBy((now.x - before.x) / 2, (now.y - before.y) / 2);
  zoomBy(distance(now, other) / (distance(before, other) || 1), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
}

/** @type {(start: Pointer) => Gesture} On a link that leaves out editing, a drag pans and a click selects. */
const look = (start) => ({ ...pan(start), end: (_, hasMoved) => hasMoved || pick(start.hit, false) });

/** @param {KeyboardEvent} event */
function trackSpace(event) {
  if (event.code === "Space") spaceHeld.value = event.type === "keydown";
}

export const canvasEvents = {
  onKeyDown: trackSpace,
  onKeyUp: trackSpace,
  /** @param {PointerEvent} event */
  onPointerDown(event) {
    if (event.button > 1) return;
    const canvas = /** @type {HTMLElement} */ (event.currentTarget);
    canvas.focus(); // A field that was being typed in commits now, before the selection changes under it.
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, onScreen(event));
    cancelGesture();
    if (tool.value !== "select" || ["grow", "shrink"].includes(pointerOf(event).hit?.part ?? "")) holdStill();
    if (pressed.size > 1) return;
    [origin, moved] = [onScreen(event), false];
    gesture.value = (event.button === 1 || spaceHeld.value ? pan : shows("Editing") ? TOOLS[tool.value].press : look)(
      pointerOf(event),
    );
  },
  /** @param {PointerEvent} event */
  onPointerMove(event) {
    const before = pressed.get(event.pointerId);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (before) pressed.set(event.pointerId, onScreen(event));
    if (before && other) return pinch(before, onScreen(event), other);
    const pointer = pointerOf(event);
    pointerAt.value = pointer.at;
    moved ||= distance(origin, pointer.screen) > JITTER;
    batch(() => {
      if (gesture.value && moved) {
        holdStill();
        gesture.value.move?.(pointer);
      }
      const hit = event.pointerType === "touch" ? undefined : pointer.hit;
      if (subjectOf(hit) !== subjectOf(hovered.value) || hit?.part !== hovered.value?.part) hovered.value = hit;
    });
  },
  /** @param {PointerEvent} event */
  onPointerUp(event) {
    pressed.delete(event.pointerId);
    const ending = gesture.value;
    batch(() => {
      cancelGesture();
      ending?.end?.(pointerOf(event), moved);
    });
  },
  /** @param {PointerEvent} event */
  onPointerCancel(event) {
    pressed.delete(event.pointerId);
    cancelGesture();
  },
  onPointerLeave() {
    hovered.value = undefined;
    if (!menuAt.value) pointerAt.value = undefined;
  },
  /** @param {PointerEvent} event From the right button, a long touch, or the menu key. */
  onContextMenu(event) {
    event.preventDefault();
    cancelGesture();
    pressed.clear();
    const hit = hitAt(toCanvas(onScreen(event)));
    if ((event.button === 2 || event.pointerType === "touch") && !isSelected(hit)) pick(hit, false);
    menuAt.value = { x: event.clientX, y: event.clientY };
  },
  /** @param {MouseEvent} event */
  onDblClick(event) {
    const at = toCanvas(onScreen(event));
    if (!shows("Editing") || tool.value !== "select" || ![undefined, "link"].includes(hitAt(at)?.part)) return;
    holdStill();
    applyTool("hidden", at);
  },
  /** @param {WheelEvent} event A pinch on a touchpad arrives as the wheel with Ctrl. */
  onWheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 16;
    if (!event.ctrlKey && !event.metaKey) return panBy(-event.deltaX * pixels, -event.deltaY * pixels);
    zoomBy(Math.exp(-Math.max(-25, Math.min(25, event.deltaY * pixels)) / 120), onScreen(event));
  },
};
