/** The pictures that judge a network on rows that it has not learnt from. */

import { draw, linePath } from "../canvas/pen.js";
import { html } from "../controls/html.js";
import { drawer } from "../model/interface.js";
import { metricNamed } from "../model/metrics.js";
import { percent, pretty } from "../model/numbers.js";
import { cells } from "../model/view.js";
import { css, mix, palette } from "./colours.js";
import { paintPoints } from "./frame.js";
import { LayerChoice } from "./layer-choice.js";
import { Key, Plot } from "./plot.js";

/** @import { Picture } from "../model/types.js" */

/** @param {{picture: Picture}} props */
export function Confusion({ picture }) {
  /** @type {Record<string, any[]>} */
  const { classes, counts, precision, recall } = picture;
  const { zero, positive, negative } = palette.value.rgb;
  const most = Math.max(...counts.flat(), 1);
  /** @type {(count: number, isRight: boolean) => string} */
  const shade = (count, isRight) => css(mix(zero, isRight ? positive : negative, count && 0.2 + (0.4 * count) / most));
  const share = (/** @type {number | null} */ value) =>
    html`<td class="share">${value === null ? "–" : Math.floor(100 * value + 1e-9)}</td>`;
  return html`
    <table class="confusion" data-testid="confusion">
      <caption>On the ${picture.part} rows. Rows are the true class, and columns the answer. Recall and precision are in %.</caption>
      <thead><tr><td></td>${classes.map((name) => html`<th title=${name}>${name}</th>`)}<th class="share">recall</th></tr></thead>
      <tbody>
        ${counts.map(
          (/** @type {number[]} */ answers, actual) => html`
            <tr>
              <th scope="row" title=${classes[actual]}>${classes[actual]}</th>
              ${answers.map((count, given) => html`<td style=${{ background: shade(count, given === actual) }}>${count || ""}</td>`)}
              ${share(recall[actual])}
            </tr>
          `,
        )}
        <tr><th scope="row" class="share">precision</th>${precision.map(share)}<td></td></tr>
      </tbody>
    </table>
    <${LayerChoice} label="Target" picture=${picture} />
  `;
}

/** @param {{picture: Picture}} props Predicted against actual, or the residuals. */
export function Fit({ picture }) {
  const { axes, slope, part } = picture;
  /** @type {import("./plot.js").PaintInside} */
  function paint(context, frame) {
    draw(context, linePath([axes[0].low, axes[0].high].map((x) => frame.place(x, slope * x))), {
      stroke: palette.value.outline,
      dash: [4, 4],
    });
    context.globalAlpha = 0.7;
    paintPoints(context, frame, picture, () => palette.value.accent);
  }
  return html`
    <${Plot} label=${`${axes[1].title} against ${axes[0].title}`} ...${{ axes, paint }}>
      <${Key} colour="var(--accent)">${part} rows<//><${Key} shape="line" colour="var(--outline)">exactly right<//>
    <//>
    <${LayerChoice} label="Target" picture=${picture} />
  `;
}

/** @param {{picture: Picture}} props */
export function Inputs({ picture: { inputs, metric, part } }) {
  const most = Math.max(inputs[0]?.loss ?? 0, 1e-9);
  return html`
    <table class="numbers ranking" data-testid="inputs">
      <caption>What is lost of "${metricNamed(metric).title}" on the ${part} rows when a column is shuffled.</caption>
      <tbody>
        ${inputs.map(
          (/** @type {{column: string, loss: number}} */ { column, loss }) => html`<tr>
            <th scope="row" title=${column}>${column}</th>
            <td><i style=${{ width: `${(100 * Math.max(loss, 0)) / most}%` }}></i></td>
            <td>${metric === "accuracy" ? percent(loss) : pretty(loss, 2)}</td>
          </tr>`,
        )}
      </tbody>
    </table>
  `;
}

/** @param {{picture: Picture}} props */
export function WorstRows({ picture: { misses, part } }) {
  if (!misses.length) return html`<p class="help">Every one of the ${part} rows is right.</p>`;
  const listed = (/** @type {unknown[]} */ values) =>
    values.map((value) => (typeof value === "number" ? pretty(value, 4) : (value ?? "none"))).join(", ");
  /** @param {number} row */
  function show(row) {
    cells.value = [row, 0];
    drawer.value = "Table";
  }
  return html`
    <table class="numbers" data-testid="worst-rows">
      <caption>The ${part} rows that it gets most wrong.</caption>
      <thead><tr><th>row</th><th>actual</th><th>predicted</th></tr></thead>
      <tbody>
        ${misses.map(
          (/** @type {any} */ { row, actual, predicted }) => html`<tr>
            <td><button class="chip" aria-label="Show row ${row + 1}" onClick=${() => show(row)}>${row + 1}</button></td>
            <td>${listed(actual)}</td><td>${listed(predicted)}</td>
          </tr>`,
        )}
      </tbody>
    </table>
  `;
}
