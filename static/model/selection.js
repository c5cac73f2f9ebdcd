/** What the user has picked: neurons, bundles of links, or a caption. */

import { computed, signal } from "@preact/signals";
import { bundleOf, linkAt, rowsOf } from "./links.js";
import { idsOf, members, neuronsOf } from "./network.js";
import { captions, network } from "./state.js";
import { steady } from "./steady.js";

/** @import { Bundle } from "./links.js" */

/** @type {import("@preact/signals").Signal<{neurons?: number[], group?: number, bundles?: Bundle[], caption?: number}>} */
export const picked = signal({});

/** @param {typeof picked.value} choice A `group` stands for whichever neurons it has, now or after the next frame. */
export function select(choice) {
  picked.value = choice;
}

/** @type {(link: import("./types.js").Link) => void} */
export const selectLink = (link) => select({ bundles: [bundleOf(link)] });

export const selectedNeurons = computed(() => {
  const { neurons = [], group } = picked.value;
  return group ? members(network.value, group) : neuronsOf(network.value, neurons);
});

export const selectedIds = steady(() => idsOf(selectedNeurons.value));

export const selectedBundles = computed(() => picked.value.bundles ?? []);
export const selectedRows = computed(() => rowsOf(selectedBundles.value));

/** The link, if the selection is just one. */
export const selectedLink = computed(() =>
  selectedRows.value.length === 1 && !selectedIds.value.length ? linkAt(selectedRows.value[0]) : undefined,
);

/** The layer, if the selected neurons are exactly one whole layer. */
export const selectedGroup = computed(() => {
  const neurons = selectedNeurons.value;
  const group = network.value.groups.find(({ id }) => id === neurons[0]?.group);
  const isWhole = group && neurons.every((neuron) => neuron.group === group.id);
  return isWhole && members(network.value, group.id).length === neurons.length ? group : undefined;
});

export const selectedCaption = computed(() => captions.value[picked.value.caption ?? -1]);
export const hasSelection = computed(
  () => !!(selectedIds.value.length || selectedRows.value.length || selectedCaption.value),
);
