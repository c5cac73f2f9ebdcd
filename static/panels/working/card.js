/** The selected neuron's or link's own part in the next pattern, and how its weight has moved. */

import { draw, linePath } from "../../canvas/pen.js";
import { html } from "../../controls/html.js";
import { Waiting } from "../../controls/waiting.js";
import { pretty } from "../../model/numbers.js";
import { selectedLink } from "../../model/selection.js";
import { view } from "../../model/view.js";
import { failure, isOpen, isPractice, weightHistory, working } from "../../model/working.js";
import { palette } from "../../plots/colours.js";
import { Plot } from "../../plots/plot.js";
import { Formula } from "./formula.js";

const FINDINGS = ["net", "δ", "d", "h", "Δw", "w′"];

/** The steps that are about the selection alone. */
function ownSteps() {
  const [{ neuron, link }, held, row] = [view.value, working.value, selectedLink.value?.row];
  if (!held || held.neuron !== neuron || String(held.link) !== String(link)) return [];
  if (isOpen.value && isPractice.value) return []; // They would give the answers away.
  return held.steps.filter(({ neurons, links, changes }) =>
    link
      ? links.includes(row ?? -1) && (links.length === 1 ? !neurons.length : changes.length)
      : neurons.length === 1 && neurons[0] === neuron,
  );
}

/** Where the selected neuron is on its activation curve, if that is known. */
export function placeOnCurve() {
  const steps = ownSteps();
  const net = steps.flatMap(({ lines }) => lines).find(({ name }) => name === "net")?.value;
  const output = steps.find(({ stage }) => stage === "Activation")?.lines.at(-1)?.value;
  return typeof net === "number" && typeof output === "number" ? { net, output } : null;
}

/** The card's results in one row, for the top of the inspector. */
export function Findings() {
  const wanted = ownSteps().flatMap(({ stage, lines }) =>
    stage === "Activation" ? { ...lines.at(-1), name: "output" } : lines.filter(({ name }) => FINDINGS.includes(name)),
  );
  if (failure.value) return null;
  return html`
    <p class="findings" title="With the next pattern" data-testid="findings">
      ${wanted.slice(0, 3).map(({ name, value }) => html`<span>${name} <b>${pretty(Number(value), 4)}</b></span>`)}
    </p>
  `;
}

export function Card() {
  const [lines, isLink] = [ownSteps().flatMap((step) => step.lines), !!view.value.link];
  if (failure.value) return null;
  return html`
    <details class="own-part" data-testid="card" open>
      <summary>With the next pattern</summary>
      ${!working.value && html`<${Waiting}>Working it out…<//>`}
      ${lines.map((line) => html`<${Formula} line=${line} />`)}
      <${History} name=${isLink ? "weight" : "bias"} />
    </details>
  `;
}

/** @param {{name: string}} props */
function History({ name }) {
  const { epochs = [], values = [] } = weightHistory.value ?? {};
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (!(low < high)) return null;
  const margin = (high - low) / 12;
  const axes = [
    { title: "epoch", low: epochs[0], high: epochs[epochs.length - 1] },
    { title: name, low: low - margin, high: high + margin },
  ];
  /** @type {import("../../plots/plot.js").PaintInside} */
  const paint = (context, frame) =>
    draw(context, linePath(epochs.map((epoch, index) => frame.place(epoch, values[index]))), {
      stroke: palette.value.accent,
      width: 2,
    });
  return html`<${Plot} label="The history of this ${name}" look="low" ...${{ axes, paint }} />`;
}
