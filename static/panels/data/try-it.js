/** Gives the network one row. The canvas shows every neuron's output for it. */

import { useState } from "preact/hooks";
import { chooseFile } from "../../connection/files.js";
import { savePredictions } from "../../connection/tables.js";
import { Refusal, useAnswer } from "../../controls/dialog.js";
import { asOptions, ChoiceField, SwitchField, TextField } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { parseNumber, pretty } from "../../model/numbers.js";
import { project, results } from "../../model/state.js";
import { columns, setInput } from "../../model/trying.js";
import { probe } from "../../model/view.js";

const MOST_FIELDS = 60;
const MISSING = { name: "", title: "(missing)" };
const ON_OR_OFF = ["0,1", "-1,1"]; // A switch would hide any other pair of numbers.

export function TryIt() {
  return html`<div class="try-it"><div class="inputs"><${Inputs} /></div><${Answers} /></div><${ManyRows} />`;
}

function ManyRows() {
  const [job, setJob] = useState(/** @type {{file: File | null, choices: object} | null} */ (null));
  const { answer: notes, failure } = useAnswer(async () => (job ? savePredictions(job.file, job.choices) : []), [job]);
  return html`
    <div class="drawer-note controls wrapping">
      <button class="chip" onClick=${() => chooseFile((file) => setJob({ file, choices: {} }))}>Predict a file</button>
      ${project.value?.data && html`<button class="chip" onClick=${() => setJob({ file: null, choices: {} })}>Predict these rows</button>`}
      <span class="help" role="status">${notes?.join(" ")}</span>
      <${Refusal} failure=${failure} answer=${(/** @type {object} */ more) => job && setJob({ ...job, choices: { ...job.choices, ...more } })} />
    </div>
  `;
}

function Inputs() {
  const mayBeMissing = !!project.value?.encoding && !project.value.data?.name; // Built-in data has no gaps.
  return columns.value.slice(0, MOST_FIELDS).map(({ name: label, classes, levels, is_date }, column) => {
    const value = probe.value?.[column] ?? "";
    /** @param {string} text */
    function commit(text) {
      if (mayBeMissing && !text.trim()) setInput(column, null);
      else setInput(column, classes.length || is_date ? text : parseNumber(text));
    }
    if (classes.length) {
      const options = [...asOptions(classes), ...(mayBeMissing ? [MISSING] : [])];
      return html`<${ChoiceField} ...${{ label, value, options, commit }} />`;
    }
    if (levels && ON_OR_OFF.includes(String(levels)))
      return html`<${SwitchField} label=${label} value=${value === levels[1]} commit=${(/** @type {boolean} */ isOn) => setInput(column, levels[Number(isOn)])} />`;
    return html`<${TextField} ...${{ label, commit }} value=${String(value)} placeholder=${mayBeMissing ? MISSING.title : ""} />`;
  });
}

function Answers() {
  const { problem, answers = [] } = results.value?.probe ?? {};
  return html`
    <dl class="read-outs" data-testid="answers">
      ${problem ?? answers.slice(0, 12).map(([name, value]) => html`<div><dt>${name}</dt><dd>${typeof value === "number" ? pretty(value, 5) : value}</dd></div>`)}
    </dl>
  `;
}
