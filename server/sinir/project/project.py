"""The project as an immutable value."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Flags, Floats
from sinir.common.caching import cached_property
from sinir.common.problems import Problem, SinirError
from sinir.common.values import altered
from sinir.data.dataset import Dataset
from sinir.data.encoding import Code, Encoding
from sinir.network.graph import Graph
from sinir.network.plan import layout_of
from sinir.network.tables import Captions
from sinir.project.guide import GuideStep
from sinir.rules import Backprop, Rule
from sinir.rules.lesson import Patterns
from sinir.training.evaluation import Goal, Scores, evaluate
from sinir.training.options import Options
from sinir.training.run import Run, run_problems
from sinir.training.state import RunState
from sinir.training.stops import divergence

FLAT_OUT = 0
STEPS = ("epoch", "pattern")
RUN_PARTS = ("graph", "data", "encoding", "imported_scaling", "rule", "options", "goal", "run")
MOST_NAMED_RUNS, MOST_AUTOMATIC_RUNS = 20, 6


@dataclass(frozen=True, eq=False)
class Project:
    title: str = "Untitled"
    notes: str = ""
    graph: Graph = field(default_factory=cache(Graph))
    data: Dataset | None = None
    encoding: Encoding | None = None  # Stays when the data is left out, so that the network can still predict.
    rule: Rule = field(default_factory=Backprop)
    options: Options = field(default_factory=Options)
    speed: int = 60  # Steps a second in the editor, or FLAT_OUT.
    goal: Goal | None = None
    step: str = "epoch"  # One of STEPS.
    captions: Captions = field(default_factory=cache(Captions.of))
    run: RunState | None = None  # None until training has begun.
    imported_scaling: Encoding | None = (
        None  # What weights that were learnt elsewhere expect, whichever data they meet.
    )
    kept_runs: tuple["KeptRun", ...] = ()
    guide: Sequence[GuideStep] = ()

    @property
    def patterns(self) -> Patterns | None:
        return self.data.patterns(self.encoding) if self.data and self.encoding else None

    @cached_property
    def problems(self) -> list[Problem]:
        """Why it cannot train, if it cannot."""
        if not len(self.graph.neurons):
            return [Problem("There are no neurons yet.")]
        if self.patterns is None:
            return [
                Problem(
                    (self.data and self.data.problem)
                    or "There is no data to learn from. Choose a data set, or open your table."
                )
            ]
        try:
            layout_of(self.graph)
        except SinirError as error:
            return [error.problem]
        return run_problems(self.graph, self.rule, self.patterns, self.options)

    @property
    def all_patterns(self) -> Patterns:
        """With the test rows at the end. Like the predictions and scores, it needs a project without problems."""
        assert self.data and self.encoding
        return self.data.all_patterns(self.encoding)

    @cached_property
    def all_predictions(self) -> NDArray[Any]:
        return self.predict(self.all_patterns.inputs, self.all_patterns.starts)

    @property
    def predictions(self) -> NDArray[Any]:
        """For every one of `patterns`."""
        assert self.patterns
        return self.all_predictions[: len(self.patterns)]

    @cached_property
    def scores(self) -> Scores:
        assert self.patterns and self.encoding
        return evaluate(
            self.graph, self.rule, self.all_patterns, self.encoding, self.all_predictions, len(self.patterns)
        )

    def predict(self, inputs: Floats, starts: Flags) -> NDArray[Any]:
        """For encoded rows. A recurrent net's context is reset at those that `starts` marks."""
        resets = np.flatnonzero(starts[1:] & self.graph.is_recurrent) + 1
        return np.concatenate([self.rule.predict(self.graph, sequence) for sequence in np.split(inputs, resets)])

    def resumed(self) -> Run:
        if self.patterns is None or self.problems:
            raise SinirError(self.problems[0])
        return Run(self.graph, self.rule, self.patterns, self.options, self.run)

    def after(self, run: Run) -> "Project":
        return self.with_progress(run.graph, run.state)

    def with_progress(self, graph: Graph, run: RunState) -> "Project":
        trained = altered(self, graph=graph, run=run)
        for cached in vars(trained).keys() - self.__dataclass_fields__.keys():  # Other threads may add to this one's.
            del vars(trained)[cached]
        return trained

    def trained(self, seconds: float = math.inf) -> "Project":
        """At the end of its run. Raises SinirError if the numbers overflow, or the time is up first."""
        run = self.resumed()
        run.advance(end := run.end_of_run(), seconds)
        if not (run.stop or run.has_reached(end)):
            raise SinirError(f"The run was not over after {seconds:g} seconds. Give it fewer epochs.")
        return self.at_end_of(run)

    def at_end_of(self, run: Run) -> "Project":
        if run.stop == "diverged":
            raise SinirError(divergence(run.state, self.rule))
        return self.with_progress(run.graph, replace(run.state, stop=run.stop or "finished"))

    def encoded_anew(self) -> "Project":
        if self.data is None:
            return self
        encoding, kept = None if self.data.problem else self.data.encoding_for(self.graph), self.imported_scaling
        if encoding and kept:
            inputs, targets = _scaled_like(encoding.inputs, kept.inputs), _scaled_like(encoding.targets, kept.targets)
            encoding = replace(encoding, inputs=inputs, targets=targets)
        return replace(self, encoding=encoding)

    def reset(self) -> "Project":
        """The present wiring, with the weights that it started with."""
        return replace(self, graph=self.graph.with_parameters(self.run.start), run=None) if self.run else self

    def with_new_weights(self) -> "Project":
        """A fresh start, which the seed decides."""
        if self.imported_scaling:
            return replace(self, imported_scaling=None).encoded_anew().with_new_weights()
        random = np.random.RandomState(self.options.seed)
        return replace(self, graph=self.rule.starting_weights(self.graph, self.patterns, random), run=None)


@dataclass(frozen=True, eq=False)
class KeptRun:
    """A run set aside for comparison. It never holds the user's rows. sinir.project.kept_runs makes and opens them."""

    id: int
    name: str
    project: Project  # Its RUN_PARTS. It has no neurons if only the curve was kept.
    facts: dict[str, str]  # What could differ from another run, in words.
    scores: dict[str, dict[str, float]]  # As in `Scores`.
    is_automatic: bool = False  # Kept by Sinir, and so dropped when room is needed.
    table: str | None = None  # The digest of the user's table, if it learnt from one,
    roles: dict[str, Any] | None = None  # and how that was used.


def _scaled_like(codes: tuple[Code, ...], models: tuple[Code, ...]) -> tuple[Code, ...]:
    """Column by column, if there are as many."""
    if len(codes) != len(models):
        return codes
    return tuple(
        code if code.classes or model.classes else replace(code, scale=model.scale, offset=model.offset)
        for code, model in zip(codes, models, strict=True)
    )
