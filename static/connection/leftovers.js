/** Saves the edits that a closed or reloaded page left behind, whichever project they are for. */

import { signal } from "@preact/signals";
import { refusal } from "../model/state.js";
import { Channel } from "./channel.js";
import { takeLeftovers } from "./outbox.js";

/** @type {import("@preact/signals").Signal<{id: string, title: string}[]>} The projects that have got theirs. */
export const rescued = signal([]);

export async function saveLeftovers() {
  for (const outbox of await takeLeftovers()) {
    let wasLacking = false;
    const channel = new Channel(outbox, {
      open({ receipts }) {
        wasLacking = outbox.changes.some(({ number }) => receipts && number > (receipts[outbox.page] ?? 0));
      },
      frame: (_, acknowledge) => acknowledge(),
      refusal({ message }) {
        refusal.value = { message: `An edit to “${outbox.title}” from before was not made. ${message}` };
      },
      empty() {
        channel.socket.disconnect();
        const [id, title] = [outbox.opening.project, outbox.title];
        if (wasLacking && !channel.wasDiscarded) rescued.value = [...rescued.value, { id, title }];
        wasLacking = false;
      },
    });
    channel.socket.connect();
  }
}
