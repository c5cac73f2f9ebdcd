/** What a race, a sweep or a search is to try. */

import { signal } from "@preact/signals";
import { Select } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { ask, complaint } from "../../model/comparing.js";
import { parseNumber } from "../../model/numbers.js";
import { catalogue, named } from "../../model/start.js";
import { keptRuns, project } from "../../model/state.js";
import { toggled } from "../../model/toggled.js";
import { variables } from "./variables.js";

/** @import { Variable } from "./variables.js" */

const NOTHING = "";

/** @type {import("@preact/signals").Signal<Record<string, string>>} What the user has typed or chosen, by field. */
const entered = signal({});
/** @type {(key: string, text: string) => void} */
const enter = (key, text) => {
  entered.value = { ...entered.value, [key]: text };
};

/** @type {(variable: Variable) => string} Another rule's values seldom suit. */
const keyOf = ({ name }) => `${project.value?.rule.name} ${name}`;
/** @type {(variable: Variable) => string} */
const textOf = (variable) => entered.value[keyOf(variable)] ?? variable.suggested.join(", ");
/** @type {(text: string) => string[]} */
const itemsOf = (text) => text.split(/,?[;\s]+|,$/).filter(Boolean);

/** @type {(title: string, text: string, isWhole: boolean) => number} */
function number(title, text, isWhole) {
  try {
    return parseNumber(text, isWhole);
  } catch (error) {
    throw new RangeError(`${title}: “${text}”. ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {string} word Among the rules, a kept run's id stands for its rule with its settings. */
const keptNamed = (word) => keptRuns.value.find(({ id }) => String(id) === word);

/** @type {(variable: Variable) => unknown[]} */
function valuesOf(variable) {
  const { title, type, words } = variable;
  enter(keyOf(variable), textOf(variable)); // A suggestion that was taken must not move when a result is opened.
  const items = itemsOf(textOf(variable).toLowerCase());
  if (type === "rule")
    return words.filter((name) => items.includes(name)).map((name) => (keptNamed(name) ? Number(name) : name));
  return items.map((item) => {
    if (type === "bool" && ["on", "off"].includes(item)) return item === "on";
    if (words.includes(item) || !["int", "float"].includes(type)) return item;
    if (type === "int" ? item.includes(",") : /,.*[.,]|\..*,/.test(item))
      throw new RangeError(`${title}: put a space between the values.`);
    return number(title, item, type === "int");
  });
}

/** @type {(request: () => Record<string, any>) => (event: Event) => void} */
const submitting = (request) => (event) => {
  event.preventDefault();
  try {
    ask("compare", request());
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    complaint.value = { message: error.message };
  }
};

/** @param {{label: string, name: string, value: string, placeholder?: string}} props */
const Entry = ({ label, name, value, placeholder }) =>
  html`<input type="text" autocomplete="off" spellcheck=${false} aria-label=${label} ...${{ value, placeholder }}
    onInput=${(/** @type {any} */ event) => enter(name, event.target.value)} />`;

/** @param {{variable: Variable}} props */
function Values({ variable }) {
  const [key, text] = [keyOf(variable), textOf(variable)];
  if (variable.type !== "rule") return html`<${Entry} label="${variable.title} values" name=${key} value=${text} />`;
  const chosen = itemsOf(text);
  const toggle = (/** @type {string} */ name) => enter(key, toggled(chosen, [name]).join(" "));
  return html`
    <div class="rules">
      ${variable.words.map((name) => html`<button type="button" class="chip" aria-pressed=${chosen.includes(name)} onClick=${() => toggle(name)}>${named(catalogue.rules, name)?.title ?? `As in ${keptNamed(name)?.name}`}</button>`)}
    </div>
  `;
}

/** @param {{kind: string}} props */
export function VaryForm({ kind }) {
  const [all, training] = [variables(kind), project.value?.training ?? {}];
  const first =
    entered.value.first === NOTHING && kind === "sweep"
      ? undefined
      : (named(all, entered.value.first) ?? named(all, "rate") ?? all[0]);
  const rest = all.filter((each) => each !== first);
  const second = first && named(rest, entered.value.second);
  const length = training.presentations ? "presentations" : "epochs";
  const {
    seeds = "20",
    [length]: count = String(training[length]),
    goal = String(training.goal ?? ""),
  } = entered.value;
  const request = () => ({
    kind,
    vary: [first, second].flatMap((variable) => (variable ? [[variable.name, valuesOf(variable)]] : [])),
    training: { [length]: number("Length", count, true), goal: goal.trim() ? number("Goal", goal, false) : null },
    ...(kind === "sweep" && { seeds: number("Seeds", seeds, true) }),
  });
  /** @type {(label: string, key: string, chosen: Variable | undefined, among: Variable[], none: string | false) => unknown} */
  const axis = (label, key, chosen, among, none) => html`
    <div class="axis">
      <${Select} aria-label=${label} value=${chosen?.name ?? NOTHING} options=${none ? [{ name: NOTHING, title: none }, ...among] : among}
        commit=${(/** @type {string} */ name) => enter(key, name)} />
      ${chosen && html`<${Values} variable=${chosen} />`}
    </div>
  `;
  return html`
    <form onSubmit=${submitting(request)}>
      <h3>Vary</h3>
      ${axis("What to vary", "first", first, all, kind === "sweep" && "Only the seed")}
      ${first && rest.length > 0 && axis("What else to vary", "second", second, rest, "and nothing else")}
      <div class="counts">
        ${kind === "sweep" && html`<span>Seeds <${Entry} label="Number of seeds" name="seeds" value=${seeds} /></span>`}
        <span>${length === "epochs" ? "Epochs" : "Patterns"} <${Entry} label="Length of each run" name=${length} value=${count} /></span>
        <span>Goal <${Entry} label="Goal of each run" name="goal" value=${goal} placeholder="none" /></span>
        <button class="button primary" aria-label="Start the ${kind}">Start</button>
      </div>
    </form>
  `;
}

export function SearchForm() {
  const { seconds = "10" } = entered.value;
  return html`
    <form onSubmit=${submitting(() => ({ kind: "search", seconds: number("Seconds", seconds, false) }))}>
      <div class="counts">
        <span>Seconds to search <${Entry} label="Seconds to search" name="seconds" value=${seconds} /></span>
        <button class="button primary" aria-label="Start the search">Start</button>
      </div>
      <p class="help">Each try is judged by its error on the validation rows. The test rows have no say.</p>
    </form>
  `;
}
