/** What neurons are called: their own label, or else the data column or class that they stand for, or their symbol. */

import { computed } from "@preact/signals";
import { project, settledNetwork } from "./state.js";

/** @import { Code, Neuron } from "./types.js" */

/** The data's name and column code for each input and output neuron, by id. */
export const columnsOfNeurons = computed(() => {
  /** @type {Map<number, {name: string, code: Code}>} */
  const found = new Map();
  const { encoding, inputNames = [], outputNames = [] } = project.value ?? {};
  const sides = [
    { role: "input", names: inputNames, codes: encoding?.inputs ?? [] },
    { role: "output", names: outputNames, codes: encoding?.targets ?? [] },
  ];
  for (const { role, names, codes } of sides) {
    const codeOf = codes.flatMap((code) =>
      code.classes.length && !code.one_neuron ? code.classes.map(() => code) : code,
    );
    const neurons = settledNetwork.value.neurons.filter((neuron) => neuron.role === role).slice(0, names.length);
    for (const [index, { id }] of neurons.entries()) found.set(id, { name: names[index], code: codeOf[index] });
  }
  return found;
});

/** @type {(neuron: Neuron) => string} Empty if it has none. */
export const labelOf = (neuron) =>
  neuron.label || neuron.class_label || columnsOfNeurons.value.get(neuron.id)?.name || "";

/** @type {Record<string, string>} */
const LETTERS = { input: "x", hidden: "h", context: "c", output: "y" };

const symbols = computed(() => {
  const byRole = [...Map.groupBy(settledNetwork.value.neurons, ({ role }) => role)];
  return new Map(byRole.flatMap(([role, all]) => all.map(({ id }, index) => [id, `${LETTERS[role]}${index + 1}`])));
});

/** @type {(id: number) => string} As in formulas and the server's messages: h1 is the first hidden neuron. */
export const symbolOf = (id) => symbols.value.get(id) ?? "";

/** @type {(neuron: Neuron) => string} */
export const nameOf = (neuron) => labelOf(neuron) || `${neuron.role} neuron ${symbolOf(neuron.id)}`;

/** @type {(name: string, kind: string) => string} A link's name, with its kind unless that is the usual one. */
export const withKind = (name, kind) => (kind === "forward" ? name : `${name}, ${kind.replace("_", "-")}`);
