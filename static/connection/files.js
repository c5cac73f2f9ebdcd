/** What goes over HTTP: project files, and the list of networks. */

import { guest, limits } from "../model/start.js";
import { project, refusal } from "../model/state.js";
import { projectAddress } from "./socket.js";

const BLANK = {
  format: "sinir",
  version: 1,
  data: { name: "xor" },
  rule: { name: "backprop", settings: { rate: 0.1, momentum: 0.9 } },
  training: { epochs: 2000, goal: 0.001 },
};

/**
 * @param {string} address
 * @param {BodyInit} [body] JSON.
 * @param {string} [method] With a body.
 * @throws {Error} With a message for the user.
 */
export async function call(address, body, method = "POST") {
  // The server would refuse it too, but a browser that is still sending hears only that the line went dead.
  if (body instanceof Blob && body.size > limits.file * 2 ** 20)
    throw new Error(`That is too large. The limit is ${limits.file} MB.`);
  const headers = {
    "Content-Type": "application/json",
    "Sinir-Refusals": "200",
    ...(guest && { "Sinir-Guest": guest }),
  };
  const options = body === undefined ? { headers } : { method, body, headers };
  const response = await fetch(address, options).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response
    .json()
    .catch(() => ({ message: `The server answered with status ${response.status}.` }));
  const refused = response.ok ? answer.refusal : answer;
  if (refused) throw Object.assign(new Error(refused.message), { question: refused.question });
  return answer;
}

/** @type {(content: BodyInit, name: string) => Promise<void>} As a new project, so the open one stays as it is. */
export async function openProject(content, name) {
  try {
    location.assign(`/p/${(await call(`/api/projects?${new URLSearchParams({ name })}`, content)).id}`);
  } catch (error) {
    refusal.value = { message: `${name} did not open. ${/** @type {Error} */ (error).message}` };
  }
}

export const openBlank = () => openProject(JSON.stringify(BLANK), "A blank network");

/** @param {(file: File) => unknown} take */
export function chooseFile(take) {
  const chooser = Object.assign(document.createElement("input"), { type: "file" });
  chooser.addEventListener("change", () => chooser.files?.[0] && take(chooser.files[0]));
  chooser.click();
}

/** @type {(href: string, name?: string) => void} */
export const downloadFrom = (href, name = "") =>
  Object.assign(document.createElement("a"), { href, download: name }).click();

export const download = async () => downloadFrom(await projectAddress());

/** @type {(content: Blob, ending: string) => void} Under the project's title. */
export function saveAs(content, ending) {
  const [href, name] = [
    URL.createObjectURL(content),
    project.value?.title.replace(/[^\p{L}\p{N}]+/gu, "-") || "network",
  ];
  downloadFrom(href, name + ending);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @returns {Promise<{id: string, title: string, saved_at: string, deleted: boolean, sketch: Record<string, number[][]>}[]>} */
export const listProjects = () => call("/api/projects");

/** @type {(id: string, changes: {title?: string, deleted?: boolean}) => Promise<unknown>} */
export const changeProject = (id, changes) => call(`/api/projects/${id}`, JSON.stringify(changes), "PATCH");

/** @type {(id: string) => Promise<unknown>} */
export const duplicateProject = (id) => call(`/api/projects/${id}/copies`, "{}");

/** @type {(id: string) => Promise<unknown>} */
export const purgeProject = (id) => call(`/api/projects/${id}`, "", "DELETE");
