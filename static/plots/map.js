/** A self-organising map from above: a cell for each unit, and a panel for each slice. */

import { useSignal } from "@preact/signals";
import { distance } from "../canvas/geometry.js";
import { dotPath, draw, linePath, write } from "../canvas/pen.js";
import { html } from "../controls/html.js";
import { symbolOf } from "../model/names.js";
import { counted, pretty } from "../model/numbers.js";
import { classColour, css, mix, ownColour, palette } from "./colours.js";
import { LayerChoice } from "./layer-choice.js";
import { usePainted } from "./painted.js";
import { ClassKeys } from "./plot.js";

/** @import { Picture, Point } from "../model/types.js" */

const GAP = 1.4; // Between slices, in cells. It has room for a slice's name.

/** @type {(picture: Picture, width: number, height: number) => {size: number, centres: Point[]}} */
function layOut({ places, depths, slices }, width, height) {
  const spots = Array.from(depths, (_, unit) => ({ x: places[2 * unit], y: places[2 * unit + 1] }));
  const [left, top] = [Math.min(...spots.map(({ x }) => x)), Math.min(...spots.map(({ y }) => y))];
  const gap = slices > 1 ? GAP : 0.2;
  const [across, down] = [
    Math.max(...spots.map(({ x }) => x)) - left + 1 + gap,
    Math.max(...spots.map(({ y }) => y)) - top + 1 + gap,
  ];
  const columns = Math.ceil(Math.sqrt(slices));
  const rows = Math.ceil(slices / columns);
  const size = Math.min(width / (columns * across), height / (rows * down));
  const origin = {
    x: (width - size * (columns * across - gap - 1)) / 2,
    y: (height - size * (rows * down - gap - 1)) / 2,
  };
  const centres = spots.map(({ x, y }, unit) => ({
    x: origin.x + size * (x - left + (depths[unit] % columns) * across),
    y: origin.y + size * (y - top + Math.floor(depths[unit] / columns) * down + (slices > 1 ? 0.3 : 0)),
  }));
  return { size, centres };
}

/** @type {(centre: Point, size: number) => string} */
function hexagon({ x, y }, size) {
  const corner = (/** @type {number} */ turn) => ({
    x: x + (size / Math.sqrt(3)) * Math.sin((turn * Math.PI) / 3),
    y: y + (size / Math.sqrt(3)) * Math.cos((turn * Math.PI) / 3),
  });
  return linePath([0, 1, 2, 3, 4, 5, 6].map(corner));
}

/** @param {{picture: Picture}} props */
export function FeatureMap({ picture }) {
  const { layer, isHexagonal, slices, depths, hits, colours, labels, classes, values } = picture;
  const [low, high] = values ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const readOut = useSignal("");
  const canvas = usePainted((context, width, height) => {
    const { rgb, surface, text, muted } = palette.value;
    const { size, centres } = layOut(picture, width, height);
    const mostHits = Math.max(...hits, 1);
    for (const [unit, at] of centres.entries()) {
      const share = values ? (values[unit] - low) / (high - low || 1) : 0;
      const ofClass = labels?.[unit] >= 0 ? mix(rgb.zero, classColour(labels[unit]), 0.75) : null;
      const fill = css(colours ? ownColour(colours, unit) : (ofClass ?? mix(rgb.zero, rgb.positive, share)));
      if (isHexagonal) draw(context, hexagon(at, size), { fill, stroke: size > 12 ? surface : fill });
      else
        Object.assign(context, { fillStyle: fill }).fillRect(
          at.x - size / 2,
          at.y - size / 2,
          size - (size > 12 ? 1 : -0.5),
          size - (size > 12 ? 1 : -0.5),
        );
      if (layer === "Hits" && size >= 18 && hits[unit])
        write(context, `${hits[unit]}`, at, { size: 10, colour: share > 0.6 ? surface : text });
      if (labels && hits[unit])
        draw(context, dotPath(at, 0.3 * size * Math.sqrt(hits[unit] / mostHits)), { fill: surface });
      if (slices > 1 && depths[unit] !== depths[unit - 1]) {
        write(
          context,
          `slice ${depths[unit] + 1}`,
          { x: at.x - size / 2, y: at.y - size / 2 - 7 },
          { size: 10, align: "left", colour: muted },
        );
      }
    }
  });
  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function point({ type, offsetX: x, offsetY: y, currentTarget }) {
    const { size, centres } = layOut(picture, currentTarget.clientWidth, currentTarget.clientHeight);
    const unit = type === "pointerleave" ? -1 : centres.findIndex((at) => distance(at, { x, y }) <= size / 2);
    const value = values && layer !== "Hits" ? pretty(values[unit] ?? 0) : classes?.[labels[unit]];
    readOut.value =
      unit < 0 ? "" : [symbolOf(picture.ids[unit]), counted(hits[unit], "hit"), value].filter(Boolean).join(" · ");
  }
  return html`
    <figure class="plot">
      <canvas ref=${canvas} role="img" aria-label="The map: ${layer}" onPointerMove=${point} onPointerLeave=${point}></canvas>
      <span class="read-out">${readOut}</span>
      <figcaption class="legend">
        ${classes && html`<${ClassKeys} classes=${classes} /><span class="key">A dot's area shows the hits.</span>`}
        ${values && html`<span class="key">${pretty(low)}<i class="scale rising"></i>${pretty(high)}</span>`}
        ${layer === "U-matrix" && html`<span class="key">mean distance to the neighbours</span>`}
      </figcaption>
    </figure>
    <${LayerChoice} label="The cells show" picture=${picture} />
  `;
}
