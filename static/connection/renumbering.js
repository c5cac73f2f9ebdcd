/** The page picks the ids of what it adds. Another tab may have taken them while this one's edits were waiting. */

import { fromTables, nextId } from "../model/network.js";

/** The members that name neurons, at any depth of an edit. */
const NEURONS = ["id", "ids", "source", "sources", "target", "targets", "biases"];
const OF_GROUPS = ["set_groups", "resize_group"];

/**
 * Gives what the edits add ids that the network has not got, in place.
 * @param {import("../model/types.js").Edit[]} edits
 * @param {Parameters<typeof fromTables>[0]} tables
 */
export function renumber(edits, tables) {
  const network = fromTables(tables);
  const next = { neurons: nextId(network.neurons), groups: nextId(network.groups) };
  const moved = { neurons: new Map(), groups: new Map() };

  /** @type {(part: any, ids: Map<number, number>) => void} */
  function follow(part, ids) {
    for (const [name, value] of Object.entries(part)) {
      const map = name === "group" ? moved.groups : NEURONS.includes(name) ? ids : null;
      const renumbered = (/** @type {any} */ id) => map?.get(id) ?? id;
      if (map) part[name] = Array.isArray(value) ? value.map(renumbered) : renumbered(value);
      else if (value && typeof value === "object") follow(value, name === "groups" ? moved.groups : ids);
    }
  }

  for (const edit of edits) {
    for (const table of edit.do === "add_neurons" ? /** @type {const} */ (["neurons", "groups"]) : []) {
      for (const id of edit[table]?.id ?? []) moved[table].set(id, next[table]++);
    }
    follow(edit, OF_GROUPS.includes(edit.do) ? moved.groups : moved.neurons);
  }
}
