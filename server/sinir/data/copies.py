"""Finds rows that are copies of others. One that is tested while its twin is learnt would flatter the score."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Ints
from sinir.data.table import distinct, is_text

BY_CHANCE = 0.1  # A row that chance would repeat this often is no copy. New rows will repeat it too.


def originals(inputs: Sequence[NDArray[Any]], targets: Sequence[NDArray[Any]], rows: Ints) -> Ints:
    """For each of the rows, the place among them of the first that it is a copy of, or else its own.

    Equal inputs with different targets are separate measurements, and no copies.
    """
    found = np.arange(len(rows))
    places, groups = found.copy(), np.zeros(len(rows), np.int64)  # Of the rows that are alike so far.
    expected = np.full(len(rows), float(len(rows)))  # How many equal rows there would be, were the columns independent.
    for number, column in enumerate([*inputs, *targets]):
        values = (distinct(column)[1] if is_text(column) else column)[rows]
        _, kinds, counts = np.unique(values, return_inverse=True, return_counts=True)
        expected *= counts[kinds] / len(rows)
        finer = np.unique(groups * len(counts) + kinds[places], return_inverse=True)[1]
        sizes = np.bincount(finer)[finer]
        stays = sizes > 1 if number < len(inputs) else sizes == np.bincount(groups)[groups]
        places, groups = places[stays], finer[stays]
        if not len(places):
            return found
    _, first, groups = np.unique(groups, return_index=True, return_inverse=True)
    found[places] = np.where(expected[places] < BY_CHANCE, places[first][groups], places)
    return found
