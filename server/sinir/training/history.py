"""A run's error curves, in a fixed amount of memory.

Early epochs are kept one by one. Later ones share buckets that widen as the run gets longer, and a bucket keeps only
the epochs with its lowest and highest errors. A bucket depends on the epoch's number alone, so the history is the same
however the run was sliced. A billion epochs take at most 17,000 points.
"""

from bisect import bisect_left
from dataclasses import dataclass, field

import numpy as np

from sinir.common.arrays import Flags, Floats, Ints

CURVES = ("training", "validation", "window")
EXACT_EPOCHS = 2048
BUCKETS_PER_DOUBLING = 128


@dataclass(frozen=True, eq=False)
class History:
    epochs: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    errors: Floats = field(default_factory=lambda: np.zeros((len(CURVES), 0)))  # NaN where one was not measured.

    def extended(self, first_epoch: int, new_errors: Floats) -> "History":
        if not new_errors.shape[1]:
            return self
        settled = self._settled
        epochs = np.concatenate([self.epochs[settled:], np.arange(first_epoch, first_epoch + new_errors.shape[1])])
        errors = np.concatenate([self.errors[:, settled:], new_errors], axis=1)
        if epochs[-1] > EXACT_EPOCHS:
            kept = _extremes(epochs, errors)
            epochs, errors = epochs[kept], errors[:, kept]
        return self._joined(settled, epochs, errors)

    def tail(self) -> "History":
        """Only the points that later epochs can still displace. Any later history of the run has all the others."""
        return History(self.epochs[self._settled :].copy(), self.errors[:, self._settled :].copy())

    def back_to(self, tail: "History") -> "History":
        """The earlier history whose tail that is."""
        count = int(self.epochs.searchsorted(_bucket_start(int(tail.epochs[0])))) if len(tail.epochs) else 0
        return self._joined(count, tail.epochs, tail.errors)

    def shared_length(self, other: "History") -> int:
        """How many leading points the two have in common."""
        # As bytes, which compare without letting go of the GIL. A busy server does this a thousand times a second.
        pairs = [
            (ours.tobytes(), theirs.tobytes())
            for ours, theirs in zip((self.epochs, *self.errors), (other.epochs, *other.errors), strict=True)
        ]

        def differ(count: int) -> bool:
            return any(ours[: 8 * count] != theirs[: 8 * count] for ours, theirs in pairs)

        settled, most = min(self._settled, other._settled), min(len(self.epochs), len(other.epochs))
        return bisect_left(range(most + 1), True, 0 if differ(settled) else settled, key=differ) - 1

    @property
    def _settled(self) -> int:
        """How many points come before the latest bucket."""
        return int(self.epochs.searchsorted(_bucket_start(int(self.epochs[-1])))) if len(self.epochs) else 0

    def _joined(self, count: int, epochs: Ints, errors: Floats) -> "History":
        return History(
            np.concatenate([self.epochs[:count], epochs]), np.concatenate([self.errors[:, :count], errors], 1)
        )


def _width(epoch: int) -> int:
    return (1 << (epoch.bit_length() - 1)) // BUCKETS_PER_DOUBLING if epoch >= EXACT_EPOCHS else 1


def _bucket_start(epoch: int) -> int:
    return epoch - epoch % _width(epoch)


def _extremes(epochs: Ints, errors: Floats) -> Flags:
    """Marks the latest point, and the first lowest and first highest of each curve in each bucket."""
    kept = epochs < EXACT_EPOCHS
    kept[-1] = True
    ranked = np.fmin(np.concatenate([errors, -errors]), np.inf)  # What was not measured comes last.
    start, curves = int(epochs.searchsorted(EXACT_EPOCHS)), np.arange(len(ranked))[:, None]
    while start < len(epochs):
        epoch, left = int(epochs[start]), len(epochs) - start
        # Whole buckets of one width are taken together.
        is_whole = epoch == _bucket_start(epoch) and epochs[-1] == epoch + left - 1
        count = max(min(left, (1 << epoch.bit_length()) - epoch) // _width(epoch), 1) if is_whole else 1
        end = int(epochs.searchsorted(_bucket_start(epoch) + count * _width(epoch)))
        firsts = ranked[:, start:end].reshape(len(ranked), count, -1).argmin(axis=2) + np.arange(
            start, end, _width(epoch)
        )
        kept[firsts[ranked[curves, firsts] < np.inf]] = True
        start = end
    return kept
