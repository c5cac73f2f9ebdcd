/** Form fields. Each commits on Enter and on being left, cancels on Escape, and shows why a value was refused. */

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { html } from "./html.js";

/** @import { Problem } from "../model/types.js" */
/** @typedef {(value: any) => Promise<Problem | undefined> | void} Commit It may throw a RangeError, too. */

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string} [props.help]
 * @param {string} [props.caution]
 * @param {Commit} props.commit
 * @param {(wiring: {id: string, commit: Commit, "aria-describedby": string}) => unknown} props.children The control.
 * @param {(commit: Commit) => unknown} [props.below]
 */
function Field({ label, help, caution, commit, children, below }) {
  const id = useId();
  const [complaint, setComplaint] = useState(/** @type {string | undefined} */ (undefined));
  /** @type {Commit} */
  async function tryCommit(value) {
    try {
      setComplaint((await commit(value))?.message);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      setComplaint(error.message);
    }
    return undefined;
  }
  const warning = complaint ?? caution;
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      ${children({ id, commit: tryCommit, "aria-describedby": `${id}-help` })}
      ${below?.(tryCommit)}
      <p id="${id}-help" class=${warning ? "help warning" : "help"} role=${complaint && "alert"}>${warning ?? help}</p>
    </div>
  `;
}

/**
 * Only what the user typed is ever committed, so a value that changes underneath is never written back.
 * @param {{value: string, commit: Commit, done?: () => void, multiline?: boolean} & Record<string, unknown>} props
 */
export function TextInput({ value, commit, done, multiline, ...attributes }) {
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const typed = useRef(/** @type {{text: string, commit: Commit} | null} */ (null));
  const [input, isFocused] = [
    useRef(/** @type {HTMLInputElement | null} */ (null)),
    () => document.activeElement === input.current,
  ];
  useLayoutEffect(() => {
    if (isFocused() && draft === null) hold(); // Its value has only just come.
  }, [value]);
  /** What the user is about to type over must stay still, and selected. */
  function hold() {
    setDraft(input.current?.value || null);
    if (!multiline) input.current?.select();
  }
  async function finish() {
    const entry = typed.current;
    typed.current = null;
    const committing = entry?.commit(entry.text);
    done?.();
    await committing;
    // The frame with the new value follows the answer closely. Waiting for it keeps the old one from flashing up.
    setTimeout(() => isFocused() || setDraft(null), entry ? 80 : 0);
  }
  /** @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event */
  function onKeyDown({ key, currentTarget }) {
    if (key === "Escape") typed.current = null;
    if (key === "Escape" || (key === "Enter" && !multiline)) currentTarget.blur();
  }
  /** @param {InputEvent & {currentTarget: HTMLInputElement}} event */
  function onInput({ currentTarget }) {
    typed.current = { text: currentTarget.value, commit };
    setDraft(currentTarget.value);
  }
  return html`<${multiline ? "textarea" : "input"} type=${multiline ? undefined : "text"} autocomplete="off"
    spellcheck=${false} value=${draft ?? value} ref=${input} onFocus=${hold} onBlur=${finish} ...${{ onKeyDown, onInput, ...attributes }} />`;
}

/** @typedef {{label: string, help?: string, caution?: string, commit: Commit}} Common */

/** @param {Common & {value: string, placeholder?: string, multiline?: boolean, below?: (commit: Commit) => unknown}} props */
export function TextField({ value, placeholder, multiline, ...common }) {
  const input = (/** @type {object} */ wiring) =>
    html`<${TextInput} ...${{ value, placeholder, multiline, ...wiring }} />`;
  return html`<${Field} ...${common}>${input}<//>`;
}

/** @typedef {{value: string | undefined, options: {name: string, title: string}[], blank?: string}} Choice */

/** @param {Choice & {commit: (name: string) => unknown} & Record<string, unknown>} props */
export function Select({ value, options, blank = "Mixed", commit, ...attributes }) {
  return html`
    <select ...${attributes} value=${value ?? ""} onChange=${(/** @type {any} */ event) => commit(event.target.value)}>
      ${value === undefined && html`<option value="" disabled>${blank}</option>`}
      ${options.map(({ name, title }) => html`<option value=${name}>${title}</option>`)}
    </select>
  `;
}

/** @param {Choice & {commit: (name: string) => unknown}} props The same choice, with every option in view. */
export function Chips({ value, options, commit }) {
  return options.map(
    ({ name, title }) =>
      html`<button class="chip" aria-pressed=${name === value} onClick=${() => commit(name)}>${title}</button>`,
  );
}

/** @param {Common & Choice} props */
export function ChoiceField({ value, options, blank, ...common }) {
  const select = (/** @type {object} */ wiring) => html`<${Select} ...${{ value, options, blank, ...wiring }} />`;
  return html`<${Field} ...${common}>${select}<//>`;
}

/** @param {Common & {value: boolean | undefined}} props */
export function SwitchField({ value, ...common }) {
  const box = (/** @type {{commit: Commit}} */ { commit, ...wiring }) => html`
    <input type="checkbox" ...${wiring} checked=${!!value} indeterminate=${value === undefined}
      onChange=${(/** @type {any} */ event) => commit(event.target.checked)} />
  `;
  return html`<${Field} ...${common}>${box}<//>`;
}

/** @type {(name: string) => string} */
const titleOf = (name) =>
  /lvq|pca/.test(name) ? name.toUpperCase() : name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @type {(names: string[]) => {name: string, title: string}[]} */
export const titled = (names) => names.map((name) => ({ name, title: titleOf(name) }));

/** @type {(names: string[]) => {name: string, title: string}[]} Each as it is written. */
export const asOptions = (names) => names.map((name) => ({ name, title: name }));
