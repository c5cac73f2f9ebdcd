/** Edits that wait for the user's word, and those that were saved late. */

import { holds } from "../../connection/channel.js";
import { rescued } from "../../connection/leftovers.js";
import { IconButton } from "../../controls/buttons.js";
import { html } from "../../controls/html.js";
import { Icon } from "../../controls/icons.js";
import { counted } from "../../model/numbers.js";
import { status } from "../../model/state.js";

export function Unsaved() {
  return [...holds.value.map(held), ...rescued.value.map(saved)];
}

/** @param {import("../../connection/channel.js").Hold} hold */
function held({ channel, cause }) {
  const { title, changes } = channel.outbox;
  const count = channel.unmade.length || changes.length;
  return html`
    <div class="banner urgent" role="alert" data-testid="held">
      <${Icon} name="warning" />
      <p>
        ${counted(count, "edit")} to “${title}” ${count === 1 ? "is" : "are"} kept in this browser, and not saved.${" "}
        ${cause ?? "That network was changed elsewhere meanwhile."}
      </p>
      <button class="button" onClick=${() => channel.goOn()}>${cause ? "Try again" : "Apply anyway"}</button>
      <button class="button" onClick=${() => channel.discard()}>Discard</button>
    </div>
  `;
}

/** @param {(typeof rescued.value)[number]} project */
function saved(project) {
  const dismiss = () => {
    rescued.value = rescued.value.filter((each) => each !== project);
  };
  return html`
    <div class="banner" role="status" data-testid="rescued">
      <${Icon} name="check" />
      <p>Your edits to “${project.title}” from while the server was away are now saved.</p>
      ${project.id !== status.peek()?.id && html`<a class="button" href="/p/${project.id}">Open it</a>`}
      <${IconButton} title="Dismiss" icon="close" run=${dismiss} />
    </div>
  `;
}
