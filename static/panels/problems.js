/** What is wrong, or a hint about the run, in a sentence with its fixes. The canvas marks where. */

import { edit, send } from "../connection/socket.js";
import { IconButton } from "../controls/buttons.js";
import { html } from "../controls/html.js";
import { Icon } from "../controls/icons.js";
import { counted } from "../model/numbers.js";
import {
  dismissedHints,
  lostRun,
  problems,
  project,
  refusal,
  restart,
  settledNetwork,
  storedNetwork,
} from "../model/state.js";
import { isFollowing, shows } from "../model/visit.js";

/** Other data starts the run again, which must not go unnoticed. */
function LostRun() {
  if (!lostRun.value) return null;
  return html`
    <div class="banner problem advice" role="status" data-testid="lost-run">
      <${Icon} name="info" />
      <p>The data changed, so training starts again. Undo brings back the run of ${counted(lostRun.value.epoch, "epoch")}.</p>
      <button class="button" aria-label="Bring the run back" onClick=${() => send("undo")}>Undo</button>
      <${IconButton} title="Dismiss" icon="close" run=${() => (restart.value = null)} />
    </div>
  `;
}

export function Problems() {
  const all =
    settledNetwork.value.neurons.length && storedNetwork.value.neurons.length && !isFollowing
      ? problems.value
      : problems.value.filter((each) => each === refusal.value);
  if (!all.length) return html`<${LostRun} />`;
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
    <div class="banner problem ${isUrgent ? "urgent" : first.kind ? "advice" : ""}" role=${isUrgent ? "alert" : "status"} data-testid="problem">
      <${Icon} name=${first.kind ? "hint" : "warning"} />
      <p>${first.message} ${more > 0 && html`<small>(and ${more} more)</small>`}</p>
      ${fixes?.map((fix) => html`<button class="button" onClick=${() => apply(fix)}>${fix.label}</button>`)}
      ${(first.kind || first === refusal.value) && html`<${IconButton} title="Dismiss" icon="close" run=${dismiss} />`}
    </div>
  `;
}
