/** Paints points onto a plot, and erases them. A stroke is one edit. */

import { signal, useSignal } from "@preact/signals";
import { contains, distance } from "../canvas/geometry.js";
import { dotPath, draw } from "../canvas/pen.js";
import { edit } from "../connection/socket.js";
import { html } from "../controls/html.js";
import { Icon } from "../controls/icons.js";
import { row } from "../model/view.js";
import { classColour, css, palette } from "./colours.js";

/** @import { Picture, Point } from "../model/types.js" */
/** @import { PlotFrame } from "./frame.js" */

const SPACING = 11; // Pixels between the points of a stroke.
const REACH = 12;
const MOST_CLASSES = 8;

/** @type {import("@preact/signals").Signal<{label?: string, erases?: boolean} | null>} */
const brush = signal(null);

/** @type {(picture: Picture, frame: PlotFrame, at: Point) => number[]} The places of the points within reach, the nearest first. */
function pointsNear({ points, rows }, frame, at) {
  const gaps = Array.from(rows, (_, place) => distance(frame.place(points[2 * place], points[2 * place + 1]), at));
  return [...gaps.keys()].filter((place) => gaps[place] <= REACH).sort((a, b) => gaps[a] - gaps[b]);
}

/** @param {Picture} picture */
export function useBrush(picture) {
  const stroke = useSignal(/** @type {Point[]} */ ([]));
  const { paintable, classes = [] } = picture;
  const held = paintable && brush.value;

  /** @param {PlotFrame} frame */
  async function finish(frame) {
    const points = stroke.value;
    if (held.erases) {
      const remove = [...new Set(points.flatMap((at) => pointsNear(picture, frame, at)))].map(
        (place) => picture.rows[place],
      );
      if (remove.length) await edit({ do: "set_rows", remove });
    } else {
      const values = points.map((at) => frame.valuesAt(at).map((value) => Number(value.toPrecision(4))));
      const columns = paintable.axes.map((/** @type {string} */ name, /** @type {number} */ side) => [
        name,
        values.map((each) => each[side]),
      ]);
      if (paintable.label) columns.push([paintable.label, values.map(() => held.label ?? classes[0])]);
      await edit({ do: "set_rows", add: Object.fromEntries(columns) });
    }
    stroke.value = [];
  }

  return {
    look: held ? "painting" : "",
    /** @type {(event: PointerEvent, frame: PlotFrame) => void} */
    onPointer({ type, buttons, offsetX: x, offsetY: y, currentTarget, pointerId }, frame) {
      if (!held) {
        row.value =
          type === "pointerleave" ? null : (picture.patterns[pointsNear(picture, frame, { x, y })[0]] ?? null);
        return;
      }
      const last = stroke.value.at(-1);
      if (type === "pointerdown") /** @type {Element} */ (currentTarget).setPointerCapture(pointerId);
      const goesOn = type === "pointermove" && buttons && last && distance(last, { x, y }) >= SPACING;
      if ((type === "pointerdown" || goesOn) && contains(frame.box, { x, y }))
        stroke.value = [...stroke.value, { x, y }];
      if (type === "pointerup" && last) finish(frame);
    },
    /** @param {CanvasRenderingContext2D} context */
    paint(context) {
      const label = classes.includes(held?.label) ? classes.indexOf(held.label) : classes.length;
      const fill = held?.erases
        ? css(palette.value.rgb.surface, 0.7)
        : classes.length
          ? css(classColour(label))
          : palette.value.muted;
      for (const at of stroke.value) draw(context, dotPath(at, held?.erases ? REACH : 3), { fill });
    },
  };
}

/** @param {{picture: Picture}} props */
export function Brushes({ picture: { paintable, classes = [] } }) {
  if (!paintable) return null;
  const unused = [..."ABCDEFGHI"]
    .map((letter, index) => (/^\d/.test(classes[0]) ? `${index}` : letter))
    .find((name) => !classes.includes(name));
  const offered = paintable.label ? [...classes, unused].slice(0, MOST_CLASSES) : [undefined];
  /** @type {(choice: NonNullable<typeof brush.value>, title: string, face: unknown) => unknown} */
  function button(choice, title, face) {
    const isHeld = !!brush.value && brush.value.label === choice.label && brush.value.erases === choice.erases;
    return html`<button class="chip" aria-label=${title} title=${title} aria-pressed=${isHeld}
      onClick=${() => (brush.value = isHeld ? null : choice)}>${face}</button>`;
  }
  return html`
    <div class="controls brushes">
      <span class="key">Paint</span>
      ${offered.map((label, index) => {
        const dot = html`<i class="swatch" style=${{ color: label === undefined ? "" : css(classColour(index)) }}></i>`;
        const isNew = label !== undefined && index === classes.length;
        return button(
          { label },
          isNew ? "Paint a new class" : `Paint ${label ?? "points"}`,
          isNew ? html`${dot}+` : dot,
        );
      })}
      ${button({ erases: true }, "Erase points", html`<${Icon} name="eraser" />`)}
    </div>
  `;
}
