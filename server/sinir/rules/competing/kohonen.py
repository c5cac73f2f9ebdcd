"""Kohonen's self-organising map: the winner and its neighbours on a grid move, by Δw = η·h·(x − w)."""

from dataclasses import dataclass

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.common.problems import SinirError
from sinir.common.settings import setting
from sinir.network.compiling import inline, kernel
from sinir.network.distances import squared, squared_distances
from sinir.network.graph import Graph
from sinir.network.grids import Grid
from sinir.network.machine import Machine
from sinir.network.plan import Plan
from sinir.network.records import entry
from sinir.network.tables import NO_GROUP
from sinir.network.vectors import Vector, filled_like, item, lanes, load_wide, store, total
from sinir.rules.competing.batch_map import learn_in_batches
from sinir.rules.competing.codebook import distance_of, leader
from sinir.rules.competing.neighbourhood import Neighbourhood, shares
from sinir.rules.competing.prototype import PrototypeRule, start_setting
from sinir.rules.decay import decay_setting, rate_setting
from sinir.rules.lesson import LEARN, Lesson, Patterns
from sinir.rules.presenting import fetch_ahead
from sinir.rules.rule import Memories, Memory
from sinir.rules.tours import tour_length

PCA_ROWS = 2000  # The main axes are those of a sample of this size.


