/** What a lesson's step may point at and do. A lesson can come from a stranger, so it gets these and nothing else. */

import { edit, send, settled } from "../../connection/socket.js";
import { COMMANDS, isEnabled } from "../../model/commands.js";
import { drawer, leftPanelOpen, rightPanelOpen } from "../../model/interface.js";
import { catalogue, named } from "../../model/start.js";
import { project, refusal, results } from "../../model/state.js";
import { picture } from "../../model/view.js";
import { goTo, TAB as WORKING, working } from "../../model/working.js";
import { TABS } from "../drawer.js";

/** @import { GuideStep } from "../../model/types.js" */
/** @typedef {{name: string, title: string, find: () => Element | null | undefined, open?: () => void}} Part */

/** None of them deletes, saves, sends or opens anything. */
export const STEP_COMMANDS = [
  "train",
  "pause",
  "step",
  "reset",
  "newWeights",
  "tidy",
  "fit",
  "workingOn",
  "practise",
  "keepRun",
  "momentum",
];

/** @type {(name: string, title: string, selector: string, open?: () => void) => Part} */
const part = (name, title, selector, open) => ({ name, title, find: () => document.querySelector(selector), open });

/** @type {<Value>(flag: import("@preact/signals").Signal<Value>, value: Value) => () => void} */
const sets = (flag, value) => () => {
  flag.value = value;
};
const [openLeft, openRight] = [sets(leftPanelOpen, true), sets(rightPanelOpen, true)];

/** @returns {Part[]} Those of the page as it is now. */
export function parts() {
  const settings = [...(named(catalogue.rules, project.value?.rule.name)?.settings ?? []), ...catalogue.training];
  return [
    part("transport", "Train, Step and Reset", ".transport"),
    part("tools", "The drawing tools", ".tools"),
    part("timeline", "The timeline", ".timeline"),
    part("data", "The data", ".panel.left > section", openLeft),
    part("learning", "The rule and its settings", "[aria-labelledby=learning-title]", openLeft),
    part("rows", "The truth table", "[data-testid=table-picture]", openRight),
    part("error", "The error curve", "[data-testid=error-chart]", openRight),
    part("scores", "The scores", "[data-testid=scores]", openRight),
    ...(results.value?.titles ?? []).map((title) =>
      part(`picture:${title}`, `Picture: ${title}`, ".result > .picture", () => [openRight(), sets(picture, title)()]),
    ),
    ...Object.keys(TABS).map((tab) => part(`drawer:${tab}`, `Drawer: ${tab}`, ".drawer", sets(drawer, tab))),
    ...(working.value?.steps ?? []).map(({ title }, index) =>
      part(`working:${title}`, `The working: ${title}`, ".drawer", () => [sets(drawer, WORKING)(), goTo(index)]),
    ),
    ...settings.map(({ name, title }) => ({
      name: `setting:${name}`,
      title: `Setting: ${title}`,
      find: () => settingField(title),
      open: openLeft,
    })),
  ];
}

/** @param {string} name The working's steps are known only once it is open. */
export function partNamed(name) {
  return named(parts(), name) ?? (name.startsWith("working:") ? named(parts(), `drawer:${WORKING}`) : undefined);
}

/** @param {string} title */
function settingField(title) {
  const labels = [...document.querySelectorAll("[aria-labelledby=learning-title] label")];
  const field = labels.find((label) => label.textContent === title)?.parentElement;
  field?.closest("details")?.setAttribute("open", "");
  return field;
}

/** @type {(step: GuideStep) => string[]} */
const commandsOf = ({ commands }) => commands.filter((name) => STEP_COMMANDS.includes(name));

/** @type {(step: GuideStep) => string} What its button really does, whatever its label says. */
export function effectsOf(step) {
  const opens = Object.hasOwn(TABS, step.drawer) && `Open “${step.drawer}”`;
  const commands = commandsOf(step).map((name) => COMMANDS[name].title);
  const edits = step.edits.length > 0 && "Change the network or its settings, which can be undone";
  return [edits, opens, ...commands].filter(Boolean).join("; ");
}

/** @type {(step: GuideStep, index: number) => Promise<void>} */
export async function press(step, index) {
  if (step.edits.length) {
    await send("pause");
    await edit({ do: "follow_guide", step: index });
    if (refusal.value) return;
    await settled();
  }
  if (Object.hasOwn(TABS, step.drawer)) drawer.value = step.drawer;
  for (const name of commandsOf(step)) if (isEnabled(COMMANDS[name])) await COMMANDS[name].run();
}
