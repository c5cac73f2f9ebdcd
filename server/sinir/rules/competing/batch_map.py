"""A map that learns from a batch at once. The patterns are summed by winner, and the sums spread over the grid."""

from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.network.compiling import inline, kernel
from sinir.network.crew import claim, claim_next, crew_size, meet, together
from sinir.network.machine import Machine
from sinir.network.plan import Plan, aligned_zeros
from sinir.network.records import entry
from sinir.network.striding import fill
from sinir.network.vectors import filled_like, item, lanes, load, load_wide, store, total, where
from sinir.rules.competing.codebook import PART, Search, nearest_to_each
from sinir.rules.competing.neighbourhood import Neighbourhood, shares
from sinir.rules.lesson import ENDS_BATCH, LEARN, Lesson

_FIND, _ADD, _MOVE, _CLEAR = range(4)  # The rounds of a batch.


class _Terms(NamedTuple):
    around: Neighbourhood
    rates: Floats
    radii: Floats
    to_mean: bool


class _Room(NamedTuple):
    """For one wide vector of units. A crew's has a row for each member."""

    winners: Ints  # Those whose neighbourhood reaches one of them…
    shares: Floats  # …and for each, a row of h.
    spread: Floats  # A row of Σ h, and then one of Σ h·x for each input.


def learn_in_batches(
    machine: Machine, sums: Floats, lesson: Lesson, around: Neighbourhood, rates: Floats, radii: Floats, to_mean: bool
) -> None:
    """`sums` lie like the weights: Σx for each winner, with the number of its patterns in the place of its bias."""
    units, wide, work = len(around.is_unit), 4 * lanes(sums), len(lesson.rows) * len(sums)
    members = crew_size(work, work // (4 * int(np.count_nonzero(lesson.cues & ENDS_BATCH)) + 2))
    rows = (aligned_zeros(members, count * wide, dtype=sums.dtype) for count in (units, lesson.inputs.shape[1] + 1))
    rooms, terms = _Room(np.empty((members, units), np.int64), *rows), _Terms(around, rates, radii, to_mean)
    search = Search.of(lesson.inputs, lesson.rows, lesson.errors, members)
    longest_task = PART * len(sums) + len(lesson.rows) * lesson.inputs.shape[1]
    together(members, longest_task, _learn, machine.plan, machine.weights, sums, lesson, terms, search, rooms)


@kernel
def _learn(
    board: Ints,
    member: int,
    plan: Plan,
    weights: Floats,
    sums: Floats,
    lesson: Lesson,
    terms: _Terms,
    search: Search,
    rooms: _Room,
) -> None:
    room = _Room(rooms.winners[member], rooms.shares[member], rooms.spread[member])
    width, wide, first, earlier = entry(plan.blocks, 0).width, 4 * lanes(weights), 0, 0
    for end in range(1, len(lesson.rows) + 1):
        ends_batch = lesson.cues[end - 1] & ENDS_BATCH
        if not ends_batch and end < len(lesson.rows):
            continue
        for stage in range(4 if ends_batch else _MOVE):
            tasks = (-((first - end) // PART), 1, -(-width // wide), 1)[stage]
            task = claim(board, member, earlier, tasks)
            while task >= 0:
                if stage == _FIND:
                    start = first + task * PART
                    nearest_to_each(plan, weights, search, member, start, min(start + PART, end))
                elif stage == _ADD:
                    _add_up(sums, width, lesson, search.winners, first, end)
                elif stage == _MOVE:
                    _move(plan, weights, sums, terms, end - 1, task * wide, room)
                else:
                    fill(sums, 0.0)
                task = claim_next(board, member, earlier, tasks)
            earlier += tasks
            meet(board, member, earlier)
        first = end


@inline
def _add_up(sums: Floats, width: int, lesson: Lesson, winners: Ints, first: int, end: int) -> None:
    for step in range(first, end):
        if lesson.cues[step] & LEARN:
            x, winner = lesson.inputs[lesson.rows[step]], winners[step]
            sums[winner] += 1
            for column in range(len(x)):
                sums[np.uint64((column + 1) * width + winner)] += item(x, 0, column)


@inline
def _move(plan: Plan, weights: Floats, sums: Floats, terms: _Terms, step: int, first: int, room: _Room) -> None:
    """A wide vector of units: w = Σ h·x / Σ h, or else by the mean of the patterns' η·h·(x − w)."""
    block = entry(plan.blocks, 0)
    width, rows, wide, patterns, count = block.width, block.rows, 4 * lanes(weights), 0.0, 0
    for winner in range(width):
        if item(sums, winner, 0):
            h = shares(terms.around, winner, terms.radii[step], first)
            room.winners[count] = winner
            store(room.shares, count * wide, h)
            patterns, count = patterns + item(sums, winner, 0), count + (total(h) != 0)
    _spread(sums, width, rows, count, room)
    for lane in range(0, min(wide, width - first), lanes(weights)):
        reach = load(room.spread, lane)
        share = where(reach, 1.0 / reach if terms.to_mean else filled_like(reach, terms.rates[step] / patterns), 0.0)
        for row in range(1, rows):
            at = row * width + first + lane
            weight = load(weights, at)
            change = share * (load(room.spread, row * wide + lane) - reach * weight)
            store(weights, at, weight + change * load(plan.trainable, at))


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
