/** The working of the next pattern, the reader's place in it, and what that lights on the canvas. */

import { batch, computed, effect, signal } from "@preact/signals";
import { call } from "../connection/http.js";
import { send } from "../connection/socket.js";
import { drawer, rightPanelOpen } from "./interface.js";
import { playing, project, status, storedNetwork } from "./state.js";
import { view } from "./view.js";

/** @import { Signal } from "@preact/signals" */
/** @import { LinkKey } from "./types.js" */
/** @typedef {{formula: string[], numbers: string[], result: string[], name: string, value: number | boolean | null}} Line As MathML. */
/** @typedef {[key: number, value: number][]} Pairs */
/**
 * @typedef {object} Step
 * @property {string} stage
 * @property {string} title
 * @property {string} note
 * @property {Line[]} lines
 * @property {number[]} neurons
 * @property {number[]} links Rows of the link table.
 * @property {"forward" | "back" | null} flow
 * @property {Pairs} outputs By neuron id, like `deltas`.
 * @property {Pairs} deltas
 * @property {Pairs} changes New weights by link row, and then biases by neuron row.
 */
/**
 * @typedef {object} Working
 * @property {number} key
 * @property {string} title
 * @property {string} note
 * @property {boolean} learns
 * @property {string[]} stages
 * @property {string[]} tags Each neuron's symbol, by row.
 * @property {Step[]} steps
 * @property {number | null} neuron What was selected when it was made.
 * @property {LinkKey | null} link
 */

export const TAB = "The working";
const PAUSE_WHILE_TRAINING = 1000; // Milliseconds between requests.

/** @type {Signal<Working | null>} */
export const working = signal(null);
/** @type {Signal<{wish: string, message: string} | null>} */
const refused = signal(null);
/** @type {Signal<{epochs: number[], values: number[]} | null>} Of the selected weight or bias. */
export const weightHistory = signal(null);
/** @type {Signal<"operation" | "pattern" | "epoch">} */
export const stride = signal("operation");
export const digits = signal(6);
export const place = signal(0);
export const isPractice = signal(false);
/** How many of the step's lines the student has got through. */
export const solved = signal(0);

export const isOpen = computed(() => drawer.value === TAB);
export const step = computed(() => working.value?.steps[place.value]);
const showsCard = computed(() => rightPanelOpen.value && (view.value.neuron !== null || !!view.value.link));

/** @type {(line: Line) => boolean} What is given is not asked for. */
const isQuestion = ({ numbers, value }) => numbers.length > 0 && value !== null;

/** The line whose result the student is to work out, or −1. */
export const asked = computed(() =>
  isPractice.value
    ? (step.value?.lines.findIndex((line, index) => index >= solved.value && isQuestion(line)) ?? -1)
    : -1,
);

/** All that the steps so far have found, and what the present one is about. */
export const lit = computed(() => {
  if (!isOpen.value || playing.value || !working.value || !step.value) return null;
  const done = working.value.steps.slice(0, place.value + Number(asked.value < 0));
  const gathered = (/** @type {"outputs" | "deltas" | "changes"} */ part) =>
    new Map(done.flatMap((each) => each[part]));
  return {
    neurons: step.value.neurons,
    links: new Set(step.value.links),
    flow: step.value.flow,
    tags: working.value.tags,
    outputs: gathered("outputs"),
    deltas: gathered("deltas"),
    changes: gathered("changes"),
  };
});

/** @param {number} index */
export function goTo(index) {
  batch(() => {
    [place.value, solved.value] = [index, 0];
  });
}

let arrivesFromBehind = false;
let isLeaving = false; // For another pattern, whose working has not come yet.

/** @param {1 | -1} count */
export async function move(count) {
  drawer.value = TAB;
  const isFine = stride.value === "operation";
  if (playing.value) return send("pause");
  if (isFine && (isLeaving || !working.value)) return;
  if (isFine && working.value?.steps[place.value + count]) return goTo(place.value + count);
  if (isFine && (!working.value?.learns || (count < 0 && !status.value?.epoch && !status.value?.position))) return;
  [arrivesFromBehind, isLeaving] = [isFine && count < 0, isFine];
  await send("move", { by: stride.value === "epoch" ? "epoch" : "pattern", count });
  setTimeout(() => (isLeaving = false), PAUSE_WHILE_TRAINING); // The run may have been unable to move.
}

/** What the server is to write the working for. */
export function request() {
  const { neuron, link, pad } = view.value;
  return { view: { neuron, link, pad }, digits: digits.value };
}

/** @type {(path: string, body: object) => Promise<any>} */
export const ask = (path, body) => call(`/api/projects/${status.value?.id}/${path}`, JSON.stringify(body));

/** As text, so that an equal wish is no change. Empty if nothing is wanted. */
const wish = computed(() => {
  const { revision, epoch, position, stepping, timeline } = status.value ?? {};
  const isWanted = showsCard.value || (isOpen.value && !playing.value);
  if (!isWanted || !project.value || stepping || timeline?.isSeeking) return "";
  return JSON.stringify([revision, epoch, position, showsCard.value, playing.value, request()]);
});

/** Why there is no working. What was refused earlier says nothing of the network as it is now. */
export const failure = computed(
  () => project.value?.problems[0]?.message ?? (refused.value?.wish === wish.value ? refused.value.message : null),
);

/** @param {Working} fresh The reader stays at their step, or at least its stage, unless the numbers are new. */
function take(fresh) {
  const [old, here] = [working.value, step.value];
  const sameTitle = fresh.steps.findIndex(({ title, stage }) => title === here?.title && stage === here.stage);
  const sameStage = fresh.steps.findIndex(({ stage }) => stage === here?.stage);
  working.value = fresh;
  refused.value = null;
  if (old?.key !== fresh.key) {
    goTo(arrivesFromBehind ? fresh.steps.length - 1 : 0);
    arrivesFromBehind = isLeaving = false;
  } else if (fresh.steps[place.value]?.title !== here?.title) goTo(sameTitle < 0 ? Math.max(sameStage, 0) : sameTitle);
}

async function refresh() {
  const [body, problem, wished] = [request(), project.value?.problems[0], wish.value];
  const history = showsCard.value ? ask("weight-history", body.view).catch(() => null) : null;
  try {
    if (problem) throw new Error(problem.message);
    const fresh = await ask("working", body);
    // Its rows count in the network as it was when asked.
    if (fresh.tags.length === storedNetwork.value.neurons.length) batch(() => take(fresh));
  } catch (error) {
    batch(() => {
      [working.value, refused.value] = [null, { wish: wished, message: /** @type {Error} */ (error).message }];
    });
  }
  weightHistory.value = await history;
}

let isBusy = false;

/** One request is on its way at a time, and the next is for the newest wish. */
async function keepUp() {
  isBusy = true;
  for (let granted = ""; wish.value && wish.value !== granted; ) {
    granted = wish.value;
    await refresh();
    if (playing.value) await new Promise((done) => setTimeout(done, PAUSE_WHILE_TRAINING));
  }
  isBusy = false;
}

effect(() => {
  if (wish.value) queueMicrotask(() => isBusy || keepUp());
});
