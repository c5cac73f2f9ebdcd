/** What a race or a sweep can vary, with values to suggest. */
import { applies } from "../../controls/settings-form.js";
import { plain } from "../../model/numbers.js";
import { catalogue, named } from "../../model/start.js";
import { keptRuns, present, project } from "../../model/state.js";

/** @import { Setting } from "../../model/types.js" */
/** @typedef {{name: string, title: string, type: string, words: string[], suggested: any[]}} Variable */

/** @type {(setting: Setting, now: any) => any[]} Some values around the present one. */
function around({ name, type, words, low, high }, now) {
  if (type === "bool" || type === "str") return type === "bool" ? ["on", "off"] : words;
  const usual = { momentum: [0, 0.5, 0.9], batch: [1, 10, "all"], weight_decay: [0, 0.0001, 0.001] }[name];
  if (usual) return usual;
  const isShare = type === "float" && high <= 2 && name !== "rate";
  const near =
    typeof now !== "number" || !now
      ? type === "int"
        ? [1, 2, 4]
        : [0, 0.1, 0.3]
      : (isShare ? [0.6, 0.8, 1] : [1 / 3, 1, 3]).map((factor) => factor * now);
  const rounded = near.map((value) =>
    value === now ? now : type === "int" ? Math.round(value) : Number(plain(value, 2)),
  );
  return [...new Set(rounded.filter((value) => value >= low && value <= high))];
}

/** @param {string} kind @returns {Variable[]} */
export function variables(kind) {
  const { rule, training } = /** @type {import("../../model/types.js").Project} */ (project.value);
  const { rivals = [], size = null } = present.value ?? {};
  /** @type {(values: Record<string, any>) => (setting: Setting) => Variable} */
  const of = (values) => (setting) => ({ ...setting, suggested: around(setting, values[setting.name]) });
  const own = (named(catalogue.rules, rule.name)?.settings ?? []).filter((each) => applies(each, rule.settings));
  const kept = keptRuns.value
    .filter(({ measure, epoch }) => epoch > 0 && measure === rule.error)
    .map(({ id }) => String(id));
  const gradient = ["backprop", "rprop", "adam"].filter((name) => rivals.includes(name));
  const rules = {
    name: "rule",
    title: "Rule",
    type: "rule",
    words: [...rivals, ...kept],
    suggested: gradient.includes(rule.name) ? gradient : rivals,
  };
  const sizes = {
    name: "hidden",
    title: "Hidden size",
    type: "int",
    words: [],
    suggested: [...new Set([Math.ceil((size ?? 1) / 2), size, 2 * (size ?? 1)])],
  };
  return [
    ...own.map(of(rule.settings)),
    ...(rules.words.length > 1 ? [rules] : []),
    ...(size && kind === "sweep" ? [sizes] : []),
    ...catalogue.training.filter(({ name }) => name === "shuffle").map(of(training)),
  ];
}
