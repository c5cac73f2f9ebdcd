/** Shows how a table was read, lets each choice be changed, and asks what to predict. */

import { useState } from "preact/hooks";
import { fitToNetwork } from "../../canvas/camera.js";
import { noteRestart, projectAddress } from "../../connection/socket.js";
import { adoptTable, incoming, readTable } from "../../connection/tables.js";
import { Dialog, Refusal, useAnswer } from "../../controls/dialog.js";
import { asOptions, ChoiceField, Select, TextField, titled } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { SettingsForm } from "../../controls/settings-form.js";
import { dialog } from "../../model/interface.js";
import { counted } from "../../model/numbers.js";
import { catalogue } from "../../model/start.js";
import { project, settledNetwork, status } from "../../model/state.js";
import { TargetField } from "./target-field.js";

export const TYPES = titled(["number", "text", "date"]);
const KEEP = { name: "keep", title: "The network that is open" };
const PLAIN_CHOICES = catalogue.choices.filter(({ name }) => !["sheet", "missing", "types"].includes(name));

export function ImportDialog() {
  const file = /** @type {File} */ (incoming.value);
  const [choices, setChoices] = useState(/** @type {Record<string, any>} */ ({}));
  const { answer: reading, failure, isWaiting } = useAnswer(() => readTable(file, choices), [file, choices]);
  const change = (/** @type {object} */ more) => setChoices({ ...choices, ...more });
  const defaults = Object.fromEntries(catalogue.choices.map((setting) => [setting.name, setting.default]));
  const values = { ...defaults, ...reading?.understood, ...choices };
  const marks = (/** @type {string} */ typed) => change({ missing: typed.split(/\s+/).filter(Boolean) });
  return html`
    <${Dialog} title=${file.name} wide>
      <${Refusal} failure=${failure} answer=${change} />
      ${isWaiting && html`<p role="status">Reading…</p>`}
      ${reading && html`<${Preview} reading=${reading} retype=${(/** @type {object} */ types) => change({ types: { ...choices.types, ...types } })} />`}
      <details open=${!!failure && !failure.question}>
        <summary>How it is read</summary>
        <div class="field-grid">
          <${SettingsForm} parts=${[{ declared: PLAIN_CHOICES.map((setting) => ({ ...setting, common: true })), values, change }]} />
          <${TextField} label="Missing marks" value=${values.missing.join(" ")} help="More marks for a missing cell, such as -200, with spaces between." commit=${marks} />
        </div>
      </details>
      ${
        reading &&
        html`<${Use} key=${String(reading.columns.map((/** @type {any} */ { name }) => name))} reading=${reading} isWaiting=${isWaiting}>
          ${reading.sheets.length > 1 && html`<${ChoiceField} label="Sheet" value=${values.sheet} options=${asOptions(reading.sheets)} commit=${(/** @type {string} */ sheet) => setChoices({ sheet })} />`}
        <//>`
      }
    <//>
  `;
}

/** @param {{reading: Record<string, any>, retype: (types: object) => void}} props */
function Preview({ reading: { rows, columns, page, units, notes }, retype }) {
  /** @type {{name: string, type: string, missing: number}[]} */
  const shown = columns.slice(0, page.rows[0].length);
  return html`
    <p data-testid="table-size"><b>${counted(rows, "row")} and ${counted(columns.length, "column")}.</b> ${notes.slice(0, 8).join(" ")}</p>
    <div class="scrolling" tabindex="0" role="region" aria-label="The first rows">
      <table class="numbers preview">
        <thead>
          <tr>${shown.map(({ name }) => html`<th title=${name}><b>${name}</b> ${units[name]}</th>`)}</tr>
          <tr>
            ${shown.map(
              ({ name, type, missing }) => html`<td>
                <${Select} aria-label="Type of ${name}" value=${type} options=${TYPES} commit=${(/** @type {string} */ chosen) => retype({ [name]: chosen })} />
                <small>${missing ? `${missing.toLocaleString("en")} missing` : "complete"}</small>
              </td>`,
            )}
          </tr>
        </thead>
        <tbody>${page.rows.slice(0, 6).map((/** @type {unknown[]} */ row) => html`<tr>${row.map((cell) => html`<td>${cell ?? html`<small>missing</small>`}</td>`)}</tr>`)}</tbody>
      </table>
    </div>
  `;
}

/** @type {(reading: Record<string, any>) => {targets: string[], model: string}} A network without data waits for this. */
function firstUse({ targets, columns }) {
  if (project.value?.data || !settledNetwork.value.neurons.length) return { targets, model: "mlp" };
  const learnt = project.value?.encoding?.targets.map(({ name }) => name) ?? [];
  const areThere = learnt.every((name) => columns.some((/** @type {any} */ column) => column.name === name));
  return { targets: learnt.length && areThere ? learnt : targets, model: KEEP.name };
}

/** @param {{reading: Record<string, any>, isWaiting: boolean, children: unknown}} props */
function Use({ reading, isWaiting, children }) {
  const [{ targets, model }, setUse] = useState(() => firstUse(reading));
  const [progress, setProgress] = useState(/** @type {{failure?: Error, isBusy?: boolean}} */ ({}));
  async function use() {
    const before = status.peek();
    setProgress({ isBusy: true });
    try {
      const { id } = await adoptTable(
        reading.id,
        model === KEEP.name ? { targets, project: status.value?.id } : { targets, model },
      );
      if (model !== KEEP.name) return location.assign(`/p/${id}`);
      dialog.value = null;
      fitToNetwork();
      await projectAddress(); // Its answer has the new revision.
      noteRestart(before);
    } catch (failure) {
      setProgress({ failure: /** @type {Error} */ (failure) });
    }
  }
  const predict = (/** @type {string[]} */ chosen) =>
    setUse({ targets: chosen, model: !chosen.length && model === "mlp" ? "som" : model });
  return html`
    <${Refusal} failure=${progress.failure} />
    <div class="field-grid last">
      ${children}
      <${TargetField} columns=${reading.columns} targets=${targets} commit=${predict} />
      <${ChoiceField} label="With" value=${model} options=${[...(settledNetwork.value.neurons.length ? [KEEP] : []), ...catalogue.models]}
        commit=${(/** @type {string} */ name) => setUse({ targets, model: name })} />
      <button class="button primary" disabled=${isWaiting || progress.isBusy} onClick=${use}>${progress.isBusy ? "Preparing…" : "Use this table"}</button>
    </div>
  `;
}
