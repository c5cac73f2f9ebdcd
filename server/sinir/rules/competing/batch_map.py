"""A map that learns from a batch at once. The patterns are summed by winner, and the sums spread over the grid."""

import math
from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.network.compiling import inline, kernel
from sinir.network.machine import Machine
from sinir.network.plan import Plan, aligned_zeros
from sinir.network.vectors import filled_like, item, lanes, load_wide, store, total, where
from sinir.rules.competing.codebook import Tile, nearest_to_each
from sinir.rules.competing.neighbourhood import Neighbourhood, shares
from sinir.rules.lesson import ENDS_BATCH, LEARN, Lesson


class _Room(NamedTuple):
    """For one wide vector of units."""

    winners: Ints  # Those whose neighbourhood reaches one of them…
    shares: Floats  # …and for each, a row of h.
    spread: Floats  # A row of Σ h, and then one of Σ h·x for each input.


def learn_in_batches(
    machine: Machine, sums: Floats, lesson: Lesson, around: Neighbourhood, rates: Floats, radii: Floats, to_mean: bool
) -> None:
    """`sums` lie like the weights: Σx for each winner, with the number of its patterns in the place of its bias."""
    units, wide = len(around.is_unit), 4 * lanes(sums)
    rows = (aligned_zeros(count * wide, dtype=sums.dtype) for count in (units, lesson.inputs.shape[1] + 1))
    room, tile = _Room(np.empty(units, np.int64), *rows), Tile.of(lesson.inputs)
    _learn(machine.plan, machine.weights, sums, lesson, around, rates, radii, to_mean, tile, room)


@kernel
def _learn(
    plan: Plan,
    weights: Floats,
    sums: Floats,
    lesson: Lesson,
    around: Neighbourhood,
    rates: Floats,
    radii: Floats,
    to_mean: bool,
    tile: Tile,
    room: _Room,
) -> None:
    width, first = plan.blocks[0].width, 0
    while first < len(lesson.rows):
        end = first + 1
        while end < min(first + len(tile.winners), len(lesson.rows)) and not lesson.cues[end - 1] & ENDS_BATCH:
            end += 1
        nearest_to_each(plan, weights, lesson.inputs, lesson.rows[first:end], tile)
        for step in range(first, end):
            lesson.errors[step] = math.sqrt(tile.squares[step - first])
            if lesson.cues[step] & LEARN:
                x, winner = lesson.inputs[lesson.rows[step]], int(tile.winners[step - first])
                sums[winner] += 1
                for column in range(len(x)):
                    sums[np.uint64((column + 1) * width + winner)] += item(x, 0, column)
        if lesson.cues[end - 1] & ENDS_BATCH:
            _update(plan, weights, sums, around, rates[end - 1], radii[end - 1], to_mean, room)
        first = end


@inline
def _update(
    plan: Plan,
    weights: Floats,
    sums: Floats,
    around: Neighbourhood,
    rate: float,
    radius: float,
    to_mean: bool,
    room: _Room,
) -> None:
    """w = Σ h·x / Σ h, or else the mean of the patterns' η·h·(x − w)."""
    width, rows, wide, patterns = plan.blocks[0].width, plan.blocks[0].rows, 4 * lanes(weights), 0.0
    for unit in range(width):
        patterns += sums[unit]
    for lane in range(0, width, wide):
        count = 0
        for winner in range(width):
            if item(sums, winner, 0):
                h = shares(around, winner, radius, lane)
                room.winners[count] = winner
                store(room.shares, count * wide, h)
                count += total(h) != 0
        _spread(sums, width, rows, count, room)
        reach = load_wide(room.spread, 0)
        step = where(reach, 1.0 / reach if to_mean else filled_like(reach, rate / patterns), 0.0)
        for row in range(1, rows):
            at = row * width + lane
            weight = load_wide(weights, at)
            moved = weight + step * (load_wide(room.spread, row * wide) - reach * weight)
            store(weights, at, where(load_wide(plan.trainable, at), moved, weight))
    for at in range(len(sums)):
        sums[at] = 0


@inline
def _spread(sums: Floats, width: int, rows: int, count: int, room: _Room) -> None:
    """The product of the winners' sums and their shares, two rows at a time."""
    wide = 4 * lanes(sums)
    for row in range(0, rows, 2):
        second = min(row + 1, rows - 1)
        one = other = filled_like(load_wide(room.shares, 0), 0.0)
        for index in range(count):
            h, winner = load_wide(room.shares, index * wide), item(room.winners, 0, index)
            one += h * item(sums, row * width, winner)
            other += h * item(sums, second * width, winner)
        store(room.spread, row * wide, one)
        store(room.spread, second * wide, other)
