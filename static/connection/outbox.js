/** Edits that the server has not saved yet, kept in the browser so that they outlast the page. */

import { memory } from "../model/start.js";

/**
 * @typedef {object} Change A command that makes a new revision.
 * @property {string} event
 * @property {Record<string, any>} message
 * @property {number} number Counts this page's changes. The server remembers the last that it made.
 * @property {number} [basis] The revision that it was last sent for.
 * @property {number} [result] The revision that it made, once the server has said so.
 */
/**
 * @typedef {object} Outbox
 * @property {string} page Random.
 * @property {Record<string, string>} opening Which project it is, and where it came from.
 * @property {string} title
 * @property {number} revision The last that the page knew of.
 * @property {Change[]} changes
 */

const PREFIX = "outbox ";
const ROLL_CALL_MILLISECONDS = 400;

/** The pages whose outboxes this tab is seeing to. */
const inHand = new Set();
const tabs = memory && new BroadcastChannel("outboxes");
tabs?.addEventListener("message", ({ data }) => data === "who" && tabs.postMessage([...inHand]));

/** @type {(opening: Outbox["opening"]) => Outbox} */
export function newOutbox(opening) {
  const page = Array.from(crypto.getRandomValues(new Uint32Array(2)), (each) => each.toString(16)).join("");
  inHand.add(page);
  return { page, opening: { ...opening }, title: "", revision: 0, changes: [] };
}

/** @type {(outbox: Outbox) => boolean} Whether all of it is safe from the page's closing. */
export function keep(outbox) {
  try {
    if (outbox.changes.length) memory?.setItem(PREFIX + outbox.page, JSON.stringify(outbox));
    else memory?.removeItem(PREFIX + outbox.page);
    return true;
  } catch {
    return false; // The browser's storage is full.
  }
}

/** @returns {Promise<Outbox[]>} Those of pages that are gone. They are this tab's from then on. */
export async function takeLeftovers() {
  const pages = Object.keys(memory ?? {}).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  if (!tabs || pages.every((page) => inHand.has(page))) return [];
  const claimed = new Set();
  const listen = (/** @type {MessageEvent} */ { data }) => Array.isArray(data) && data.map((page) => claimed.add(page));
  tabs.addEventListener("message", listen);
  tabs.postMessage("who");
  await new Promise((done) => setTimeout(done, ROLL_CALL_MILLISECONDS));
  tabs.removeEventListener("message", listen);
  return pages.flatMap((page) => {
    if (claimed.has(page) || inHand.has(page)) return [];
    inHand.add(page);
    return JSON.parse(memory?.getItem(PREFIX + page) ?? "[]");
  });
}
