/** A line of the working: the formula, the same with the present numbers, and the result. */

import { html } from "../../controls/html.js";

/**
 * The server writes this MathML from symbols and numbers alone, never from anyone's text.
 * @param {{pieces: string[], look: string}} props Each piece is an element, so that a long sum can wrap.
 */
function Side({ pieces, look }) {
  const markup = pieces.map((piece) => `<math displaystyle="true">${piece}</math>`).join(" ");
  return markup && html`<span class=${look} dangerouslySetInnerHTML=${{ __html: markup }}></span> `;
}

/** @param {{line: import("../../model/working.js").Line, children?: unknown}} props Any children stand for the result. */
export function Formula({ line, children }) {
  return html`
    <div class="formula">
      <${Side} pieces=${line.formula} look="symbols" />
      <${Side} pieces=${line.numbers} look="values" />
      ${children || html`<${Side} pieces=${line.result} look="answer" />`}
    </div>
  `;
}
