/** The row that is being tried on the network. */

import { computed, effect } from "@preact/signals";
import { drawer } from "./interface.js";
import { nameOf } from "./names.js";
import { network, project, settledNetwork } from "./state.js";
import { steady } from "./steady.js";
import { probe } from "./view.js";

const SECONDS_A_DAY = 86_400;

/** @type {import("@preact/signals").ReadonlySignal<{name: string, classes: string[], is_date?: boolean, value: any, levels?: any[] | null}[]>} */
export const columns = steady(() => {
  const inputs = settledNetwork.value.neurons.filter(({ role }) => role === "input");
  const codes = project.value?.encoding?.inputs ?? inputs.map((neuron) => ({ name: nameOf(neuron), classes: [] }));
  return codes.map((code, column) => ({ ...code, value: 0, ...project.value?.firstRow[column] }));
});
const firstRow = () =>
  columns.value.map(({ value, is_date }) => {
    if (is_date)
      return new Date(1000 * Math.round(value * SECONDS_A_DAY)).toISOString().replace(/(T00:00:00)?\.000Z/, "");
    return typeof value === "number" ? Number(value.toPrecision(6)) : value;
  });
const learnsNothing = computed(() => project.value?.rule.name === "mcculloch_pitts");

/** @type {(column: number, value: number | string | null) => void} */
export function setInput(column, value) {
  probe.value = probe.value?.with(column, value) ?? null;
}

/** @param {import("./types.js").Neuron} neuron Switches it, if it is an input of the row being tried with two values. */
export function toggleInput(neuron) {
  const inputs = network.value.neurons.filter(({ role }) => role === "input");
  const column = inputs.length === columns.value.length ? inputs.indexOf(neuron) : -1;
  const levels = columns.value[column]?.levels;
  if (levels && probe.value) setInput(column, levels[Number(probe.value[column] !== levels[1])]);
}

/** @param {number[] | undefined} row */
export function tryRow(row) {
  drawer.value = "Try it";
  probe.value = row ?? probe.value;
}

effect(() => {
  probe.value = drawer.value === "Try it" ? firstRow() : null;
});
learnsNothing.subscribe((isSo) => {
  if (isSo) drawer.value = "Try it";
});
