"""How to hold out, scale and learn a table of which only the size is known. tests/bench/tables.py measures these."""

import math
from dataclasses import replace

import numpy as np

from sinir.common.arrays import Floats
from sinir.data.dataset import Dataset
from sinir.project.project import Project
from sinir.rules import ART1, ART2, Adam, Backprop, Delta, Hopfield, HopfieldTank, McCullochPitts, Rule
from sinir.rules.competing.prototype import PrototypeRule
from sinir.rules.gradient.descent import Descent
from sinir.rules.gradient.levenberg_marquardt import LevenbergMarquardt

TEST_SHARE, VALIDATION_SHARE = 0.2, 0.1
ROWS_TO_TEST = 20  # Fewer are more like a truth table than a sample, and each one is needed.
ROWS_TO_TEST_CLUSTERS = 100
ROWS_TO_STOP_BY = 500  # With fewer, the validation error is too noisy to be worth the rows. Weight decay does its job.
UPDATES = 4000
MOST_PRESENTATIONS = 5_000_000
STEPS_BACK = 4
NOISE_ROWS = 1000
_TASK = ("loss", "weight_decay", "through_time")  # The settings that say what is minimised, and not how.
_SCALINGS: dict[type, str] = {ART2: "range"} | dict.fromkeys((ART1, Hopfield, HopfieldTank, McCullochPitts), "none")


def takes_rows_as_they_are(rule: Rule) -> bool:
    return _SCALINGS.get(type(rule)) == "none"


def follows_gradient(rule: Rule) -> bool:
    return isinstance(rule, Descent | LevenbergMarquardt)


def hidden_units(rows: int) -> int:
    return 16 if rows < ROWS_TO_TEST else 32 if rows < 1500 else 64


def prepared(data: Dataset, rule: Rule, is_recurrent: bool, stops_early: bool | None = None) -> Dataset:
    """With the shares and the scaling that suit the rule."""
    rows = len(data.original_rows)
    if stops_early is None:
        stops_early = follows_gradient(rule) and rows >= ROWS_TO_STOP_BY
    least = (
        ROWS_TO_TEST if rule.needs_targets else ROWS_TO_TEST_CLUSTERS if isinstance(rule, PrototypeRule) else math.inf
    )
    preparation = replace(
        data.preparation,
        validation=VALIDATION_SHARE if stops_early else 0,
        test=TEST_SHARE if rows >= least else 0,
        scaling=_SCALINGS.get(type(rule), "standard"),
        ordered=data.preparation.ordered or is_recurrent,
    )
    return data if preparation == data.preparation else replace(data, preparation=preparation)


def tuned(project: Project, rule: Rule) -> Project:
    """The project with this rule, set for the size of its data, and with a length and patience to match."""
    patterns = project.patterns
    assert patterns
    rows, epochs = patterns.training_rows, rule.default_epochs
    if isinstance(rule, Delta):  # No row may overshoot.
        rule = replace(
            rule,
            rate=rounded(min(0.01, 1 / (1 + np.square(patterns.inputs[:rows]).sum(axis=1).max()))),
            decay="linear",
        )
    if follows_gradient(rule):
        rule = rule.changed(_gradient_settings(project, rule, rows))
    if isinstance(rule, Adam | Backprop):
        epochs = int(np.clip(UPDATES / math.ceil(rows / rule.batch_size(rows)), 100, 1000))
    epochs = min(epochs, max(MOST_PRESENTATIONS // rows, 10))
    patience = max(epochs // 2, 5) if follows_gradient(rule) and rows < len(patterns) else None
    options = replace(project.options, epochs=epochs, presentations=None, patience=patience)
    return replace(project, rule=rule, options=options)


def with_rule(project: Project, rule: Rule) -> Project:
    """Tuned, but for the same task: a weight decay of its own could make one rule seem worse than another."""
    old, new = project.rule, tuned(project, rule)
    if not (follows_gradient(old) and follows_gradient(rule)):
        return new
    shared = {name: value for name, value in old.values().items() if name in _TASK and name in rule.declared()}
    return replace(new, rule=new.rule.changed(shared))


def gives_probabilities(project: Project) -> bool:
    """Whether cross-entropy suits its targets and its outputs."""
    graph, data = project.graph, project.data
    is_logistic, is_softmax = graph.neurons.activation == "logistic", graph.competition == "softmax"
    return bool(data and data.task == "classify" and (is_logistic | is_softmax)[graph.outputs].all())


def _gradient_settings(project: Project, rule: Rule, rows: int) -> dict[str, object]:
    settings: dict[str, object] = {"weight_decay": rounded(_weight_decay(project, rows))}
    if project.graph.is_recurrent:
        settings["through_time"] = STEPS_BACK
    if isinstance(rule, Descent) and gives_probabilities(project):
        settings["loss"] = "cross_entropy"
    if isinstance(rule, Adam | Backprop):
        settings |= {"rate": 0.01, "batch": int(np.clip(rows // 4, 1, 32)), "decay": "linear"}
    return settings | ({"momentum": 0.9} if isinstance(rule, Backprop) else {})


def _weight_decay(project: Project, rows: int) -> float:
    """A belief that weights are small. It counts for more with many inputs or much noise, and less as rows add up."""
    assert project.data and project.encoding and project.patterns
    if len(project.data.rows) < ROWS_TO_TEST:
        return 0.001
    inputs = min(len(project.encoding.inputs), 24)
    if project.data.task != "regress":
        return min(inputs / 8 / rows, 0.01)
    sample = project.patterns.take(np.linspace(0, rows - 1, min(rows, NOISE_ROWS)).astype(np.int64))
    return float(min((0.02 + inputs * noise(sample.inputs, sample.targets)) / rows, 1))


@np.errstate(all="ignore")
def noise(inputs: Floats, targets: Floats) -> float:
    """The variance in the targets that neither a straight line nor a row's nearest neighbour accounts for."""
    gram = inputs @ inputs.T
    if len(inputs) < 2 or not np.isfinite(gram).all():
        return 1.0
    distances = gram.diagonal() - 2 * gram
    np.fill_diagonal(distances, np.inf)
    estimates = [targets.var(axis=0).mean(), np.mean((targets - targets[distances.argmin(axis=1)]) ** 2) / 2]
    if (freedom := len(inputs) - inputs.shape[1] - 1) > len(inputs) / 2:
        design = np.column_stack([inputs, np.ones(len(inputs))])
        misses = targets - design @ np.linalg.lstsq(design, targets)[0]
        estimates.append(np.mean(misses**2) * len(inputs) / freedom)
    return float(min(estimates))


def rounded(number: float) -> float:
    return float(f"{number:.2g}")
