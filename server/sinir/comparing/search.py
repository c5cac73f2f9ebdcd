"""Find a good network: sizes, rules and settings to try, in an order that the seed decides."""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from sinir.common.problems import SinirError
from sinir.common.settings import Setting
from sinir.comparing.plan import Plan, Variant, at_start, described, rivals
from sinir.comparing.variation import Variation, sized_groups, varied
from sinir.project.project import Project
from sinir.project.table_defaults import ROWS_TO_TEST, follows_gradient, tuned
from sinir.rules import LVQ, Adam, Backprop, Counterpropagation, Delta, LevenbergMarquardt, Perceptron, Rprop, Rule

MOST_TRIES = 200
SIZES = (8, 16, 4, 32, 2, 64, 128)
RATE_FACTORS = (1, 0.3, 3, 10)
WEIGHT_DECAYS = (0, 0.0001, 0.001, 0.01)
VALIDATION_SHARE = 0.2
MOST_SECOND_ORDER_PARAMETERS = 300  # One step of Levenberg-Marquardt takes their cube.
SHARE_OF_TIME = 1 / 3  # That one try may take.

SECONDS = Setting(None, "The time for a search, in seconds,", "", float, low=0.1, high=3600)
TRIES = Setting(None, "The number of tries", "", int, low=1, high=MOST_TRIES)

_RULES = (Adam, Rprop, Backprop, LevenbergMarquardt, Perceptron, Delta, LVQ, Counterpropagation)


def search_plan(project: Project, seconds: float | None, tries: int | None = None) -> Plan:
    """The first try has the present settings. The time decides only how far down the list the search gets."""
    seconds, tries = SECONDS.read(seconds), TRIES.read(tries)
    if not project.rule.needs_targets:
        raise SinirError(
            f"{project.rule.title} has no targets, so validation rows cannot say which network is good. "
            "Sweep its settings, and judge the results by eye."
        )
    project, note = _with_validation_rows(at_start(project))
    fitting = rivals(project)
    rules = [_usual(project, rule) for kind in _RULES for rule in fitting if isinstance(rule, kind)]
    sizes = _sizes(project)
    plain, others = list[Variant](), list[Variant]()
    for size, usual in product(sizes, rules):
        if not isinstance(usual.rule, LevenbergMarquardt) or sizes[size] <= MOST_SECOND_ORDER_PARAMETERS:
            first, *rest = (_variant(usual, size, changes) for changes in _changes(usual.rule))
            plain.append(first)
            others += rest
    shuffled = [others[place] for place in np.random.RandomState(project.options.seed).permutation(len(others))]
    limit = Variation(seconds=seconds * SHARE_OF_TIME) if seconds else Variation()
    listed = [Variant("The present settings", {}), *plain, *shuffled][: tries or MOST_TRIES]
    variants = [replace(each, variation=each.variation | limit) for each in listed]
    return Plan("search", project, variants, seconds=seconds or math.inf, note=note)


def _with_validation_rows(project: Project) -> tuple[Project, str]:
    """They come out of the training rows. The test rows stay the same ones."""
    patterns, data = project.patterns, project.data
    assert patterns
    if patterns.training_rows < len(patterns):
        return project, ""
    if data is None:
        raise SinirError("A search chooses by validation rows, so pass some: validation=(X, y).")
    ordered = data.preparation.ordered or project.graph.is_recurrent
    share = round(VALIDATION_SHARE * (1 - data.preparation.test), 2)
    data = replace(data, preparation=replace(data.preparation, validation=share, ordered=ordered))
    if len(data.rows) < ROWS_TO_TEST or not len(data.parts.validation):
        raise SinirError(
            f"A search chooses by validation rows, and {len(data.rows):,} rows are too few to spare any. "
            "Sweep the size or the rule instead."
        )
    split = replace(project, data=data).encoded_anew()
    # Weights that were placed on rows, or fitted to them elsewhere, may know those that now validate.
    return split.with_new_weights(), f"{len(data.parts.validation):,} training rows were set aside to choose by."


def _usual(project: Project, rule: Rule) -> Project:
    """With the settings, the length and the patience that suit the rule and the size of the data."""
    if project.data:
        return tuned(project, rule)
    patience = max(project.options.epochs // 4, 5) if follows_gradient(rule) else None
    return replace(project, rule=rule, options=replace(project.options, patience=patience))


def _sizes(project: Project) -> dict[int | None, int]:
    """The parameters that each size makes. None is the network's own size."""
    assert project.patterns
    sizes: dict[int | None, int] = {}
    for size in SIZES if sized_groups(project) else ():
        with suppress(SinirError):  # Too few for the classes, or too many links.
            if size <= project.patterns.training_rows:
                sizes[size] = int(varied(project, {"hidden": size}).graph.trainable.sum())
    return sizes or {None: int(project.graph.trainable.sum())}


def _changes(rule: Rule) -> list[dict[str, Any]]:
    """The first changes nothing."""
    values, choices = rule.values(), dict[str, list[Any]]()
    if "rate" in values:
        rates = [float(f"{values['rate'] * factor:.2g}") for factor in RATE_FACTORS]
        choices["rate"] = [rate for rate in rates if rate <= rule.declared()["rate"].high]
    if "weight_decay" in values:
        choices["weight_decay"] = list(dict.fromkeys([values["weight_decay"], *WEIGHT_DECAYS]))
    if isinstance(rule, LVQ):
        choices["variant"] = list(dict.fromkeys([rule.variant, *rule.declared()["variant"].words]))
    return [dict(zip(choices, each, strict=True)) for each in product(*choices.values())]


def _variant(usual: Project, size: int | None, changes: dict[str, Any]) -> Variant:
    rule, options = usual.rule, usual.options
    training = {"epochs": options.epochs, "presentations": None, "patience": options.patience, "goal": None}
    variation = Variation(rule=rule.name, settings=rule.values() | changes, training=training, seed=options.seed)
    if size:
        variation["hidden"], changes = size, {"hidden": size, **changes}
    return Variant(", ".join([rule.title, *described(rule, changes)]), variation)
