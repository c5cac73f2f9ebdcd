/** Kept runs and comparisons: what the page shows of them, and what it asks for. */

import { computed, signal } from "@preact/signals";
import { edit, request } from "../connection/socket.js";
import { drawer } from "./interface.js";
import { comparison, keptRuns, project } from "./state.js";

/** @import { Signal } from "@preact/signals" */
/** @import { KeptRun, Mode } from "./run-types.js" */

const OVERLAID_AT_FIRST = 4;

/** @type {Signal<Mode | null>} */
const chosenMode = signal(null);
export const mode = computed(() => chosenMode.value ?? comparison.value?.kind ?? "kept");

/** @type {Signal<import("./types.js").Problem | null>} Why the last request was refused. A fix holds one to send. */
export const complaint = signal(null);

/** @type {Signal<Record<number, boolean>>} By id, where the user has said whether a curve is on the error chart. */
export const ticked = signal({});
const measure = computed(() => project.value?.rule.error);

/** @type {(run: KeptRun) => boolean} Another kind of error cannot share the axis. */
export const canOverlay = (run) => run.measure === measure.value && run.epochs.length > 0;

export const overlaid = computed(() =>
  keptRuns.value
    .filter(canOverlay)
    .filter((run, place, all) => ticked.value[run.id] ?? place >= all.length - OVERLAID_AT_FIRST),
);

/** @type {(run: KeptRun) => number} Its place in the categorical palette. */
export const colourOf = ({ id }) => Math.max(id - 1, 0);

/** @param {Mode} name */
export function showRuns(name) {
  drawer.value = "Runs";
  chosenMode.value = name;
  complaint.value = null;
}

export function keepRun() {
  if (drawer.value === "Runs") showRuns("kept");
  return edit({ do: "keep_run" });
}

/** @type {(event: string, message?: Record<string, any>) => Promise<void>} */
export async function ask(event, message = {}) {
  complaint.value = (await request(event, message)).problem ?? null;
}

export function askAboutMomentum() {
  showRuns("momentum");
  return ask("compare", { kind: "momentum" });
}
