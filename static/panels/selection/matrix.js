/** A weight matrix as a table, which takes a paste from a spreadsheet. */

import { computed } from "@preact/signals";
import { useState } from "preact/hooks";
import { tryEdit } from "../../connection/socket.js";
import { Dialog } from "../../controls/dialog.js";
import { Chips, TextInput } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { layerBundles, linkAt, rowsOf } from "../../model/links.js";
import { nameOf, withKind } from "../../model/names.js";
import { parseNumber, plain } from "../../model/numbers.js";
import { selectedIds, selectedRows } from "../../model/selection.js";
import { network, weights } from "../../model/state.js";
import { css, diverging, strength } from "../../plots/colours.js";

const [ROWS, COLUMNS] = [14, 9]; // On one page.

/** The bundles that lead into the selected neurons, or hold the selected links. */
export const selectedMatrices = computed(() => {
  const [ids, rows] = [new Set(selectedIds.value), new Set(selectedRows.value)];
  return layerBundles.value.filter(
    (bundle) => bundle.targets.some((id) => ids.has(id)) || (rows.size && bundle.rows.some((row) => rows.has(row))),
  );
});

export function MatrixDialog() {
  const [{ choice, top, left }, setPage] = useState({ choice: 0, top: 0, left: 0 });
  const [complaint, setComplaint] = useState("");
  const bundle = selectedMatrices.value[choice];
  if (!bundle) return html`<${Dialog} title="Weights"><p>There are no such links any more.</p><//>`;
  const { sources, targets, kind } = bundle;
  const shown = { sources: sources.slice(left, left + COLUMNS), targets: targets.slice(top, top + ROWS), kind };
  const rowOf = new Map(
    rowsOf([shown], bundle.rows)
      .map(linkAt)
      .map((link) => [`${link.target} ${link.source}`, link.row]),
  );

  /** @type {(text: string, row: number, column: number) => Promise<void>} From that cell on. */
  async function fill(text, row, column) {
    try {
      const cells = text
        .trim()
        .split(/\r\n?|\n/)
        .map((line) =>
          line
            .trim()
            .split(/\s*[\t;]\s*/)
            .map((cell) => parseNumber(cell)),
        );
      const [height, width] = [cells.length, cells[0].length];
      if (cells.some((line) => line.length !== width)) throw new RangeError("The pasted rows differ in length.");
      if (row + height > targets.length || column + width > sources.length) {
        throw new RangeError(
          `${height} × ${width} weights do not fit from this cell on: there is room for ${targets.length - row} × ${sources.length - column}.`,
        );
      }
      const part = { sources: sources.slice(column, column + width), targets: targets.slice(row, row + height), kind };
      setComplaint((await tryEdit({ do: "set_matrix", ...part, weights: cells.flat() }))?.message ?? "");
    } catch (error) {
      setComplaint(/** @type {RangeError} */ (error).message);
    }
  }
  const name = (/** @type {number} */ id) =>
    nameOf(/** @type {import("../../model/types.js").Neuron} */ (network.value.byId.get(id)));
  const layerName = (/** @type {number} */ id) =>
    network.value.groups.find((group) => group.id === id)?.name ?? "other neurons";

  const choices = selectedMatrices.value.map((each, index) => ({
    name: String(index),
    title: withKind(`${layerName(each.from)} → ${layerName(each.to)}`, each.kind),
  }));

  /** @type {(target: number, row: number, source: number, column: number) => unknown} */
  function cell(target, row, source, column) {
    const weight = weights.value?.links[rowOf.get(`${target} ${source}`) ?? -1];
    /** @param {ClipboardEvent & {currentTarget: HTMLElement}} event */
    function onPaste(event) {
      event.preventDefault();
      event.currentTarget.blur();
      fill(event.clipboardData?.getData("text") ?? "", top + row, left + column);
    }
    return html`<td><${TextInput} aria-label="From ${name(source)} to ${name(target)}" value=${weight === undefined ? "" : plain(weight, 5)}
      style=${{ background: css(diverging(0.6 * strength(weight ?? 0))) }} onPaste=${onPaste}
      commit=${(/** @type {string} */ typed) => fill(typed, top + row, left + column)} /></td>`;
  }
  /** @type {(label: string, side: "top" | "left", count: number, size: number) => unknown} */
  const pager = (label, side, count, size) =>
    count > size &&
    html`<label class="key">${label} <input type="range" max=${count - size} value=${{ top, left }[side]}
      onInput=${(/** @type {any} */ event) => setPage({ choice, top, left, [side]: event.target.valueAsNumber })} /></label>`;
  return html`
    <${Dialog} title="Weights" wide>
      <div class="controls wrapping">
        <${Chips} value=${String(choice)} options=${choices} commit=${(/** @type {string} */ name) => setPage({ choice: Number(name), top: 0, left: 0 })} />
        ${pager("Rows", "top", targets.length, ROWS)} ${pager("Columns", "left", sources.length, COLUMNS)}
      </div>
      <table class="sheet">
        <thead><tr><td></td>${shown.sources.map((id) => html`<th title=${name(id)}>${name(id)}</th>`)}</tr></thead>
        <tbody>
          ${shown.targets.map((target, row) => html`<tr><th scope="row">${name(target)}</th>${shown.sources.map((source, column) => cell(target, row, source, column))}</tr>`)}
        </tbody>
      </table>
      <p class=${complaint ? "help warning" : "help"} role="status">
        ${complaint || "A row for each receiving neuron, to five digits. Paste cells from a spreadsheet into their top left corner. A number in an empty cell adds that link."}
      </p>
    <//>
  `;
}
