/** The scores: a headline beside a naive baseline, and every metric by part. */

import { html } from "../controls/html.js";
import { metricNamed } from "../model/metrics.js";
import { counted } from "../model/numbers.js";
import { project, results } from "../model/state.js";

export function Headline() {
  const headline = results.value?.headline;
  if (!headline) return null;
  const { metric, score, part, rows, baseline, method, caution } = headline;
  const { title, format } = metricNamed(metric);
  return html`
    <div class="headline">
      <output data-testid="headline">${format(score)}</output>
      <p>
        <b>${title}</b> on ${counted(rows, `${part} row`)}${part === "test" && !caution && ", which neither training nor stopping saw"}.
        ${typeof baseline === "number" && html` <span data-testid="baseline">Guessing ${method} gives ${format(baseline)}.</span>`} ${caution}
      </p>
    </div>
  `;
}

export function Scores() {
  const scores = results.value?.scores;
  if (!scores) return null;
  const parts = {
    training: scores.training,
    validation: scores.validation,
    test: project.value?.data?.counts.test ? scores.unseen : {},
  };
  const sides = Object.entries(parts).filter(([, side]) => Object.keys(side).length);
  return html`
    <table class="numbers scores" data-testid="scores">
      <thead><tr><td></td>${sides.map(([title]) => html`<th>${title}</th>`)}</tr></thead>
      <tbody>
        ${Object.keys(scores.training).map((metric) => {
          const { title, format } = metricNamed(metric);
          return html`<tr><th scope="row">${title}</th>${sides.map(([, side]) => html`<td><b>${metric in side ? format(side[metric]) : "–"}</b></td>`)}</tr>`;
        })}
      </tbody>
    </table>
  `;
}
