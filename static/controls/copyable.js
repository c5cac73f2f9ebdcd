import { useState } from "preact/hooks";
import { html } from "./html.js";
import { Icon } from "./icons.js";

/** @param {{text?: string, name: string, look?: string, children: import("preact").ComponentChildren}} props The child shows the text. */
export function Copyable({ text, name, look = "", children }) {
  const [copied, setCopied] = useState("");
  /** @param {MouseEvent & {currentTarget: HTMLElement}} event */
  function copy({ currentTarget }) {
    // The newer clipboard API exists only on https and localhost, and a class reaches Sinir by neither.
    getSelection()?.selectAllChildren(/** @type {Element} */ (currentTarget.previousElementSibling));
    if (document.execCommand("copy")) setCopied(text ?? "");
  }
  const verb = copied === text ? "Copied" : "Copy";
  return html`
    <div class="link-row">
      ${children}
      <button class="button ${look}" aria-label="${verb} ${name}" disabled=${!text} onClick=${copy}>
        <${Icon} name=${copied === text ? "check" : "copy"} />${verb}
      </button>
    </div>
  `;
}
