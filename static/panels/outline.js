/** The network as nested lists, for a screen reader and the keyboard. Its buttons select, as a click on the canvas does. */

import { useState } from "preact/hooks";
import { competitions } from "../canvas/scene.js";
import { html } from "../controls/html.js";
import { linkAt, rowsOf } from "../model/links.js";
import { nameOf, withKind } from "../model/names.js";
import { idsOf } from "../model/network.js";
import { counted, pretty } from "../model/numbers.js";
import { select, selectedIds, selectedLink, selectLink } from "../model/selection.js";
import { settledNetwork, weights } from "../model/state.js";
import { toggled } from "../model/toggled.js";

/** @import { Neuron } from "../model/types.js" */

const PAGE = 30;

export function Outline() {
  const { neurons, groups } = settledNetwork.value;
  const layers = [...Map.groupBy(neurons, ({ group, role }) => group || role)];
  return html`
    <ul class="outline" aria-label="The network's layers">
      ${layers.map(([key, members]) => {
        const name = groups.find(({ id }) => id === key)?.name || `${members[0].role} neurons`;
        return html`
          <li key=${key}>
            <button onClick=${() => select({ neurons: idsOf(members) })}><b>${name}</b>, ${counted(members.length, "neuron")}</button>
            <${Paged} items=${members} show=${(/** @type {Neuron} */ neuron) => html`<${NeuronItem} key=${neuron.id} neuron=${neuron} />`} />
          </li>
        `;
      })}
    </ul>
  `;
}

/** @param {{items: any[], show: (item: any) => unknown}} props */
function Paged({ items, show }) {
  const [count, setCount] = useState(PAGE);
  const more = html`<li><button onClick=${() => setCount(2 * count)}>${items.length - count} more…</button></li>`;
  return html`<ul>${items.slice(0, count).map(show)}${items.length > count && more}</ul>`;
}

/** @param {{neuron: Neuron}} props */
function NeuronItem({ neuron }) {
  const { id, role, activation } = neuron;
  const competition = competitions.value.get(neuron.group) ?? "none";
  const isSelected = selectedIds.value.includes(id);
  const isOpen = (isSelected && selectedIds.value.length === 1) || selectedLink.value?.target === id;
  const choose = (/** @type {MouseEvent} */ { shiftKey }) =>
    select({ neurons: shiftKey ? toggled(selectedIds.value, [id]) : [id] });
  return html`
    <li>
      <button aria-pressed=${isSelected} onClick=${choose}>${nameOf(neuron)}${role === "input" ? "" : `, ${competition === "none" ? activation : competition}`}</button>
      ${isOpen && html`<${Paged} items=${rowsOf([{ targets: [id] }])} show=${(/** @type {number} */ row) => html`<${LinkItem} row=${row} />`} />`}
    </li>
  `;
}

/** @param {{row: number}} props */
function LinkItem({ row }) {
  const link = linkAt(row);
  const source = settledNetwork.value.byId.get(link.source);
  const weight = `weight ${pretty(weights.value?.links[row] ?? 0)}`;
  return html`
    <li><button aria-pressed=${selectedLink.value?.row === row} onClick=${() => selectLink(link)}>
      from ${source && nameOf(source)}, ${withKind(weight, link.kind)}${link.frozen ? ", frozen" : ""}
    </button></li>
  `;
}
