"""Adds up a lesson's errors into epochs, and finds the presentation at which a run should stop."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Flags, Floats
from sinir.network.compiling import brief_kernel
from sinir.network.vectors import item
from sinir.rules.lesson import ENDS_EPOCH, LEARN, NO_GOAL, Lesson
from sinir.training.history import CURVES

STOPS = (None, "goal", "settled", "diverged")
_GOING, _GOAL, _SETTLED, _DIVERGED = range(4)
_NO_ERRORS = np.zeros(0)

Sums = tuple[float, float, bool, bool]  # A tally without its window.


@dataclass(frozen=True, eq=False)
class Tally:
    training_sum: float = 0.0
    validation_sum: float = 0.0
    changed: bool = False  # Whether this epoch has moved a weight.
    at_goal: bool = False  # A run stops on reaching its goal, and can then be trained on beyond it.
    recent: Floats = field(default_factory=lambda: np.zeros(0))  # The error window's patterns, oldest first.

    def after(
        self, lesson: Lesson, validation_rows: int, goal: float | None, window: int | None
    ) -> tuple["Tally", Floats, int, str | None]:
        """The new tally, the finished epochs' errors, the presentations to keep, and any reason to stop after them."""
        sums = self.training_sum, self.validation_sum, self.changed, self.at_goal
        held = self.recent[-window:] if window else _NO_ERRORS
        recent = np.concatenate([held, np.empty(len(lesson.rows))]) if window else held
        errors = np.empty((len(CURVES), len(lesson.rows) // (lesson.training_rows + validation_rows) + 1))
        goal = NO_GOAL if goal is None else goal
        kept, epochs, filled, stop, sums = _add_up(
            lesson.cues,
            lesson.errors,
            lesson.changed,
            lesson.training_rows,
            validation_rows,
            goal,
            window or 0,
            sums,
            recent,
            len(held),
            errors,
        )
        recent = recent[max(filled - window, 0) : filled].copy() if window else recent
        return Tally(*sums, recent), errors[:, :epochs], kept, STOPS[stop]


@brief_kernel
def _add_up(
    cues: NDArray[np.uint8],
    errors: Floats,
    moved: Flags,
    training_rows: int,
    validation_rows: int,
    goal: float,
    window: int,
    sums: Sums,
    recent: Floats,
    filled: int,
    out: Floats,
) -> tuple[int, int, int, int, Sums]:
    training, validation, changed, at_goal = sums
    step, epochs, stop, windowed = 0, 0, _GOING, math.nan
    while step < len(cues) and stop == _GOING:
        cue, error, measure = item(cues, 0, step), item(errors, 0, step), math.nan
        if not abs(training + validation + error) < math.inf:
            stop = _DIVERGED
            break
        step += 1
        if cue & LEARN:
            training, changed = training + error, changed or moved[np.uint64(step - 1)]
            if window:
                recent[filled] = error
                filled += 1
            elif not cue & ENDS_EPOCH:
                continue
        else:
            validation += error
        if window and filled >= window:
            windowed = 0.0
            for index in range(filled - window, filled):
                windowed += recent[index] / window
            measure = windowed
        if cue & ENDS_EPOCH:
            out[0, epochs] = training / training_rows
            out[1, epochs] = validation / validation_rows if validation_rows else math.nan
            out[2, epochs] = windowed
            measure = measure if window else out[0, epochs]
            stop = _GOING if changed else _SETTLED
            epochs, training, validation, changed = epochs + 1, 0.0, 0.0, False
        if not math.isnan(measure):
            stop = _GOAL if measure <= goal and not at_goal else stop
            at_goal = measure <= goal
    return step, epochs, filled, stop, (training, validation, changed, at_goal)
