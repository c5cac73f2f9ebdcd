/** The gallery. */

import { CommandButton } from "../controls/buttons.js";
import { Dialog } from "../controls/dialog.js";
import { html } from "../controls/html.js";
import { catalogue } from "../model/start.js";

/** @type {Record<string, string[]>} */
const FAMILIES = {
  "Multilayer networks": ["mlp"],
  "Logic and single layers": ["mcculloch-pitts", "hebb", "perceptron", "adaline"],
  "Time and memory": ["elman", "jordan", "hopfield"],
  "Prototypes and maps": ["competitive", "som", "lvq", "counterprop", "art1", "art2"],
};

export function ExamplesDialog() {
  return html`
    <${Dialog} title="Examples" wide>
      <div class="dialog-foot">
        ${["blank", "networks", "open", "writeLesson"].map((name) => html`<${CommandButton} name=${name} look="" withText />`)}
      </div>
      <h3>Lessons</h3>
      <div class="cards">
        ${catalogue.guides.map((guide, index) => html`<${Card} ...${guide} title="${index + 1}. ${guide.title}" />`)}
      </div>
      ${Object.entries(FAMILIES).map(
        ([family, models]) => html`
          <h3>${family}</h3>
          <div class="cards">
            ${models
              .flatMap((model) => catalogue.examples.filter((example) => example.model === model))
              .map((example) => html`<${Card} ...${example} />`)}
          </div>
        `,
      )}
    <//>
  `;
}

/** @param {{name: string, title: string, notes?: string, about?: string}} props */
function Card({ name, title, notes, about }) {
  return html`
    <a class="card" href="/examples/${name}" title=${notes}>
      <img src="/static/thumbnails/${name}.webp" alt="" loading="lazy" /><b>${title}</b>
      ${about && html`<span>${about}</span>`}
    </a>
  `;
}
