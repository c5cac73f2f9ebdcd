"""A layer of prototypes: finding the one that wins, and moving them.

The layer is the plan's first block, and is linked to every input and nothing else. rules/rewiring.py checks that.
"""

import math
from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.network.combining import four_from, four_squared_distances, squared_distances, weighted_sums, winner_of
from sinir.network.compiling import inline, kernel
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.plan import FIRST_INPUT, Plan, aligned_zeros
from sinir.network.tables import DISTANCE
from sinir.network.vectors import WIDE, filled_like, item, lanes, load_two, prefetch, store, where
from sinir.rules.lesson import Lesson


class Ranking(NamedTuple):
    """An entry for each pattern."""

    winners: Ints
    runners_up: Ints  # The winner again, if it is the only unit.
    distances: Floats  # To the winner.


class Codebook(NamedTuple):
    """A graph's prototypes, ready to be asked. It never changes, so threads can share it."""

    plan: Plan
    weights: Floats

    @classmethod
    def of(cls, graph: Graph) -> "Codebook":
        machine = Machine(graph)
        return cls(machine.plan, machine.weights)

    def ranking(self, inputs: Floats) -> Ranking:
        ranking = Ranking(np.empty(len(inputs), np.int64), np.empty(len(inputs), np.int64), np.empty(len(inputs)))
        _rank(self.plan, self.weights, np.empty(self.plan.slots), np.require(inputs, np.float64, ["C", "W"]), ranking)
        return ranking

    def winners(self, inputs: Floats) -> Ints:
        """Quicker than a ranking, for many patterns."""
        if len(inputs) < WIDE or self.plan.blocks[0]["combine"] != DISTANCE:
            return self.ranking(inputs).winners
        winners, inputs = np.empty(len(inputs), np.int64), np.require(inputs, np.float64, ["C", "W"])
        _find_winners(self.plan, self.weights, inputs, np.arange(len(inputs)), Tile.of(inputs), winners)
        return winners


class Tile(NamedTuple):
    """Room for two vectors of patterns, side by side."""

    patterns: Floats  # With a row for each input.
    winners: Floats
    squares: Floats  # Each one's squared distance from its winner.

    @classmethod
    def of(cls, inputs: Floats) -> "Tile":
        room = aligned_zeros(inputs.shape[1] + 2, 2 * lanes(inputs), dtype=inputs.dtype)
        return cls(room[2:].ravel(), room[0], room[1])


@kernel
def _rank(plan: Plan, weights: Floats, net: Floats, inputs: Floats, ranking: Ranking) -> None:
    for row in range(len(inputs)):
        winner, distance = best_match(plan, weights, net, inputs[row])
        ranking.winners[row], ranking.distances[row] = winner, distance
        ranking.runners_up[row] = runner_up(plan, net, winner)


@kernel
def _find_winners(plan: Plan, weights: Floats, inputs: Floats, rows: Ints, tile: Tile, winners: Ints) -> None:
    for first in range(0, len(rows), len(tile.winners)):
        some = rows[first : first + len(tile.winners)]
        nearest_to_each(plan, weights, inputs, some, tile)
        for lane in range(len(some)):
            winners[first + lane] = tile.winners[lane]


@inline
def nearest_to_each(plan: Plan, weights: Floats, inputs: Floats, rows: Ints, tile: Tile) -> None:
    """What `nearest` gives, for a tile of rows. While weights stand still, each need be read only once for them all."""
    width, size, columns, count = plan.blocks[0].width, plan.blocks[0].size, inputs.shape[1], 2 * lanes(weights)
    for lane in range(len(rows)):
        for column in range(columns):
            tile.patterns[np.uint64(column * count + lane)] = item(inputs, rows[lane] * columns, column)
    winners = filled_like(load_two(tile.winners, 0), 0.0)
    least = winners + math.inf
    for first in range(0, size, 4):
        starts = four_from(width + first, 1, width + size - 1)
        four = four_squared_distances(tile.patterns, count, (0, 0, 0, 0), weights, starts, width, columns)
        for index, squares in enumerate(four):
            least, winners = min(least, squares), where(squares < least, first + index, winners)
    store(tile.winners, 0, winners)
    store(tile.squares, 0, least)


@inline
def leader(plan: Plan, net: Floats) -> int:
    """By the net inputs, which hold each unit's squared distance from the latest pattern, or its dot product."""
    block = plan.blocks[0]
    return winner_of(net[block.first_slot : block.first_slot + block.size], block.combine == DISTANCE)


@inline
def distance_of(plan: Plan, net: Floats, unit: int) -> float:
    """From the pattern that `nearest` was last given."""
    return math.sqrt(net[plan.blocks[0].first_slot + unit])


@inline
def nearest(plan: Plan, weights: Floats, net: Floats, x: Floats) -> tuple[int, float]:
    """The nearest unit, and its distance."""
    block = plan.blocks[0]
    squared_distances(weights[block.width :], block.width, x, net[block.first_slot :])
    winner = leader(plan, net)
    return winner, distance_of(plan, net, winner)


@inline
def best_match(plan: Plan, weights: Floats, net: Floats, x: Floats) -> tuple[int, float]:
    """Like `nearest`, but among units that sum their inputs, the largest dot product wins."""
    block = plan.blocks[0]
    if block.combine == DISTANCE:
        return nearest(plan, weights, net, x)
    for column in range(len(x)):  # Inputs have no net input, so their slots are free to hold the pattern.
        net[FIRST_INPUT + column] = x[column]
    weighted_sums(plan, block, weights, net, net)
    winner, squares = leader(plan, net), 0.0
    for column in range(len(x)):
        squares += (x[column] - weights[place_of(plan, winner, column)]) ** 2
    return winner, math.sqrt(squares)


@inline
def runner_up(plan: Plan, net: Floats, winner: int) -> int:
    """Takes the winner out of the latest pattern's scores."""
    block = plan.blocks[0]
    net[block.first_slot + winner] = math.inf if block.combine == DISTANCE else -math.inf
    return leader(plan, net)


@inline
def fetch_next(lesson: Lesson, step: int) -> None:
    """Starts to fetch the pattern after this one, which a shuffle may have put anywhere."""
    columns, following = lesson.inputs.shape[1], lesson.rows[min(step + 1, len(lesson.rows) - 1)]
    for column in range(0, columns, 64 // lesson.inputs.itemsize):
        prefetch(lesson.inputs, following * columns + column)


@inline
def place_of(plan: Plan, unit: int, column: int) -> int:
    """Where a unit's weight from an input lies. The first row has the biases."""
    return int((column + 1) * plan.blocks[0].width + unit)


@inline
def move(plan: Plan, weights: Floats, unit: int, x: Floats, rate: float, any_frozen: bool) -> None:
    """Δw = η(x − w). A negative rate pushes the unit away."""
    at, width, share = place_of(plan, unit, 0), plan.blocks[0].width, weights.dtype.type(rate)
    for column in range(len(x)):
        place = np.uint64(at + column * width)
        if not any_frozen or plan.trainable[place]:
            weights[place] += share * (item(x, 0, column) - weights[place])
