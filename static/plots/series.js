/** A target, and what the network makes of it, row by row. */

import { draw, linePath, write } from "../canvas/pen.js";
import { html } from "../controls/html.js";
import { palette } from "./colours.js";
import { Key, Plot } from "./plot.js";

const COLOURS = /** @type {const} */ (["outline", "accent"]);

/** @param {{picture: import("../model/types.js").Picture}} props */
export function Series({ picture: { axes, first, lastLearnt, isStepped, ...picture } }) {
  /** @type {{title: string, values: Float32Array}[]} */
  const lines = picture.lines;
  /** @type {import("./plot.js").PaintInside} */
  function paint(context, frame) {
    const { box } = frame;
    const unseenFrom = Math.max(box.left, frame.place(lastLearnt + 0.5, 0).x);
    if (unseenFrom < box.right - 1) {
      context.fillStyle = palette.value.stage;
      context.fillRect(unseenFrom, box.top, box.right - unseenFrom, frame.height);
      write(
        context,
        "validation",
        { x: box.right - 6, y: box.top + 10 },
        { align: "right", colour: palette.value.muted },
      );
    }
    for (const [index, { values }] of lines.entries()) {
      const places = [...values].flatMap((value, step) =>
        (isStepped ? [-0.5, 0.5] : [0]).map((side) => frame.place(first + step + side, value)),
      );
      draw(context, linePath(places), {
        stroke: palette.value[COLOURS[index]],
        width: index ? 1.5 : isStepped ? 3 : 1.2,
      });
    }
  }
  return html`
    <${Plot} label="The target and the prediction over time" ...${{ axes, paint }}>
      ${lines.map(({ title }, index) => html`<${Key} shape="line" colour=${`var(--${COLOURS[index]})`}>${title}<//>`)}
    <//>
  `;
}
