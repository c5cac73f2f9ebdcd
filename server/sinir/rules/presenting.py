"""Presenting a pattern that has targets."""

import numpy as np

from sinir.common.arrays import Floats
from sinir.network.compiling import inline
from sinir.network.machine import Machine
from sinir.network.passes import Signals, forward, start_sequence
from sinir.network.plan import Plan
from sinir.network.striding import strides
from sinir.network.vectors import item, lanes, prefetch
from sinir.rules.lesson import STARTS_SEQUENCE, Lesson

AHEAD = 8  # Presentations.


@inline
def show(plan: Plan, weights: Floats, signals: Signals, lesson: Lesson, step: int) -> None:
    """Runs the forward pass, and records the presentation's error."""
    if lesson.cues[np.uint64(step)] & STARTS_SEQUENCE:
        start_sequence(plan, signals)
    fetch_ahead(lesson, step)
    forward(plan, weights, signals, lesson.inputs, item(lesson.rows, 0, step))
    score(plan, signals.out, lesson, step, 0)


@inline
def fetch_ahead(lesson: Lesson, step: int) -> None:
    """The CPU cannot guess which row of a shuffled table is wanted next."""
    columns, row = lesson.inputs.shape[1], item(lesson.rows, 0, min(step + AHEAD, len(lesson.rows) - 1))
    for column in strides(0, min(columns, 16 * lanes(lesson.inputs)), 2 * lanes(lesson.inputs)):
        prefetch(lesson.inputs, row * columns + column)


@inline
def score(plan: Plan, out: Floats, lesson: Lesson, step: int, at: int) -> None:
    """Records the mean of (t − y)², for signals that start from `at`. Without targets, t is 0."""
    squares, first = 0.0, item(lesson.rows, 0, step) * lesson.targets.shape[1]
    for output in range(len(plan.outputs)):
        target = item(lesson.targets, first, output) if lesson.targets.shape[1] else 0.0
        miss = target - item(out, at, item(plan.outputs, 0, output))
        squares += miss * miss
    lesson.errors[np.uint64(step)] = squares * (1 / len(plan.outputs))


def measure(machine: Machine, lesson: Lesson, steps: slice) -> None:
    """What `show` does, from Python, for a stretch of presentations that change no weight."""
    rows, starts = lesson.rows[steps], lesson.cues[steps] & STARTS_SEQUENCE != 0
    if not len(rows):
        return
    outputs = machine.carry_on(lesson.inputs.take(rows, 0), machine.graph.outputs, starts)
    with np.errstate(over="ignore", invalid="ignore"):  # The run notices an error that is not finite.
        lesson.errors[steps] = np.square(lesson.targets.take(rows, 0) - outputs).sum(axis=1) / outputs.shape[1]
    lesson.changed[steps] = False
