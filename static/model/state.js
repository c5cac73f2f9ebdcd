/** The page's copy of what the server owns, and the edits that are on their way to it. */

import { batch, computed, signal } from "@preact/signals";
import { fromTables, records, withEdit } from "./network.js";
import { steady } from "./steady.js";

/** @import { Signal } from "@preact/signals" */
/** @import { Caption, Edit, Exact, Frame, History, LinkTable, Problem, Project, Results, Status, Weights } from "./types.js" */

/** @type {Signal<Status | null>} */
export const status = signal(null);
/** @type {Signal<Project | null>} */
export const project = signal(null);
/** @type {Signal<NonNullable<Frame["neurons"]> | null>} */
const neuronTables = signal(null);
/** @type {Signal<LinkTable>} */
export const linkTable = signal({
  source: new Int32Array(),
  target: new Int32Array(),
  kind: new Uint8Array(),
  frozen: new Uint8Array(),
});
/** @type {Signal<Exact | null>} */
export const exact = signal(null);
/** @type {Signal<import("./types.js").TablePage | null>} */
export const tablePage = signal(null);
/** @type {Signal<Weights | null>} */
export const weights = signal(null);
/** @type {Signal<Results | null>} */
export const results = signal(null);
/** @type {Signal<History>} */
export const history = signal({ epochs: [], curves: [], changes: [] });
/** @type {Signal<import("./run-types.js").KeptRun[]>} */
export const keptRuns = signal([]);
/** @type {Signal<import("./run-types.js").Present | null>} */
export const present = signal(null);
/** @type {Signal<import("./run-types.js").Comparison | null>} */
export const comparison = signal(null);
/** @type {Signal<import("./types.js").Presenter>} */
export const presenter = signal({ lesson: null, drawer: null });

/** @type {Signal<{edits: Edit[], revision?: number}[]>} Shown at once, until a frame of that revision holds them. */
export const unconfirmed = signal([]);
/** @type {Signal<Edit | null>} What the gesture under way would do. */
export const preview = signal(null);
/** @type {Signal<Problem | null>} Why the last thing that the user tried was not done. */
export const refusal = signal(null);
/** @type {Signal<{epoch: number, revision: number} | null>} The last edit of the data that cost a run. */
export const restart = signal(null);
export const online = signal(true);

const pendingEdits = computed(() => unconfirmed.value.flatMap(({ edits }) => edits));

/** The network as the server has it; with the edits that are on their way; and with the gesture under way, too. */
export const storedNetwork = computed(() => fromTables(neuronTables.value));
export const settledNetwork = computed(() => pendingEdits.value.reduce(withEdit, storedNetwork.value));
export const network = computed(() =>
  preview.value ? withEdit(settledNetwork.value, preview.value) : settledNetwork.value,
);

const captionColumns = computed(
  () =>
    [...pendingEdits.value, preview.value].findLast((edit) => edit?.do === "set_captions")?.captions ??
    project.value?.captions,
);
/** @type {import("@preact/signals").ReadonlySignal<Caption[]>} */
export const captions = computed(() => (captionColumns.value ? records(captionColumns.value) : []));

export const playing = computed(() => status.value?.playing ?? false);
const remarks = steady(() => results.value?.remarks ?? []);
/** @type {Signal<Problem[]>} Why the run is going badly. */
const hints = signal([]);
/** @type {Signal<string[]>} The kinds of hint that the user has put away, until the next run. */
export const dismissedHints = signal([]);

const notice = computed(() => status.value?.notice);
const savingProblem = computed(() => notice.value && { message: notice.value });

export const revision = computed(() => status.value?.revision);
export const lostRun = computed(() => (restart.value?.revision === revision.value ? restart.value : null));

/** What is wrong now, the most pressing first. */
export const problems = computed(() => {
  const wanted = hints.value.filter(({ kind = "" }) => !dismissedHints.value.includes(kind));
  const ofRun = [...wanted, ...remarks.value];
  const all = [savingProblem.value, refusal.value, ...(project.value?.problems ?? []), ...ofRun];
  return /** @type {Problem[]} */ (all.filter(Boolean));
});

/** @param {Frame} frame */
export function receive(frame) {
  batch(() => {
    status.value = frame.status;
    if (frame.document) project.value = { ...project.value, ...frame.document };
    neuronTables.value = frame.neurons ?? neuronTables.value;
    if (frame.links) linkTable.value = expanded(frame.links);
    tablePage.value = frame.cells ?? tablePage.value;
    exact.value = frame.exact ?? exact.value;
    weights.value = frame.weights ?? weights.value;
    results.value = frame.results ?? results.value;
    hints.value = frame.hints ?? hints.value;
    if (dismissedHints.value.length && !hints.value.length && !frame.status.epoch) dismissedHints.value = [];
    if (frame.history) history.value = extended(history.value, frame.history);
    keptRuns.value = frame.kept ?? keptRuns.value;
    present.value = frame.present ?? present.value;
    presenter.value = frame.presenter ?? presenter.value;
    if (frame.comparison !== undefined) comparison.value = frame.comparison;
    forgetConfirmed();
  });
}

export function forgetConfirmed() {
  const waiting = unconfirmed.value.filter(({ revision = Infinity }) => revision > (status.value?.revision ?? -1));
  if (waiting.length < unconfirmed.value.length) unconfirmed.value = waiting;
}

/**
 * @param {History} held
 * @param {NonNullable<Frame["history"]>} news
 * @returns {History}
 */
function extended(held, { keep, epochs, curves, changes }) {
  const joined = (/** @type {any[]} */ old, /** @type {Float64Array} */ added) =>
    old.slice(0, keep).concat(Array.from(added, (value) => (Number.isFinite(value) ? value : null)));
  return {
    epochs: joined(held.epochs, epochs),
    curves: curves.map((curve, index) => joined(held.curves[index] ?? [], curve)),
    changes,
  };
}

/** @type {(links: NonNullable<Frame["links"]>) => LinkTable} Each column comes as the steps between its values. */
function expanded({ source, target, kind, frozen }) {
  const count = source.repeats?.reduce((sum, each) => sum + each, 0) ?? source.steps.length;
  /** @type {<Values extends Int32Array | Uint8Array>(values: Values, column: typeof source) => Values} */
  const filled = (values, { steps, repeats }) => {
    for (let [run, place, value] = [0, 0, 0]; run < steps.length; run++) {
      for (const end = place + (repeats?.[run] ?? 1); place < end; place++) {
        value += steps[run];
        values[place] = value;
      }
    }
    return values;
  };
  return {
    source: filled(new Int32Array(count), source),
    target: filled(new Int32Array(count), target),
    kind: filled(new Uint8Array(count), kind),
    frozen: filled(new Uint8Array(count), frozen),
  };
}