@dataclass(frozen=True, kw_only=True)
class Kohonen(PrototypeRule):
    name = "kohonen"
    title = "Kohonen's map"
    summary = "The nearest unit and its neighbours on the grid move towards each pattern, so the grid covers the data."

    rate: float = rate_setting(0.1, high=1)
    decay: str = decay_setting("linear")
    start: str = start_setting("pca", "samples", "random")
    radius: float | None = setting(
        None,
        "Radius",
        "How far neighbours reach, in grid steps. Blank: half the map; 1 with no decay.",
        float,
        common=True,
    )
    final_radius: float = setting(
        0.5, "Final radius", "Where the radius ends, if it starts above it.", only_with="decay"
    )
    neighbourhood: str = setting(
        "gaussian",
        "Neighbourhood",
        "h fades with distance (gaussian), or is 1 within the radius and 0 beyond (bubble).",
        words=("gaussian", "bubble"),
        common=True,
    )
    batch: int | str = setting(
        1,
        "Batch",
        'Patterns in each update. With "all", each unit jumps to the mean of those near it, whatever the rate.',
        int,
        low=1,
        words=("all",),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.decay == "exponential" and self.final_radius == 0 != self.radius:
            raise SinirError("An exponential decay never reaches 0. Give it a final radius above 0.")

    def grid(self, graph: Graph) -> Grid:
        if "grid" not in graph.wiring:
            units = self.units(graph)
            group = int(graph.neurons.group[units[0]])
            is_group = group != NO_GROUP and np.array_equal(graph.members(group), units)
            graph.wiring["grid"] = Grid.of(graph, group) if is_group else Grid(len(units))
        grid: Grid = graph.wiring["grid"]
        return grid

    def radii(self, grid: Grid, lesson: Lesson) -> Floats:
        half = max(float(grid.positions.max()) / 2, 1.0) / (2 if grid.layout == "ring" else 1)
        radius = (1.0 if self.decay == "none" else half) if self.radius is None else self.radius
        return self.decayed(radius, min(self.final_radius, radius), lesson)

    def batch_size(self, training_rows: int) -> int:
        return training_rows if isinstance(self.batch, str) else self.batch

    def memory(self) -> dict[str, Memory]:
        return {} if self.batch == 1 else {"sums": Memory("weight")}

    def placed(self, graph: Graph, patterns: Patterns, random: np.random.RandomState) -> Floats:
        if self.start != "pca":
            return super().placed(graph, patterns, random)
        rows = patterns.inputs[random.permutation(patterns.training_rows)[:PCA_ROWS]]
        return _along_main_axes(self.grid(graph), rows)

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        grid = self.grid(machine.graph)
        around = Neighbourhood.of(grid, machine.weights, self.neighbourhood == "gaussian")
        rates, radii = self.rates(lesson), self.radii(grid, lesson)
        if self.batch == 1:
            any_frozen = bool(machine.graph.links.frozen.any())
            _learn(machine.plan, machine.weights, machine.signals.net, lesson, around, rates, radii, any_frozen)
        else:
            learn_in_batches(machine, memory["sums"], lesson, around, rates, radii, self.batch == "all")

    def measures(self, graph: Graph, inputs: Floats) -> dict[str, float]:
        ranking, grid = self.ranking(graph, inputs), self.grid(graph)
        measures = {
            "quantisation_error": float(ranking.distances.mean()),
            "topographic_error": float(np.mean(~grid.touch(ranking.winners, ranking.runners_up))),
        }
        if grid.layout == "ring":
            measures["tour_length"] = tour_length(inputs, self.tour(graph, inputs))
        return measures

    def tour(self, graph: Graph, inputs: Floats) -> Ints:
        """The patterns in the order in which a ring passes them."""
        winners, units = self.winners(graph, inputs), self.prototypes(graph)
        heading = np.roll(units, -1, axis=0) - np.roll(units, 1, axis=0)
        return np.lexsort([np.einsum("ij,ij->i", inputs, heading[winners]), winners])

    def u_matrix(self, graph: Graph) -> Floats:
        """Each unit's mean distance from the prototypes of its neighbours."""
        units, pairs = self.prototypes(graph), self.grid(graph).neighbours
        gaps = np.linalg.norm(units[pairs[:, 0]] - units[pairs[:, 1]], axis=1)
        counts = np.bincount(pairs.ravel(), minlength=len(units))
        means: Floats = np.bincount(pairs.ravel(), gaps.repeat(2), len(units)) / counts.clip(min=1)
        return means


def _along_main_axes(grid: Grid, rows: Floats) -> Floats:
    """The grid laid flat through the mean, with its longest side along the direction in which the data varies most."""
    if grid.layout == "ring":
        angles = 2 * np.pi * np.arange(grid.size) / grid.size
        places = np.column_stack([np.cos(angles), np.sin(angles)])
    else:
        sides = np.ptp(grid.positions, axis=0)
        places = (2 * grid.positions - sides) / np.where(sides > 0, sides, 1)
        places = places[:, np.argsort(-sides, kind="stable")]
    mean = rows.mean(axis=0)
    _, spreads, axes = np.linalg.svd(rows - mean, full_matrices=False)
    count = min(places.shape[1], len(axes))
    axes = axes[:count]
    # An axis may come back either way round, depending on the linear algebra library.
    signs = np.sign(axes[np.arange(count), np.abs(axes).argmax(axis=1)])
    points: Floats = mean + places[:, :count] * (signs * spreads[:count] / np.sqrt(len(rows))) @ axes
    return points


@kernel
def _learn(
    plan: Plan,
    weights: Floats,
    net: Floats,
    lesson: Lesson,
    around: Neighbourhood,
    rates: Floats,
    radii: Floats,
    any_frozen: bool,
) -> None:
    """The time goes on fetching weights. So as each one moves, it is also compared with the next pattern."""
    block = entry(plan.blocks, 0)
    first_slot, width, wide = block.first_slot, block.width, 4 * lanes(weights)
    for step in range(len(lesson.rows)):
        x = lesson.inputs[lesson.rows[step]]
        if step == 0 or not lesson.cues[step - 1] & LEARN:
            squared_distances(weights[width:], width, x, net[first_slot:])
        winner = leader(plan, net)
        lesson.errors[step] = distance_of(plan, net, winner)
        following = lesson.inputs[lesson.rows[min(step + 1, len(lesson.rows) - 1)]]
        fetch_ahead(lesson, step)
        for done in range(0, width if lesson.cues[step] & LEARN else 0, wide):
            lane = done if step % 2 else len(around.is_unit) - wide - done  # Back from where the cache is still warm.
            steps = rates[step] * shares(around, winner, radii[step], lane)
            if not total(steps):  # Each call compiles to a loop of its own, without the tests.
                squares = _move(plan, weights, lane, steps, x, following, False, False)
            elif any_frozen:
                squares = _move(plan, weights, lane, steps, x, following, True, True)
            else:
                squares = _move(plan, weights, lane, steps, x, following, True, False)
            store(net, first_slot + lane, squares)


@inline
def _move(
    plan: Plan, weights: Floats, lane: int, steps: Vector, x: Floats, following: Floats, moves: bool, masked: bool
) -> Vector:
    """Takes a wide vector of units towards x, and gives their squared distances from the following pattern."""
    width, squares = entry(plan.blocks, 0).width, filled_like(steps, 0.0)
    for column in range(len(x)):
        at = (column + 1) * width + lane
        weight = load_wide(weights, at)
        if moves:
            weight += (steps * load_wide(plan.trainable, at) if masked else steps) * (item(x, 0, column) - weight)
            store(weights, at, weight)
        squares += squared(item(following, 0, column) - weight)
    return squares
