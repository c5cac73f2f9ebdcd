/** The data on two axes, over the network's decision surface. */

import { html } from "../controls/html.js";
import { project } from "../model/state.js";
import { axes } from "../model/view.js";
import { Brushes, useBrush } from "./brush.js";
import { classColour, css, diverging, ownColour, palette } from "./colours.js";
import { paintPoints } from "./frame.js";
import { ClassKeys, Key, Plot } from "./plot.js";
import { paintPrototypes } from "./prototypes.js";
import { paintBoundaries, surfaceBitmap } from "./surface.js";
import { useTrail } from "./trail.js";

/** @param {{picture: import("../model/types.js").Picture}} props */
export function Plane({ picture }) {
  const { surface, lines, prototypes, labels, values, colours, classes, validates } = picture;
  const wrong = prototypes ? undefined : picture.wrong; // Their rings would hide the prototypes.
  const brush = useBrush(picture);
  const trail = useTrail(
    picture.time,
    prototypes?.points,
    200,
    JSON.stringify([picture.axes, prototypes?.points.length]),
  );
  /** @type {import("./plot.js").PaintInside} */
  function paint(context, frame) {
    if (surface && !colours) frame.fill(context, surfaceBitmap(surface));
    if (lines) paintBoundaries(context, frame, lines);
    const ofClass = /** @type {string[]} */ (classes).map((_, label) => css(classColour(label)));
    context.globalAlpha = prototypes ? 0.6 : 1;
    paintPoints(context, frame, { ...picture, wrong }, (row) => {
      if (labels) return ofClass[labels[row]];
      return colours ? css(ownColour(colours, row)) : values ? css(diverging(values[row] / 127)) : palette.value.muted;
    });
    context.globalAlpha = 1;
    if (prototypes) paintPrototypes(context, frame, prototypes, trail);
    brush.paint(context);
  }
  return html`
    <${Plot} label="The data and the network's answer at each point" axes=${picture.axes} ...${{ ...brush, paint }}>
      <${ClassKeys} classes=${classes} />
      ${values && html`<span class="key">low<i class="scale"></i>high</span>`}
      ${validates.includes(1) && html`<${Key} shape="hollow">validation<//>`}
      ${wrong && html`<${Key} shape="ring">wrong<//>`}
      ${prototypes?.lattice && html`<${Key} shape="line" colour="var(--accent)">map<//>`}
      ${prototypes && !prototypes.lattice && html`<${Key} shape="diamond">prototype<//>`}
      ${prototypes?.labels && html`<${Key} shape="line" colour="var(--success)">pull<//><${Key} shape="line" colour="var(--danger)">push<//>`}
      ${surface?.window && html`<${Key} shape="patch">window<//>`}
    <//>
    <${AxesChoice} />
    <${Brushes} picture=${picture} />
  `;
}

/** With more than two inputs, the surface is drawn where the others take their likeliest values. */
function AxesChoice() {
  const names = project.value?.inputNames ?? [];
  if (names.length <= 2) return null;
  const chosen = axes.value && Math.max(...axes.value) < names.length ? axes.value : null;
  /** @type {(side: number, column: number) => void} */
  function choose(side, column) {
    const other = chosen && chosen[1 - side] !== column ? chosen[1 - side] : Number(column === 0);
    axes.value = column < 0 ? null : side === 0 ? [column, other] : [other, column];
  }
  return html`
    <div class="controls">
      ${["Across", "Up"].map(
        (title, side) => html`
          <select aria-label=${title} value=${chosen?.[side] ?? -1}
            onChange=${(/** @type {any} */ event) => choose(side, Number(event.target.value))}>
            <option value="-1">component ${side + 1}</option>
            ${names.map((name, column) => html`<option value=${column}>${name}</option>`)}
          </select>
        `,
      )}
    </div>
  `;
}
