/** Drags new links from a neuron, a selection or a layer; or the end of a link to another neuron. */

import { signal } from "@preact/signals";
import { curveBetween, RADIUS } from "../canvas/geometry.js";
import { curvePath, draw } from "../canvas/pen.js";
import { drawing } from "../canvas/scene.js";
import { edit, tryEdit } from "../connection/socket.js";
import { connection, wiring } from "../model/actions.js";
import { linkColumns } from "../model/links.js";
import { idsOf, members, neuronsOf } from "../model/network.js";
import { selectedIds, selectedNeurons, selectLink } from "../model/selection.js";
import { network, refusal } from "../model/state.js";
import { palette } from "../plots/colours.js";

/** @import { Link, Neuron, Point } from "../model/types.js" */
/** @import { Gesture, Pointer } from "./tools.js" */

const MOST_PREVIEWED = 20;

/** @type {(pointer: Pointer) => Neuron[]} A neuron stands for the whole selection that it is part of. */
function neuronsAt({ hit }) {
  if (hit && "neuron" in hit) return selectedIds.value.includes(hit.neuron.id) ? selectedNeurons.value : [hit.neuron];
  return hit && "frame" in hit ? members(network.value, hit.frame.group.id) : [];
}

/** @type {(neurons: {id: number}[]) => Neuron[]} */
const asDrawn = (neurons) => neuronsOf(drawing.value, idsOf(neurons)).slice(0, MOST_PREVIEWED);

/** @type {(context: CanvasRenderingContext2D, sources: Point[], targets: Point[], kind: string, lands: boolean) => void} */
function paintLoose(context, sources, targets, kind, lands) {
  const path = sources.flatMap((from) => targets.map((to) => curvePath(curveBetween(from, to, kind)))).join("");
  draw(context, path, { stroke: palette.value.accent, width: 2, dash: lands ? [] : [6, 5] });
}

/** @type {(start: Pointer) => Gesture} */
export function wire(start) {
  const sources = neuronsAt(start);
  const pointer = signal(start);
  const kind = () => (pointer.value.event.altKey ? "delayed" : wiring.value.kind);
  function targets() {
    const [found, own] = [neuronsAt(pointer.value), new Set(sources.map(({ id }) => id))];
    const mayLoop = kind() === "delayed" || (kind() === "symmetric" && found.length > 1);
    return mayLoop || !found.some(({ id }) => own.has(id)) ? found : [];
  }
  return {
    move(now) {
      pointer.value = now;
    },
    end(now, moved) {
      pointer.value = now;
      if (moved && sources.length && targets().length) edit(connection(sources, targets(), kind()));
    },
    paint(context) {
      const [{ at }, lands] = [pointer.value, targets().length > 0];
      if (pointer.value !== start)
        paintLoose(
          context,
          asDrawn(sources),
          lands ? asDrawn(targets()) : [{ x: at.x + RADIUS, y: at.y }],
          kind(),
          lands,
        );
    },
  };
}

/** @type {(start: Pointer, link: Link, end: "source" | "target") => Gesture} The link keeps its weight. */
export function reconnect(start, link, end) {
  const pointer = signal(start);
  const landing = () => (pointer.value.hit && "neuron" in pointer.value.hit ? pointer.value.hit.neuron : undefined);
  return {
    move(now) {
      pointer.value = now;
    },
    async end() {
      const id = landing()?.id;
      if (id === undefined || id === link[end]) return;
      refusal.value = (await tryEdit({ do: "set_links", links: linkColumns(link), values: { [end]: id } })) ?? null;
      if (!refusal.value) selectLink({ ...link, [end]: id });
    },
    paint(context) {
      const [fixed, loose] = [
        asDrawn([{ id: link[end === "source" ? "target" : "source"] }]),
        [landing() ?? pointer.value.at],
      ];
      paintLoose(context, end === "source" ? loose : fixed, end === "source" ? fixed : loose, link.kind, !!landing());
    },
  };
}
