/** The page, from left to right: data, network, result. */

import { tryEdit } from "../connection/socket.js";
import { openFile } from "../connection/tables.js";
import { TextField } from "../controls/fields.js";
import { html } from "../controls/html.js";
import { dialog, leftPanelOpen, rightPanelOpen } from "../model/interface.js";
import { project, refusal } from "../model/state.js";
import { isEmbedded, isFollowing, offers, shows } from "../model/visit.js";
import { CommandsDialog, ContextMenu } from "./command-lists.js";
import { DataPanel } from "./data/data.js";
import { ImportDialog } from "./data/import-table.js";
import { Drawer } from "./drawer.js";
import { ExamplesDialog } from "./examples.js";
import { Header } from "./header.js";
import { KeysDialog } from "./keys.js";
import { LearningPanel } from "./learning.js";
import { Guide } from "./lesson/guide.js";
import { Problems } from "./problems.js";
import { ResultPanel } from "./result.js";
import { ExportDialog } from "./saving/export.js";
import { NetworksDialog } from "./saving/networks.js";
import { Unsaved } from "./saving/unsaved.js";
import { Inspector } from "./selection/inspector.js";
import { MatrixDialog } from "./selection/matrix.js";
import { LinksDialog, PresentDialog, ShareDialog } from "./sharing/share.js";
import { Stage } from "./stage.js";

const DIALOGS = {
  examples: ExamplesDialog,
  networks: NetworksDialog,
  share: ShareDialog,
  present: PresentDialog,
  links: LinksDialog,
  keys: KeysDialog,
  commands: CommandsDialog,
  matrix: MatrixDialog,
  table: ImportDialog,
  export: ExportDialog,
};

/** @param {DragEvent} event */
function takeFile(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type === "drop" && (offers("open") || offers("openTable"))) openFile(event.dataTransfer.files[0]);
}

/** @param {{children: unknown}} props A presentation's followers see these controls, and cannot work them. */
const Usable = ({ children }) =>
  isFollowing ? html`<fieldset class="read-only" disabled>${children}</fieldset>` : children;

export function App() {
  if (!project.value) return html`<p class="refusal" role="status">${refusal.value?.message ?? "Opening…"}</p>`;
  const { notes } = project.value;
  return html`
    <div class="app ${isFollowing ? "following" : ""} ${isEmbedded ? "embedded" : ""}" onDragOver=${takeFile} onDrop=${takeFile}>
      <${Header} />
      <aside class="panel left" aria-label="Data and learning" tabindex=${isFollowing ? 0 : undefined} hidden=${!leftPanelOpen.value || !offers("leftPanel")}>
        <${Usable}>
          ${shows("Data") && html`<${DataPanel} />`}
          ${shows("Learning") && html`<${LearningPanel} />`}
        <//>
        <section hidden=${!shows("Editing")}>
          <${TextField} label="Notes" multiline value=${notes} placeholder="Shown above the canvas."
            commit=${(/** @type {string} */ typed) => tryEdit({ do: "describe", notes: typed })} />
        </section>
      </aside>
      <main>
        <h1 class="unseen">${project.value.title}</h1>
        <${Unsaved} />
        ${notes && html`<p class="notes" tabindex="0">${notes}</p>`}
        ${shows("Lesson") && html`<${Guide} key="guide" />`}
        <${Stage} key="stage" />
        <${Problems} key="problems" />
        <${Drawer} key="drawer" />
      </main>
      <aside class="panel right" aria-label="Result and selection" tabindex=${isFollowing ? 0 : undefined} hidden=${!rightPanelOpen.value || !(shows("Result") || shows("Editing"))}>
        ${shows("Result") && html`<${Usable}><${ResultPanel} /><//>`}
        ${shows("Editing") && html`<${Inspector} />`}
      </aside>
      <${ContextMenu} />
      ${dialog.value && html`<${DIALOGS[dialog.value]} />`}
    </div>
  `;
}
