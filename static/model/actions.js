/** What the commands do to the selection and the network. Each is one step that can be undone. */

import { signal } from "@preact/signals";
import { middleOfView } from "../canvas/camera.js";
import { boundsOf, NEURON_GAP } from "../canvas/geometry.js";
import { edit, paste as requestPaste, send, settled } from "../connection/socket.js";
import { idsOf, neuronsOf, nextId } from "./network.js";
import { picked, select, selectedBundles, selectedIds, selectedNeurons } from "./selection.js";
import { captions, network } from "./state.js";

/** @import { Caption, Edit, Neuron } from "./types.js" */

/** How the next links are made. */
export const wiring = signal({ kind: "forward", pattern: "all", density: 0.5 });
/** @type {import("@preact/signals").Signal<number[] | null>} The neurons that the keyboard is wiring from. */
export const wiringFrom = signal(null);

/** @type {(sources: Neuron[], targets: Neuron[], kind?: string) => Edit} */
export function connection(sources, targets, kind = wiring.value.kind) {
  // Nothing can lead into an input, so wiring that ends on one can only be meant the other way round.
  const isInput = (/** @type {Neuron} */ { role }) => role === "input";
  const isBackwards = ["forward", "delayed"].includes(kind) && targets.every(isInput) && !sources.some(isInput);
  const [from, to] = isBackwards ? [targets, sources] : [sources, targets];
  const isOne = from.length * to.length === 1;
  return { do: "connect", ...(isOne ? {} : wiring.value), sources: idsOf(from), targets: idsOf(to), kind };
}

export function wireSelection() {
  const sources = wiringFrom.value && neuronsOf(network.value, wiringFrom.value);
  wiringFrom.value = sources ? null : selectedIds.value;
  if (sources?.length) edit(connection(sources, selectedNeurons.value));
}

/** @type {(list: Caption[]) => Edit} */
export const captionsEdit = (list) => ({
  do: "set_captions",
  captions: { text: list.map(({ text }) => text), x: list.map(({ x }) => x), y: list.map(({ y }) => y) },
});

export function removeSelection() {
  const [ids, bundles, { caption }] = [selectedIds.value, selectedBundles.value, picked.value];
  edit(
    ...(bundles.length ? [{ do: "adjust", action: "remove", bundles }] : []),
    ...(ids.length ? [{ do: "remove_neurons", ids }] : []),
    ...(caption === undefined ? [] : [captionsEdit(captions.value.toSpliced(caption, 1))]),
  );
  select({});
}

/** @type {(action: string, value?: number) => Edit} Of the selected links, and of the selected neurons' own weights. */
export function adjustment(action, value = 0) {
  const ids = selectedIds.value;
  return {
    do: "adjust",
    action,
    value,
    biases: ids,
    bundles: [...selectedBundles.value, ...(ids.length ? [{ targets: ids }] : [])],
  };
}

export const selectLinks = () => select({ bundles: [{ sources: selectedIds.value }, { targets: selectedIds.value }] });

/** @param {number} step Through the neurons in their order, and round again. */
export function selectNext(step) {
  const ids = idsOf(network.value.neurons);
  const place = ids.indexOf(selectedIds.value.at(-1) ?? -1);
  select({ neurons: ids.length ? [ids[(Math.max(place, step < 0 ? 0 : -1) + step + ids.length) % ids.length]] : [] });
}

/** @type {(neurons: Neuron[], placeOf: (neuron: Neuron, index: number) => {x?: number, y?: number}) => Edit} */
export function movement(neurons, placeOf) {
  const places = neurons.map((neuron, index) => ({ x: neuron.x, y: neuron.y, ...placeOf(neuron, index) }));
  const rounded = (/** @type {"x" | "y"} */ side) => places.map((place) => Math.round(100 * place[side]) / 100);
  return { do: "set_neurons", ids: idsOf(neurons), values: { x: rounded("x"), y: rounded("y") } };
}

/** @type {(across: number, down: number) => unknown} */
export const nudge = (across, down) =>
  edit(movement(selectedNeurons.value, ({ x, y }) => ({ x: x + across, y: y + down })));

/** @param {"x" | "y"} side */
export function align(side) {
  const neurons = selectedNeurons.value;
  const mean = Math.round(neurons.reduce((sum, neuron) => sum + neuron[side], 0) / neurons.length);
  edit(movement(neurons, () => ({ [side]: mean })));
}

/** @param {"x" | "y"} side */
export function distribute(side) {
  const neurons = selectedNeurons.value.toSorted((a, b) => a[side] - b[side]);
  const [first, last] = [neurons[0][side], neurons[neurons.length - 1][side]];
  edit(movement(neurons, (_, index) => ({ [side]: first + ((last - first) * index) / (neurons.length - 1) })));
}

/** @param {() => Promise<unknown>} add */
async function selectingWhatIsAdded(add) {
  const first = nextId(network.value.neurons);
  await add();
  await settled();
  select({ neurons: idsOf(network.value.neurons).filter((id) => id >= first) });
}

export function duplicate() {
  const { left, top, right, bottom } = boundsOf(selectedNeurons.value);
  const place = { x: (left + right) / 2, y: bottom + NEURON_GAP / 2 + (bottom - top) / 2 };
  return selectingWhatIsAdded(() => edit({ do: "duplicate", ids: selectedIds.value, ...place }));
}

export function copy() {
  send("copy", { ids: selectedIds.value });
  // Whatever cells were copied before must not be what the next paste finds.
  document.addEventListener(
    "copy",
    (event) => [event.clipboardData?.setData("text", "Neurons in Sinir"), event.preventDefault()],
    { once: true },
  );
  document.execCommand("copy");
}

/** @param {import("./types.js").Point} [at] */
export const paste = (at = middleOfView()) => selectingWhatIsAdded(() => requestPaste(at));
