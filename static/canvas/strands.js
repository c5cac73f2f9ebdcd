/** Which links are drawn, and how. Detail follows zoom: numbers close up, then lines, and heat maps for dense bundles. */

import { computed } from "@preact/signals";
import { layerBundles, linkAt, pendingLinks, rowsOf } from "../model/links.js";
import { neuronsOf } from "../model/network.js";
import { selectedIds, selectedLink } from "../model/selection.js";
import { weights } from "../model/state.js";
import { steady } from "../model/steady.js";
import { lit } from "../model/working.js";
import { camera, visibleBox } from "./camera.js";
import { boundsOf, boxAround, contains, curveBetween, overlap, pointOn } from "./geometry.js";
import { curvePath } from "./pen.js";
import { deltaPlace, drawing, TEXT_ZOOM } from "./scene.js";

/** @import { LayerBundle } from "../model/links.js" */
/** @import { Link, Point } from "../model/types.js" */
/** @import { Box } from "./geometry.js" */

const MOST_LINES = 600; // In one bundle.
const MOST_OF_ONE_NEURON = 1600;
const FEW_ENDS = 12;
const FEW_LINKS = 12;
const MOST_TAGS = 400;
const CLOSE_ZOOM = 1.5;

/** @type {(link: Link) => number | undefined} Undefined until the server has the link. */
export const weightOf = (link) => lit.value?.changes.get(link.row) ?? weights.value?.links[link.row];

/** The one neuron, if there is one, that the working is about or that is selected. */
const attended = steady(() => [lit.value?.neurons, selectedIds.value].find((each) => each?.length === 1) ?? []);

const denseBundles = computed(() => layerBundles.value.filter(({ rows }) => rows.length > MOST_LINES));

/** For each dense bundle, the few ends that are in view, if they are few. Most pans change nothing. */
const endsInView = steady(() => {
  const { byId } = drawing.value;
  const box = denseBundles.value.length ? visibleBox.value : boundsOf([]);
  /** @param {number[]} ids */
  function inView(ids) {
    const shown = ids.flatMap((id) => byId.get(id) ?? []);
    return (shown.length <= FEW_ENDS ? shown : shown.filter((neuron) => contains(box, neuron))).map(({ id }) => id);
  }
  const parts = denseBundles.value.map((bundle) => ({
    sources: inView(bundle.sources),
    targets: inView(bundle.targets),
  }));
  return parts.map((part) => (part.sources.length * part.targets.length <= MOST_LINES ? [part] : []));
});

const drawnLinks = computed(() => {
  const ids = attended.value;
  const ofSelection = ids.length ? [{ sources: ids }, { targets: ids }] : [];
  const parts = endsInView.value;
  const dense = denseBundles.value.flatMap((bundle, index) =>
    rowsOf([...parts[index], ...ofSelection], bundle.rows).slice(0, MOST_OF_ONE_NEURON),
  );
  const sparse = layerBundles.value.flatMap(({ rows }) => (rows.length > MOST_LINES ? [] : rows));
  return [...[...sparse, ...dense].map(linkAt), ...pendingLinks.value];
});

export const strands = computed(() => {
  const { byId } = drawing.value;
  return drawnLinks.value.flatMap((link) => {
    const [from, to] = [byId.get(link.source), byId.get(link.target)];
    const curve = from && to && curveBetween(from, to, link.kind);
    return curve ? { link, curve, path: curvePath(curve) } : [];
  });
});

/** The room between the two layers of each bundle. */
export const spans = computed(() => {
  const byGroup = Map.groupBy(drawing.value.neurons, ({ group }) => group);
  const bounds = new Map([...byGroup].map(([group, neurons]) => [group, boundsOf(neurons)]));
  return layerBundles.value.flatMap((bundle) => {
    const [from, to] = [bounds.get(bundle.from), bounds.get(bundle.to)];
    if (!from || !to) return [];
    const [left, right] = from.left <= to.left ? [from, to] : [to, from];
    const box = {
      left: left.right,
      right: right.left,
      top: Math.min(from.top, to.top),
      bottom: Math.max(from.bottom, to.bottom),
    };
    return { bundle, left, right, box };
  });
});

