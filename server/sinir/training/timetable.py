"""Which pattern is presented when. An epoch is the training rows, shuffled or not, then the validation rows.

The order follows from the seed and the epoch's number, so a run has no other random state to save.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Flags, Floats, Ints
from sinir.network.compiling import brief_kernel, inline
from sinir.network.records import by_reference
from sinir.network.vectors import item
from sinir.rules.lesson import ENDS_BATCH, ENDS_EPOCH, LEARN, NO_GOAL, STARTS_SEQUENCE, Lesson, Patterns
from sinir.training.options import Options


@by_reference
class _Epoch(NamedTuple):
    """What a lesson has for each presentation, for one whole epoch."""

    seed: int  # −1 if the rows keep their order.
    training_rows: int
    number: Ints  # Of the epoch that `rows` is shuffled for.
    rows: Ints
    cues: NDArray[np.uint8]
    time: Floats


class Timetable:
    def __init__(self, patterns: Patterns, options: Options, batch_size: int, in_order: bool) -> None:
        self._patterns = patterns
        self._length = options.length(patterns.training_rows) / patterns.training_rows
        place = np.arange(1, len(patterns) + 1)
        learns = place <= patterns.training_rows
        ends_batch = learns & ((place % batch_size == 0) | (place == patterns.training_rows))
        cues = learns * LEARN | ends_batch * ENDS_BATCH | (place == len(patterns)) * ENDS_EPOCH
        self._epoch = _Epoch(
            -1 if in_order or not options.shuffle else options.seed,
            patterns.training_rows,
            number=np.array([-1]),
            rows=place - 1,
            cues=(cues | patterns.starts * STARTS_SEQUENCE).astype(np.uint8),
            time=np.minimum((place - 1) / patterns.training_rows, 1),
        )

    def lesson(self, first: int, count: int, goal: float = NO_GOAL) -> Lesson:
        """`count` presentations, validation ones included, from number `first` of the run on."""
        patterns = self._patterns
        lesson = Lesson(
            patterns.inputs,
            patterns.targets,
            patterns.labels,
            patterns.starts,
            patterns.training_rows,
            self._length,
            goal,
            rows=np.empty(count, np.int64),
            cues=np.empty(count, np.uint8),
            time=np.empty(count),
            errors=np.empty(count),
            changed=np.empty(count, bool),
        )
        _fill(self._epoch, first, lesson.rows, lesson.cues, lesson.time, lesson.changed)
        return lesson


@brief_kernel
def _fill(epoch: _Epoch, first: int, rows: Ints, cues: NDArray[np.uint8], time: Floats, changed: Flags) -> None:
    step, number, place = 0, first // len(epoch.rows), first % len(epoch.rows)
    while step < len(rows):
        if epoch.seed >= 0 and epoch.number[0] != number:
            _shuffle(epoch.rows, epoch.training_rows, epoch.seed, number)
            epoch.number[0] = number
        count = min(len(epoch.rows) - place, len(rows) - step)
        for done in range(count):
            at = np.uint64(step + done)
            rows[at], cues[at] = item(epoch.rows, place, done), item(epoch.cues, place, done)
            time[at], changed[at] = number + item(epoch.time, place, done), True
        step, number, place = step + count, number + 1, 0


@inline
def _shuffle(order: Ints, count: int, seed: int, epoch: int) -> None:
    """Fisher and Yates's shuffle, inside out, with SplitMix64 for its random numbers."""
    counter = _mix(_mix(np.uint64(seed)) + np.uint64(epoch))
    for place in range(count):
        counter += np.uint64(0x9E3779B97F4A7C15)
        other = (_mix(counter) >> np.uint64(32)) * np.uint64(place + 1) >> np.uint64(32)
        order[place] = order[other]
        order[other] = place


@inline
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))
