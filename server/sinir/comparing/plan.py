"""Which trials a race or a sweep consists of."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any, Literal

import numpy as np

from sinir.common.limits import LIMITS
from sinir.common.problems import SinirError, quoted
from sinir.common.settings import Setting
from sinir.comparing.trial import must_settle
from sinir.comparing.variation import Variation, varied
from sinir.project.facts import in_words
from sinir.project.privacy import has_own_rows
from sinir.project.project import Project
from sinir.project.table_defaults import with_rule
from sinir.rules import RULES, Hebb, Hopfield, McCullochPitts, Rule
from sinir.training.options import Options

MOST_VARIANTS = 50
MOST_RACERS = 10

HIDDEN = Setting(0, "Hidden size", "", int, low=1, high=LIMITS.neurons)


@dataclass(frozen=True)
class Variant:
    label: str
    variation: Variation


@dataclass(frozen=True, eq=False)
class Plan:
    kind: Literal["race", "sweep", "search"]
    project: Project
    variants: list[Variant]
    seeds: Sequence[int | None] = (None,)  # None stands for the variant's own start.
    seconds: float = math.inf  # After this long, the remaining trials are given up.
    note: str = ""

    @cached_property
    def variations(self) -> list[Variation]:
        """Seed by seed, so that the variants can be compared before the end."""
        seeded = [Variation() if seed is None else Variation(seed=seed) for seed in self.seeds]
        return [variant.variation | seed for seed in seeded for variant in self.variants]

    def variant_at(self, place: int) -> Variant:
        return self.variants[place % len(self.variants)]

    def name_at(self, place: int) -> str:
        seed = self.seeds[place // len(self.variants)]
        return self.variant_at(place).label + ("" if seed is None else f", seed {seed}")

    @cached_property
    def goal(self) -> str | None:
        """What counts as success, in words."""
        goals = {_goal_of(self.project, variant.variation) for variant in self.variants if self.kind != "search"}
        return "each one's own goal" if len(goals) > 1 else next(iter(goals), None)


def compared(project: Project, vary: Mapping[str, Sequence[Any]], seeds: int | Sequence[int] | None = None) -> Plan:
    """Every combination of the values, from each seed; without seeds, from the project's own starting weights.

    `vary` has values for "rule" (names or rules), "hidden", or settings of the rules or of training.
    """
    project = at_start(project)
    chosen = _seeds(seeds)
    _check_size(math.prod(map(len, vary.values())), len(chosen))
    for name in (name for name, values in vary.items() if not len(values)):
        raise SinirError(f"Give one value at least for {quoted(name)}.")
    rules = [_rule(project, each) for each in vary.get("rule", [project.rule])]
    others = {name: values for name, values in vary.items() if name != "rule"}
    _check_names(others, rules)
    is_varied = any(len(values) > 1 for values in vary.values())
    named = {name for name, values in others.items() if len(values) > 1 or not is_varied}
    variants: dict[str, Variant] = {}
    for rule, values in product(rules, product(*others.values())):
        variant = _variant(rule, rules if "rule" in vary else [], dict(zip(others, values, strict=True)), named)
        variants.setdefault(variant.label, variant)
    _check_sense(project, list(variants.values()), len(chosen))
    notes = _main_settings(list(variants.values())) if len({rule.name for rule in rules}) > 1 else []
    if seeds is None and len(others.get("hidden", ())) > 1:
        notes.append("Networks of different sizes cannot start from the same weights.")
    return Plan("race" if seeds is None else "sweep", project, list(variants.values()), chosen, note=" ".join(notes))


def at_start(project: Project) -> Project:
    if isinstance(project.rule, McCullochPitts):
        raise SinirError("McCulloch-Pitts units do not learn, so there are no runs to compare.")
    for problem in project.problems:
        raise SinirError(problem)
    return replace(project.reset(), kept_runs=())


def rivals(project: Project) -> list[Rule]:
    """The rules that could learn the same thing on this wiring, its own among them."""
    alike = [
        rule
        for rule in (kind() for kind in RULES.values())
        if rule.error_name == project.rule.error_name and not isinstance(rule, McCullochPitts)
    ]
    return [rule for rule in alike if rule.name == project.rule.name or not replace(project, rule=rule).problems]


def described(rule: Rule, values: Mapping[str, Any]) -> list[str]:
    """Such as "rate 0.1"."""
    declared = {**Options.declared(), **rule.declared()}
    return [
        f"size {value}" if name == "hidden" else f"{declared[name].title.lower()} {in_words(value)}"
        for name, value in values.items()
    ]


def _seeds(seeds: int | Sequence[int] | None) -> Sequence[int | None]:
    if seeds is None:
        return (None,)
    if isinstance(seeds, bool) or not isinstance(seeds, int | np.integer | Sequence | np.ndarray):
        raise SinirError(f"The seeds must be a count or a list, not {quoted(seeds)}.")
    _check_size(1, int(seeds) if isinstance(seeds, int | np.integer) else len(seeds))
    listed = range(seeds) if isinstance(seeds, int | np.integer) else seeds
    if not len(listed):
        raise SinirError("A sweep needs one seed at least.")
    return list(dict.fromkeys(map(Options.declared()["seed"].read, listed)))


def _check_size(variants: int, seeds: int) -> None:
    if variants > MOST_VARIANTS:
        raise SinirError(f"That makes {variants:,} combinations, and {MOST_VARIANTS} at most can be compared at once.")
    if variants * seeds > LIMITS.trials:
        raise SinirError(
            f"That makes {variants * seeds:,} runs, and a sweep has {LIMITS.trials:,} at most. Take fewer of them."
        )


def _rule(project: Project, given: Any) -> Rule:
    """A rule that is given by name has the settings that choosing it in the editor would give it."""
    if isinstance(given, Rule):
        return given
    if not isinstance(given, str) or given not in RULES:
        raise SinirError(f"There is no rule {quoted(given)}. There are: {', '.join(RULES)}.")
    if given == project.rule.name:
        return project.rule
    return with_rule(project, RULES[given]()).rule if has_own_rows(project) else RULES[given]()


def _check_names(others: Mapping[str, Any], rules: list[Rule]) -> None:
    if "seed" in others:
        raise SinirError('To vary the seed, give "seeds".')
    of_rules = [name for rule in rules for name in rule.declared()]
    known = dict.fromkeys(["rule", "hidden", *of_rules, *(name for name in Options.declared() if name != "seed")])
    for name in others.keys() - known.keys():
        raise SinirError(f"There is no setting {quoted(name)} to vary here. There are: {', '.join(known)}.")


def _variant(rule: Rule, rules: list[Rule], values: dict[str, Any], named: set[str]) -> Variant:
    """A setting that this rule lacks is left out, so that rates can be varied for those rules that have one."""
    declared = {**Options.declared(), **rule.declared(), "hidden": HIDDEN}
    values = {name: declared[name].read(value) for name, value in values.items() if name in declared}
    training = {name: value for name, value in values.items() if name not in ("hidden", *rule.declared())}
    settings = rule.values() | {name: value for name, value in values.items() if name in rule.declared()}
    for name in values:
        if (other := declared[name].only_with) and settings[other] in (None, False, "none"):
            title, needed = declared[name].title, declared[other].title.lower()
            raise SinirError(f"{title} has no effect while the {needed} is {in_words(settings[other])}.")
    variation: Variation = {"rule": rule.name, "settings": settings}
    variation["training"] = ({"presentations": None} if "epochs" in training else {}) | training
    if "hidden" in values:
        variation["hidden"] = values["hidden"]
    namesakes = [each.values() for each in rules if each.name == rule.name]
    apart = {name: value for name, value in rule.values().items() if any(each[name] != value for each in namesakes)}
    shown = {name: values.get(name, apart.get(name)) for name in (*apart, *values) if name in apart or name in named}
    label = ", ".join([rule.title] * bool(rules or not shown) + described(rule, shown))
    return Variant(label[0].upper() + label[1:], variation)


def _main_settings(variants: list[Variant]) -> list[str]:
    """A comparison of rules says little without them. Those that differ within a rule are in the labels."""
    sentences = []
    for name in dict.fromkeys(variant.variation["rule"] for variant in variants):
        rule, (first, *rest) = (
            RULES[name](),
            [each.variation["settings"] for each in variants if each.variation["rule"] == name],
        )
        main = {
            key: value
            for key, value in first.items()
            if (rule.declared()[key].common or value != rule.values()[key]) and all(each[key] == value for each in rest)
        }
        sentences += [f"{rule.title}: {', '.join(described(rule, main))}."] * bool(main)
    return sentences


def _check_sense(project: Project, variants: list[Variant], seeds: int) -> None:
    starts, new_links = [], 0
    for variant in variants:
        starts.append(varied(project, variant.variation))
        new_links += len(starts[-1].graph.links) * ("hidden" in variant.variation)
        if new_links > LIMITS.links:
            raise SinirError(f"The networks of these sizes can have {LIMITS.links:,} links together at most.")
    for variant, start in zip(variants, starts, strict=True):
        for problem in start.problems:
            raise SinirError(f"{variant.label} cannot train here. {problem.message}")
    if len(measures := sorted({start.rule.error_name.lower() for start in starts})) > 1:
        raise SinirError(f"These runs measure different things, so they cannot be compared: {' and '.join(measures)}.")
    if seeds > 1 and not any(_depends_on_seed(project, variant.variation) for variant in variants):
        raise SinirError(
            f"Every seed would give the same run: {starts[0].rule.title} starts from the same weights each time, and "
            "nothing else is left to chance. Take one seed."
        )


def _depends_on_seed(project: Project, variation: Variation) -> bool:
    one, *others = (varied(project, variation | Variation(seed=seed)) for seed in range(3))
    only_adds_up = isinstance(one.rule, Hopfield) or (isinstance(one.rule, Hebb) and one.rule.decay == "none")
    is_shuffled = one.options.shuffle and not one.graph.is_recurrent and not only_adds_up
    return is_shuffled or any(not np.array_equal(one.graph.parameters, other.graph.parameters) for other in others)


def _goal_of(project: Project, variation: Variation) -> str | None:
    start, goal = varied(project, variation), project.goal
    if (error := variation.get("success", start.options.goal)) is not None:
        window = f" over the last {start.options.window:,} patterns" if start.options.window else ""
        return f"an error of {in_words(error)} or less{window}"
    if must_settle(start):
        return "an epoch that changes nothing"
    if goal is None:
        return None
    bounds = [
        f"{in_words(bound)} or {way}"
        for bound, way in ((goal.at_least, "more"), (goal.at_most, "less"))
        if bound is not None
    ]
    return f"{goal.metric.replace('_', ' ')} of {' and '.join(bounds)} at the end"
