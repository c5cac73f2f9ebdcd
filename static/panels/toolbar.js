/** The tools. Those that add something can be clicked, or dragged onto the canvas. */

import { computed } from "@preact/signals";
import { CommandButton, hidePopover } from "../controls/buttons.js";
import { Chips, titled } from "../controls/fields.js";
import { html } from "../controls/html.js";
import { Icon } from "../controls/icons.js";
import { wiring } from "../model/actions.js";
import { COMMANDS } from "../model/commands.js";
import { catalogue } from "../model/start.js";
import { project } from "../model/state.js";
import { TOOLS, tool } from "../tools/tools.js";

export const DRAGGED = "application/x-sinir-command";
const IN_THE_BAR = ["select", "pan", "input", "hidden", "output", "layer", "wire"];
const PATTERNS = [{ name: "all", title: "All to all" }, ...titled(["one_to_one", "random"])];

computed(() => project.value?.rule.name.startsWith("hopfield")).subscribe((isSymmetric) => {
  wiring.value = { ...wiring.peek(), kind: isSymmetric ? "symmetric" : "forward" };
});

/** @type {(name: string) => object} */
const draggable = (name) => ({
  draggable: true,
  onDragStart: (/** @type {DragEvent} */ event) => event.dataTransfer?.setData(DRAGGED, name),
});

export function Toolbar() {
  const more = Object.keys(TOOLS).filter((name) => !IN_THE_BAR.includes(name));
  return html`
    <div class="island tools" role="toolbar" aria-label="Tools">
      ${IN_THE_BAR.map((name) => html`<${CommandButton} name=${name} text=${TOOLS[name].short} ...${TOOLS[name].adds ? draggable(name) : {}} />`)}
      <button class="button quiet ${more.includes(tool.value) ? "holds-tool" : ""}" popovertarget="more-tools" aria-label="More to add" title="More to add"><${Icon} name="more" /></button>
      <span class="divider"></span>
      <${CommandButton} name="undo" /><${CommandButton} name="redo" />
    </div>
    <div id="more-tools" class="island" popover onClick=${hidePopover} onDragEnd=${hidePopover}>
      ${more.map((name) => html`<${CommandButton} name=${name} withText ...${draggable(name)} />`)}
      <${CommandButton} name="tidy" withText />
      <h3>Start from a model</h3>
      ${catalogue.models.map(({ name, title }) => html`<button class="button quiet" ...${draggable(`model-${name}`)} onClick=${() => COMMANDS[`model-${name}`].run()}>${title}</button>`)}
    </div>
    ${tool.value === "wire" && html`<${WiringChoices} />`}
  `;
}

function WiringChoices() {
  const set = (/** @type {object} */ change) => (wiring.value = { ...wiring.value, ...change });
  const { kind, pattern, density } = wiring.value;
  return html`
    <div class="island wiring-choices" role="group" aria-label="How to wire">
      <div class="controls"><${Chips} value=${kind} options=${titled(catalogue.linkKinds)} commit=${(/** @type {string} */ name) => set({ kind: name })} /></div>
      <div class="controls">
        <${Chips} value=${pattern} options=${PATTERNS} commit=${(/** @type {string} */ name) => set({ pattern: name })} />
        ${
          pattern === "random" &&
          html`<input type="range" aria-label="Density" min="0.05" max="1" step="0.05" value=${density}
            onInput=${(/** @type {any} */ event) => set({ density: event.target.valueAsNumber })} /><span class="key">${Math.round(100 * density)}%</span>`
        }
      </div>
    </div>
  `;
}
