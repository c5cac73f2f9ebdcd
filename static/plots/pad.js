/** A grid to paint a pattern on. */

import { useRef, useState } from "preact/hooks";
import { boxPath, draw } from "../canvas/pen.js";
import { edit } from "../connection/socket.js";
import { html } from "../controls/html.js";
import { pad as painted } from "../model/view.js";
import { classColour, css, palette } from "./colours.js";
import { usePainted } from "./painted.js";
import { paintPixels, Tile } from "./tile.js";

/** @typedef {Record<string, any>} PadPart As built in server/sinir/live/pictures/pad.py. */

const NOISE = 0.1;
const BRUSH = 1.05; // The radius of a soft stroke, in pixels of the pattern.

/** @type {(pad: PadPart) => number[]} */
export const patternOf = (pad) =>
  (painted.value?.length === pad.pattern.length ? painted.value : null) ?? [...pad.pattern];

/** @param {{pad: PadPart, shown?: number[], marked?: number}} props What is `shown` is also what painting starts from. */
export function Pad({ pad, shown = patternOf(pad), marked }) {
  const { columns, low, high, isBinary } = pad;
  const rows = Math.ceil(shown.length / columns);
  const stroke = useRef({ ink: high, values: shown });
  const canvas = usePainted((context, right, bottom) => {
    const size = right / columns;
    paintPixels(
      context,
      { left: 0, top: 0, right, bottom },
      shown.map((value) => (value - low) / (high - low)),
      columns,
    );
    for (const pixel of shown.keys()) {
      const [left, top] = [(pixel % columns) * size, Math.floor(pixel / columns) * size];
      const inset = pixel === marked ? 2 : 0;
      const style = inset ? { stroke: palette.value.accent, width: 3 } : { stroke: palette.value.line };
      draw(
        context,
        boxPath({ left: left + inset, top: top + inset, right: left + size - inset, bottom: top + size - inset }, 0),
        style,
      );
    }
  });
  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function paint({ type, buttons, offsetX, offsetY, currentTarget }) {
    if (!buttons) return;
    const [x, y] = [offsetX, offsetY].map((offset) => (offset * columns) / currentTarget.clientWidth);
    const under = Math.floor(y) * columns + Math.floor(x);
    // A stroke that starts on a black pixel erases. The first soft stroke starts on an empty pad.
    if (type === "pointerdown") {
      stroke.current = {
        ink: isBinary && shown[under] === high ? low : high,
        values: isBinary || painted.value ? shown : shown.map(() => low),
      };
    }
    painted.value = stroke.current.values = stroke.current.values.map((value, pixel) => {
      if (isBinary) return pixel === under ? stroke.current.ink : value;
      const gap = Math.hypot((pixel % columns) + 0.5 - x, Math.floor(pixel / columns) + 0.5 - y);
      return Math.max(value, low + (high - low) * Math.min(1, 2 * (BRUSH - gap)));
    });
  }
  return html`<canvas class="pad" ref=${canvas} role="img" aria-label="A grid to paint on" data-testid="pad"
    style=${{ aspectRatio: columns / rows, "--shape": columns / rows }} onPointerDown=${paint} onPointerMove=${paint}></canvas>`;
}

/** @param {{pad: PadPart}} props Patterns to start from, and what can be done with the painted one. */
export function PadControls({ pad }) {
  const { low, high, columns, samples, sampleNames, sampleRows, row, label } = pad;
  const [name, setName] = useState("");
  const pattern = patternOf(pad);
  const inData = samples.findIndex((/** @type {Float32Array} */ sample) =>
    sample.every((value, pixel) => value === Math.fround(pattern[pixel])),
  );
  function addNoise() {
    const order = [...pattern.keys()].map((pixel) => [Math.random(), pixel]).sort(([a], [b]) => a - b);
    const flipped = new Set(order.slice(0, Math.ceil(NOISE * pattern.length)).map(([, pixel]) => pixel));
    painted.value = patternOf(pad).map((value, pixel) => (flipped.has(pixel) ? low + high - value : value));
  }
  function add() {
    const cells = Object.entries({ ...row, ...(label && { [label]: name.trim() || "new" }) });
    edit({ do: "set_rows", add: Object.fromEntries(cells.map(([column, value]) => [column, [value]])) });
  }
  return html`
    <div class="samples">
      ${samples.map(
        (/** @type {Float32Array} */ values, /** @type {number} */ index) => html`
          <button aria-label="Start from ${sampleNames[index]}" title=${sampleNames[index]} aria-pressed=${index === inData}
            onClick=${() => (painted.value = [...values])}><${Tile} ...${{ values, low, high, columns }} /></button>
        `,
      )}
    </div>
    <div class="controls wrapping">
      <button class="chip" onClick=${() => (painted.value = pattern.map(() => low))}>Clear</button>
      <button class="chip" onClick=${addNoise}>Add noise</button>
      ${inData >= 0 && html`<button class="chip" onClick=${() => edit({ do: "set_rows", remove: [sampleRows[inData]] })}>Remove from the data</button>`}
      ${inData < 0 && row && html`<button class="chip" onClick=${add}>Add to the data</button>`}
      ${inData < 0 && row && label && html`<input type="text" aria-label="Its ${label}" placeholder=${label} value=${name} onInput=${(/** @type {any} */ event) => setName(event.target.value)} />`}
    </div>
  `;
}

const MOST_BARS = 10;

/** @param {{picture: import("../model/types.js").Picture}} props */
export function Drawing({ picture: { pad, classes, answer, strengths } }) {
  const strongest = [...(strengths?.keys() ?? [])]
    .sort((a, b) => strengths[b] - strengths[a])
    .slice(0, MOST_BARS)
    .sort((a, b) => a - b);
  return html`
    <div class="pair">
      <${Pad} pad=${pad} />
      ${
        strengths &&
        html`
          <div class="verdict">
            <output data-testid="pad-answer">${classes[answer]}</output>
            ${strongest.map(
              (label) => html`<div class="bar"><span>${classes[label]}</span>
                <i style=${{ width: `${100 * strengths[label]}%`, background: css(classColour(label)) }}></i></div>`,
            )}
          </div>
        `
      }
    </div>
    <${PadControls} pad=${pad} />
  `;
}
