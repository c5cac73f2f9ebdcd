"""A run's error curves, in a fixed amount of memory.

Early epochs are kept one by one. Later ones share buckets that widen as the run gets longer, and a bucket keeps only
the epochs with its lowest and highest errors. A bucket depends on the epoch's number alone, so the history is the same
however the run was sliced. A billion epochs take at most 17,000 points.
"""

import math
import operator
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import takewhile

import numpy as np

from sinir.common.arrays import Flags, Floats, Ints
from sinir.network.compiling import brief_kernel, inline
from sinir.network.vectors import item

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
        paged = _settled(points) // PAGE * PAGE if points.shape[1] > PAGE else 0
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
            settled, kept = _settled(self.rest), points[0] < EXACT_EPOCHS
            kept[:settled] = kept[-1] = True
            _mark_extremes(points, settled, kept)
            points = points.compress(kept, axis=1)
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
        # As bytes, which compare without letting go of the GIL. A kernel would hold up frames while another compiles.
        ours, theirs = (each.points(known).T.tobytes() for each in (self, other))
        size = self.rest.itemsize * len(self.rest)
        if ours.startswith(theirs):
            return known + len(theirs) // size
        counts = range(size, min(len(ours), len(theirs)) + 1, size)
        return known + bisect_left(counts, True, key=lambda count: ours[:count] != theirs[:count])


def _settled(points: Floats) -> int:
    """How many come before the latest bucket."""
    return int(points[0].searchsorted(_bucket_start(int(points[0, -1])))) if points.size else 0


@inline
def _width(epoch: int) -> int:
    width = 1
    while epoch >= max(2 * width * BUCKETS_PER_DOUBLING, EXACT_EPOCHS):
        width *= 2
    return width


def _bucket_start(epoch: int) -> int:
    return epoch - epoch % _width(epoch)


@brief_kernel
def _mark_extremes(points: Floats, start: int, kept: Flags) -> None:
    """The first lowest and the first highest of each curve in each bucket, from `start` on."""
    while start < len(kept):
        epoch, end = int(points[0, start]), start + 1
        width = _width(epoch)
        while end < len(kept) and item(points, 0, end) < epoch - epoch % width + width:
            end += 1
        for curve in range(1, len(points)):
            low, high, lowest, highest = math.inf, -math.inf, -1, -1
            for at in range(start, end):
                error = item(points, curve * len(kept), at)
                if error < low:
                    low, lowest = error, at
                if error > high:
                    high, highest = error, at
            if lowest >= 0:
                kept[lowest] = kept[highest] = True
        start = end
