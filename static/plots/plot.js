/** A plot with axes, a legend, and the values under the pointer. */

import { useSignal } from "@preact/signals";
import { contains } from "../canvas/geometry.js";
import { html } from "../controls/html.js";
import { pretty } from "../model/numbers.js";
import { classColour, css } from "./colours.js";
import { plotFrame } from "./frame.js";
import { usePainted } from "./painted.js";

/** @import { PlotFrame } from "./frame.js" */
/** @import { ComponentChildren } from "preact" */
/** @typedef {(context: CanvasRenderingContext2D, frame: PlotFrame) => void} PaintInside */

const MOST_KEYS = 10;

/**
 * @param {object} props
 * @param {string} props.label
 * @param {import("../model/types.js").Axis[]} props.axes
 * @param {PaintInside} props.paint
 * @param {(event: PointerEvent, frame: PlotFrame) => void} [props.onPointer]
 * @param {string} [props.look]
 * @param {ComponentChildren} props.children The legend.
 */
export function Plot({ label, axes, paint, onPointer, look = "", children }) {
  const readOut = useSignal("");
  const canvas = usePainted((context, width, height) => {
    const frame = plotFrame(axes, width, height);
    frame.paint(context, () => paint(context, frame));
  });
  /** @param {PointerEvent} event */
  function point(event) {
    const { clientWidth, clientHeight } = /** @type {Element} */ (event.currentTarget);
    const [frame, at] = [plotFrame(axes, clientWidth, clientHeight), { x: event.offsetX, y: event.offsetY }];
    const values = event.type !== "pointerleave" && contains(frame.box, at) ? frame.valuesAt(at) : [];
    readOut.value = values.map((value) => pretty(value)).join(", ");
    onPointer?.(event, frame);
  }
  return html`
    <figure class="plot ${look}">
      <canvas ref=${canvas} role="img" aria-label=${label} onPointerDown=${point} onPointerMove=${point}
        onPointerUp=${point} onPointerLeave=${point}></canvas>
      <span class="read-out">${readOut}</span>
      <figcaption class="legend">${children}</figcaption>
    </figure>
  `;
}

/** @param {{colour?: string, shape?: "dot" | "hollow" | "line" | "ring" | "diamond" | "patch", children: ComponentChildren}} props */
export function Key({ colour, shape = "dot", children }) {
  return html`<span class="key"><i class=${shape} style=${{ color: colour }}></i>${children}</span>`;
}

/** @param {{classes: string[]}} props */
export function ClassKeys({ classes }) {
  return classes.slice(0, MOST_KEYS).map((name, label) => html`<${Key} colour=${css(classColour(label))}>${name}<//>`);
}
