/** The user's own tables, over HTTP. */

import { signal } from "@preact/signals";
import { dialog } from "../model/interface.js";
import { chooseFile, saveAs } from "./files.js";
import { call } from "./http.js";
import { openProject } from "./projects.js";
import { projectAddress } from "./socket.js";

const NETWORK_NAME = /\.(json|net|cod)$/i;
const NETWORK_START = /^\s*(\{|FANN_|SNNS network)/;

/** @type {import("@preact/signals").Signal<File | null>} The table that is being previewed. */
export const incoming = signal(null);

/** @param {File} file */
export function previewTable(file) {
  incoming.value = file;
  dialog.value = "table";
}

/** @param {File} file A network or a table. */
export async function openFile(file) {
  const isNetwork = NETWORK_NAME.test(file.name) || NETWORK_START.test(await file.slice(0, 100).text());
  return isNetwork ? openProject(file, file.name) : previewTable(file);
}

/** @type {(file: File, choices?: object) => URLSearchParams} */
const about = (file, choices = {}) => new URLSearchParams({ name: file.name, choices: JSON.stringify(choices) });

/** @type {(file: File, choices: object) => Promise<Record<string, any>>} */
export const readTable = (file, choices) => call(`/api/tables?${about(file, choices)}`, file);

/** @type {(table: string, use: {targets: string[], model?: string, project?: string}) => Promise<{id: string}>} */
export const adoptTable = (table, use) => call(`/api/tables/${table}/projects`, JSON.stringify(use));

/** @type {(count: number, number: number) => Promise<{scores: Record<string, number>, baseline: Record<string, number>}>} */
export const judgeFold = async (count, number) =>
  call(`${await projectAddress()}/folds`, JSON.stringify({ count, number }));

/** @type {(file: File | null, choices?: object) => Promise<string[]>} Saves them, and gives the notes. Without a file: for the project's own rows. */
export async function savePredictions(file, choices) {
  const { csv, notes } = await call(
    `${await projectAddress()}/predictions?${file ? about(file, choices) : ""}`,
    file ?? "",
  );
  saveAs(new Blob(["\ufeff", csv], { type: "text/csv" }), "-predictions.csv");
  return notes;
}

export const chooseTable = () => chooseFile(previewTable);
