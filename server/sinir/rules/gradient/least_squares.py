"""Damped least squares in kernels: sums JᵀJ a few rows of J at a time, and solves its equations.

The right-hand side is the column after the unknowns, in J and so in JᵀJ. Only the upper triangle means anything.
"""

from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.network.compiling import inline
from sinir.network.crew import claim, claim_next, meet, offer, offered
from sinir.network.plan import aligned_zeros
from sinir.network.records import by_reference
from sinir.network.striding import fill, strides
from sinir.network.tiles import DEPTH, Offsets, add_products
from sinir.network.vectors import LANES, filled_like, item, load, store, total

INTO_PRODUCTS = -1
LINE = 8  # Numbers in a line of the cache.
MOST_PANEL = 384  # Columns of a piece that stay in the cache while every row of the sums passes by.


@by_reference
class Equations(NamedTuple):
    unknowns: int
    width: int  # Of every matrix here.
    panel: int  # The columns of one task.
    panels: int
    task: Ints  # The arguments of the latest `add_piece`.
    piece: Floats  # DEPTH rows of J. While solving, the multiples of as many rows that are added to later ones.
    products: Floats  # JᵀJ.
    reduced: Floats  # A copy of that, to eliminate in.
    solution: Floats
    columns: Offsets
    rows: Offsets  # Where each of the piece's starts.

    @classmethod
    def of(cls, unknowns: int) -> "Equations":
        lines = unknowns // LINE + 1
        width = LINE * (lines | (lines > 8))  # Long rows take an odd number, or a column's would crowd one another out.
        columns = np.arange(max(width, DEPTH), dtype=np.uint64)
        room = aligned_zeros(DEPTH + 2 * width + 1, width)
        matrices = room[:DEPTH], room[DEPTH : DEPTH + width], room[DEPTH + width : -1]
        panel = min((width // (30 * LANES) + 1) * 3 * LANES, MOST_PANEL)  # Narrow ones follow the diagonal closely.
        tasks = panel, -(-width // panel), np.zeros(2, np.int64)
        return cls(unknowns, width, *tasks, *matrices, room[-1], columns, columns[:DEPTH] * width)


@inline
def clear(equations: Equations) -> None:
    """The piece too, since a step that overflowed may have spoilt its padding."""
    fill(equations.products, 0.0)
    fill(equations.piece, 0.0)


@inline
def add_piece(board: Ints, equations: Equations, top: int, count: int) -> None:
    """Uses its first `count` rows: INTO_PRODUCTS, or to clear the reduced rows from `top` on from those below them."""
    equations.task[0], equations.task[1] = top, count
    offer(board, equations.panels)
    add_panels(board, 0, equations)
    meet(board, 0, offered(board))


@inline
def add_panels(board: Ints, member: int, equations: Equations) -> None:
    """A member's share of `add_piece`: sums[i, j] += Σₖ piece[k, i] · terms[k, j]."""
    width, count = equations.width, equations.panels
    earlier = offered(board) - count
    task = claim(board, member, earlier, count)
    while task >= 0:
        top, depth = equations.task[0], equations.task[1]
        if top == INTO_PRODUCTS:
            sums, terms, corner, top = equations.products, equations.piece, 0, 0
        else:
            sums, terms, corner = equations.reduced, equations.reduced, top + depth
        left = (count - 1 - task) * equations.panel
        left, right = max(left, corner), min(left + equations.panel, width)
        if left < right:
            into, vectors = (sums, corner * width + left, width), (terms, top * width + left, width)
            rows = equations.columns[corner:right]
            add_products(into, equations.piece, rows, equations.rows[:depth], vectors, right - left)
        task = claim_next(board, member, earlier, count)


@inline
def solve(board: Ints, equations: Equations, damping: float) -> None:
    """With that added to the diagonal. Gauss's elimination needs no pivoting here, and is symmetric: half the work."""
    count, width, matrix, solution = equations.unknowns, equations.width, equations.reduced, equations.solution
    for row in range(count):
        for at in strides(row * width + (row & -LANES), (row + 1) * width, LANES):
            store(matrix, at, load(equations.products, at))
        matrix[row, row] += damping
    for top in strides(0, count, DEPTH):
        bottom = min(top + DEPTH, count)
        for row in range(top, bottom):
            _eliminate(equations, row, top, bottom)
        if bottom < count:
            add_piece(board, equations, top, DEPTH)
    fill(solution, 0.0)
    for row in range(count - 1, -1, -1):
        known = filled_like(solution, 0.0)
        for lane in strides(row & -LANES, width, LANES):
            known += load(matrix, row * width + lane) * load(solution, lane)
        solution[row] = (matrix[row, count] - total(known)) / matrix[row, row]


@inline
def _eliminate(equations: Equations, row: int, top: int, bottom: int) -> None:
    """Clears its column from the rows down to `bottom`, and notes the multiples for the others."""
    width, matrix, multiples = equations.width, equations.reduced, equations.piece
    own, noted, factor = row * width, (row - top) * width, -1 / matrix[row, row]
    for lane in strides(row & -LANES, width, LANES):
        store(multiples, noted + lane, factor * load(matrix, own + lane))
    for other in range(row + 1, bottom):
        multiple = item(multiples, noted, other)
        for at in strides(other & -LANES, width, LANES):
            store(matrix, other * width + at, load(matrix, other * width + at) + multiple * load(matrix, own + at))
