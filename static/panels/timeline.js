/** Scrubs to any earlier epoch of the run. */

import { computed, signal } from "@preact/signals";
import { send } from "../connection/socket.js";
import { CommandButton } from "../controls/buttons.js";
import { html } from "../controls/html.js";
import { refusal, status } from "../model/state.js";

const LONGEST_WAIT = 100; // In milliseconds. After that, a newer wish replaces the one that is being replayed.

const epoch = computed(() => status.value?.epoch ?? 0);
const last = computed(() => status.value?.timeline.last ?? 0);
const isRewound = computed(() => status.value?.timeline.isRewound);
/** @type {import("@preact/signals").Signal<number | null>} Where the handle is held, until the server is there. */
const wanted = signal(null);
const shown = computed(() => wanted.value ?? epoch.value);
const place = computed(() => {
  const [here, end] = [shown.value, last.value].map((each) => each.toLocaleString("en"));
  if (wanted.value === null && status.value?.timeline.isSeeking) return "Replaying…";
  return here === end ? end : `${here} of ${end}`;
});

/** @returns {Promise<void>} */
function arrival() {
  return new Promise((done) => {
    const before = status.value;
    const stop = status.subscribe((now) => now === before || now?.timeline.isSeeking || finish());
    const timer = setTimeout(finish, LONGEST_WAIT);
    function finish() {
      stop();
      clearTimeout(timer);
      done();
    }
  });
}

/** @param {InputEvent & {currentTarget: HTMLInputElement}} event One wish is on its way at a time, and the newest follows. */
async function scrub({ currentTarget }) {
  const isOnItsWay = wanted.value !== null;
  wanted.value = currentTarget.valueAsNumber;
  if (isOnItsWay) return;
  let sent;
  while (sent !== wanted.value) {
    sent = wanted.value;
    await Promise.all([arrival(), send("rewind", { epoch: sent })]);
  }
  const { first = 0, note } = status.value?.timeline ?? {};
  if (note && sent < first) refusal.value = { message: `The timeline begins at epoch ${first}. ${note}` };
  wanted.value = null;
}

export function Timeline() {
  return html`
    <div class="timeline ${isRewound.value ? "rewound" : ""}">
      <${CommandButton} name="stepBack" />
      <${Slider} />
      <${Place} />
    </div>
  `;
}

/** It keeps its width, or the slider would shift under the pointer. */
function Place() {
  return html`<span data-testid="timeline" style=${{ minWidth: `${2 * last.value.toLocaleString("en").length + 3}ch` }}>${place}</span>`;
}

function Slider() {
  return html`<input type="range" aria-label="Timeline" title="Rewind to an earlier epoch" max=${last.value} value=${shown.value}
    disabled=${!last.value} onInput=${scrub} />`;
}
