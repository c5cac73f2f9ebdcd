/** Steps through the arithmetic of the next pattern. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { saveAs } from "../../connection/files.js";
import { CommandButton, hidePopover } from "../../controls/buttons.js";
import { Select } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { Waiting } from "../../controls/waiting.js";
import { faultOf } from "../../model/practice.js";
import { playing, refusal } from "../../model/state.js";
import * as reader from "../../model/working.js";
import { Formula } from "./formula.js";

const STRIDES = ["operation", "pattern", "epoch"].map((name) => ({ name, title: `by ${name}` }));
const DIGITS = ["3", "4", "6", "9", "12"].map((name) => ({ name, title: `${name} digits` }));
const DOCUMENTS = { markdown: "Markdown", latex: "LaTeX", text: "Plain text", html: "Page to print" };

/** @param {string} form */
async function save(form) {
  const page = form === "html" ? window.open() : null; // Now, while the click still counts as the reason.
  try {
    const { text, suffix } = await reader.ask("working/document", { ...reader.request(), form });
    const file = new Blob([text], { type: `text/${form === "html" ? "html" : "plain"};charset=utf-8` });
    if (page) page.location.href = URL.createObjectURL(file);
    else saveAs(file, `-working${suffix}`);
  } catch (error) {
    page?.close();
    refusal.value = { message: /** @type {Error} */ (error).message };
  }
}

export function Working() {
  const [working, step] = [reader.working.value, reader.step.value];
  const obstacle = playing.value ? "Pause to go through the next pattern." : reader.failure.value;
  const instead = obstacle ? html`<p class="help">${obstacle}</p>` : html`<${Waiting}>Working it out…<//>`;
  return html`
    <section class="working" aria-label="The working">
      <${Controls} />
      ${working && step && !playing.value ? html`<${Stages} /><${Step} key=${`${working.key} ${reader.place.value}`} />` : instead}
    </section>
  `;
}

function Controls() {
  const { stride, digits, isPractice, working, place } = reader;
  return html`
    <div class="working-controls">
      <${CommandButton} name="workingBack" look="" />
      <${CommandButton} name="workingOn" look="" text="Next" />
      <${Select} aria-label="Step by" value=${stride.value} options=${STRIDES} commit=${(/** @type {any} */ name) => (stride.value = name)} />
      <span class="help" data-testid="working-place">${working.value && !playing.value && `${place.value + 1} of ${working.value.steps.length} · ${working.value.title.replace(/^.*: /, "")}`}</span>
      <${Select} aria-label="Digits" value=${String(digits.value)} options=${DIGITS} commit=${(/** @type {string} */ name) => (digits.value = Number(name))} />
      <button class="chip" aria-pressed=${isPractice.value} title="Hide each result, and check yours" onClick=${() => (isPractice.value = !isPractice.value)}>Practice</button>
      <button class="chip" popovertarget="working-documents" disabled=${!working.value}>Save as</button>
      <div id="working-documents" class="island" popover onClick=${hidePopover}>
        ${Object.entries(DOCUMENTS).map(([form, title]) => html`<button class="button quiet" onClick=${() => save(form)}>${title}</button>`)}
      </div>
    </div>
  `;
}

function Stages() {
  const { stages = [], steps = [] } = reader.working.value ?? {};
  const jump = (/** @type {string} */ name) => reader.goTo(steps.findIndex(({ stage }) => stage === name));
  return html`
    <ol class="stages" aria-label="The algorithm's steps">
      ${stages.map((name) => html`<li><button aria-current=${name === reader.step.value?.stage ? "step" : undefined} onClick=${() => jump(name)}>${name}</button></li>`)}
    </ol>
  `;
}

function Step() {
  const [{ title = "", lines = [], note = "" } = {}, asked] = [reader.step.value, reader.asked.value];
  const isGiven = lines.every(({ numbers, formula }) => !numbers.length && formula.length === 1);
  const leftOut = reader.place.value === 0 && reader.working.value?.note;
  return html`
    <div class="step" data-testid="working-step" tabindex="0">
      <h3 aria-live="polite">${title}</h3>
      <div class=${isGiven ? "given" : ""}>
        ${lines.slice(0, asked < 0 ? undefined : asked + 1).map((line, index) => html`<${Formula} line=${line}>${index === asked && html`<${Question} line=${line} />`}<//>`)}
      </div>
      ${asked < 0 && reader.solved.value > 0 && html`<${Onward} />`}
      <p class="help">${asked < 0 && note}${leftOut && ` ${leftOut} Select a neuron to see its part.`}</p>
    </div>
  `;
}

/** Whether the student gave the last result themselves. */
let wasRight = false;

function Onward() {
  const button = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => button.current?.focus(), []);
  return html`
    <p class="onward" role="status">
      ${wasRight && html`<b>Right.</b>`}
      <button ref=${button} class="chip" onClick=${() => reader.move(1)}>Go on</button>
    </p>
  `;
}

/** @param {{line: import("../../model/working.js").Line}} props */
function Question({ line: { value } }) {
  const [fault, field] = [useSignal(/** @type {string | null} */ (null)), useRef(/** @type {any} */ (null))];
  useLayoutEffect(() => field.current?.focus(), []);
  /** @param {boolean} isRight */
  function reveal(isRight) {
    wasRight = isRight;
    reader.solved.value = reader.asked.value + 1;
  }
  /** @param {SubmitEvent & {submitter: HTMLButtonElement}} event */
  function check(event) {
    event.preventDefault();
    try {
      if (typeof value === "number") fault.value = faultOf(field.current.value, value, reader.digits.value);
      else fault.value = event.submitter.value === String(value) ? null : "Look again.";
    } catch (error) {
      fault.value = /** @type {RangeError} */ (error).message;
    }
    if (!fault.value) reveal(true);
  }
  const answer =
    typeof value === "number"
      ? html`= <input ref=${field} type="text" aria-label="Your answer" autocomplete="off" /><button class="chip">Check</button>`
      : html`<button ref=${field} class="chip" value="true">yes</button><button class="chip" value="false">no</button>`;
  return html`
    <form class="question" onSubmit=${check}>
      ${answer}
      <button type="button" class="chip" onClick=${() => reveal(false)}>Show me</button>
      <span class="help warning" role="alert">${fault}</span>
    </form>
  `;
}
