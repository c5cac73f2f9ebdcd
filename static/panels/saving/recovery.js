/** The key that opens this browser's networks and links in another. */

import { useState } from "preact/hooks";
import { newRecoveryKey, recover } from "../../connection/shares.js";
import { Copyable } from "../../controls/copyable.js";
import { Refusal } from "../../controls/dialog.js";
import { html } from "../../controls/html.js";

/** @param {{whenJoined: () => void}} props */
export function Recovery({ whenJoined }) {
  const [{ key, failure, isJoined }, setOutcome] = useState(
    /** @type {{key?: string, failure?: Error, isJoined?: boolean}} */ ({}),
  );
  const fail = (/** @type {Error} */ error) => setOutcome({ key, failure: error });
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function join(event) {
    event.preventDefault();
    recover(String(new FormData(event.currentTarget).get("key"))).then(() => {
      setOutcome({ key, isJoined: true });
      whenJoined();
    }, fail);
  }
  return html`
    <details class="recovery">
      <summary>Move to another browser</summary>
      <div>
        <section>
          <p class="help">
            A recovery key opens these networks and links in another browser, or after cookies are cleared. Keep it as
            you would a password. It is shown once, and a new one ends the old one.
          </p>
          ${
            key
              ? html`<${Copyable} text=${key} name="the key"><code data-testid="recovery-key">${key}</code><//>`
              : html`<button class="button" onClick=${() => newRecoveryKey().then(setOutcome, fail)}>Make a recovery key</button>`
          }
        </section>
        <section>
          <p class="help" role="status">
            ${isJoined ? "Done. Both browsers now have all of these." : "Use only a key of your own: that browser's networks and this one's become one library, which both can open."}
          </p>
          <form class="link-row" onSubmit=${join}>
            <input type="text" name="key" aria-label="Recovery key" placeholder="Recovery key" autocomplete="off" spellcheck=${false} required />
            <button class="button">Use the key</button>
          </form>
        </section>
      </div>
      <${Refusal} failure=${failure} />
    </details>
  `;
}
