"""One run of a comparison. It follows from a project and a variation alone, so it can be made anywhere, and again."""

import math
import time
from dataclasses import replace
from typing import Any, TypedDict

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.common.problems import SinirError
from sinir.comparing.variation import Variation, varied
from sinir.project.project import Project
from sinir.project.table_defaults import follows_gradient
from sinir.training.evaluation import finite
from sinir.training.history import CURVES
from sinir.training.options import Options
from sinir.training.run import Run
from sinir.training.state import RunState

EVERY_EPOCH = 256  # Curves have each epoch up to this one, and then fewer and fewer.
POINTS_PER_DOUBLING = 32
SAMPLED_EPOCHS: Ints = np.concatenate(
    [
        np.arange(1, EVERY_EPOCH),
        *(np.arange(start, 2 * start, start // POINTS_PER_DOUBLING) for start in EVERY_EPOCH << np.arange(44)),
    ]
)
LEAST_STRIDE_WORK = 1 << 17  # Presentations times weights.

_rehearsed: set[tuple[str, str]] = set()


class Effort(TypedDict):
    presentations: int
    epochs: float
    seconds: float  # Of one core's time, so that other work on the machine does not count.


class Outcome(TypedDict, total=False):
    """How a trial went, as JSON. One that could not be made has only `problem`."""

    problem: str
    stop: str | None  # One of STOP_REASONS, or "time". None while it goes on.
    total: Effort
    to_goal: Effort | None
    success: bool | None  # None if there is no goal.
    curves: dict[str, list[float | None]]  # Those of CURVES that were measured, at SAMPLED_EPOCHS.
    last: dict[str, float]  # The same curves at the last epoch.
    scores: dict[str, dict[str, float]]  # As in `Scores`.
    validation_error: float | None  # Of the weights that it ended with.
    parameters: int


TrialCheckpoint = tuple[Floats, Options, RunState, float, tuple[Any, ...]]


class Trial:
    def __init__(self, project: Project, variation: Variation, checkpoint: TrialCheckpoint | None = None) -> None:
        self._start = start = varied(project, variation)
        self._rehearse()
        self._goal = variation.get("success", start.options.goal)
        if (patterns := start.patterns) is None:
            raise SinirError(start.problems[0])
        # `Project.resumed` would look for problems twice, which is a good part of a small trial's time.
        self._run = Run(start.graph, start.rule, patterns, replace(start.options, goal=self._goal))
        self._least_stride = max(patterns.training_rows, LEAST_STRIDE_WORK // len(start.graph.trainable))
        self._is_scored = variation.get("is_scored", True)
        self._end = self._run.end_of_run()
        self._deadline = time.monotonic() + variation.get("seconds", math.inf)
        self._cut_at: float = variation.get("cut_at", math.inf)
        self._seconds, self._epochs = 0.0, 0
        self._samples: list[Floats] = [np.zeros((len(CURVES), 0))]
        self._last = np.full(len(CURVES), np.nan)
        self._to_goal: Effort | None = None
        self.stop: str | None = None
        if checkpoint:
            parameters, options, state, seconds_left, measured = checkpoint
            self._run = Run(start.graph.with_parameters(parameters), start.rule, patterns, options, state)
            self._deadline = time.monotonic() + seconds_left
            self._seconds, self._epochs, self._samples[0], self._last, self._to_goal = measured

    def checkpoint(self) -> TrialCheckpoint:
        """From which another process can go on with the same trial."""
        measured = self._seconds, self._epochs, np.concatenate(self._samples, axis=1), self._last, self._to_goal
        run = self._run
        return run.graph.parameters, run.options, run.state, self._deadline - time.monotonic(), measured

    def has_reached(self, presented: int) -> bool:
        return self._run.has_reached(presented)

    @property
    def project(self) -> Project:
        """As it is now."""
        state = replace(self._run.state, stop=None if self.stop == "time" else self.stop)
        return replace(self._start, graph=self._run.graph, run=state)

    def advance(self, seconds: float = math.inf, until: float = math.inf) -> None:
        """Trains for a while: at most until it stops, that many patterns have been presented, or the time is up."""
        run, began = self._run, time.thread_time()
        if self._goal is not None:  # A run finds its goal by going past it and back, which must not swell its time.
            until = min(until, run.presented + max(self._least_stride, run.presented // 8))
        if time.monotonic() >= self._deadline:
            self._cut_at, seconds = run.presented, math.inf  # Any validation rows that are due still follow.
        seconds = min(seconds, self._deadline - time.monotonic()) if self._cut_at == math.inf else seconds
        errors = run.advance(int(min(until, self._end, self._cut_at)), max(seconds, 0))
        self._seconds += time.thread_time() - began
        self._sample(errors)
        stop = run.stop
        if self._to_goal is None and (stop == "goal" or (stop == "settled" and must_settle(self._start))):
            self._to_goal = self._effort
            if run.options != self._start.options:
                run.options, stop = self._start.options, None
        self.stop = stop or ("finished" if run.has_reached(self._end) else None)
        if not self.stop and self._cut_at < self._end and run.has_reached(int(self._cut_at)):
            self._run.back_to_best()
            self.stop = "time"

    def progress(self) -> Outcome:
        samples = np.concatenate(self._samples, axis=1)
        last = finite(dict(zip(CURVES, self._last, strict=True)))
        curves = {name: curve for name, curve in zip(CURVES, samples, strict=True) if name in last}
        return {
            "stop": self.stop,
            "total": self._effort,
            "to_goal": self._to_goal,
            "curves": {
                name: np.where(np.isfinite(each), each, np.array(None)).tolist() for name, each in curves.items()
            },
            "last": last,
            "parameters": int(self._start.graph.trainable.sum()),
        }

    def outcome(self) -> Outcome:
        outcome, has_goal = self.progress(), self._goal is not None or must_settle(self._start)
        outcome["success"] = self._to_goal is not None if has_goal else None
        if self._is_scored:
            end = self.project
            outcome["scores"], outcome["validation_error"] = vars(end.scores), _validation_error(end)
            if end.goal and not has_goal:
                outcome["success"] = self.stop != "diverged" and bool(end.goal.is_met(end.scores))
        return outcome

    @property
    def _effort(self) -> Effort:
        presented, rows = self._run.presented, self._run.patterns.training_rows
        return {"presentations": presented, "epochs": presented / rows, "seconds": self._seconds}

    def _sample(self, errors: Floats) -> None:
        if count := errors.shape[1]:
            first, last = np.searchsorted(SAMPLED_EPOCHS, [self._epochs, self._epochs + count], side="right")
            if last > first:
                self._samples.append(errors[:, SAMPLED_EPOCHS[first:last] - self._epochs - 1])
            self._epochs, self._last = self._epochs + count, errors[:, -1]

    def _rehearse(self) -> None:
        """Compiling a rule's kernels is no part of its time to the goal."""
        if (kernels := (self._start.rule.name, self._start.options.precision)) not in _rehearsed:
            self._start.resumed().advance(1)
            _rehearsed.add(kernels)


def run_trial(project: Project, variation: Variation) -> Outcome:
    try:
        trial = Trial(project, variation)
    except SinirError as error:
        return {"problem": str(error)}
    while not trial.stop:
        trial.advance()
    return trial.outcome()


def again(variation: Variation, outcome: Outcome) -> Variation:
    """What makes the very same trial, however fast the machine is."""
    same = variation.copy()
    same.pop("seconds", None)
    if outcome["stop"] in ("time", None):
        same["cut_at"] = outcome["total"]["presentations"]
    return same


def must_settle(project: Project) -> bool:
    """With no error goal, these rules are there when an epoch changes nothing. A slope can vanish anywhere."""
    return project.options.goal is None and project.rule.settles and not follows_gradient(project.rule)


def _validation_error(project: Project) -> float | None:
    """The mean squared error, or the share misclassified where the answers are labels."""
    patterns = project.patterns
    if not (patterns and project.rule.needs_targets and patterns.training_rows < len(patterns)):
        return None
    answers, rows = project.predictions, slice(patterns.training_rows, None)
    if answers.ndim == 1:
        return 1 - project.scores.validation["accuracy"]
    with np.errstate(all="ignore"):
        return finite({"error": np.mean((answers[rows] - patterns.targets[rows]) ** 2)}).get("error")
