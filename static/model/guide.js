/** The project's lesson: its steps, the reader's place in them, and the changes that a writer makes. */

import { computed, effect, signal } from "@preact/signals";
import { edit } from "../connection/socket.js";
import { dialog } from "./interface.js";
import { memory, opening } from "./start.js";
import { presenter, project, status, unconfirmed } from "./state.js";
import { steady } from "./steady.js";
import { lesson } from "./view.js";
import { isFollowing } from "./visit.js";

/** @import { GuideStep } from "./types.js" */

/** @type {GuideStep} */
const BLANK = { title: "", text: "", points_at: "", neurons: [], button: "", edits: [], drawer: "", commands: [] };

/** @type {import("@preact/signals").ReadonlySignal<GuideStep[]>} */
export const steps = steady(() => {
  const written = unconfirmed.value.flatMap(({ edits }) => edits).findLast((each) => each.do === "set_guide");
  return written?.steps ?? project.value?.guide ?? [];
});

export const isWriting = signal(false);
export const isFolded = signal(false);

/** @type {(id: string | undefined) => string} An example or a share has only its address, until it is saved. */
const placeKey = (id) => `lesson step ${id ?? opening.share ?? opening.example}`;
const wanted = signal(Number(memory?.getItem(placeKey(opening.project))) || 0);
/** A follower is wherever the presenter is. Null while the lesson is folded away. */
const chosen = computed(() => (isFollowing ? presenter.value.lesson : isFolded.value ? null : wanted.value));
export const place = computed(() => Math.max(Math.min(chosen.value ?? wanted.value, steps.value.length - 1), 0));
export const step = computed(() => (chosen.value === null ? undefined : steps.value.at(place.value)));
export const pointedNeurons = computed(() => new Set(step.value?.neurons));

const savedAs = computed(() => (status.value?.saving === "unkept" ? undefined : status.value?.id));
effect(() => {
  lesson.value = step.value ? place.value : null;
  if (!steps.value.length || isFollowing) return;
  if (savedAs.value) memory?.removeItem(placeKey(undefined)); // The original opens at its start again.
  memory?.setItem(placeKey(savedAs.value), String(place.value));
});

/** @param {number} index */
export function goTo(index) {
  wanted.value = index;
}

/** @type {(changed: GuideStep[], shown?: number) => Promise<void>} */
function write(changed, shown = place.value) {
  const written = edit({ do: "set_guide", steps: changed });
  goTo(shown);
  return written;
}

/** @type {(index: number, values: Partial<GuideStep>) => Promise<void>} */
export const changeStep = (index, values) => write(steps.value.with(index, { ...steps.value[index], ...values }));
export const addStep = () => write(steps.value.toSpliced(place.value + 1, 0, BLANK), place.value + 1);
export const removeStep = () => write(steps.value.toSpliced(place.value, 1));

/** @param {number} by */
export function moveStep(by) {
  const [from, to] = [place.value, place.value + by];
  return write(steps.value.toSpliced(from, 1).toSpliced(to, 0, steps.value[from]), to);
}

export function startWriting() {
  [dialog.value, isFolded.value, isWriting.value] = [null, false, true];
  if (!steps.value.length) write([BLANK], 0);
}
