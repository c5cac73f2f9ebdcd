/** A pattern as a small picture, or as bars. */

import { html } from "../controls/html.js";
import { bitmap, css, diverging, mix, palette } from "./colours.js";
import { usePainted } from "./painted.js";

/** @import { Box } from "../canvas/geometry.js" */

/** @type {(context: CanvasRenderingContext2D, box: Box, shares: ArrayLike<number>) => void} Shares run from −1 to 1. */
export function paintBars(context, { left, top, right, bottom }, shares) {
  const [values, width] = [Array.from(shares), (right - left) / shares.length];
  const base = values.some((share) => share < 0) ? (top + bottom) / 2 : bottom;
  for (const [index, share] of values.entries()) {
    context.fillStyle = css(diverging(share < 0 ? -1 : 1));
    context.fillRect(left + (index + 0.1) * width, base, 0.8 * width, -share * (base - top));
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {ArrayLike<number>} inks From 0 to 1.
 * @param {number} columns
 */
export function paintPixels(context, { left, top, right, bottom }, inks, columns) {
  const { zero, text, surface } = palette.value.rgb;
  const image = bitmap(columns, Math.ceil(inks.length / columns), (pixel) =>
    pixel < inks.length ? mix(zero, text, inks[pixel]) : surface,
  );
  context.imageSmoothingEnabled = false;
  context.drawImage(image, left, top, right - left, bottom - top);
}

/** @param {{values: ArrayLike<number>, low?: number, high: number, columns: number, bars?: boolean}} props */
export function Tile({ values, low = 0, high, columns, bars = false }) {
  const canvas = usePainted((context, right, bottom) => {
    const box = { left: 0, top: 0, right, bottom };
    if (bars)
      paintBars(
        context,
        box,
        Array.from(values, (value) => value / high),
      );
    else
      paintPixels(
        context,
        box,
        Array.from(values, (value) => Math.max(0, (value - low) / (high - low))),
        columns,
      );
  });
  return html`<canvas class="tile" ref=${canvas} style=${{ aspectRatio: bars ? 1.4 : columns / Math.ceil(values.length / columns) }}></canvas>`;
}
