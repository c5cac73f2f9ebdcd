import { asOptions, ChoiceField } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { counted } from "../../model/numbers.js";

/** @param {{columns: {name: string}[], targets: string[], help?: string, commit: (targets: string[]) => unknown}} props */
export function TargetField({ columns, targets, help, commit }) {
  const options = [...asOptions(columns.map(({ name }) => name)), { name: "", title: "Nothing: find structure" }];
  return html`<${ChoiceField} label="Predict" value=${targets.length > 1 ? undefined : (targets[0] ?? "")} blank=${counted(targets.length, "column")}
    ...${{ options, help }} commit=${(/** @type {string} */ name) => commit(name ? [name] : [])} />`;
}
