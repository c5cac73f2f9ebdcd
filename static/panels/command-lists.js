/** The command palette and the canvas's context menu. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { keyLabel } from "../controls/buttons.js";
import { Dialog } from "../controls/dialog.js";
import { html } from "../controls/html.js";
import { COMMANDS, isEnabled } from "../model/commands.js";
import { dialog, menuAt } from "../model/interface.js";
import { hasSelection } from "../model/selection.js";

/** @import { Command } from "../model/commands.js" */

const ON_SELECTION =
  "cut copy duplicate remove selectLayer selectLinks wireSelection freeze thaw randomise alignColumn alignRow spreadDown spreadAcross";
const ON_CANVAS = "paste selectAll tidy fit svg png palette";

/** @type {(command: Command) => unknown} */
const described = ({ title, keys }) => html`<span>${title}</span>${keys && html`<kbd>${keyLabel(keys[0])}</kbd>`}`;

export function CommandsDialog() {
  const [{ text, place }, setSearch] = useState({ text: "", place: 0 });
  const words = text.toLowerCase().split(/\s+/);
  const found = Object.values(COMMANDS).filter(
    (command) => isEnabled(command) && words.every((word) => command.title.toLowerCase().includes(word)),
  );
  useLayoutEffect(() => document.getElementById(`command-${place}`)?.scrollIntoView({ block: "nearest" }), [place]);
  /** @param {Command} command */
  function run(command) {
    dialog.value = null;
    command.run();
  }
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (step && found.length) setSearch({ text, place: (place + step) % found.length });
    if (event.key === "Enter" && found[place]) run(found[place]);
    if (step || event.key === "Enter") event.preventDefault();
  }
  return html`
    <${Dialog} title="Commands">
      <input type="text" role="combobox" aria-label="Find a command" aria-expanded="true" aria-controls="commands" autofocus
        aria-activedescendant="command-${place}" onKeyDown=${onKeyDown}
        onInput=${(/** @type {any} */ event) => setSearch({ text: event.target.value, place: 0 })} />
      <div id="commands" class="commands" role="listbox" aria-label="Commands" tabindex="-1">
        ${found.map((command, index) => html`<div id="command-${index}" role="option" aria-selected=${index === place} onClick=${() => run(command)}>${described(command)}</div>`)}
      </div>
    <//>
  `;
}

export function ContextMenu() {
  const menu = useRef(/** @type {HTMLElement | null} */ (null));
  const at = menuAt.value;
  useLayoutEffect(() => {
    if (!at || !menu.current) return;
    menu.current.showPopover();
    const { offsetWidth, offsetHeight, style } = menu.current;
    style.inset = `${Math.max(0, Math.min(at.y, innerHeight - offsetHeight - 8))}px auto auto ${Math.min(at.x, innerWidth - offsetWidth - 8)}px`;
    menu.current.querySelector("button")?.focus();
    const closeIfOutside = (/** @type {Event} */ event) =>
      menu.current?.contains(/** @type {Node} */ (event.target)) || close();
    window.addEventListener("pointerdown", closeIfOutside, true);
    return () => window.removeEventListener("pointerdown", closeIfOutside, true);
  }, [at]);
  if (!at) return null;
  function close() {
    menu.current?.hidePopover();
    menuAt.value = null;
  }
  /** @param {KeyboardEvent & {target: HTMLElement}} event */
  function onKeyDown({ key, target }) {
    /** @type {HTMLElement | null | undefined} */ (
      { ArrowDown: target.nextElementSibling, ArrowUp: target.previousElementSibling }[key]
    )?.focus();
    if (key === "Escape" || key === "Tab") close();
  }
  const commands = (hasSelection.value ? ON_SELECTION : ON_CANVAS)
    .split(" ")
    .map((name) => COMMANDS[name])
    .filter(isEnabled);
  return html`
    <div ref=${menu} class="island commands menu" role="menu" popover="manual" onKeyDown=${onKeyDown}
      onContextMenu=${(/** @type {Event} */ event) => event.preventDefault()}>
      ${commands.map((command) => html`<button role="menuitem" onClick=${() => [command.run(), close()]}>${described(command)}</button>`)}
    </div>
  `;
}
