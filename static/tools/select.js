/** Selects, moves, and works the controls that are drawn on the canvas. */

import { signal } from "@preact/signals";
import { boxBetween, contains } from "../canvas/geometry.js";
import { boxPath, draw } from "../canvas/pen.js";
import { biasPlace, drawing, unfolded } from "../canvas/scene.js";
import { edit } from "../connection/socket.js";
import { captionsEdit, movement } from "../model/actions.js";
import { bundleOf, layerBundles } from "../model/links.js";
import { idsOf, members } from "../model/network.js";
import {
  select as choose,
  selectedBundles,
  selectedGroup,
  selectedIds,
  selectedNeurons,
  selectLink,
} from "../model/selection.js";
import { captions, network, preview } from "../model/state.js";
import { toggled } from "../model/toggled.js";
import { toggleInput } from "../model/trying.js";
import { palette } from "../plots/colours.js";
import { inserting } from "./inserting.js";
import { pan } from "./pan.js";
import { snapping } from "./snapping.js";
import { reconnect, wire } from "./wire.js";

/** @import { Hit } from "../canvas/hits.js" */
/** @import { Point } from "../model/types.js" */
/** @import { Gesture, Pointer } from "./tools.js" */

/** @type {import("@preact/signals").Signal<Point | null>} Where the selection's weight or bias is being typed. */
export const typingAt = signal(null);

/** @type {(gesture: Gesture, click: () => unknown) => Gesture} */
const orOnClick = (gesture, click) => ({
  ...gesture,
  end: (now, moved) => (moved ? gesture.end?.(now, moved) : click()),
});

/** @type {(start: Pointer) => Gesture} */
export function select(start) {
  const { hit, event } = start;
  const pickIt = () => pick(hit, event.shiftKey);
  switch (hit?.part) {
    case "rim":
    case "port":
      return orOnClick(wire(start), pickIt);
    case "handle":
      return reconnect(start, hit.link, hit.end);
    case "neuron":
    case "layer": {
      const wasSelected = isSelected(hit);
      if (!wasSelected) pickIt();
      return orOnClick(drag(start, "neuron" in hit ? hit.neuron : hit.frame.neurons[0]), () => {
        if (wasSelected) pickIt();
        if ("neuron" in hit) toggleInput(hit.neuron);
      });
    }
    case "caption":
      pickIt();
      return dragCaption(start, hit.caption);
    case "bias":
    case "weight":
      if ("neuron" in hit) choose({ neurons: [hit.neuron.id] });
      else selectLink(hit.link);
      return orOnClick({}, () => (typingAt.value = "neuron" in hit ? biasPlace(hit.neuron) : hit.at));
    case "fold":
      return orOnClick({}, () => (unfolded.value = toggled(unfolded.value, [hit.frame.group.id])));
    case "grow":
    case "shrink": {
      const { id } = hit.frame.group;
      return orOnClick({}, () => edit({ do: "resize_group", id, by: hit.part === "grow" ? 1 : -1 }));
    }
    default:
      return orOnClick(event.pointerType === "touch" ? pan(start) : box(start), pickIt);
  }
}

/** @type {(hit: Hit | undefined) => number[]} */
const idsAt = (hit) =>
  hit && "neuron" in hit
    ? [hit.neuron.id]
    : hit && "frame" in hit
      ? idsOf(members(network.value, hit.frame.group.id))
      : [];

/** @type {(hit: Hit | undefined) => boolean} */
export const isSelected = (hit) => idsAt(hit).length > 0 && new Set(idsAt(hit)).isSubsetOf(new Set(selectedIds.value));

/** @type {(hit: Hit | undefined, adding: boolean) => void} When adding, what was selected already is taken out. */
export function pick(hit, adding) {
  if (hit?.part === "caption") return choose({ caption: hit.caption });
  const [neurons, bundles] = adding ? [selectedIds.value, selectedBundles.value] : [[], []];
  const { sources, targets, kind } =
    hit && "link" in hit
      ? bundleOf(hit.link)
      : hit && "bundle" in hit
        ? hit.bundle
        : /** @type {Record<string, undefined>} */ ({});
  const others = bundles.filter((bundle) => JSON.stringify(bundle) !== JSON.stringify({ sources, targets, kind }));
  choose({
    neurons: toggled(neurons, idsAt(hit)),
    bundles: sources && others.length === bundles.length ? [...bundles, { sources, targets, kind }] : others,
  });
}

/** @type {(start: Pointer, held: Point) => Gesture} `held` is the neuron that snaps. */
function drag(start, held) {
  const [moving, ids, group] = [selectedNeurons.value, selectedIds.value, selectedGroup.value];
  const [{ snap, paint }, between] = [snapping(ids), inserting()];
  const isLooseLayer = group && !layerBundles.value.some(({ from, to }) => from === group.id || to === group.id);
  /** @param {Pointer} pointer */
  function moveTo({ at, event }) {
    const to = snap({ x: held.x + at.x - start.at.x, y: held.y + at.y - start.at.y }, event);
    if (isLooseLayer) between.aim({ x: to.x, y: at.y });
    return { x: to.x, move: movement(moving, ({ x, y }) => ({ x: x + to.x - held.x, y: y + to.y - held.y })) };
  }
  return {
    move(now) {
      preview.value = moveTo(now).move;
    },
    end(now) {
      const { x, move } = moveTo(now);
      edit(move, ...between.edits(ids, x));
    },
    paint(context) {
      between.paint(context);
      paint(context);
    },
  };
}

/** @type {(start: Pointer, index: number) => Gesture} */
function dragCaption(start, index) {
  const [all, { x, y, text }] = [captions.value, captions.value[index]];
  const moveTo = (/** @type {Point} */ at) =>
    captionsEdit(all.with(index, { text, x: Math.round(x + at.x - start.at.x), y: Math.round(y + at.y - start.at.y) }));
  return {
    move({ at }) {
      preview.value = moveTo(at);
    },
    end: ({ at }, moved) => moved && edit(moveTo(at)),
  };
}

/** @type {(start: Pointer) => Gesture} */
function box(start) {
  const kept = start.event.shiftKey ? selectedIds.value : [];
  const area = signal(boxBetween(start.at, start.at));
  return {
    move({ at }) {
      area.value = boxBetween(start.at, at);
      const { neurons, folds } = drawing.value;
      const folded = [...folds]
        .filter(([, fold]) => fold.hidden && contains(area.value, fold.at))
        .flatMap(([group]) => members(network.value, group));
      choose({
        neurons: [
          ...new Set([...kept, ...idsOf([...neurons.filter((neuron) => contains(area.value, neuron)), ...folded])]),
        ],
      });
    },
    paint(context) {
      draw(context, boxPath(area.value, 3), { stroke: palette.value.accent });
      draw(context, boxPath(area.value, 3), { fill: palette.value.accent, opacity: 0.08 });
    },
  };
}