/** Dense bundles, and those of folded layers, as matrices between their layers. One within a layer goes beside it. */
export const heatMaps = computed(() => {
  const { folds } = drawing.value;
  const wanted = spans.value.filter(
    ({ bundle }) => bundle.rows.length > MOST_LINES || folds.get(bundle.from)?.hidden || folds.get(bundle.to)?.hidden,
  );
  const sharing = Map.groupBy(wanted, ({ box }) => `${box.left} ${box.right}`);
  return [...sharing.values()].flatMap((stacked) =>
    stacked.map(({ bundle, left, right, box }, place) => {
      const isBetween = box.right - box.left > 100;
      const width = isBetween ? Math.min(0.62 * (box.right - box.left), 400) : 0.5 * (box.bottom - box.top) + 40;
      const room = (box.bottom - box.top) / stacked.length;
      const height = isBetween ? Math.max(Math.min(1.6 * width, 0.6 * room), 60) : width;
      const x = isBetween ? (box.left + box.right) / 2 : Math.max(left.right, right.right) + 50 + width / 2;
      return {
        bundle,
        ends: isBetween ? [left, right] : null,
        box: boxAround({ x, y: box.top + (place + 0.5) * room }, width, height),
      };
    }),
  );
});

const detail = computed(() =>
  camera.value.zoom < TEXT_ZOOM ? "far" : camera.value.zoom < CLOSE_ZOOM ? "near" : "close",
);

/** The weights that are written out: all of a few links, or close up, and otherwise those of the selection. */
export const weightTags = computed(() => {
  const [all, chosen] = [
    strands.value,
    lit.value?.links.size === 1 ? [...lit.value.links][0] : selectedLink.value?.row,
  ];
  const ids = detail.value === "far" ? [] : attended.value;
  const showsAll =
    detail.value === "close" ? all.length <= MOST_TAGS : detail.value === "near" && all.length <= FEW_LINKS;
  const others = all.filter(
    ({ link }) => link.row !== chosen && (showsAll || ids.includes(link.source) || ids.includes(link.target)),
  );
  const hasRoom = detail.value === "close" || others.length <= 2 * FEW_LINKS;
  const wanted = [...all.filter(({ link }) => link.row === chosen), ...(hasRoom ? others : [])].slice(0, MOST_TAGS);
  const [leaving, entering] = [
    Map.groupBy(all, ({ link }) => link.source),
    Map.groupBy(all, ({ link }) => link.target),
  ];
  /** @type {{link: Link, at: Point, box: Box}[]} */
  const tags = [];
  const deltas = neuronsOf(drawing.value, [...(lit.value?.deltas.keys() ?? [])]).slice(0, MOST_TAGS);
  const fixtures = [...heatMaps.value, ...deltas.map((neuron) => ({ box: boxAround(deltaPlace(neuron), 64, 15) }))];
  for (const { link, curve } of wanted) {
    // Links lie furthest apart near the end that has fewer of them, and away from the selected neuron.
    const [out, into] = [leaving.get(link.source)?.length ?? 0, entering.get(link.target)?.length ?? 0];
    const isNearSource = showsAll ? out < into : ids.includes(link.target);
    const shares = isNearSource ? [0.26, 0.4, 0.14, 0.6] : [0.74, 0.6, 0.86, 0.4];
    const places = shares.map((share) => pointOn(curve, share)).map((at) => ({ link, at, box: boxAround(at, 40, 17) }));
    const free = places.find(({ box }) => ![...tags, ...fixtures].some((taken) => overlap(taken.box, box)));
    if (free) tags.push(free);
  }
  return tags;
});

/** The two ends of the selected link, which can be dragged to other neurons. */
export const handles = computed(() => {
  const strand = strands.value.find(({ link }) => link.row === selectedLink.value?.row);
  if (!strand) return [];
  return /** @type {const} */ (["source", "target"]).map((end, side) => ({
    link: strand.link,
    end,
    at: pointOn(strand.curve, side ? 0.93 : 0.07),
  }));
});

/** @type {(point: Point) => LayerBundle | undefined} The forward links between two layers that a point lies among. */
export const bundleAround = (point) =>
  spans.value
    .filter(({ bundle, box }) => bundle.kind === "forward" && bundle.from && bundle.to && contains(box, point))
    .toSorted((a, b) => a.box.right - a.box.left - (b.box.right - b.box.left))[0]?.bundle;
