"""Distances between points and a block's columns, and the best of a row of scores."""

import math

from sinir.common.arrays import Floats
from sinir.network.compiling import inline
from sinir.network.striding import Four, four_from, strides
from sinir.network.vectors import (
    Vector,
    filled_like,
    highest,
    item,
    lane_numbers,
    lanes,
    load,
    load_first,
    load_two,
    store,
    where,
)


@inline
def four_squared_distances(
    matrix: Floats, width: int, columns: Four, points: Floats, starts: Four, stride: int, rows: int
) -> tuple[Vector, Vector, Vector, Vector]:
    """‖column − point‖² for two vectors of a flat matrix's columns. Four of those at once keep the CPU busy.

    A point's entries lie `stride` apart. The squares are added in the order of the rows, from 0.
    """
    a = b = c = d = filled_like(load_two(matrix, 0), 0.0)
    at = entry = 0
    while at < rows * width:  # With a `for`, LLVM runs out of registers, which halves the speed.
        a += squared(item(points, starts[0], entry) - load_two(matrix, at + columns[0]))
        b += squared(item(points, starts[1], entry) - load_two(matrix, at + columns[1]))
        c += squared(item(points, starts[2], entry) - load_two(matrix, at + columns[2]))
        d += squared(item(points, starts[3], entry) - load_two(matrix, at + columns[3]))
        at, entry = at + width, entry + stride
    return a, b, c, d


@inline
def squared(gap: Vector) -> Vector:
    return gap * gap


@inline
def squared_distances(matrix: Floats, width: int, x: Floats, sums: Floats) -> None:
    """‖column − x‖² for each column of a flat matrix that has a row for each entry of x. It may scribble after them."""
    step = 2 * lanes(matrix)
    for first in strides(0, width, 4 * step):
        columns = four_from(first, step, max(width - step, 0))
        for index, squares in enumerate(four_squared_distances(matrix, width, columns, x, (0, 0, 0, 0), 1, len(x))):
            store(sums, columns[index], squares)


@inline
def winner_of(scores: Floats, least_wins: bool) -> int:
    """Ties go to the lowest index."""
    sign, step = -1.0 if least_wins else 1.0, lanes(scores)
    best, units, winners = filled_like(scores, sign * scores[0]), lane_numbers(scores), filled_like(scores, 0.0)
    for first in strides(0, len(scores), step):
        rivals = sign * (
            load(scores, first) if first + step <= len(scores) else load_first(scores, first, len(scores) - first)
        )
        rivals = where(units < len(scores), rivals, -math.inf)
        best, winners, units = max(best, rivals), where(rivals > best, units, winners), units + step
    return int(-highest(where(best < highest(best), -math.inf, -winners)))
