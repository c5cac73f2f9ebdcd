/** The network as code, or in another program's format, with a preview and a snippet that uses it. */

import { useState } from "preact/hooks";
import { downloadFrom } from "../../connection/files.js";
import { call } from "../../connection/http.js";
import { projectAddress } from "../../connection/socket.js";
import { CommandButton } from "../../controls/buttons.js";
import { Dialog, Refusal, useAnswer } from "../../controls/dialog.js";
import { Chips } from "../../controls/fields.js";
import { html } from "../../controls/html.js";
import { counted } from "../../model/numbers.js";
import { catalogue } from "../../model/start.js";

export function ExportDialog() {
  const [format, setFormat] = useState(catalogue.formats[0].name);
  const address = async () => `${await projectAddress()}/exports/${format}`;
  const { answer, failure, isWaiting } = useAnswer(async () => call(`${await address()}/preview`), [format]);
  return html`
    <${Dialog} title="Export" wide>
      <div class="controls wrapping">
        <${Chips} value=${format} options=${catalogue.formats} commit=${setFormat} />
      </div>
      <div class="export" aria-busy=${!!isWaiting}>
        <${Refusal} failure=${failure} />
        ${answer && html`<pre tabindex="0" data-testid="export-preview">${answer.text ?? `A binary file of ${counted(answer.bytes, "byte")}.`}</pre>`}
        ${answer?.usage && html`<div><h3>To use it</h3><pre tabindex="0" data-testid="export-usage">${answer.usage}</pre></div>`}
      </div>
      <div class="dialog-foot">
        <button class="button primary" disabled=${!answer || isWaiting} onClick=${async () => downloadFrom(await address())}>Download ${answer?.file}</button>
        <span class="divider"></span>
        ${["download", "svg", "png"].map((name) => html`<${CommandButton} name=${name} look="" withText />`)}
      </div>
    <//>
  `;
}
