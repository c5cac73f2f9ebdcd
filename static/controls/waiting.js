import { html } from "./html.js";

export const COMPILING = "On its first use, a rule takes a few seconds to compile.";

/** @param {{children: unknown}} props What is awaited. It appears only if the wait is long enough to notice. */
export const Waiting = ({ children }) => html`<p class="help waiting" role="status">${children} ${COMPILING}</p>`;
