/** A code book of colours: the data as it is, and with each colour replaced by its winner's. */

import { html } from "../controls/html.js";
import { bitmap, css, ownColour, palette as theme } from "./colours.js";
import { usePainted } from "./painted.js";

/** @param {{count: number, colourAt: (index: number) => import("./colours.js").Rgb, label: string}} props */
function Pixels({ count, colourAt, label }) {
  const canvas = usePainted((context, width, height) => {
    const side = Math.ceil(Math.sqrt(count));
    const image = bitmap(side, Math.ceil(count / side), (index) =>
      index < count ? colourAt(index) : theme.value.rgb.surface,
    );
    context.imageSmoothingEnabled = false;
    context.drawImage(image, 0, 0, width, height);
  });
  return html`<figure><canvas class="tile square" ref=${canvas} role="img" aria-label=${label}></canvas><figcaption class="key">${label}</figcaption></figure>`;
}

/** @param {{picture: import("../model/types.js").Picture}} props */
export function Palette({ picture: { palette, colours, winners } }) {
  const units = [...Array(palette.length / 3).keys()];
  const brightness = (/** @type {number} */ row) => ownColour(palette, winners[row]).reduce((sum, part) => sum + part);
  const order = [...winners.keys()].sort((a, b) => brightness(b) - brightness(a) || winners[a] - winners[b]);
  return html`
    <div class="pair">
      <${Pixels} label="The data, by winner" count=${order.length} colourAt=${(/** @type {number} */ at) => ownColour(colours, order[at])} />
      <${Pixels} label="In the palette's colours" count=${order.length} colourAt=${(/** @type {number} */ at) => ownColour(palette, winners[order[at]])} />
    </div>
    <div class="swatches">${units.map((unit) => html`<i style=${{ background: css(ownColour(palette, unit)) }}></i>`)}</div>
  `;
}
