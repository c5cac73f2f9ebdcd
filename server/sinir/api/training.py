"""Training from Python."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.api.labels import as_labels
from sinir.api.network import Network
from sinir.api.sequences import in_sequences
from sinir.api.table_training import ROLES, holding
from sinir.api.tables import is_table
from sinir.api.watching import Epoch, watched
from sinir.common.arrays import Floats
from sinir.common.problems import SinirError, counted, quoted
from sinir.common.values import altered
from sinir.data.dataset import Preparation
from sinir.data.encoding import Code
from sinir.network.graph import Graph
from sinir.project.fitting import started_from
from sinir.project.hints import Hint, hint_for
from sinir.project.project import Project
from sinir.rules import LVQ, Competitive, Rule
from sinir.rules.decay import RuleWithRate
from sinir.rules.lesson import Patterns
from sinir.training.options import Options
from sinir.training.run import Run, precision_of
from sinir.training.state import RunState
from sinir.training.stops import divergence


@dataclass(frozen=True, eq=False)
class TrainingRun:
    """What one call of `train` did. Each curve has a value for every epoch that it finished."""

    errors: Floats
    validation_errors: Floats  # NaN without validation rows.
    window_errors: Floats  # NaN without a window.
    presentations: int
    stop: str  # "finished", "goal", "settled", "patience", "callback" or "diverged".
    remarks: tuple[str, ...] = ()  # What falls short, such as a full ART net. Each is also given as a warning.
    _trained: tuple[Project, Patterns] | None = None

    def __repr__(self) -> str:
        error = f", error {self.errors[-1]:.4g}" if self.epochs else ""
        return f"<TrainingRun of {counted(self.epochs, 'epoch')}{error}, stop {self.stop!r}>"

    @cached_property
    def hint(self) -> Hint | None:
        """Why the run went badly, with a fix for `Network.apply`. None for a healthy run. Worked out when asked for."""
        return hint_for(*self._trained) if self._trained else None

    @property
    def epochs(self) -> int:
        return len(self.errors)


class DivergedError(SinirError):
    """The numbers grew too large. The network keeps its last finite weights, and `run` has the errors so far."""

    run: TrainingRun


def train(
    network: Network,
    X: Any = None,
    y: Any = None,
    rule: Rule | None = None,
    epochs: int | None = None,
    *,
    presentations: int | None = None,
    validation: Any = None,
    progress: bool = False,
    callback: Callable[[Epoch], object] | None = None,
    **options: Any,
) -> TrainingRun:
    """Trains the network in place, for `epochs` or `presentations`, and with its own data and rule if none are given.

    `options` are `shuffle`, `seed`, `goal`, `window`, `patience` and `precision`. Another call with the same rule
    carries the run on, with its momentum and its place in a decay, also after saving and loading.

    If `X` is a table or a DataFrame, `y` names its target, and the network's inputs and outputs are fitted to it.
    `validation` is then a share, and `options` also has `ignore`, `use`, `task`, `lags`, `test` and `scaling`.

    For several sequences, give `X` and `y` as lists with a matrix for each. The context is reset at each one's start.

    `progress` shows a bar. `callback` follows each epoch, with the network up to date, and returns True to stop.
    After Ctrl-C the network keeps what it has learnt, and another call carries on from there.
    """
    project, rule, patterns, chosen, graph = set_up(network, X, y, rule, epochs, presentations, validation, options)
    state = state_to_carry_on(project, rule, patterns)
    lasting = {"epochs": project.options.epochs, "presentations": project.options.presentations}
    run = Run(graph, rule, patterns, chosen.changed(lasting) if state else chosen, state)
    project = replace(project, rule=rule, options=run.options)

    def keep() -> None:
        network.project = project.after(run)

    def report(epoch: Epoch) -> object:
        keep()
        return callback(epoch) if callback else None

    first = run.presented
    try:
        curves, is_cut = watched(run, first + chosen.length(patterns.training_rows), progress, callback and report)
        if run.stop is None:
            run.back_to_best()
    finally:
        keep()
    errors, validation_errors, window_errors = curves
    stop = run.stop or ("callback" if is_cut else "finished")
    ended = project.with_progress(network.graph, altered(run.state, stop=None if is_cut else stop))
    result = TrainingRun(errors, validation_errors, window_errors, run.presented - first, stop, (), (ended, patterns))
    if run.stop == "diverged":
        error = DivergedError(divergence(run.state, rule))
        error.run = result
        raise error
    remarks = tuple(remark.message for remark in rule.remarks(network.graph, patterns))
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    return altered(result, remarks=remarks)


def set_up(
    network: Network,
    X: Any,
    y: Any,
    rule: Rule | None,
    epochs: int | None,
    presentations: int | None,
    validation: Any,
    options: dict[str, Any],
) -> tuple[Project, Rule, Patterns, Options, Graph]:
    """What the arguments of `train` come to: the project with its data, and what to make a run of."""
    project = network.project
    if isinstance(y, Rule) and rule is None:
        y, rule = None, y
    rule = rule or project.rule
    if not isinstance(rule, Rule):
        raise SinirError(f"The rule must be one from sinir.rules, such as Backprop(), not {quoted(rule)}.")
    if epochs is not None and presentations is not None:
        raise SinirError("Give either epochs or presentations, not both.")
    has_table = is_table(X)
    own = (
        project.options
        if X is None or (has_table and project.encoding and rule.name == project.rule.name)
        else Options(seed=project.options.seed, epochs=rule.default_epochs)
    )
    of_table = {name: options.pop(name) for name in (*ROLES, *Preparation.declared()) if has_table and name in options}
    length = {"epochs": epochs, "presentations": None} if epochs is not None else {}
    length |= {"presentations": presentations} if presentations is not None else {}
    chosen = own.changed(options | length)
    if has_table:
        project = holding(
            project, rule, X, y, chosen, of_table | ({} if validation is None else {"validation": validation})
        )
    if X is None or has_table:
        patterns = project.patterns
    else:
        sets = [(X, y), *filter(None, [validation])]
        patterns = in_sequences(sets, lambda joined: patterns_of(network, rule, joined, precision_of(rule, chosen)))
        project = replace(project, data=None)
    if patterns is None:
        raise SinirError("This network has no data of its own, so pass the rows to train on.")
    graph = started_from(project, rule, patterns, chosen.seed, network.given)
    if isinstance(rule, Competitive) and rule.winner == "dot":
        graph = _competing_by_sum(graph)
    return project, rule, patterns, chosen, graph


def _competing_by_sum(graph: Graph) -> Graph:
    """Asking for the dot product is enough: the units need not be changed by hand as well."""
    units = np.flatnonzero((graph.competition == "winner") & (graph.neurons.combine == "distance"))
    return replace(graph, neurons=graph.neurons.changed(units, combine="sum")) if len(units) else graph


def patterns_of(network: Network, rule: Rule, sets: list[tuple[Any, Any]], precision: str = "float64") -> Patterns:
    inputs = [network.encoded(X, "X", precision) for X, _ in sets]
    targets = [_targets(network, rule, y, len(rows)) for rows, (_, y) in zip(inputs, sets, strict=True)]
    for rows, wanted in zip(inputs, targets, strict=True):
        if len(rows) != len(wanted):
            raise SinirError(f"X has {len(rows):,} rows, but y has {len(wanted):,}.")
        if rows.shape[1] != inputs[0].shape[1] or wanted.shape[1:] != targets[0].shape[1:]:
            raise SinirError("The validation rows must have the same columns as the training rows.")
    rows, wanted = (each[0] if len(sets) == 1 else np.concatenate(each) for each in (inputs, targets))
    if wanted.ndim == 2:
        return Patterns.of(rows, wanted, len(inputs[0]))
    classes = tuple(sorted(set(wanted)))
    return Patterns.of(rows, rows[:, :0], len(inputs[0]), Code("y", classes=classes).class_indices(wanted), classes)


def _targets(network: Network, rule: Rule, y: Any, count: int) -> NDArray[Any]:
    """A row of numbers for each pattern, or for LVQ a label."""
    if y is None or not rule.needs_targets:
        return np.zeros((count, 0))
    return np.array(as_labels(y, "y")[0], object) if isinstance(rule, LVQ) else network.encoded(y, "y")


def state_to_carry_on(project: Project, rule: Rule, patterns: Patterns) -> RunState | None:
    state = project.run
    if state is None or rule != project.rule or state.stop == "diverged":
        return None
    spans_one_run = isinstance(rule, RuleWithRate) and rule.decay != "none" and rule.decay_length is None
    presented = state.epoch * patterns.training_rows + state.position
    if spans_one_run and presented >= project.options.length(patterns.training_rows):
        return None
    return replace(state, tally=replace(state.tally, at_goal=False))
