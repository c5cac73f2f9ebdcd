/** A small data set in full, with the network's outputs. */

import { html } from "../controls/html.js";
import { Icon } from "../controls/icons.js";
import { fixed, pretty } from "../model/numbers.js";
import { tryRow } from "../model/trying.js";

/** @param {{picture: import("../model/types.js").Picture}} props */
export function TruthTable({ picture }) {
  /** @type {Record<string, any[]>} */
  const { inputNames, targetNames, inputs, targets, outputs, right, probes } = picture;
  const outputNames = outputs ? targetNames.map((name) => (targetNames.length > 1 ? `${name} out` : "output")) : [];
  return html`
    <table class="numbers" data-testid="truth-table">
      <thead>
        <tr>
          ${[...inputNames, ...targetNames, ...outputNames].map((name) => html`<th>${name}</th>`)}
          ${right && html`<th>right</th>`}
        </tr>
      </thead>
      <tbody>
        ${inputs.map(
          (row, index) => html`
            <tr class=${index === picture.marked ? "marked" : ""} onClick=${() => tryRow(probes?.[index])}>
              ${[...row, ...targets[index]].map((value) => html`<td>${pretty(value)}</td>`)}
              ${outputs?.[index].map((/** @type {number} */ value) => html`<td><b>${fixed(value, Number.isInteger(value) ? 0 : 3)}</b></td>`)}
              ${
                right &&
                html`<td class=${right[index] ? "right" : "wrong"}>
                  <${Icon} name=${right[index] ? "check" : "close"} label=${right[index] ? "right" : "wrong"} />
                </td>`
              }
            </tr>
          `,
        )}
      </tbody>
    </table>
  `;
}
