import { asOptions, Select } from "../controls/fields.js";
import { html } from "../controls/html.js";
import { layer as chosen } from "../model/view.js";

/** @param {{label: string, picture: import("../model/types.js").Picture}} props Which of a picture's layers is drawn. */
export function LayerChoice({ label, picture: { layers, layer } }) {
  if (layers.length < 2) return null;
  return html`<${Select} aria-label=${label} value=${layer} options=${asOptions(layers)} commit=${(/** @type {string} */ name) => (chosen.value = name)} />`;
}
