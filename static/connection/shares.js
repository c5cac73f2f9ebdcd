/** Links and recovery keys, over HTTP. */

import { status } from "../model/state.js";
import { isPresented } from "../model/visit.js";
import { call } from "./http.js";
import { projectAddress } from "./socket.js";

/** @typedef {import("../model/types.js").VisitedLink & {url: string, with_rows: boolean, presents: string | null, created_at: string, reveals?: string[], revoke_token?: string}} Link */
/** @typedef {{title?: string, hidden?: string[], with_rows?: boolean, presents?: string}} Choices */

/** @type {(link: Link) => Link} */
function noted(link) {
  if (link.live) isPresented.value = link.presents === status.peek()?.id;
  return link;
}

/** @type {() => Promise<Link[]>} */
export const listLinks = () => call("/api/shares");

/** @type {(choices: Choices & {live?: boolean, reuse?: boolean}) => Promise<Link>} */
export const makeLink = async (choices) =>
  noted(await call(`${await projectAddress()}/shares`, JSON.stringify(choices)));

/** @type {(link: Link, choices: Choices) => Promise<Link>} */
export const changeLink = async ({ id }, choices) =>
  noted(await call(`/api/shares/${id}`, JSON.stringify(choices), "PATCH"));

/** @param {Link} link */
export async function revokeLink({ id, presents }) {
  await call(`/api/shares/${id}`, "", "DELETE");
  if (presents === status.peek()?.id) isPresented.value = false;
}

/** @type {(id: string) => Promise<{id: string}>} */
export const copyOfLink = (id) => call(`/api/shares/${id}/copies`, "{}");

/** @type {() => Promise<{key: string}>} */
export const newRecoveryKey = () => call("/api/recovery-key", "{}");

/** @type {(key: string) => Promise<unknown>} */
export const recover = (key) => call("/api/recovery", JSON.stringify({ key }));
