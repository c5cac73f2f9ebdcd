"""The share h of a winner's step that each unit of a map takes."""

from typing import NamedTuple

from sinir.common.arrays import Floats
from sinir.network.compiling import inline
from sinir.network.exponential import exp
from sinir.network.grids import Grid
from sinir.network.plan import aligned_zeros
from sinir.network.vectors import Vector, item, lanes, load_wide, where

FAINTEST = 1e-16  # A smaller share counts as none, so that far units can be skipped.
ROUNDING = 1e-9  # A radius on its way down may miss a whole number by that much.


class Neighbourhood(NamedTuple):
    along: Floats  # The grid's three coordinates, for each unit and on to the end of the last wide vector.
    down: Floats
    depth: Floats
    is_unit: Floats
    period: float
    is_gaussian: bool

    @classmethod
    def of(cls, grid: Grid, weights: Floats, is_gaussian: bool) -> "Neighbourhood":
        wide = 4 * lanes(weights)
        along, down, depth, is_unit = rows = aligned_zeros(4, -(-grid.size // wide) * wide, dtype=weights.dtype)
        rows[:3, : grid.size], is_unit[: grid.size] = grid.positions.T, 1
        return cls(along, down, depth, is_unit, float(grid.period), is_gaussian)


@inline
def shares(around: Neighbourhood, winner: int, radius: float, lane: int) -> Vector:
    """h for a wide vector of units, and 0 after the last."""
    along = abs(load_wide(around.along, lane) - item(around.along, winner, 0))
    along = min(along, around.period - along)
    down = load_wide(around.down, lane) - item(around.down, winner, 0)
    depth = load_wide(around.depth, lane) - item(around.depth, winner, 0)
    squares = round(along * along + down * down + depth * depth)  # On a hexagonal grid, too, they are whole numbers.
    if around.is_gaussian and radius > ROUNDING:
        bell = exp(squares * (-0.5 / (radius * radius)))
        return where(bell < FAINTEST, 0.0, bell) * load_wide(around.is_unit, lane)
    return (squares <= radius * radius + ROUNDING) * load_wide(around.is_unit, lane)
