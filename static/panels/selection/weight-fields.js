/** The fields of links, and what can be done to many weights at once. */

import { useState } from "preact/hooks";
import { edit, tryEdit } from "../../connection/socket.js";
import { ChoiceField, SwitchField, TextField, titled } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { adjustment } from "../../model/actions.js";
import { COMMANDS } from "../../model/commands.js";
import { dialog } from "../../model/interface.js";
import { linkAt, linkColumns } from "../../model/links.js";
import { parseNumber } from "../../model/numbers.js";
import { selectedBundles, selectedIds, selectedLink, selectedRows, selectLink } from "../../model/selection.js";
import { catalogue } from "../../model/start.js";
import { linkTable } from "../../model/state.js";
import { exactValue } from "../../model/view.js";
import { selectedMatrices } from "./matrix.js";

/** @type {(ofLinks?: boolean) => (typed: string) => ReturnType<typeof tryEdit>} Sets the weights, or the biases, that are selected now. */
export function valueSetter(ofLinks = !selectedIds.value.length) {
  const chosen = ofLinks ? { bundles: selectedBundles.value } : { biases: selectedIds.value };
  return (typed) => tryEdit({ do: "adjust", action: "set", ...chosen, value: parseNumber(typed) });
}

/** @param {{label: string, ofLinks: boolean}} props */
export function ExactField({ label, ofLinks }) {
  const isOne = ofLinks ? !!selectedLink.value : selectedIds.value.length === 1;
  return html`<${TextField} label=${label} placeholder=${isOne ? "" : "Set all"} value=${String((isOne ? exactValue.value : null) ?? "")}
    commit=${valueSetter(ofLinks)} />`;
}

export function LinkFields() {
  const [link, bundles] = [selectedLink.value, selectedBundles.value];
  const frozen = new Set(selectedRows.value.map((row) => linkTable.value.frozen[row] === 1));
  /** @param {string} kind */
  async function setKind(kind) {
    const one = linkAt(selectedRows.value[0]);
    const problem = await tryEdit({ do: "set_links", links: linkColumns(one), values: { kind } });
    if (!problem) selectLink({ ...one, kind });
    return problem;
  }
  return html`
    <${ExactField} label="Weight" ofLinks />
    <${SwitchField} label="Frozen" value=${frozen.size === 1 ? frozen.has(true) : undefined} help="Training leaves a frozen weight as it is."
      commit=${(/** @type {boolean} */ isOn) => tryEdit({ do: "adjust", action: isOn ? "freeze" : "thaw", bundles })} />
    ${link && html`<${ChoiceField} label="Kind" value=${link.kind} options=${titled(catalogue.linkKinds)} commit=${setKind} />`}
  `;
}

export function WeightActions() {
  const [least, setLeast] = useState(0.1);
  const chips = { freeze: "Freeze", thaw: "Unfreeze", randomise: "Randomise" };
  return html`
    <details>
      <summary>${selectedIds.value.length ? "Incoming weights" : "These weights"}</summary>
      <div class="controls wrapping">
        ${Object.entries(chips).map(([name, text]) => html`<button class="chip" onClick=${() => COMMANDS[name].run()}>${text}</button>`)}
        <button class="chip" onClick=${() => edit(adjustment("prune", least))}>Prune</button>
        ${selectedMatrices.value.length > 0 && html`<button class="chip" onClick=${() => (dialog.value = "matrix")}>As a table</button>`}
      </div>
      <${TextField} label="Prune below" value=${String(least)} help="Prune removes the links that are weaker than this."
        commit=${(/** @type {string} */ typed) => setLeast(parseNumber(typed))} />
    </details>
  `;
}
