"""A layer of prototypes: finding the one that wins, and moving them.

The layer is the plan's first block, and is linked to every input and nothing else. rules/rewiring.py checks that.
"""

import math
from copy import copy
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Floats, Ints, for_kernels, precision_in
from sinir.network.compiling import brief_kernel, inline, kernel
from sinir.network.crew import claim, claim_next, crew_size, meet, together
from sinir.network.distances import four_squared_distances, squared_distances, winner_of
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.plan import FIRST_INPUT, Plan, aligned_zeros
from sinir.network.predictor import Loaded
from sinir.network.records import by_reference, entry
from sinir.network.striding import four_from
from sinir.network.sums import weighted_sums
from sinir.network.tables import DISTANCE
from sinir.network.vectors import WIDE, filled_like, item, lanes, load_two, store, where

PART = 32  # Patterns in one of a crew's tasks.


@by_reference
class Ranking(NamedTuple):
    """An entry for each pattern."""

    winners: Ints
    runners_up: Ints  # The winner again, if it is the only unit.
    distances: Floats  # To the winner.


class Codebook:
    """A graph's prototypes, ready to be asked. They never change, so threads can share it."""

    def __init__(self, graph: Graph) -> None:
        self._machine = cache(partial(Machine, copy(graph)))  # For each precision. It must not keep the graph alive.
        self._goes_by_distance = self._machine("float64").plan.blocks[0]["combine"] == DISTANCE

    def ranking(self, inputs: Floats) -> Ranking:
        ranking = Ranking(np.empty(len(inputs), np.int64), np.empty(len(inputs), np.int64), np.empty(len(inputs)))
        machine = self._machine("float64")
        _rank(machine.plan, machine.weights, np.empty(machine.plan.slots), for_kernels(inputs), ranking)
        return ranking

    def matches(self, inputs: Floats) -> tuple[Ints, Floats]:
        """The winners and their distances. For many patterns it is quicker than a ranking, and in their precision."""
        if len(inputs) < WIDE or not self._goes_by_distance:
            ranking = self.ranking(inputs)
            return ranking.winners, ranking.distances
        count, machine = len(inputs), self._machine(precision_in(inputs))
        members = crew_size(count * len(machine.weights), count * len(machine.weights))
        search = Search.of(for_kernels(inputs, machine.weights.dtype), np.arange(count), np.empty(count), members)
        together(members, PART * len(machine.weights), _find_winners, machine.plan, machine.weights, search)
        return search.winners, search.distances


@by_reference
class Search(NamedTuple):
    """For the winners of many patterns, while the weights stand still."""

    inputs: Floats
    rows: Ints
    winners: Ints  # For each of `rows`…
    distances: Floats  # …and how far it is from that one.
    tiles: Floats  # For each member of a crew, room for two vectors of patterns side by side, and for their results.

    @classmethod
    def of(cls, inputs: Floats, rows: Ints, distances: Floats, members: int) -> "Search":
        tiles = aligned_zeros(members, (inputs.shape[1] + 2) * 2 * lanes(inputs), dtype=inputs.dtype)
        return cls(inputs, rows, np.empty(len(rows), np.int64), distances, tiles)


@kernel
def _rank(plan: Plan, weights: Floats, net: Floats, inputs: Floats, ranking: Ranking) -> None:
    for row in range(len(inputs)):
        winner, distance = best_match(plan, weights, net, inputs[row])
        ranking.winners[row], ranking.distances[row] = winner, distance
        ranking.runners_up[row] = runner_up(plan, net, winner)


@brief_kernel
def match_row(loaded: Loaded, row: Floats, winners: Ints) -> float:
    """Puts the winner into a list of one, and gives its distance."""
    winners[0], distance = best_match(loaded.plan, loaded.weights, loaded.signals.net, row)
    return distance


@kernel
def _find_winners(board: Ints, member: int, plan: Plan, weights: Floats, search: Search) -> None:
    parts = -(-len(search.rows) // PART)
    part = claim(board, member, 0, parts)
    while part >= 0:
        nearest_to_each(plan, weights, search, member, part * PART, min((part + 1) * PART, len(search.rows)))
        part = claim_next(board, member, 0, parts)
    meet(board, member, parts)


@inline
def nearest_to_each(plan: Plan, weights: Floats, search: Search, member: int, first: int, end: int) -> None:
    """What `nearest` gives, for a stretch of the rows. Each weight is read only once for a whole tile of them."""
    block = entry(plan.blocks, 0)
    width, size, columns = block.width, block.size, search.inputs.shape[1]
    tile, count = search.tiles[member], 2 * lanes(weights)
    for start in range(first, end, count):
        for lane in range(min(count, end - start)):
            at = search.rows[start + lane] * columns
            for column in range(columns):
                tile[np.uint64((column + 2) * count + lane)] = item(search.inputs, at, column)
        winners = filled_like(load_two(tile, 0), 0.0)
        least = winners + math.inf
        for unit in range(0, size, 4):
            units = four_from(width + unit, 1, width + size - 1)
            four = four_squared_distances(tile[2 * count :], count, (0, 0, 0, 0), weights, units, width, columns)
            for index, squares in enumerate(four):
                least, winners = min(least, squares), where(squares < least, unit + index, winners)
        store(tile, 0, winners)
        store(tile, count, math.sqrt(least))
        for lane in range(min(count, end - start)):
            search.winners[start + lane], search.distances[start + lane] = tile[lane], tile[count + lane]


@inline
def leader(plan: Plan, net: Floats) -> int:
    """By the net inputs, which hold each unit's squared distance from the latest pattern, or its dot product."""
    block = entry(plan.blocks, 0)
    return winner_of(net[block.first_slot : block.first_slot + block.size], block.combine == DISTANCE)


@inline
def distance_of(plan: Plan, net: Floats, unit: int) -> float:
    """From the pattern that `nearest` was last given."""
    return math.sqrt(net[entry(plan.blocks, 0).first_slot + unit])


@inline
def nearest(plan: Plan, weights: Floats, net: Floats, x: Floats) -> tuple[int, float]:
    """The nearest unit, and its distance."""
    block = entry(plan.blocks, 0)
    squared_distances(weights[block.width :], block.width, x, net[block.first_slot :])
    winner = leader(plan, net)
    return winner, distance_of(plan, net, winner)


@inline
def best_match(plan: Plan, weights: Floats, net: Floats, x: Floats) -> tuple[int, float]:
    """Like `nearest`, but among units that sum their inputs, the largest dot product wins."""
    block = entry(plan.blocks, 0)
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
    block = entry(plan.blocks, 0)
    net[block.first_slot + winner] = math.inf if block.combine == DISTANCE else -math.inf
    return leader(plan, net)


@inline
def place_of(plan: Plan, unit: int, column: int) -> int:
    """Where a unit's weight from an input lies. The first row has the biases."""
    return int((column + 1) * entry(plan.blocks, 0).width + unit)


@inline
def move(plan: Plan, weights: Floats, unit: int, x: Floats, rate: float, any_frozen: bool) -> None:
    """Δw = η(x − w). A negative rate pushes the unit away."""
    at, width, share = place_of(plan, unit, 0), entry(plan.blocks, 0).width, weights.dtype.type(rate)
    for column in range(len(x)):
        place = np.uint64(at + column * width)
        if not any_frozen or plan.trainable[place]:
            weights[place] += share * (item(x, 0, column) - weights[place])
