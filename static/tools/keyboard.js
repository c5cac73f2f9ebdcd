/** Turns keys and pastes into commands. */

import { previewTable } from "../connection/tables.js";
import { COMMANDS, isEnabled } from "../model/commands.js";
import { offers } from "../model/visit.js";

/** The model hears of its closing a moment later, and a quick key would be lost. */
const isDialogOpen = () => !!document.querySelector("dialog[open]");

/** @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, shiftKey }) {
  const isLetter = /^[a-z]$/i.test(key); // For other keys, Shift is how the character is typed.
  return [(ctrlKey || metaKey) && "Mod", isLetter && shiftKey && "Shift", isLetter ? key.toUpperCase() : key]
    .filter(Boolean)
    .join("+");
}

export function listenToKeys() {
  window.addEventListener("paste", ({ target, clipboardData }) => {
    if (isDialogOpen() || /** @type {Element} */ (target).closest?.("input, textarea")) return;
    const text = clipboardData?.getData("text") ?? "";
    const isTable = text.trim().includes("\n");
    if (!offers(isTable ? "openTable" : "paste")) return;
    if (isTable) previewTable(new File([text], "Pasted cells.txt"));
    else COMMANDS.paste.run();
  });
  window.addEventListener("keydown", (event) => {
    const [pressed, target] = [keyName(event), /** @type {Element} */ (event.target)];
    const isTaken =
      target.closest("input[type=text], textarea, select, [role=menu]") ||
      (pressed.startsWith("Arrow") && target.closest("input"));
    if (event.altKey || isDialogOpen() || (isTaken && !["Mod+S", "Mod+O", "Mod+K"].includes(pressed))) return;
    const command = Object.values(COMMANDS).find((each) => each.keys?.includes(pressed) && isEnabled(each));
    if (!command || command === COMMANDS.paste) return; // That waits for the event, which says what the clipboard holds.
    if (pressed !== "Escape") event.preventDefault();
    command.run();
  });
}
