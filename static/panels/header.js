import { computed } from "@preact/signals";
import { holds } from "../connection/channel.js";
import { edit } from "../connection/socket.js";
import { CommandButton, hidePopover } from "../controls/buttons.js";
import { TextInput } from "../controls/fields.js";
import { html } from "../controls/html.js";
import { Icon } from "../controls/icons.js";
import { opening } from "../model/start.js";
import { online, project, status, unconfirmed } from "../model/state.js";
import { isEmbedded, isFollowing, shows } from "../model/visit.js";
import { LiveMark, WayOut } from "./sharing/following.js";
import { Transport } from "./transport.js";

const MENU = [
  "blank",
  "networks",
  "links",
  "present",
  "open",
  "download",
  "svg",
  "png",
  "writeLesson",
  "theme",
  "palette",
  "keys",
];
const SAVING = {
  unkept: opening.share
    ? ["Shared", "A shared snapshot. Editing it makes your own copy."]
    : ["Example", "It is saved once you use it."],
  saving: ["Saving…"],
  saved: opening.share ? ["Saved", "This is your own copy. The link still opens the original."] : ["Saved"],
  failed: ["Not saved", "The server could not save. It keeps trying; download a copy to be safe."],
  offline: ["Offline", "The server cannot be reached. Edits are kept in this browser, and saved when it is back."],
  held: ["Not saved", "Some edits wait for your word, above the canvas."],
};

const saving = computed(() => {
  if (!online.value) return "offline";
  if (isEmbedded) return undefined;
  if (holds.value.length) return "held";
  return unconfirmed.value.length ? "saving" : status.value?.saving;
});

export function Header() {
  return html`
    <header>
      <div class="identity">
        ${shows("Menus") ? html`<${Menu} />` : html`<img src="/static/icon.svg" alt="Sinir" width="24" height="24" />`}
        <${Title} />
        ${!isFollowing && html`<${Saving} />`}
        <${LiveMark} />
      </div>
      <${Transport} />
      <div class="actions">
        <${CommandButton} name="examples" withText />
        <${CommandButton} name="export" withText />
        <${CommandButton} name="share" look="" withText />
        <${WayOut} />
      </div>
    </header>
  `;
}

function Menu() {
  return html`
    <button class="button quiet brand" popovertarget="menu" aria-label="Sinir menu">
      <img src="/static/icon.svg" alt="" width="24" height="24" /><span>Sinir</span><${Icon} name="down" />
    </button>
    <div id="menu" class="island" popover onClick=${hidePopover}>
      ${MENU.map((name) => html`<${CommandButton} name=${name} withText />`)}
    </div>
  `;
}

function Title() {
  if (!shows("Editing")) return html`<b class="title">${project.value?.title}</b>`;
  const rename = (/** @type {string} */ typed) => edit({ do: "describe", title: typed.trim() || "Untitled" });
  return html`<${TextInput} class="title" aria-label="Title" maxlength="200" value=${project.value?.title ?? ""} commit=${rename} />`;
}

function Saving() {
  const [text, more] = saving.value ? SAVING[saving.value] : [];
  return html`<span class="saving ${saving.value}" data-testid="saving" title=${more}>${text}</span>`;
}
