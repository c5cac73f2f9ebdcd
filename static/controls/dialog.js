import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { dialog } from "../model/interface.js";
import { html } from "./html.js";
import { Icon } from "./icons.js";

/** @typedef {Error & {question?: {cause: string, row: number, column?: string, answers: {label: string, choices: object}[]}}} Failure */

/** @param {{failure?: Failure, answer?: (choices: object) => void}} props Why the server refused, or what it asks. */
export function Refusal({ failure, answer }) {
  if (!failure) return null;
  const { cause, row, column, answers = [] } = failure.question ?? {};
  return html`
    <div class="refused" role="alert">
      <p>${cause ? `Row ${row}${column ? `, column “${column}”` : ""}: ${cause}` : failure.message}</p>
      ${answers.map(({ label, choices }) => html`<button class="button" onClick=${() => answer?.(choices)}>${label[0].toUpperCase() + label.slice(1)}</button>`)}
    </div>
  `;
}

/** @param {{title: string, wide?: boolean, children: import("preact").ComponentChildren}} props */
export function Dialog({ title, wide, children }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => element.current?.showModal(), []);
  const forget = () => {
    if (element.current) dialog.value = null; // Unless another has taken its place.
  };
  return html`
    <dialog ref=${element} class=${wide ? "wide" : ""} aria-label=${title} closedby="any" onClose=${forget}>
      <h2>
        ${title}
        <button class="button quiet" aria-label="Close" onClick=${() => element.current?.close()}><${Icon} name="close" /></button>
      </h2>
      ${children}
    </dialog>
  `;
}

/**
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {unknown[]} inputs It asks again when one of these changes.
 * @returns {{answer?: Answer, failure?: Failure, isWaiting?: boolean}} While it waits, the last answer stays.
 */
export function useAnswer(ask, inputs) {
  const [outcome, setOutcome] = useState(/** @type {object} */ ({ isWaiting: true }));
  useEffect(() => {
    let isCurrent = true;
    setOutcome((before) => ({ ...before, isWaiting: true }));
    ask().then(
      (answer) => isCurrent && setOutcome({ answer }),
      (error) => isCurrent && setOutcome({ failure: error }),
    );
    return () => {
      isCurrent = false;
    };
  }, inputs);
  return outcome;
}
