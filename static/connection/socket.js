/** The page's own channel: its frames go into the model, and the editor's commands go out on it. */

import { batch, computed, effect } from "@preact/signals";
import { opening } from "../model/start.js";
import { forgetConfirmed, online, receive, refusal, restart, status, unconfirmed } from "../model/state.js";
import { view } from "../model/view.js";
import { hasEnded, isFollowing, isPresented, link } from "../model/visit.js";
import { Channel } from "./channel.js";
import { saveLeftovers } from "./leftovers.js";
import { newOutbox } from "./outbox.js";

/** @import { Edit, Problem } from "../model/types.js" */

const DATA_EDIT = /_(data|table|rows|cells|columns?)$/;

/** @type {Problem | undefined} Why the project is not open. */
let obstacle;

const channel = new Channel(newOutbox(opening), {
  open(answer) {
    // Not if the page has only just been loaded, which could go on for ever.
    if (answer.isOutdated && status.value && channel.isKept) return location.reload();
    hasEnded.value = isFollowing && !!answer.isGone && !!status.value;
    if (hasEnded.value) return channel.socket.disconnect();
    showObstacle(answer.problem);
    if (answer.problem) return;
    link.value = answer.link ?? link.value;
    isPresented.value = !!answer.isPresented;
    online.value = true;
    sendView();
    saveLeftovers();
  },
  frame(frame, acknowledge) {
    requestAnimationFrame(() => acknowledge()); // The next frame comes when this one has been drawn.
    receive(frame);
  },
  refusal(problem) {
    refusal.value = problem;
  },
  away(problem) {
    online.value = false;
    if (problem) showObstacle(problem);
  },
});

/** @param {Problem | undefined} problem */
function showObstacle(problem) {
  if (problem || refusal.value === obstacle) refusal.value = problem ?? null;
  obstacle = problem;
}

function sendView() {
  const chosen = view.value;
  if (channel.socket.connected && !isFollowing) channel.socket.emit("view", chosen);
}

export function connect() {
  channel.socket.connect();
  effect(sendView);
  const address = computed(() => (status.value && status.value.saving !== "unkept" ? `/p/${status.value.id}` : null));
  effect(() => {
    if (address.value) window.history.replaceState(null, "", address.value);
  });
  window.addEventListener("beforeunload", (event) => {
    if (!channel.isKept) event.preventDefault();
  });
}

/** @type {Channel["request"]} */
export const request = (event, message) => channel.request(event, message);

/** @type {(event: string, message?: Record<string, any>) => Promise<void>} */
export async function send(event, message = {}) {
  refusal.value = (await request(event, message)).problem ?? null;
}

/**
 * Makes the edits as one step that can be undone.
 * @param {...Edit} edits
 * @returns {Promise<Problem | undefined>} Why they were refused, for the caller to show.
 */
export async function tryEdit(...edits) {
  /** @type {{edits: Edit[], revision?: number}} */
  const entry = { edits };
  unconfirmed.value = [...unconfirmed.value, entry];
  const before = status.peek();
  const answer = await request("edit", { edits });
  if (!answer.problem && edits.every((each) => DATA_EDIT.test(each.do))) noteRestart(before);
  entry.revision = answer.problem ? -1 : answer.revision;
  batch(() => {
    refusal.value = null;
    forgetConfirmed();
  });
  return answer.problem;
}

/** @param {import("../model/types.js").Status | null} before The data was changed, which may have cost the run. */
export async function noteRestart(before) {
  await settled();
  const { epoch = 0, revision = 0 } = status.value ?? {};
  if (before && epoch < before.epoch) restart.value = { epoch: before.epoch, revision };
}

/** @param {...Edit} edits The same, with a refusal shown on the canvas. */
export async function edit(...edits) {
  refusal.value = (await tryEdit(...edits)) ?? null;
}

/** @param {import("../model/types.js").Point} at */
export const paste = (at) => send("paste", { x: Math.round(at.x), y: Math.round(at.y) });

/** Waits for the frame that holds every edit that has been answered. */
export function settled() {
  const wanted = channel.outbox.revision;
  return new Promise((done) => {
    const stop = effect(() => {
      if ((status.value?.revision ?? 0) >= wanted) queueMicrotask(() => done(stop()));
    });
  });
}

/** The project's address in the HTTP API, once the server has all that was sent before. */
export async function projectAddress() {
  return `/api/projects/${(await request("view", view.value)).id}`;
}
