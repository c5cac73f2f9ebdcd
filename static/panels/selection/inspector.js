/** Every property of what is selected. */

import { useEffect, useRef } from "preact/hooks";
import { tryEdit } from "../../connection/socket.js";
import { CommandButton } from "../../controls/buttons.js";
import { TextField } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { captionsEdit } from "../../model/actions.js";
import { nameOf } from "../../model/names.js";
import { neuronsOf } from "../../model/network.js";
import { counted } from "../../model/numbers.js";
import {
  hasSelection,
  picked,
  selectedBundles,
  selectedCaption,
  selectedGroup,
  selectedIds,
  selectedLink,
  selectedRows,
} from "../../model/selection.js";
import { captions, settledNetwork } from "../../model/state.js";
import { view } from "../../model/view.js";
import { isOpen } from "../../model/working.js";
import { Card, Findings } from "../working/card.js";
import { LayerFields, NeuronFields } from "./neuron-fields.js";
import { LinkFields, WeightActions } from "./weight-fields.js";

/** What is selected, in words. */
export function selectionName() {
  const [link, ids, links] = [selectedLink.value, selectedIds.value, selectedRows.value.length];
  const names = neuronsOf(settledNetwork.value, link ? [link.source, link.target] : ids.slice(0, 2)).map(nameOf);
  if (link || (ids.length === 1 && !links)) return names.join(" → ");
  if (selectedCaption.value) return "Note";
  return [ids.length && counted(ids.length, "neuron"), links && counted(links, "link")].filter(Boolean).join(" and ");
}

export function Inspector() {
  if (!hasSelection.value) return null;
  const [ids, group, title] = [selectedIds.value, selectedGroup.value, selectionName()];
  const neurons = neuronsOf(settledNetwork.value, ids);
  const hasCard = view.value.neuron !== null || !!view.value.link;
  return html`
    <section class="inspector" aria-label="Selection" key=${JSON.stringify([group?.id ?? ids, selectedBundles.value, picked.value.caption])}>
      <h2><span title=${title}>${title}</span><${CommandButton} name="remove" /></h2>
      ${hasCard && html`<${isOpen.value ? Card : Findings} />`}
      ${selectedCaption.value && html`<${CaptionFields} />`}
      ${group && ids.length > 1 && html`<${LayerFields} group=${group} /><h3>Its neurons</h3>`}
      ${neurons.length > 0 && html`<${NeuronFields} neurons=${neurons} />`}
      ${selectedRows.value.length > 0 && html`<${LinkFields} />`}
      ${hasCard && !isOpen.value && html`<${Card} />`}
      ${group && ids.length === 1 && html`<h3>Its layer</h3><${LayerFields} group=${group} />`}
      ${!selectedLink.value && !selectedCaption.value && html`<${WeightActions} />`}
    </section>
  `;
}

function CaptionFields() {
  const [holder, index, caption] = [
    useRef(/** @type {HTMLElement | null} */ (null)),
    picked.value.caption ?? 0,
    selectedCaption.value,
  ];
  useEffect(() => {
    if (caption.text === "Note") holder.current?.querySelector("textarea")?.select();
  }, []);
  const commit = (/** @type {string} */ text) =>
    tryEdit(captionsEdit(captions.value.with(index, { ...captions.value[index], text: text.trim() || "Note" })));
  return html`<div ref=${holder}><${TextField} label="Text" multiline value=${caption.text} commit=${commit} /></div>`;
}
