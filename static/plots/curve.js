/** The target against the only input, with the network's function through the points. */

import { draw, linePath } from "../canvas/pen.js";
import { html } from "../controls/html.js";
import { Brushes, useBrush } from "./brush.js";
import { palette } from "./colours.js";
import { paintPoints } from "./frame.js";
import { Key, Plot } from "./plot.js";
import { diamond } from "./prototypes.js";

/** @param {{picture: import("../model/types.js").Picture}} props */
export function Curve({ picture }) {
  const { axes, line, cells, prototypes, validates } = picture;
  const brush = useBrush(picture);
  /** @type {import("./plot.js").PaintInside} */
  function paint(context, frame) {
    const { accent, muted, outline, surface } = palette.value;
    const steps = Array.from(line ?? [], (value, step) => ({
      x: frame.box.left + (frame.width * (step + 0.5)) / line.length,
      y: frame.place(0, value).y,
    }));
    for (const { x } of steps.filter((_, step) => step > 0 && cells?.[step] !== cells?.[step - 1])) {
      draw(context, `M${x} ${frame.box.top}V${frame.box.bottom}`, { stroke: outline, width: 0.5 });
    }
    paintPoints(context, frame, picture, () => (cells ? outline : muted));
    draw(context, linePath(steps), { stroke: accent, width: cells ? 1.75 : 2.5 });
    for (const at of prototypes ? frame.places(prototypes) : [])
      draw(context, diamond({ x: at.x, y: frame.box.bottom - 6 }, 4), { fill: accent, stroke: surface });
    brush.paint(context);
  }
  return html`
    <${Plot} label="The data and the network's function" axes=${axes} ...${{ ...brush, paint }}>
      <${Key} shape="line" colour="var(--accent)">network<//>
      ${prototypes && html`<${Key} shape="diamond" colour="var(--accent)">cell<//>`}
      <${Key}>training<//>
      ${validates.includes(1) && html`<${Key} shape="hollow">validation<//>`}
    <//>
    <${Brushes} picture=${picture} />
  `;
}
