/** Cross-validation, one fold after another. */
import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { judgeFold } from "../connection/tables.js";
import { html } from "../controls/html.js";
import { metricNamed } from "../model/metrics.js";
import { results, revision } from "../model/state.js";

const FOLDS = 5;

const isJudged = computed(() => !!results.value?.headline);

export function CrossValidation() {
  return isJudged.value && html`<${Folds} key=${revision.value} />`;
}

function Folds() {
  const [{ folds, isRunning, failure }, setState] = useState({
    folds: /** @type {Awaited<ReturnType<typeof judgeFold>>[]} */ ([]),
    isRunning: false,
    failure: "",
  });
  useEffect(() => {
    if (!isRunning) return;
    let isCurrent = true;
    judgeFold(FOLDS, folds.length).then(
      (fold) => isCurrent && setState({ folds: [...folds, fold], isRunning: folds.length + 1 < FOLDS, failure: "" }),
      (error) => isCurrent && setState({ folds: [], isRunning: false, failure: error.message }),
    );
    return () => {
      isCurrent = false;
    };
  }, [isRunning, folds]);
  const toggle = () => setState({ folds: [], isRunning: !isRunning, failure: "" });
  return html`
    <div class="controls wrapping">
      <button class="chip" onClick=${toggle}>${isRunning ? "Cancel" : `Check with ${FOLDS} folds`}</button>
      <span class="help" role="status" data-testid="folds">${failure || (isRunning ? `Training fold ${folds.length + 1}…` : folds.length > 0 && summary(folds))}</span>
    </div>
  `;
}

/** @param {Awaited<ReturnType<typeof judgeFold>>[]} folds */
function summary(folds) {
  const metric = Object.keys(folds[0].scores).find((name) => folds.every(({ scores }) => name in scores)) ?? "";
  const mean = (/** @type {number[]} */ values) => values.reduce((sum, value) => sum + value) / values.length;
  const [scores, baseline] = [
    folds.map((fold) => fold.scores[metric]),
    mean(folds.map((fold) => fold.baseline[metric])),
  ];
  const { title, format } = metricNamed(metric);
  const deviation = Math.sqrt(mean(scores.map((score) => (score - mean(scores)) ** 2)));
  return `${title}: ${format(mean(scores))} ± ${format(deviation)}${Number.isFinite(baseline) ? `, against ${format(baseline)} for guessing` : ""}.`;
}
