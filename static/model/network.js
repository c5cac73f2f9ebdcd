/** The network's neurons and layers as the page knows them. Links are in links.js, and weights come with each frame. */

import { catalogue } from "./start.js";

/** @import { Columns, Edit, Group, Neuron } from "./types.js" */
/** @typedef {{neurons: Neuron[], groups: Group[], byId: Map<number, Neuron>}} Network */

/** @type {(tables: {neurons: Columns, groups: Columns} | null) => Network} */
export function fromTables(tables) {
  if (!tables) return indexed([], []);
  return indexed(
    records(tables.neurons).map((neuron, row) => ({ ...neuron, row })),
    records(tables.groups),
  );
}

/**
 * How the drawing will look once the server has made the edit. Applying an edit twice changes nothing, because the
 * frame that holds it can come before its acknowledgement.
 * @param {Network} network
 * @param {Edit} edit
 * @returns {Network}
 */
export function withEdit(network, edit) {
  const { neurons, groups, byId } = network;
  switch (edit.do) {
    case "add_neurons": {
      const added = records(edit.neurons).map((given) => ({ ...catalogue.neuronDefaults, row: -1, ...given }));
      if (byId.has(added[0].id)) return network;
      const newGroups = records(edit.groups ?? { id: [] }).map((given) => ({ ...catalogue.groupDefaults, ...given }));
      return indexed([...neurons, ...added], [...groups, ...newGroups]);
    }
    case "set_neurons": {
      const changes = new Map(records({ id: edit.ids, ...edit.values }).map((change) => [change.id, change]));
      return indexed(
        neurons.map((neuron) => (changes.has(neuron.id) ? { ...neuron, ...changes.get(neuron.id) } : neuron)),
        groups,
      );
    }
    case "remove_neurons": {
      const gone = new Set(edit.ids);
      return indexed(
        neurons.filter(({ id }) => !gone.has(id)),
        groups,
      );
    }
    default:
      return network;
  }
}

/** @type {(neurons: Neuron[], groups: Group[]) => Network} */
export function indexed(neurons, groups) {
  const byId = new Map();
  for (const neuron of neurons) byId.set(neuron.id, neuron);
  return { neurons, groups, byId };
}

/** @type {(columns: Columns) => any[]} */
export function records(columns) {
  const entries = Object.entries(columns);
  const length = entries.find(([, values]) => Array.isArray(values))?.[1].length ?? 1;
  return Array.from({ length }, (_, row) => {
    /** @type {Record<string, unknown>} */
    const record = {};
    for (const [name, values] of entries) record[name] = Array.isArray(values) ? values[row] : values;
    return record;
  });
}

/** @type {(rows: {id: number}[]) => number} */
export const nextId = (rows) => rows.reduce((highest, { id }) => Math.max(highest, id), 0) + 1;

/** @type {(rows: {id: number}[]) => number[]} */
export const idsOf = (rows) => rows.map(({ id }) => id);

/** @type {(network: Network, ids: number[]) => Neuron[]} Those that it has. */
export const neuronsOf = ({ byId }, ids) => ids.flatMap((id) => byId.get(id) ?? []);

/** @type {(network: Network, group: number) => Neuron[]} */
export const members = (network, group) => network.neurons.filter((neuron) => neuron.group === group);
