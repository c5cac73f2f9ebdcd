/** Writing a lesson in the page. Each change is an edit, so it is saved, and can be undone. */

import { IconButton } from "../../controls/buttons.js";
import { asOptions, ChoiceField, TextField, TextInput } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { COMMANDS } from "../../model/commands.js";
import { addStep, changeStep, isWriting, moveStep, place, removeStep, steps } from "../../model/guide.js";
import { counted } from "../../model/numbers.js";
import { selectedIds } from "../../model/selection.js";
import { named } from "../../model/start.js";
import { project } from "../../model/state.js";
import { TABS } from "../drawer.js";
import { effectsOf, parts, STEP_COMMANDS } from "./guide-reach.js";

/** @import { Edit, GuideStep } from "../../model/types.js" */

const NOTHING = { name: "", title: "Nothing" };

export function StepTools() {
  return html`
    <div class="guide-tools">
      <${IconButton} title="Add a step" icon="zoomIn" run=${addStep} />
      <${IconButton} title="Move the step earlier" icon="earlier" disabled=${!place.value} run=${() => moveStep(-1)} />
      <${IconButton} title="Move the step later" icon="later" disabled=${place.value === steps.value.length - 1} run=${() => moveStep(1)} />
      <${IconButton} title="Delete the step" icon="trash" run=${removeStep} />
    </div>
    <button class="button primary" onClick=${() => (isWriting.value = false)}>Preview</button>
  `;
}

/** @param {{index: number, step: GuideStep}} props */
export function StepForm({ index, step }) {
  const set = (/** @type {keyof GuideStep} */ name) => (/** @type {any} */ value) =>
    void changeStep(index, { [name]: value });
  const commands = STEP_COMMANDS.map((name) => ({ name, title: COMMANDS[name].title }));
  const tabs = asOptions(Object.keys(TABS));
  const marks = step.neurons.length ? `Marks ${counted(step.neurons.length, "neuron")}` : "Mark the selected neurons";
  return html`
    <div class="guide-form">
      <div>
        <${TextInput} aria-label="The step's title" placeholder="Title" maxlength="100" value=${step.title} commit=${set("title")} />
        <${TextInput} aria-label="The step's text" placeholder="What to read, do and notice" maxlength="2000" multiline spellcheck value=${step.text} commit=${set("text")} />
        <div class="controls wrapping">
          <button class="chip" aria-pressed=${step.neurons.length > 0} disabled=${!step.neurons.length && !selectedIds.value.length}
            onClick=${() => set("neurons")(step.neurons.length ? [] : selectedIds.value)}>${marks}</button>
          <button class="chip" aria-pressed=${step.edits.length > 0} title="The button brings back the rule, its settings and the built-in data as they are now, and resets the run."
            onClick=${() => set("edits")(step.edits.length ? [] : presentSettings())}>${step.edits.length ? "The button makes changes" : "Give the button these settings"}</button>
        </div>
      </div>
      <div>
        <${Choice} label="Points at" value=${step.points_at} options=${parts()} commit=${set("points_at")} />
        <${Choice} label="Button does" value=${step.commands[0] ?? ""} options=${commands} commit=${(/** @type {string} */ name) => set("commands")(name ? [name] : [])} />
        <${Choice} label="Button opens" value=${step.drawer} options=${tabs} commit=${set("drawer")} />
        ${effectsOf(step) && html`<${TextField} label="Button says" placeholder="Do it" value=${step.button} commit=${set("button")} />`}
      </div>
    </div>
  `;
}

/** @param {{value: string, options: {name: string, title: string}[]} & Record<string, unknown>} props */
function Choice({ value, options, ...field }) {
  const absent = value && !named(options, value) ? asOptions([value]) : [];
  return html`<${ChoiceField} value=${value} options=${[NOTHING, ...absent, ...options]} ...${field} />`;
}

/** @returns {Edit[]} */
function presentSettings() {
  const { rule, training, data } = /** @type {import("../../model/types.js").Project} */ (project.value);
  const { name, settings, preparation } = data ?? {};
  return [
    { do: "set_rule", name: rule.name, settings: rule.settings },
    ...(name ? [{ do: "set_data", name, settings, preparation }] : []),
    { do: "set_training", settings: training },
    { do: "reset" },
  ];
}
