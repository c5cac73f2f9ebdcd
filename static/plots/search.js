/** ART's templates, and one pattern's search through them: each reset, and then resonance. */

import { useEffect } from "preact/hooks";
import { html } from "../controls/html.js";
import { symbolOf } from "../model/names.js";
import { fixed } from "../model/numbers.js";
import { playing, status } from "../model/state.js";
import { pad as painted } from "../model/view.js";
import { Pad, PadControls, patternOf } from "./pad.js";
import { usePlayback, useSpotlight } from "./playback.js";
import { Tile } from "./tile.js";

/** @typedef {{unit: number, activation: number, match: number, resonates: boolean, is_free: boolean}} Attempt */

const MOST_LISTED = 5;

/** @param {{picture: import("../model/types.js").Picture}} props */
export function Search({ picture: { pad, isImage, ids, templates, free, counts, vigilance, time, ...picture } }) {
  /** @type {Attempt[]} */
  const attempts = picture.attempts;
  const speed = status.peek()?.speed || Infinity;
  const { step, go } = usePlayback(attempts.length, playing.value ? 0.5 / speed : Math.min(0.35 * attempts.length, 2));
  const keepsUp = !playing.value || speed <= 5;
  useEffect(() => go(keepsUp ? 1 : attempts.length, keepsUp), [JSON.stringify(attempts)]);
  useEffect(() => {
    painted.value = null; // Training shows its own next pattern.
  }, [time]);

  const made = attempts.slice(0, Math.max(step, 1));
  const reset = made.filter(({ resonates }) => !resonates).map(({ unit }) => unit);
  const winner = made.find(({ resonates }) => resonates)?.unit;
  useSpotlight({ active: ids[winner ?? -1], reset: reset.map((unit) => ids[unit]) });
  const pattern = patternOf(pad);
  const look = { columns: pad.columns, bars: !isImage };
  return html`
    <div class="pair narrow">
      ${isImage ? html`<${Pad} pad=${pad} />` : html`<${Tile} values=${pattern} high=${Math.max(...pattern.map(Math.abs))} ...${look} />`}
      <table class="numbers attempts" data-testid="search">
        <thead><tr><th>unit</th><th>match</th><th>ρ = ${vigilance}</th></tr></thead>
        <tbody>
          ${made.length > MOST_LISTED && html`<tr><td colspan="3">${made.length - MOST_LISTED} earlier resets</td></tr>`}
          ${made.slice(-MOST_LISTED).map(
            ({ unit, match, resonates, is_free }) => html`
              <tr><td>${symbolOf(ids[unit])}</td><td>${fixed(match, 3)}</td>
                <td class=${resonates ? "right" : "wrong"}>${resonates ? (is_free ? "new unit" : "resonance") : "reset"}</td></tr>
            `,
          )}
          ${step === attempts.length && winner === undefined && html`<tr><td colspan="3" class="wrong">No match</td></tr>`}
        </tbody>
      </table>
    </div>
    <div class="templates" data-testid="templates">
      ${templates.map((/** @type {Int8Array} */ values, /** @type {number} */ unit) => {
        if (free[unit] && unit !== winner) return null;
        return html`
          <figure key=${unit} class=${unit === winner ? "resonates" : reset.includes(unit) ? "reset" : ""} title="${symbolOf(ids[unit])} wins ${counts[unit]} of the patterns">
            <${Tile} values=${free[unit] ? values.map(() => 0) : values} high=${127} ...${look} />
            <figcaption>${symbolOf(ids[unit])}</figcaption>
          </figure>
        `;
      })}
    </div>
    ${isImage && html`<details><summary>Patterns</summary><${PadControls} pad=${pad} /></details>`}
  `;
}
