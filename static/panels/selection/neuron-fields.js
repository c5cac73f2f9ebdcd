/** The fields of neurons and of a layer. */

import { dotPath, draw, linePath } from "../../canvas/pen.js";
import { tryEdit } from "../../connection/socket.js";
import { ChoiceField, SwitchField, TextField, titled } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { columnsOfNeurons, labelOf } from "../../model/names.js";
import { parseNumber } from "../../model/numbers.js";
import { select, selectedIds } from "../../model/selection.js";
import { catalogue, named } from "../../model/start.js";
import { project, results, settledNetwork } from "../../model/state.js";
import { palette } from "../../plots/colours.js";
import { Plot } from "../../plots/plot.js";
import { placeOnCurve } from "../working/card.js";
import { ExactField } from "./weight-fields.js";

/** @import { Group, Neuron } from "../../model/types.js" */

const ROLES = titled(["input", "hidden", "output", "context"]);
const LAYOUTS = titled(["column", "ring", "rectangular", "hexagonal"]);
const COMPETITIONS = [...titled(["none", "softmax"]), { name: "winner", title: "Winner takes all" }];
/** @type {Record<string, [label: string, help?: string]>} */
const NUMBERS = {
  steepness: ["Steepness"],
  threshold: ["Threshold"],
  scale: ["Scale"],
  offset: ["Offset", "y = scale · f(steepness · (net − threshold)) + offset"],
  leak: ["Leak", "The slope below zero."],
  band: ["Undecided band", "The output is 0 within this distance of the threshold."],
  initial_state: ["Initial state", "What its delayed links carry at the first step."],
};

/** @param {{neurons: Neuron[]}} props */
export function NeuronFields({ neurons }) {
  const ids = neurons.map(({ id }) => id);
  /** @param {string} name The property's value, unless the neurons differ in it, and how to set it. */
  function bound(name, read = (/** @type {any} */ typed) => typed) {
    const values = new Set(neurons.map((/** @type {any} */ neuron) => neuron[name]));
    const commit = (/** @type {unknown} */ typed) =>
      tryEdit({ do: "set_neurons", ids, values: { [name]: read(typed) } });
    return { value: values.size === 1 ? [...values][0] : undefined, commit };
  }
  /** @param {string} name */
  function numberField(name) {
    const [{ value, commit }, [label, help]] = [bound(name, parseNumber), NUMBERS[name]];
    return html`<${TextField} key=${name} ...${{ label, help, commit }} value=${String(value ?? "")} placeholder="Mixed" />`;
  }
  const computes = neurons.some(({ role }) => role !== "input");
  const isSymmetric = project.value?.rule.name === "hopfield"; // Its units are inputs, and yet have states of their own.
  const competes = neurons.every(({ group }) =>
    settledNetwork.value.groups.some(({ id, competition }) => id === group && competition !== "none"),
  );
  const extra = named(catalogue.activations, bound("activation").value)?.extra;
  const code = neurons.length === 1 && columnsOfNeurons.value.get(ids[0])?.code;
  const scaling =
    code &&
    (code.scale !== 1 || code.offset !== 0) &&
    `The data is multiplied by ${code.scale}, and then ${code.offset} is added.`;
  return html`
    <${ChoiceField} label="Role" options=${ROLES} ...${bound("role")} help=${scaling || undefined} />
    ${(computes || isSymmetric) && html`<${ExactField} label="Bias" ofLinks=${false} />`}
    ${(computes || isSymmetric) && !competes && html`<${ChoiceField} label="Activation" options=${catalogue.activations} ...${bound("activation")} />`}
    ${computes && extra === "points" && html`<${TextField} label="Points" help="x y; x y; …" ...${bound("points")} />`}
    ${computes && extra && extra !== "points" && numberField(extra)}
    ${computes && !competes && neurons.length === 1 && html`<${ActivationPlot} />`}
    ${competes && html`<${TextField} label="Class" help="What this prototype stands for, in LVQ." ...${bound("class_label")} />`}
    <details>
      <summary>More</summary>
      ${neurons.length === 1 && html`<${TextField} label="Label" placeholder=${labelOf(neurons[0])} ...${bound("label")} />`}
      ${
        computes &&
        html`
          <${SwitchField} label="Frozen bias" ...${bound("bias_frozen")} />
          <${ChoiceField} label="Combines by" options=${catalogue.combines} ...${bound("combine")} />
          ${["steepness", "threshold", "scale", "offset"].map(numberField)}
        `
      }
      ${numberField("initial_state")}
    </details>
  `;
}

/** @param {{group: Group}} props */
export function LayerFields({ group }) {
  const set = (/** @type {keyof Group} */ name) => ({
    value: group[name],
    commit: (/** @type {unknown} */ value) => tryEdit({ do: "set_groups", ids: [group.id], values: { [name]: value } }),
  });
  /** @type {(name: "columns" | "slices", label: string) => unknown} */
  const count = (name, label) => html`<${TextField} label=${label} value=${String(group[name])}
    commit=${(/** @type {string} */ typed) => set(name).commit(parseNumber(typed, true))} />`;
  /** @param {string} typed */
  function resize(typed) {
    select({ group: group.id });
    return tryEdit({ do: "resize_group", id: group.id, by: parseNumber(typed, true) - selectedIds.value.length });
  }
  return html`
    <${TextField} label="Name" ...${set("name")} />
    <${TextField} label="Neurons" value=${String(selectedIds.value.length)} commit=${resize} />
    <${ChoiceField} label="Layout" options=${LAYOUTS} ...${set("layout")} />
    ${["rectangular", "hexagonal"].includes(group.layout) && [count("columns", "Columns"), count("slices", "Slices")]}
    <${ChoiceField} label="Competition" options=${COMPETITIONS} ...${set("competition")} />
  `;
}

function ActivationPlot() {
  if (!results.value?.activation) return null;
  const [{ axes, line }, here] = [results.value.activation, placeOnCurve()];
  /** @type {import("../../plots/plot.js").PaintInside} */
  function paint(context, frame) {
    const places = Array.from(line, (value, step) => ({
      x: frame.box.left + (frame.width * step) / (line.length - 1),
      y: frame.place(0, Number(value)).y,
    }));
    draw(context, linePath(places), { stroke: palette.value.accent, width: 2 });
    if (!here) return;
    const at = frame.place(Math.min(Math.max(here.net, axes[0].low), axes[0].high), here.output);
    draw(context, dotPath(at, 5), { fill: palette.value.text, stroke: palette.value.surface, width: 1.5 });
  }
  return html`<${Plot} label="The activation function" look="low" ...${{ axes, paint }} />`;
}
