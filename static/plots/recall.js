/** A Hopfield net's recall, unit by unit as the energy falls; and what becomes of each of its memories. */

import { useEffect } from "preact/hooks";
import { dotPath, draw, linePath } from "../canvas/pen.js";
import { html } from "../controls/html.js";
import { counted, pretty } from "../model/numbers.js";
import { palette } from "./colours.js";
import { Pad, PadControls, patternOf } from "./pad.js";
import { usePlayback, useSpotlight } from "./playback.js";
import { Plot } from "./plot.js";
import { Tile } from "./tile.js";

/** @import { Picture } from "../model/types.js" */

const UPDATES_A_SECOND = 20;

/** @param {{picture: Picture}} props */
export function Recall({ picture: { pad, ids, units, states, energies, matches, time } }) {
  const { step, isPlaying, go } = usePlayback(units.length, Math.min(units.length / UPDATES_A_SECOND, 8));
  const probe = patternOf(pad);
  useEffect(() => go(0), [String(probe), time]);
  const shown = [...probe];
  for (let update = 0; update < step; update++) shown[units[update]] = states[update];
  const isDone = step === units.length;
  const marked = step > 0 && !isDone ? units[step - 1] : undefined;
  useSpotlight({ levels: new Map(shown.map((state, unit) => [ids[unit], state])), active: ids[marked ?? -1] });

  const [low, high] = [energies.at(-1), energies[0]];
  const margin = 0.1 * (high - low) || 1;
  const axes = [
    { title: "update", low: 0, high: units.length },
    { title: "energy", low: low - margin, high: high + margin },
  ];
  /** @type {import("./plot.js").PaintInside} */
  function paint(context, frame) {
    const places = Array.from(energies.subarray(0, step + 1), (energy, update) => frame.place(update, Number(energy)));
    draw(context, linePath(places), { stroke: palette.value.accent, width: 2 });
    draw(context, dotPath(places[step], 3.5), { fill: palette.value.accent });
  }
  const outcome = matches.length ? `Recalled ${pad.sampleNames[matches[0]]}` : "Settled on no stored pattern";
  return html`
    <div class="pair">
      <${Pad} ...${{ pad, shown, marked }} />
      <${Plot} label="The energy at each update" look="small" ...${{ axes, paint }}>
        <span class="key" data-testid="recall">${isDone ? outcome : `energy ${pretty(energies[step], 4)}`}</span>
      <//>
    </div>
    <div class="controls">
      <button class="button" onClick=${() => go(isDone ? 0 : step, !isPlaying)}>${isPlaying ? "Hold" : "Play"}</button>
      <input type="range" aria-label="Update" max=${units.length} value=${step}
        onInput=${(/** @type {any} */ event) => go(event.target.valueAsNumber)} />
    </div>
    <${PadControls} pad=${pad} />
  `;
}

/** @param {{picture: Picture}} props */
export function Memories({ picture: { pad, settled, errors } }) {
  const { low, high, columns } = pad;
  return html`
    <div class="memories">
      ${pad.samples.map(
        (/** @type {Float32Array} */ values, /** @type {number} */ index) => html`
          <figure class=${errors[index] ? "lost" : ""}>
            <${Tile} ...${{ values, low, high, columns }} />
            <${Tile} values=${settled[index]} ...${{ low, high, columns }} />
            <figcaption>${errors[index] ? `${counted(errors[index], "unit")} off` : "stable"}</figcaption>
          </figure>
        `,
      )}
    </div>
    <p class="help">Each pattern, beside the state that the network settles in when it starts from that pattern.</p>
  `;
}
