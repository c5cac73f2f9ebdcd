/** What is wrong, or a hint about the run, in a sentence with its fixes. The canvas marks where. */

import { edit, send } from "../connection/socket.js";
import { IconButton } from "../controls/buttons.js";
import { html } from "../controls/html.js";
import { Icon } from "../controls/icons.js";
import { dismissedHints, problems, project, refusal, settledNetwork, storedNetwork } from "../model/state.js";
import { isFollowing, shows } from "../model/visit.js";

export function Problems() {
  const all =
    settledNetwork.value.neurons.length && storedNetwork.value.neurons.length && !isFollowing
      ? problems.value
      : problems.value.filter((each) => each === refusal.value);
  if (!all.length) return null;
  const [first] = all;
  const more = new Set(all.map(({ message }) => message)).size - 1;
  // A network that is still being drawn is not yet a mistake.
  const isUrgent = !first.kind && first !== project.value?.problems[0];
  const fixes = first.kind && !(shows("Learning") && shows("Editing")) ? [] : first.fixes;
  const dismiss = () => {
    if (first.kind) dismissedHints.value = [...dismissedHints.value, first.kind];
    else refusal.value = null;
  };
  /** @param {import("../model/types.js").Fix} fix A hint's fix starts the run again. */
  async function apply({ edits }) {
    await edit(...edits);
    if (first.kind && !refusal.value) send("train");
  }
  return html`
    <div class="problem island ${isUrgent ? "urgent" : first.kind ? "advice" : ""}" role=${isUrgent ? "alert" : "status"} data-testid="problem">
      <${Icon} name=${first.kind ? "hint" : "warning"} />
      <p>${first.message} ${more > 0 && html`<small>(and ${more} more)</small>`}</p>
      <div class="fixes">
        ${fixes?.map((fix) => html`<button class="button" onClick=${() => apply(fix)}>${fix.label}</button>`)}
      </div>
      ${(first.kind || first === refusal.value) && html`<${IconButton} title="Dismiss" icon="close" run=${dismiss} />`}
    </div>
  `;
}
