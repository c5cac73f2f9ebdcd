import { effect } from "@preact/signals";
import { render } from "preact";
import { connect } from "./connection/socket.js";
import { html } from "./controls/html.js";
import { project } from "./model/state.js";
import { App } from "./panels/app.js";
import { listenToKeys } from "./tools/keyboard.js";

connect();
listenToKeys();
effect(() => {
  document.title = project.value ? `${project.value.title} · Sinir` : "Sinir";
});
render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
