/** The link that this page was opened by, if any, and which controls it shows. */

import { signal } from "@preact/signals";
import { guest, openingLink } from "./start.js";

export const link = signal(openingLink);
export const isFollowing = !!openingLink?.live;
export const isEmbedded = !!guest;
/** For a follower: whether the presentation is over. */
export const hasEnded = signal(false);
/** For an owner: whether the open project has a live link. */
export const isPresented = signal(false);

/** What a link can leave out, besides each of the drawer's tabs, with the commands that go with it. */
export const CONTROLS = {
  Data: "openTable typeTable",
  Learning: "",
  Editing: "", // And every command that is not named here.
  Speed: "",
  Result: "rightPanel",
  Timeline: "stepBack",
  Lesson: "",
  Menus: "blank networks open download svg png export examples share present links palette keys",
};
export const FOLLOWERS_CONTROLS = ["Data", "Learning", "Result", "Lesson"];
const TRAINING = "train pause step reset newWeights";
const COMPARING = "keepRun runs race sweep search momentum";
const LOOKING = "zoomIn zoomOut fit cancel theme next previous";

/** @type {(control: string) => boolean} */
export function shows(control) {
  if (isFollowing && !FOLLOWERS_CONTROLS.includes(control)) return false;
  return !(isEmbedded && control === "Menus") && !link.value?.hidden.includes(control);
}

/** @type {(command: string) => boolean} */
export function offers(command) {
  const isIn = (/** @type {string} */ names) => names.split(" ").includes(command);
  if (isIn(LOOKING)) return true;
  if (isIn(TRAINING)) return !isFollowing;
  if (isIn(COMPARING)) return shows("Runs");
  if (isIn("workingOn workingBack practise")) return shows("The working");
  if (command === "writeLesson" && isEmbedded) return false;
  if (command === "leftPanel") return shows("Data") || shows("Learning");
  if (isIn(CONTROLS.Data) && (isEmbedded || isFollowing)) return false;
  return shows(Object.entries(CONTROLS).find(([, names]) => isIn(names))?.[0] ?? "Editing");
}
