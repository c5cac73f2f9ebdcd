/** What the header holds on a presentation's pages, and in an embedded one. */

import { copyOfLink } from "../../connection/shares.js";
import { html } from "../../controls/html.js";
import { Icon } from "../../controls/icons.js";
import { COMMANDS } from "../../model/commands.js";
import { online, refusal } from "../../model/state.js";
import { hasEnded, isEmbedded, isFollowing, isPresented, link } from "../../model/visit.js";

async function takeCopy() {
  try {
    location.assign(`/p/${(await copyOfLink(link.value?.id ?? "")).id}`);
  } catch (error) {
    refusal.value = { message: /** @type {Error} */ (error).message };
  }
}

export function LiveMark() {
  if (isPresented.value) return html`<button class="chip live" onClick=${COMMANDS.present.run}>Presenting</button>`;
  if (!isFollowing) return null;
  const text = hasEnded.value ? "The presentation has ended" : online.value ? "Live" : "Reconnecting…";
  return html`<span class=${text === "Live" ? "live" : "saving"} role="status" data-testid="live">${text}</span>`;
}

export function WayOut() {
  if (hasEnded.value) return null;
  if (isEmbedded) return html`<a class="button" href="/n/${link.value?.id}" target="_blank">Open in Sinir</a>`;
  return (
    isFollowing && html`<button class="button primary" onClick=${takeCopy}><${Icon} name="copy" />Take a copy</button>`
  );
}
