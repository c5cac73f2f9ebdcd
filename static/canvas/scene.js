/** Where the neurons and layers are on the canvas, worked out once for both painting and pointing. */

import { computed, signal } from "@preact/signals";
import { indexed } from "../model/network.js";
import { network, weights } from "../model/state.js";
import { boundsOf, distance, framesOf, NEURON_GAP, RADIUS } from "./geometry.js";

/** @import { Neuron, Point } from "../model/types.js" */
/** @typedef {ReturnType<typeof framesOf>[number]} Frame Its `neurons` are those that are shown. */

export const TEXT_ZOOM = 0.5; // Further out, small text could not be read.
const LONGEST_UNFOLDED = 26;
const SHOWN_AT_EACH_END = 4;

/** @type {import("@preact/signals").Signal<number[]>} The long layers that the user has opened. */
export const unfolded = signal([]);

/** The network as it is drawn: a long column shows just its two ends, around its middle. */
export const drawing = computed(() => {
  const { neurons, groups } = network.value;
  const byGroup = Map.groupBy(neurons, ({ group }) => group);
  const long = groups.filter(({ id, layout }) => {
    const members = byGroup.get(id) ?? [];
    return layout === "column" && members.length > LONGEST_UNFOLDED && members[0].x === members[1].x;
  });
  /** @type {Map<number, {hidden: number, at: Point}>} */
  const folds = new Map();
  for (const { id } of long) {
    const members = byGroup.get(id) ?? [];
    const { top, bottom } = boundsOf(members);
    const isOpen = unfolded.value.includes(id);
    const at = { x: members[0].x, y: isOpen ? top - 60 : (top + bottom) / 2 };
    folds.set(id, { hidden: isOpen ? 0 : members.length - 2 * SHOWN_AT_EACH_END, at });
    if (isOpen) continue;
    const ends = members.toSpliced(SHOWN_AT_EACH_END, members.length - 2 * SHOWN_AT_EACH_END);
    const steps = (/** @type {number} */ index) => index - SHOWN_AT_EACH_END + Number(index >= SHOWN_AT_EACH_END);
    byGroup.set(
      id,
      ends.map((neuron, index) => ({ ...neuron, y: at.y + steps(index) * NEURON_GAP })),
    );
  }
  return { ...(long.length ? indexed([...byGroup.values()].flat(), groups) : network.value), folds };
});

export const frames = computed(() => framesOf(drawing.value));

/** @type {(neuron: Neuron) => Point} */
export const biasPlace = ({ x, y }) => ({ x, y: y + RADIUS + 12 });

/** @type {(neuron: Point, size?: number) => Point} Where the working writes its δ. */
export const deltaPlace = ({ x, y }, size = 1) => ({ x: x + RADIUS - 14 + 26 * size, y: y - RADIUS });

/** @type {(frame: Frame) => {part: "shrink" | "grow", sign: string, at: Point}[]} */
export const sizeButtons = ({ box }) => [
  { part: "shrink", sign: "−", at: { x: (box.left + box.right) / 2 - 14, y: box.bottom } },
  { part: "grow", sign: "+", at: { x: (box.left + box.right) / 2 + 14, y: box.bottom } },
];

/** The layers that stand as a block or a tight ring, with no room for text beside their neurons, or below them. */
export const crowded = computed(() => {
  const gaps = frames.value
    .filter(({ neurons }) => neurons.length > 3 && neurons[0].x !== neurons[1].x)
    .map(({ group, neurons }) => ({ id: group.id, gap: distance(neurons[0], neurons[1]) }));
  const tighterThan = (/** @type {number} */ room) => new Set(gaps.filter(({ gap }) => gap < room).map(({ id }) => id));
  return { beside: tighterThan(1.5 * NEURON_GAP), below: tighterThan(NEURON_GAP - 1) };
});

export const competitions = computed(
  () => new Map(network.value.groups.map(({ id, competition }) => [id, competition])),
);

/** @type {(neuron: Neuron) => boolean} Units of which one wins have no use for a bias, and share their layer's caption. */
export function hasCaption({ role, row, group, threshold }) {
  if (weights.value?.biases[row] || threshold) return true;
  return role !== "input" && competitions.value.get(group) !== "winner";
}
