"""Which pattern is presented when. An epoch is the training rows, shuffled or not, then the validation rows.

The order follows from the seed and the epoch's number, so a run has no other random state to save.
"""

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Flags, Floats, Ints
from sinir.network.compiling import brief_kernel, inline
from sinir.rules.lesson import ENDS_BATCH, ENDS_EPOCH, LEARN, STARTS_SEQUENCE, Lesson, Patterns
from sinir.training.options import Options


class Timetable:
    def __init__(self, patterns: Patterns, options: Options, batch_size: int, in_order: bool) -> None:
        self._patterns = patterns
        self._length = options.length(patterns.training_rows) / patterns.training_rows
        self._seed = -1 if in_order or not options.shuffle else options.seed
        self._order = np.arange(len(patterns))
        self._order_epoch = np.array([-1])
        place = np.arange(1, len(patterns) + 1)
        learns = place <= patterns.training_rows
        ends_batch = learns & ((place % batch_size == 0) | (place == patterns.training_rows))
        cues = learns * LEARN | ends_batch * ENDS_BATCH | (place == len(patterns)) * ENDS_EPOCH
        self._cues = (cues | patterns.starts * STARTS_SEQUENCE).astype(np.uint8)

    def lesson(self, first: int, count: int) -> Lesson:
        """`count` presentations, validation ones included, from number `first` of the run on."""
        patterns = self._patterns
        lesson = Lesson(
            patterns.inputs,
            patterns.targets,
            patterns.labels,
            patterns.starts,
            patterns.training_rows,
            self._length,
            rows=np.empty(count, np.int64),
            cues=np.empty(count, np.uint8),
            time=np.empty(count),
            errors=np.empty(count),
            changed=np.empty(count, bool),
        )
        _fill(
            lesson.rows,
            lesson.cues,
            lesson.time,
            lesson.changed,
            first,
            patterns.training_rows,
            self._seed,
            self._order,
            self._order_epoch,
            self._cues,
        )
        return lesson


@brief_kernel
def _fill(
    rows: Ints,
    cues: NDArray[np.uint8],
    time: Floats,
    changed: Flags,
    first: int,
    training_rows: int,
    seed: int,
    order: Ints,
    order_epoch: Ints,
    epoch_cues: NDArray[np.uint8],
) -> None:
    epoch, place = first // len(order), first % len(order)
    for step in range(len(rows)):
        if seed >= 0 and order_epoch[0] != epoch:
            _shuffle(order, training_rows, seed, epoch)
            order_epoch[0] = epoch
        rows[step], cues[step] = order[np.uint64(place)], epoch_cues[np.uint64(place)]
        time[step] = epoch + (place / training_rows if place < training_rows else 1.0)
        changed[step] = True
        place += 1
        if place == len(order):
            epoch, place = epoch + 1, 0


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
