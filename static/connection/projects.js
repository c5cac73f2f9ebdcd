/** The browser's own networks, over HTTP. */
import { refusal } from "../model/state.js";
import { downloadFrom } from "./files.js";
import { call } from "./http.js";
import { projectAddress } from "./socket.js";

const BLANK = {
  format: "sinir",
  version: 1,
  data: { name: "xor" },
  rule: { name: "backprop", settings: { rate: 0.1, momentum: 0.9 } },
  training: { epochs: 2000, goal: 0.001 },
};

/** @type {(content: BodyInit, name: string) => Promise<void>} As a new project, so the open one stays as it is. */
export async function openProject(content, name) {
  try {
    location.assign(`/p/${(await call(`/api/projects?${new URLSearchParams({ name })}`, content)).id}`);
  } catch (error) {
    refusal.value = { message: `${name} did not open. ${/** @type {Error} */ (error).message}` };
  }
}

export const openBlank = () => openProject(JSON.stringify(BLANK), "A blank network");

export const download = async () => downloadFrom(await projectAddress());

/** @returns {Promise<{id: string, title: string, saved_at: string, deleted: boolean, sketch: Record<string, number[][]>}[]>} */
export const listProjects = () => call("/api/projects");

/** @type {(id: string, changes: {title?: string, deleted?: boolean}) => Promise<unknown>} */
export const changeProject = (id, changes) => call(`/api/projects/${id}`, JSON.stringify(changes), "PATCH");

/** @type {(id: string) => Promise<unknown>} */
export const duplicateProject = (id) => call(`/api/projects/${id}/copies`, "{}");

/** @type {(id: string) => Promise<unknown>} */
export const purgeProject = (id) => call(`/api/projects/${id}`, "", "DELETE");
