import { edit, tryEdit } from "../../connection/socket.js";
import { ChoiceField, TextField } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { SettingsForm } from "../../controls/settings-form.js";
import { COMMANDS } from "../../model/commands.js";
import { counted, parseNumber } from "../../model/numbers.js";
import { catalogue, named } from "../../model/start.js";
import { project } from "../../model/state.js";
import { TargetField } from "./target-field.js";

const TASKS = [
  { name: "classify", title: "Choose a class" },
  { name: "regress", title: "Give a number" },
];

export function DataPanel() {
  const { data, hasImportedScaling } = project.value ?? {};
  const builtin = named(catalogue.dataSets, data?.name);
  const parts = data && [
    {
      declared: builtin?.settings ?? [],
      values: data.settings,
      change: (/** @type {object} */ settings) => tryEdit({ do: "set_data", settings }),
    },
    {
      declared: catalogue.preparation.map((setting) => ({ ...setting, common: setting.common && !!builtin })),
      values: data.preparation,
      cautions: hasImportedScaling && {
        scaling: "Imported weights keep the scaling that they came with, until you ask for new ones.",
      },
      change: (/** @type {object} */ preparation) => tryEdit({ do: "set_data", preparation }),
    },
  ];
  const { training = 0, validation, test } = data?.counts ?? {};
  const held = Object.entries({ validate: validation, test }).flatMap(([use, count]) =>
    count ? `, ${count.toLocaleString("en")} ${use}` : [],
  );
  return html`
    <section aria-labelledby="data-title">
      <h2 id="data-title">Data ${data && html`<small>${held.length ? `${training.toLocaleString("en")} learn` : counted(training, "row")}${held}</small>`}</h2>
      <${ChoiceField} label="Data set" value=${builtin?.name} blank=${data ? "Your own rows" : "None"} help=${builtin?.about}
        options=${catalogue.dataSets} commit=${(/** @type {string} */ name) => edit({ do: "set_data", name })} />
      <div class="controls own-data">
        <button class="chip" title="Or drop a file on the page, or paste cells" onClick=${COMMANDS.openTable.run}>Open your table</button>
        <button class="chip" onClick=${COMMANDS.typeTable.run}>Type one</button>
      </div>
      ${data && !builtin && html`<${Columns} data=${data} />`}
      ${parts && html`<${SettingsForm} key=${data.name} parts=${parts} />`}
    </section>
  `;
}

/** @param {{data: import("../../model/types.js").Data}} props */
function Columns({ data: { columns, task, lags, notes } }) {
  const choose = (/** @type {object} */ chosen) => tryEdit({ do: "choose_columns", ...chosen });
  const targets = columns.filter(({ role }) => role === "target").map(({ name }) => name);
  return html`
    <${TargetField} ...${{ columns, targets }} help="The Table below the canvas sets what each column is for."
      commit=${(/** @type {string[]} */ chosen) => choose({ targets: chosen })} />
    ${task && html`<${ChoiceField} label="Task" value=${task === "mixed" ? undefined : task} options=${TASKS} commit=${(/** @type {string} */ name) => choose({ task: name })} />`}
    ${
      task &&
      html`<${TextField} label="Lags" value=${String(lags)} help="For a series: how many earlier values are inputs."
        commit=${(/** @type {string} */ typed) => choose({ lags: parseNumber(typed, true) })} />`
    }
    ${
      notes.length > 0 &&
      html`<details open=${notes.length <= 3} data-testid="data-notes">
        <summary>${counted(notes.length, "note")} on the columns</summary>
        <ul class="help">${notes.map((note) => html`<li>${note}</li>`)}</ul>
      </details>`
    }
  `;
}
