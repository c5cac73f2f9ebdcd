"""Finds rows that are copies of others. One that is tested while its twin is learnt would flatter the score."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Flags, Floats, Ints
from sinir.data.table import distinct, is_text

BY_CHANCE = 0.1  # A row that chance would repeat this often is no copy. New rows will repeat it too.
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio.


def originals(inputs: Sequence[NDArray[Any]], targets: Sequence[NDArray[Any]], rows: Ints) -> Ints:
    """For each of the rows, the place among them of the first that it is a copy of, or else its own.

    Equal inputs with different targets are separate measurements, and no copies.
    """
    digests = _digests(inputs, rows, np.zeros(len(rows), np.uint64))
    found, ordered = np.arange(len(rows)), np.sort(digests)
    if (ordered[1:] != ordered[:-1]).all():
        return found
    _, first, groups, sizes = np.unique(digests, return_index=True, return_inverse=True, return_counts=True)
    whole = _digests(targets, rows, digests)
    disagree = np.bincount(groups, whole != whole[first][groups]) > 0
    repeated = np.flatnonzero((sizes > 1) & ~disagree)
    are_copied = np.zeros(len(first), bool)
    are_copied[repeated] = _are_rare([*inputs, *targets], rows, first[repeated])
    return np.where(are_copied[groups], first[groups], found)


def _numbers(column: NDArray[Any], rows: Ints) -> Floats:
    """Equal cells have equal bits. No cell is infinite, so that can stand for a missing one."""
    numbers: Floats = np.fmin((distinct(column)[1] if is_text(column) else column)[rows] + 0.0, np.inf)
    return numbers


def _digests(columns: Sequence[NDArray[Any]], rows: Ints, start: NDArray[np.uint64]) -> NDArray[np.uint64]:
    digests = start.copy()
    for column in columns:
        digests ^= _numbers(column, rows).view(np.uint64)
        for _ in range(2):  # Whole numbers differ only in their highest bits, which have to reach all the others.
            digests ^= digests >> np.uint64(32)
            digests *= _SCRAMBLER
    return digests


def _are_rare(columns: Sequence[NDArray[Any]], rows: Ints, places: Ints) -> Flags:
    """By how many such rows there would be, were the columns independent."""
    expected = np.full(len(places), float(len(rows)))
    for column in columns:
        if (expected < BY_CHANCE).all():
            break
        numbers = _numbers(column, rows)
        values, counts = np.unique(numbers, return_counts=True)
        expected *= counts[np.searchsorted(values, numbers[places])] / len(rows)
    return expected < BY_CHANCE
