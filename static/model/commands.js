/** The one table of commands behind buttons, keys, menus and the command palette. */

import { fitToNetwork, zoomBy } from "../canvas/camera.js";
import { savePng, saveSvg } from "../canvas/pictures.js";
import { chooseFile } from "../connection/files.js";
import { download, openBlank } from "../connection/projects.js";
import { edit, send } from "../connection/socket.js";
import { chooseTable, openFile } from "../connection/tables.js";
import { cancelGesture, pointerAt } from "../tools/pointer.js";
import { applyTool, TOOLS, tool } from "../tools/tools.js";
import * as actions from "./actions.js";
import { askAboutMomentum, keepRun, showRuns } from "./comparing.js";
import { startWriting } from "./guide.js";
import { dialog, drawer, leftPanelOpen, rightPanelOpen, switchTheme } from "./interface.js";
import { idsOf } from "./network.js";
import { hasSelection, select, selectedIds, selectedNeurons, selectedRows } from "./selection.js";
import { catalogue } from "./start.js";
import { network, playing, refusal, status, unconfirmed } from "./state.js";
import { offers } from "./visit.js";
import { isPractice, move, TAB } from "./working.js";

/**
 * @typedef {object} Command
 * @property {string} title
 * @property {string} [icon]
 * @property {string[]} [keys] Such as "Mod+Z", where Mod is Ctrl or ⌘.
 * @property {() => boolean} [enabled]
 * @property {() => boolean} [active]
 * @property {() => unknown} run
 */

const NUDGE = 10;

/** @type {(name: typeof dialog.value) => () => void} */
const opens = (name) => () => {
  dialog.value = name;
};

/** @type {(flag: import("@preact/signals").Signal<boolean>) => Pick<Command, "active" | "run">} */
const toggles = (flag) => ({
  active: () => flag.value,
  run() {
    flag.value = !flag.value;
  },
});

/** @type {(count: number) => () => boolean} */
const withNeurons = (count) => () => selectedIds.value.length >= count;
const withWeights = () => selectedIds.value.length > 0 || selectedRows.value.length > 0;

/** @type {(title: string, action: string) => Command} */
const adjusts = (title, action) => ({ title, enabled: withWeights, run: () => edit(actions.adjustment(action)) });

/** @type {(way: string, across: number, down: number) => Command} */
const nudges = (way, across, down) => ({
  title: `Move ${way.toLowerCase()}`,
  keys: [`Arrow${way}`],
  enabled: withNeurons(1),
  run: () => actions.nudge(NUDGE * across, NUDGE * down),
});

/** @type {(change: import("./types.js").Edit) => Promise<void>} */
async function editAndFit(change) {
  await edit(change);
  fitToNetwork();
}

