/** The error over two weights, as contours, with the path that the weights take. */

import { dotPath, draw, linePath } from "../canvas/pen.js";
import { html } from "../controls/html.js";
import { bitmap, mix, palette } from "./colours.js";
import { Key, Plot } from "./plot.js";
import { diamond } from "./prototypes.js";
import { useTrail } from "./trail.js";

const BANDS = 10;

/** @param {{picture: import("../model/types.js").Picture}} props */
export function Bowl({ picture: { axes, size, heights, best, start, now, time } }) {
  const trail = useTrail(time, now, 2000, JSON.stringify(axes));
  /** @type {import("./plot.js").PaintInside} */
  function paint(context, frame) {
    const { rgb, accent, surface, text } = palette.value;
    const bands = Array.from({ length: BANDS }, (_, band) => mix(rgb.surface, rgb.outline, band / BANDS));
    frame.fill(
      context,
      bitmap(size, size, (cell) => bands[Math.floor((heights[cell] * BANDS) / 128)]),
    );
    const path = [start, ...trail].flatMap(frame.places);
    draw(context, diamond(frame.places(best)[0], 5), { fill: text });
    draw(context, linePath(path), { stroke: accent, width: 2 });
    draw(context, dotPath(path[0], 4), { fill: surface, stroke: accent, width: 2 });
    draw(context, dotPath(frame.places(now)[0], 5.5), { fill: accent, stroke: surface, width: 1.5 });
  }
  return html`
    <${Plot} label="The error over two weights, and the path of the weights" ...${{ axes, paint }}>
      <${Key} shape="hollow" colour="var(--accent)">start<//>
      <${Key} colour="var(--accent)">now<//>
      <${Key} shape="diamond" colour="var(--text)">least error<//>
      <span class="key">Any other weights are taken at their best.</span>
    <//>
  `;
}
