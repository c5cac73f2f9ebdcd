/** The cities, with the roads that the network is considering, and then its tour. */

import { draw, linePath, write } from "../canvas/pen.js";
import { html } from "../controls/html.js";
import { Brushes, useBrush } from "./brush.js";
import { palette } from "./colours.js";
import { paintPoints } from "./frame.js";
import { Key, Plot } from "./plot.js";

/** @param {{picture: import("../model/types.js").Picture}} props */
export function Tour({ picture }) {
  const { axes, points, roads, tour } = picture;
  const brush = useBrush(picture);
  /** @type {import("./plot.js").PaintInside} */
  function paint(context, frame) {
    const cities = frame.places(points);
    for (const [from, city] of cities.entries()) {
      for (const [to, other] of cities.slice(0, from).entries()) {
        const share = roads[from * cities.length + to] / 127;
        context.globalAlpha = share;
        draw(context, linePath([city, other]), { stroke: palette.value.accent, width: 0.5 + 3 * share });
      }
    }
    context.globalAlpha = 1;
    paintPoints(context, frame, picture, () => palette.value.text);
    for (const [city, at] of cities.length <= 16 ? cities.entries() : []) {
      write(
        context,
        `${city + 1}`,
        { x: at.x, y: at.y + 0.5 },
        { size: 9, weight: 600, colour: palette.value.surface },
      );
    }
    brush.paint(context);
  }
  const order = tour && Array.from(tour, (city) => Number(city) + 1).join(" → ");
  return html`
    <${Plot} label="The cities and the tour" axes=${axes} ...${{ ...brush, paint }}>
      <${Key} shape="line" colour="var(--accent)">${order ?? "No whole tour yet. Likelier roads are darker."}<//>
    <//>
    <${Brushes} picture=${picture} />
  `;
}
