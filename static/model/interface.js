/** Which parts of the page are open, and its theme. */

import { effect, signal } from "@preact/signals";
import { guest, memory } from "./start.js";

/** @type {import("@preact/signals").Signal<"examples" | "networks" | "share" | "present" | "links" | "keys" | "commands" | "matrix" | "table" | "export" | null>} */
export const dialog = signal(null);
/** @type {import("@preact/signals").Signal<string | null>} */
export const drawer = signal(null);
/** @type {import("@preact/signals").Signal<import("./types.js").Point | null>} Where the context menu is open. */
export const menuAt = signal(null);
export const leftPanelOpen = signal(window.innerWidth >= 1100);
export const rightPanelOpen = signal(true);

/** As in css/sharing.css, a frame keeps its panels beside the network. This one has room for only one. */
const isNarrowFrame = () => guest && window.innerWidth >= 600 && window.innerWidth < 780;
for (const [opened, other] of [
  [leftPanelOpen, rightPanelOpen],
  [rightPanelOpen, leftPanelOpen],
]) {
  opened.subscribe((isOpen) => {
    if (isOpen && isNarrowFrame()) other.value = false;
  });
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const preferredTheme = () => memory?.getItem("theme") ?? (systemIsDark.matches ? "dark" : "light");

export const theme = signal(preferredTheme());
systemIsDark.addEventListener("change", () => {
  theme.value = preferredTheme();
});
effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function switchTheme() {
  theme.value = theme.value === "dark" ? "light" : "dark";
  memory?.setItem("theme", theme.value);
}
