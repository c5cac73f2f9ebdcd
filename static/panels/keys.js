import { keyLabel } from "../controls/buttons.js";
import { Dialog } from "../controls/dialog.js";
import { html } from "../controls/html.js";
import { COMMANDS } from "../model/commands.js";

const GESTURES = [
  ["Pan", "Space+drag"],
  ["Zoom", "Mod+wheel"],
  ["Add to the selection", "Shift+click"],
  ["Delayed link, or no snapping", "Alt+drag"],
];

export function KeysDialog() {
  const keys = Object.values(COMMANDS).flatMap(({ title, keys }) => (keys ? [[title, keys[0]]] : []));
  return html`
    <${Dialog} title="Keyboard shortcuts" wide>
      <dl class="keys">
        ${[...keys, ...GESTURES].map(([title, key]) => html`<div><dt>${title}</dt><dd><kbd>${keyLabel(key)}</kbd></dd></div>`)}
      </dl>
    <//>
  `;
}