/** @type {Record<string, Command>} */
export const COMMANDS = {
  train: { title: "Train", icon: "play", keys: ["T"], enabled: () => !playing.value, run: () => send("train") },
  pause: { title: "Pause", icon: "pause", keys: ["T"], enabled: () => playing.value, run: () => send("pause") },
  step: { title: "Step", icon: "step", keys: ["S"], run: () => send("step") },
  stepBack: {
    title: "Step back",
    icon: "stepBack",
    keys: ["Shift+S"],
    enabled: () => !!(status.value?.epoch || status.value?.position),
    run: () => send("move", { by: status.value?.step, count: -1 }),
  },
  workingOn: { title: "Next in the working", icon: "next", keys: ["J"], run: () => move(1) },
  workingBack: { title: "Back in the working", icon: "back", keys: ["Shift+J"], run: () => move(-1) },
  practise: { title: "Practise the working", run: () => ([drawer.value, isPractice.value] = [TAB, true]) },
  reset: { title: "Reset", icon: "reset", keys: ["R"], run: () => edit({ do: "reset" }) },
  newWeights: { title: "New random weights", icon: "dice", keys: ["Shift+R"], run: () => edit({ do: "new_weights" }) },

  ...Object.fromEntries(
    Object.entries(TOOLS).flatMap(([name, { title, key, adds }]) => [
      [name, { title, icon: name, keys: [key], active: () => tool.value === name, run: () => chooseTool(name) }],
      ...(adds ? [[`add-${name}`, { title: `Add ${adds}`, keys: [`Shift+${key}`], run: () => applyTool(name) }]] : []),
    ]),
  ),
  wireSelection: {
    title: "Wire from, and then to, the selection",
    keys: ["C"],
    enabled: withNeurons(1),
    run: actions.wireSelection,
  },
  tidy: { title: "Tidy the layout", icon: "tidy", keys: ["Shift+T"], run: () => editAndFit({ do: "tidy" }) },

  undo: {
    title: "Undo",
    icon: "undo",
    keys: ["Mod+Z"],
    enabled: () => !!status.value?.canUndo || unconfirmed.value.length > 0,
    run: () => send("undo"),
  },
  redo: {
    title: "Redo",
    icon: "redo",
    keys: ["Mod+Shift+Z", "Mod+Y"],
    enabled: () => !!status.value?.canRedo,
    run: () => send("redo"),
  },
  copy: {
    title: "Copy",
    keys: ["Mod+C"],
    enabled: () => withNeurons(1)() && !getSelection()?.toString(),
    run: actions.copy,
  },
  cut: {
    title: "Cut",
    keys: ["Mod+X"],
    enabled: withNeurons(1),
    run: () => [actions.copy(), actions.removeSelection()],
  },
  paste: { title: "Paste", keys: ["Mod+V"], run: () => actions.paste(pointerAt.value) },
  duplicate: { title: "Duplicate", keys: ["Mod+D"], enabled: withNeurons(1), run: actions.duplicate },
  remove: {
    title: "Delete",
    icon: "trash",
    keys: ["Delete", "Backspace"],
    enabled: () => hasSelection.value,
    run: actions.removeSelection,
  },
  freeze: adjusts("Freeze the weights", "freeze"),
  thaw: adjusts("Unfreeze the weights", "thaw"),
  randomise: adjusts("Randomise the weights", "randomise"),
  alignColumn: { title: "Align in a column", enabled: withNeurons(2), run: () => actions.align("x") },
  alignRow: { title: "Align in a row", enabled: withNeurons(2), run: () => actions.align("y") },
  spreadDown: { title: "Distribute vertically", enabled: withNeurons(3), run: () => actions.distribute("y") },
  spreadAcross: { title: "Distribute horizontally", enabled: withNeurons(3), run: () => actions.distribute("x") },
  left: nudges("Left", -1, 0),
  right: nudges("Right", 1, 0),
  up: nudges("Up", 0, -1),
  down: nudges("Down", 0, 1),

  selectAll: { title: "Select all", keys: ["Mod+A"], run: () => select({ neurons: idsOf(network.value.neurons) }) },
  selectLayer: {
    title: "Select its layer",
    keys: ["A"],
    enabled: () => !!selectedNeurons.value[0]?.group,
    run: () => select({ group: selectedNeurons.value[0].group }),
  },
  selectLinks: { title: "Select its links", keys: ["Shift+A"], enabled: withNeurons(1), run: actions.selectLinks },
  next: { title: "Select the next neuron", keys: ["."], run: () => actions.selectNext(1) },
  previous: { title: "Select the previous neuron", keys: [","], run: () => actions.selectNext(-1) },
  cancel: { title: "Cancel", keys: ["Escape"], run: cancel },

  zoomIn: { title: "Zoom in", icon: "zoomIn", keys: ["+", "="], run: () => zoomBy(1.25) },
  zoomOut: { title: "Zoom out", icon: "zoomOut", keys: ["-"], run: () => zoomBy(0.8) },
  fit: { title: "Fit to the screen", icon: "fit", keys: ["F"], run: fitToNetwork },

  blank: { title: "New blank network", icon: "blank", run: openBlank },
  networks: { title: "My networks", icon: "networks", run: opens("networks") },
  open: { title: "Open a file", icon: "open", keys: ["Mod+O"], run: () => chooseFile(openFile) },
  openTable: { title: "Open your table", run: chooseTable },
  typeTable: { title: "Type a table", run: typeTable },
  export: { title: "Export", icon: "export", run: opens("export") },
  download: { title: "Download the project", icon: "download", keys: ["Mod+S"], run: download },
  svg: { title: "Save the diagram as SVG", icon: "image", run: saveSvg },
  png: { title: "Save the diagram as PNG", icon: "image", run: savePng },
  examples: { title: "Examples", icon: "examples", keys: ["E"], run: opens("examples") },
  writeLesson: { title: "Write a lesson", icon: "write", run: startWriting },
  share: { title: "Share", icon: "share", run: opens("share") },
  present: { title: "Present live", icon: "present", run: opens("present") },
  links: { title: "My links", icon: "link", run: opens("links") },
  ...Object.fromEntries(
    catalogue.models.map(({ name, title }) => [
      `model-${name}`,
      { title: `Start from a model: ${title}`, run: () => editAndFit({ do: "use_template", model: name }) },
    ]),
  ),

  keepRun: {
    title: "Keep this run",
    icon: "keep",
    enabled: () => !!(status.value?.epoch || status.value?.position),
    run: keepRun,
  },
  runs: { title: "Kept runs", run: () => showRuns("kept") },
  race: { title: "Race settings or rules", run: () => showRuns("race") },
  sweep: { title: "Sweep a setting over seeds", run: () => showRuns("sweep") },
  search: { title: "Find a good network", run: () => showRuns("search") },
  momentum: { title: "Does momentum help?", run: askAboutMomentum },

  leftPanel: { title: "Data and learning panel", icon: "leftPanel", keys: ["["], ...toggles(leftPanelOpen) },
  rightPanel: { title: "Result panel", icon: "rightPanel", keys: ["]"], ...toggles(rightPanelOpen) },
  theme: { title: "Light or dark", icon: "theme", run: switchTheme },
  palette: { title: "Find a command", icon: "search", keys: ["Mod+K", "/"], run: opens("commands") },
  keys: { title: "Keyboard shortcuts", icon: "keys", keys: ["?"], run: opens("keys") },
};

const NAMES = new Map(Object.entries(COMMANDS).map(([name, command]) => [command, name]));

/** @type {(command: Command) => boolean} */
export const isEnabled = (command) => offers(NAMES.get(command) ?? "") && (command.enabled?.() ?? true);

/** @param {string} name */
function chooseTool(name) {
  cancelGesture();
  tool.value = name;
}

function typeTable() {
  edit({ do: "new_table", columns: ["a", "b", "y"] });
  drawer.value = "Table";
}

function cancel() {
  if (cancelGesture()) return;
  tool.value = "select";
  refusal.value = actions.wiringFrom.value = null;
  select({});
}
