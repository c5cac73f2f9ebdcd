/** Fields derived from settings as the server declares them. */

import { useEffect, useState } from "preact/hooks";
import { parseNumber } from "../model/numbers.js";
import { ChoiceField, SwitchField, TextField, titled } from "./fields.js";
import { html } from "./html.js";

/** @import { Setting } from "../model/types.js" */
/** @import { Commit } from "./fields.js" */
/**
 * @typedef {object} Part
 * @property {Setting[]} declared
 * @property {Record<string, any>} values
 * @property {Record<string, string>} [cautions]
 * @property {Commit} change Takes the changed values by name.
 */

const RATES = [-4, -3, -2, -1, 0].flatMap((power) =>
  [1, 1.5, 2, 3, 5, 7].map((digits) => Number(`${digits}e${power}`)),
);
const SHARES = Array.from({ length: 101 }, (_, percent) => percent / 100);

/** @param {{parts: Part[]}} props The settings that matter most come first, and the rest under "More". */
export function SettingsForm({ parts }) {
  const fields = (/** @type {boolean} */ common) =>
    parts.flatMap((part) =>
      part.declared
        .filter((setting) => setting.common === common && applies(setting, part.values))
        .map((setting) => html`<${SettingField} key=${setting.name} setting=${setting} part=${part} />`),
    );
  const more = fields(false);
  return html`${fields(true)}${more.length > 0 && html`<details><summary>More</summary>${more}</details>`}`;
}

/** @type {(setting: Setting, values: Record<string, any>) => boolean} */
export const applies = ({ only_with: other }, values) => !other || (values[other] && values[other] !== "none");

/** @param {{setting: Setting, part: Part}} props */
function SettingField({ setting, part }) {
  const { name, title: label, help, type, words } = setting;
  const value = part.values[name];
  const commit = (/** @type {unknown} */ chosen) => part.change({ [name]: chosen });
  const common = { label, help, caution: part.cautions?.[name] };
  if (type === "bool") return html`<${SwitchField} ...${{ ...common, value, commit }} />`;
  if (type === "str" && words.length)
    return html`<${ChoiceField} ...${{ ...common, value, commit }} options=${titled(words)} />`;

  /** @param {string} typed */
  function read(typed) {
    const word = typed.trim().toLowerCase();
    if (word === "" && setting.default === null) return null;
    return words.includes(word) ? word : type === "str" ? typed : parseNumber(typed, type === "int");
  }
  const isShare = type === "float" && setting.high <= 2 && setting.default !== null;
  const stops = (name === "rate" ? RATES : isShare ? SHARES : []).filter(
    (stop) => stop >= setting.low && stop <= setting.high,
  );
  const slider = (/** @type {Commit} */ commitText) =>
    setting.common && stops.length > 0 && html`<${Slider} ...${{ label, value, stops }} commit=${commitText} />`;
  return html`<${TextField} ...${common} value=${String(value ?? "")} placeholder="not set" below=${slider}
    commit=${(/** @type {string} */ typed) => commit(read(typed))} />`;
}

/** @param {{label: string, value: number, stops: number[], commit: Commit}} props One change for each drag. */
function Slider({ label, value, stops, commit }) {
  const [dragged, setDragged] = useState(/** @type {number | null} */ (null));
  useEffect(() => setDragged(null), [value]);
  const place =
    dragged ??
    Math.max(
      0,
      stops.findLastIndex((stop) => stop <= value),
    );
  return html`
    <input type="range" aria-label="${label} slider" aria-valuetext=${String(stops[place])} max=${stops.length - 1}
      value=${place} onInput=${(/** @type {any} */ event) => setDragged(Number(event.target.value))}
      onChange=${(/** @type {any} */ event) => commit(String(stops[event.target.value]))} />
    ${dragged !== null && stops[dragged] !== value && html`<output class="dragged">${stops[dragged]}</output>`}
  `;
}
