/** What this viewer has chosen to look at. The server draws its pictures accordingly. */

import { computed, signal } from "@preact/signals";
import { drawer } from "./interface.js";
import { linkKey } from "./links.js";
import { selectedIds, selectedLink } from "./selection.js";
import { exact } from "./state.js";

/** @import { Signal } from "@preact/signals" */

/** @type {Signal<string | null>} The title of a picture. */
export const picture = signal(null);
/** @type {Signal<[number, number] | null>} */
export const axes = signal(null);
/** @type {Signal<string | null>} What a map's cells show. */
export const layer = signal(null);
/** @type {Signal<[number, number] | null>} The first row and column of the table that are in view. */
export const cells = signal(null);
/** @type {Signal<number | null>} The pattern under the pointer. */
export const row = signal(null);
/** @type {Signal<number[] | null>} The pattern that was painted. */
export const pad = signal(null);
/** @type {Signal<(number | string | null)[] | null>} The row that is being tried, with null for a missing cell. */
export const probe = signal(null);
/** @type {Signal<number | null>} The step of the lesson that is shown. */
export const lesson = signal(null);

/** @type {Signal<{levels?: Map<number, number>, active?: number, reset?: number[]}>} What a picture lights on the canvas. */
export const spotlight = signal({});

export const view = computed(() => {
  const [neurons, link] = [selectedIds.value, selectedLink.value ? linkKey(selectedLink.value) : null];
  const chosen = Object.entries({ picture, axes, layer, cells, row, pad, probe, lesson, drawer }).map(
    ([name, { value }]) => [name, value],
  );
  return {
    neuron: neurons.length === 1 ? neurons[0] : null,
    link,
    runs: drawer.value === "Runs",
    ...Object.fromEntries(chosen),
  };
});

/** The selected link's weight or the selected neuron's bias, unrounded; null until the server has sent it. */
export const exactValue = computed(() => {
  const { neuron, link, value = null } = exact.value ?? {};
  return neuron === view.value.neuron && String(link) === String(view.value.link) ? value : null;
});
