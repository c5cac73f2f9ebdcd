"""A run's error curves, in a fixed amount of memory.

Early epochs are kept one by one. Later ones share buckets that widen as the run gets longer, and a bucket keeps only
the epochs with its lowest and highest errors. A bucket depends on the epoch's number alone, so the history is the same
however the run was sliced. A billion epochs take at most 17,000 points.
"""

import operator
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np

from sinir.common.arrays import Floats, Ints

CURVES = ("training", "validation", "window")
EXACT_EPOCHS = 2048
BUCKETS_PER_DOUBLING = 128
PAGE = 128  # Points.


@dataclass(frozen=True, eq=False)
class History:
    """Points are columns: the epoch, then its error in each of CURVES, which is NaN where that was not measured."""

    pages: tuple[Floats, ...] = ()  # Of points that can no longer change. Later histories of the run share them.
    rest: Floats = field(default_factory=lambda: np.zeros((1 + len(CURVES), 0)))  # With all of the latest bucket.

    @classmethod
    def of(cls, points: Floats, pages: tuple[Floats, ...] = ()) -> "History":
        paged = _settled(points) // PAGE * PAGE
        more = (points[:, first : first + PAGE].copy() for first in range(0, paged, PAGE))
        return cls((*pages, *more), points[:, paged:].copy()) if paged else cls(pages, points)

    def points(self, first: int = 0) -> Floats:
        skipped = min(first // PAGE, len(self.pages))
        return np.concatenate([*self.pages[skipped:], self.rest], axis=1)[:, first - skipped * PAGE :]

    @property
    def epochs(self) -> Ints:
        return np.asarray(self.points()[0], np.int64)

    @property
    def errors(self) -> Floats:
        return self.points()[1:]

    @property
    def latest_error(self) -> float | None:
        return float(self.rest[1, -1]) if self.rest.size else None

    def extended(self, first_epoch: int, errors: Floats) -> "History":
        if not (count := errors.shape[1]):
            return self
        held = self.rest.shape[1]
        points = np.empty((len(self.rest), held + count))
        points[:, :held], points[0, held:], points[1:, held:] = self.rest, np.arange(count) + first_epoch, errors
        if first_epoch + count > EXACT_EPOCHS + 1:
            settled = _settled(self.rest)
            points = points.take(np.append(np.arange(settled), settled + _extremes(points[:, settled:])), axis=1)
        return History.of(points, self.pages)

    def tail(self) -> "History":
        """Only the points that later epochs can still displace. Any later history of the run has all the others."""
        return History((), self.rest[:, _settled(self.rest) :].copy())

    def back_to(self, tail: "History") -> "History":
        """The earlier history whose tail that is."""
        points = self.points()
        count = int(points[0].searchsorted(_bucket_start(int(tail.rest[0, 0])))) if tail.rest.size else 0
        pages = self.pages[: count // PAGE]
        return History.of(np.concatenate([points[:, len(pages) * PAGE : count], tail.rest], axis=1), pages)

    def shared_length(self, other: "History") -> int:
        """How many leading points the two have in common."""
        known = PAGE * sum(takewhile(bool, map(operator.is_, self.pages, other.pages)))
        # As bytes, which compare without letting go of the GIL. A busy server does this a thousand times a second.
        ours, theirs = (each.points(known).T.tobytes() for each in (self, other))
        size = self.rest.itemsize * len(self.rest)
        counts = range(size, min(len(ours), len(theirs)) + 1, size)
        return known + bisect_left(counts, True, key=lambda count: ours[:count] != theirs[:count])


def _settled(points: Floats) -> int:
    """How many come before the latest bucket."""
    return int(points[0].searchsorted(_bucket_start(int(points[0, -1])))) if points.size else 0


def _width(epoch: int) -> int:
    return (1 << (epoch.bit_length() - 1)) // BUCKETS_PER_DOUBLING if epoch >= EXACT_EPOCHS else 1


def _bucket_start(epoch: int) -> int:
    return epoch - epoch % _width(epoch)


def _extremes(points: Floats) -> Ints:
    """The latest point, and the first lowest and first highest of each curve in each bucket."""
    epochs, errors = points[0], points[1:][~np.isnan(points[1:]).all(axis=1)]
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
        firsts = ranked[:, start:end].reshape(len(ranked), count, (end - start) // count).argmin(axis=2) + np.arange(
            start, end, _width(epoch)
        )
        kept[firsts[ranked[curves, firsts] < np.inf]] = True
        start = end
    return np.flatnonzero(kept)
