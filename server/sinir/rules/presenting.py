"""Presenting a pattern that has targets."""

import numpy as np

from sinir.common.arrays import Floats
from sinir.network.compiling import inline, kernel
from sinir.network.passes import Signals, fetch_row, forward, start_sequence
from sinir.network.plan import Plan
from sinir.network.vectors import item
from sinir.rules.lesson import ENDS_EPOCH, LEARN, STARTS_SEQUENCE, Lesson

AHEAD = 8  # Presentations.
CACHED_INPUTS = 4096  # So few stay in the nearest cache.


@inline
def show(plan: Plan, weights: Floats, signals: Signals, lesson: Lesson, step: int) -> None:
    """Runs the forward pass, and records the presentation's error."""
    show_rest(plan, weights, signals, lesson, step, 0)


@inline
def show_rest(plan: Plan, weights: Floats, signals: Signals, lesson: Lesson, step: int, summed: int) -> None:
    """The same where the first `summed` blocks have their net inputs already."""
    if lesson.cues[np.uint64(step)] & STARTS_SEQUENCE:
        start_sequence(plan, signals)
    fetch_ahead(lesson, step)
    forward(plan, weights, signals, lesson.inputs, item(lesson.rows, 0, step), summed)
    score(plan, signals.out, lesson, step, 0)


@inline
def fetch_ahead(lesson: Lesson, step: int) -> None:
    """The CPU cannot guess which row of a shuffled table is wanted next."""
    if lesson.inputs.size > CACHED_INPUTS:
        fetch_row(lesson.inputs, item(lesson.rows, 0, min(step + AHEAD, len(lesson.rows) - 1)))


@inline
def score(plan: Plan, out: Floats, lesson: Lesson, step: int, at: int) -> None:
    """Records the mean of (t − y)², for signals that start from `at`."""
    squares = 0.0
    for output in range(len(plan.outputs)):
        squares += squared_miss(lesson, step, output, item(out, at, item(plan.outputs, 0, output)))
    lesson.errors[np.uint64(step)] = squares * (1 / len(plan.outputs))


@inline
def squared_miss(lesson: Lesson, step: int, output: int, y: float) -> float:
    """Without targets, t is 0."""
    columns = lesson.targets.shape[1]
    miss: float = (item(lesson.targets, item(lesson.rows, 0, step) * columns, output) if columns else 0.0) - y
    return miss * miss


@inline
def towards_goal(lesson: Lesson, step: int, summed: float) -> tuple[float, bool]:
    """The sum of the epoch's errors with this presentation's, and whether it has ended at the lesson's goal."""
    cue = item(lesson.cues, 0, step)
    summed += item(lesson.errors, 0, step) if cue & LEARN else 0.0
    return (0.0, summed / lesson.training_rows <= lesson.goal) if cue & ENDS_EPOCH else (summed, False)


@kernel
def measure(plan: Plan, weights: Floats, signals: Signals, lesson: Lesson, first: int, end: int) -> None:
    """A stretch of presentations that change no weight."""
    for step in range(first, end):
        show(plan, weights, signals, lesson, step)
        lesson.changed[step] = False
