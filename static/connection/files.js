/** Files on the user's computer: choosing one, and saving one. */
import { project } from "../model/state.js";

/** @param {(file: File) => unknown} take */
export function chooseFile(take) {
  const chooser = Object.assign(document.createElement("input"), { type: "file" });
  chooser.addEventListener("change", () => chooser.files?.[0] && take(chooser.files[0]));
  chooser.click();
}

/** @type {(href: string, name?: string) => void} */
export const downloadFrom = (href, name = "") =>
  Object.assign(document.createElement("a"), { href, download: name }).click();

/** @type {(content: Blob, ending: string) => void} Under the project's title. */
export function saveAs(content, ending) {
  const [href, name] = [
    URL.createObjectURL(content),
    project.value?.title.replace(/[^\p{L}\p{N}]+/gu, "-") || "network",
  ];
  downloadFrom(href, name + ending);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
