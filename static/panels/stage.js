/** The canvas, and what floats over it. */

import { computed, effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { camera, extentOfDrawing, follow, toCanvas, toScreen } from "../canvas/camera.js";
import { paintCanvas } from "../canvas/paint.js";
import { CommandButton } from "../controls/buttons.js";
import { TextInput } from "../controls/fields.js";
import { html } from "../controls/html.js";
import { wiringFrom } from "../model/actions.js";
import { COMMANDS } from "../model/commands.js";
import { linkCount } from "../model/links.js";
import { counted } from "../model/numbers.js";
import { preview, project, refusal, settledNetwork } from "../model/state.js";
import { exactValue } from "../model/view.js";
import { shows } from "../model/visit.js";
import { usePainted } from "../plots/painted.js";
import { canvasEvents, cursor } from "../tools/pointer.js";
import { typingAt } from "../tools/select.js";
import { applyTool, TOOLS, tool } from "../tools/tools.js";
import { selectionName } from "./selection/inspector.js";
import { valueSetter } from "./selection/weight-fields.js";
import { DRAGGED, Toolbar } from "./toolbar.js";
import { RunNote } from "./transport.js";

const neuronCount = computed(() => settledNetwork.value.neurons.length);
const extent = computed(() => (preview.value ? "" : JSON.stringify(extentOfDrawing())));
const description = computed(
  () => `The network: ${counted(neuronCount.value, "neuron")} and ${counted(linkCount.value, "link")}`,
);
const announcement = computed(() => selectionName() && `Selected: ${selectionName()}`);
const hint = computed(() =>
  wiringFrom.value ? "Now select what to wire them to, and press C." : TOOLS[tool.value].hint,
);
const zoomPercent = computed(() => `${Math.round(100 * camera.value.zoom)}%`);

export function Stage() {
  return html`
    <div class="stage">
      <${Canvas} />
      ${shows("Editing") && html`<${Toolbar} />`}
      <div class="corner left"><${CommandButton} name="leftPanel" /></div>
      <div class="corner right"><${CommandButton} name="rightPanel" /></div>
      ${shows("Editing") && html`<${Welcome} />`}
      <div class="stage-foot">
        <div class="foot-notes">
          <span class="key">negative<i class="scale"></i>positive</span>
          <${RunNote} />
          <p class="hint" role="status">${shows("Editing") && hint}</p>
          <p class="unseen" role="status">${announcement}</p>
        </div>
        <div class="island">
          <${CommandButton} name="zoomOut" /><span class="zoom">${zoomPercent}</span><${CommandButton} name="zoomIn" />
          <${CommandButton} name="fit" />
        </div>
      </div>
      <${NumberEditor} />
    </div>
  `;
}

/** @param {DragEvent} event */
function takeTool(event) {
  if (!event.dataTransfer?.types.includes(DRAGGED)) return;
  event.preventDefault();
  const name = event.dataTransfer.getData(DRAGGED); // Empty until the drop.
  if (name in TOOLS) applyTool(name, toCanvas({ x: event.offsetX, y: event.offsetY }));
  else COMMANDS[name]?.run();
}

function Canvas() {
  const canvas = usePainted(paintCanvas);
  useLayoutEffect(() => {
    const element = /** @type {HTMLCanvasElement} */ (canvas.current);
    const observer = new ResizeObserver(() => follow({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    const stops = [
      extent.subscribe(() => follow()),
      effect(() => element.style.setProperty("cursor", cursor.value)),
      () => observer.disconnect(),
    ];
    return () => stops.map((stop) => stop());
  }, []);
  return html`<canvas ref=${canvas} data-testid="network-canvas" tabindex="0" role="img" aria-label=${description}
    onDragOver=${takeTool} onDrop=${takeTool} ...${canvasEvents}></canvas>`;
}

function Welcome() {
  if (!project.value || neuronCount.value) return null;
  const { inputNames, outputNames } = project.value;
  const needs = `This data needs ${counted(inputNames.length, "input")} and ${counted(outputNames.length, "output")}.`;
  return html`
    <div class="welcome">
      <h2>A blank canvas</h2>
      <p>Pick a neuron from the tools above, and click to place it. Or choose a model on the left.<br />${inputNames.length > 0 && needs}</p>
    </div>
  `;
}

/** A field over the weight or bias that was clicked. */
function NumberEditor() {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  const place = exactValue.value === null ? null : typingAt.value;
  useLayoutEffect(() => holder.current?.querySelector("input")?.focus(), [place]);
  if (!place) return null;
  const { x, y } = toScreen(place);
  const set = valueSetter();
  /** @param {string} typed */
  async function commit(typed) {
    try {
      refusal.value = (await set(typed)) ?? null;
    } catch (error) {
      refusal.value = { message: /** @type {RangeError} */ (error).message };
    }
  }
  const done = () => {
    typingAt.value = null;
  };
  return html`
    <div class="number-editor" ref=${holder} style=${{ left: `${x}px`, top: `${y}px` }}>
      <${TextInput} aria-label="Value" value=${String(exactValue.value)} commit=${commit} done=${done} />
    </div>
  `;
}
