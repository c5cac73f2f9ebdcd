/** What each score is called, and how it is written. */

import { percent, pretty } from "./numbers.js";

/** @type {Record<string, {title: string, format?: (value: number) => string}>} */
const METRICS = {
  accuracy: { title: "Rows right", format: percent },
  r2: { title: "R²" },
  rmse: { title: "Typical error (RMSE)" },
  skill: { title: "Skill over last value", format: percent },
  recalled: { title: "Recalled from noise", format: percent },
  stable: { title: "Stable", format: percent },
  unmatched: { title: "With no match", format: percent },
  topographic_error: { title: "Topographic error", format: percent },
  relative_length: { title: "Against the shortest", format: (ratio) => `+${percent(Math.max(0, ratio - 1))}` },
  valid: { title: "A whole tour", format: (isValid) => (isValid ? "yes" : "no") },
};

/** @type {(metric: string) => {title: string, format: (value: number) => string}} */
export const metricNamed = (metric) => ({
  title: metric.replaceAll("_", " "),
  format: pretty,
  .../** @type {object} */ (METRICS[metric]),
});
