import { useComputed } from "@preact/signals";
import { COMMANDS } from "../model/commands.js";
import { offers } from "../model/visit.js";
import { html } from "./html.js";
import { Icon } from "./icons.js";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

/** @type {(key: string) => string} */
export const keyLabel = (key) => key.replace("Mod", IS_APPLE ? "⌘" : "Ctrl");

/** @type {(event: any) => void} */
export const hidePopover = (event) => event.currentTarget.hidePopover();

/** @param {{name: string, look?: string, withText?: boolean, text?: string} & Record<string, unknown>} props */
export function CommandButton({ name, look = "quiet", withText = false, text, ...attributes }) {
  const { title, icon, keys, enabled, active, run } = COMMANDS[name];
  // `enabled` may read the status, which changes with every frame, while its answer seldom does.
  const isEnabled = useComputed(() => enabled?.() ?? true).value;
  if (!offers(name)) return null;
  return html`
    <button class="button ${look}" aria-label=${title} title=${keys ? `${title} (${keyLabel(keys[0])})` : title}
      disabled=${!isEnabled} aria-pressed=${active?.()} onClick=${() => run()} ...${attributes}>
      <${Icon} name=${icon} />${(withText || text) && html`<span>${text ?? title}</span>`}
    </button>
  `;
}

/** @param {{title: string, icon: string, run: () => unknown} & Record<string, unknown>} props */
export function IconButton({ title, icon, run, ...attributes }) {
  return html`<button class="button quiet" aria-label=${title} title=${title} onClick=${() => run()} ...${attributes}><${Icon} name=${icon} /></button>`;
}
