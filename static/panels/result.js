import { asOptions, Chips, Select } from "../controls/fields.js";
import { html } from "../controls/html.js";
import { Waiting } from "../controls/waiting.js";
import { results } from "../model/state.js";
import { steady } from "../model/steady.js";
import { picture as chosenPicture } from "../model/view.js";
import { Bowl } from "../plots/bowl.js";
import { Curve } from "../plots/curve.js";
import { ErrorChart } from "../plots/error-chart.js";
import { Confusion, Fit, Inputs, WorstRows } from "../plots/judging.js";
import { FeatureMap } from "../plots/map.js";
import { Drawing } from "../plots/pad.js";
import { Palette } from "../plots/palette.js";
import { Plane } from "../plots/plane.js";
import { Memories, Recall } from "../plots/recall.js";
import { SaveButtons, SHEETS } from "../plots/saving.js";
import { Search } from "../plots/search.js";
import { Series } from "../plots/series.js";
import { Tour } from "../plots/tour.js";
import { TruthTable } from "../plots/truth-table.js";
import { CrossValidation } from "./folds.js";
import { Headline, Scores } from "./scores.js";

/** @type {Record<string, Function>} */
const PICTURES = {
  plane: Plane,
  curve: Curve,
  series: Series,
  bowl: Bowl,
  pad: Drawing,
  confusion: Confusion,
  fit: Fit,
  inputs: Inputs,
  worst: WorstRows,
  recall: Recall,
  memories: Memories,
  tour: Tour,
  map: FeatureMap,
  palette: Palette,
  search: Search,
  table: TruthTable,
};

const [TABS_BESIDE_TITLE, MOST_TABS] = [3, 5];

const tabs = steady(() => ({ shown: results.value?.pictures?.[0]?.title, titles: results.value?.titles ?? [] }));

export function ResultPanel() {
  const { shown, titles } = tabs.value;
  return html`
    <section class="result" aria-labelledby="result-title">
      <div class="result-title">
        <h2 id="result-title" class=${titles.length > TABS_BESIDE_TITLE && titles.length <= MOST_TABS ? "unseen" : ""}>Result</h2>
        ${titles.length > 1 && html`<${Tabs} ...${{ titles, shown }} />`}
      </div>
      <${Headline} />
      <${Pictures} />
      <${ErrorChart} />
      <${Scores} />
      <${CrossValidation} />
    </section>
  `;
}

/** @param {{titles: string[], shown: string}} props They keep to one line: too many become a list. */
function Tabs({ titles, shown }) {
  return html`<${titles.length <= MOST_TABS ? Chips : Select} aria-label="Picture" value=${shown} options=${asOptions(titles)} commit=${(/** @type {string} */ title) => (chosenPicture.value = title)} />`;
}

function Pictures() {
  if (!results.value) return html`<${Waiting}>Drawing the result…<//>`;
  return results.value.pictures?.map(
    (picture) =>
      html`
      <div class="picture saveable" key=${picture.kind} data-testid="${picture.kind}-picture">
        <${PICTURES[picture.kind]} picture=${picture} />
        ${picture.kind in SHEETS && html`<${SaveButtons} name=${picture.kind} sheet=${() => SHEETS[picture.kind](picture)} isCanvas=${!["confusion", "inputs"].includes(picture.kind)} />`}
      </div>
    `,
  );
}
