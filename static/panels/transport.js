/** The controls and read-outs of a run. */

import { computed, useSignal, useSignalEffect } from "@preact/signals";
import { send } from "../connection/socket.js";
import { CommandButton } from "../controls/buttons.js";
import { html } from "../controls/html.js";
import { Icon } from "../controls/icons.js";
import { COMPILING } from "../controls/waiting.js";
import { COMMANDS } from "../model/commands.js";
import { plain } from "../model/numbers.js";
import { playing, status } from "../model/state.js";
import { isFollowing, offers, shows } from "../model/visit.js";

const FLAT_OUT = 0;
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 100, 300, 1000, FLAT_OUT];

const speed = computed(() => status.value?.speed ?? 60);
const step = computed(() => status.value?.step ?? "epoch");
const position = computed(() => status.value?.position);
const epoch = computed(() => status.value?.epoch ?? 0);
const isAtStart = computed(() => (playing.value || status.value?.stepping) && !epoch.value && !status.value?.position);
const error = computed(() => (typeof status.value?.error === "number" ? plain(status.value.error) : "–"));
/** The sentences after the first say what to do, which a follower cannot. */
const stop = computed(() => (isFollowing ? status.value?.stop?.split(/(?<=\.) /)[0] : status.value?.stop));

export function Transport() {
  const { title, icon, run } = playing.value ? COMMANDS.pause : COMMANDS.train;
  return html`
    <div class="transport">
      <${CommandButton} name="newWeights" />
      <${CommandButton} name="reset" look="" withText />
      ${offers("train") && html`<button class="button primary train" title="${title} (T)" onClick=${() => run()}><${Icon} name=${icon} />${title}</button>`}
      <${CommandButton} name="step" look="" withText />
      ${shows("Speed") && html`<${Speed} />`}
      <dl class="read-outs">
        <div><dt>epoch</dt><dd data-testid="epoch">${epoch}</dd></div>
        ${step.value === "pattern" && html`<div class="narrow"><dt>pattern</dt><dd data-testid="pattern">${position}</dd></div>`}
        <div><dt>error</dt><dd data-testid="error">${error}</dd></div>
      </dl>
    </div>
  `;
}

function Speed() {
  const dragged = useSignal(/** @type {number | null} */ (null));
  const shown = dragged.value ?? speed.value;
  const place = SPEEDS.findIndex((each) => each === FLAT_OUT || (shown !== FLAT_OUT && each >= shown));
  const text = shown === FLAT_OUT ? "flat out" : `${shown} ${step.value}${shown === 1 ? "" : "s"}/s`;
  const other = step.value === "epoch" ? "pattern" : "epoch";
  useSignalEffect(() => {
    if (speed.value === dragged.value) dragged.value = null;
  });
  /** @param {InputEvent & {currentTarget: HTMLInputElement}} event */
  function choose({ currentTarget }) {
    dragged.value = SPEEDS[currentTarget.valueAsNumber];
    send("pace", { speed: SPEEDS[currentTarget.valueAsNumber] });
  }
  return html`
    <div class="speed">
      <button title="Count steps in ${other}s" onClick=${() => send("pace", { step: other })}>${text}<${Icon} name="swap" /></button>
      <input type="range" aria-label="Speed" aria-valuetext=${text} max=${SPEEDS.length - 1} value=${place} onInput=${choose} />
    </div>
  `;
}

/** Why the run stopped, or why nothing is moving yet. */
export function RunNote() {
  const isWaiting = useSignal(false);
  useSignalEffect(() => {
    isWaiting.value = false;
    const timer = isAtStart.value && setTimeout(() => (isWaiting.value = true), 600);
    return () => timer && clearTimeout(timer);
  });
  const note = isWaiting.value ? `Working on the first epoch. ${COMPILING}` : stop.value;
  return html`<p class="run-note" role="status" data-testid="run-note">${note}</p>`;
}
