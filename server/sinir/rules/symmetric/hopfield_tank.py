"""Hopfield and Tank's continuous network for the travelling salesman.

The data's rows are the cities. There is a logistic unit for each city at each stop, and its bias holds its potential,
so the graph alone says how far the tour has formed. Presenting a city sets the links of its units from the distances,
and lets those units relax. An epoch is thus one step of the whole network.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Floats, Ints
from sinir.common.problems import Fix, Problem, SinirError
from sinir.common.settings import setting
from sinir.network.compiling import inline, kernel
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.symmetric import FEWEST_CITIES, MOST_CITIES, Neighbours, linked_sum, neighbours_of, tour_grid
from sinir.rules.fit import FIT_TO_DATA, set_neurons, symmetric_problems
from sinir.rules.lesson import Lesson, Patterns
from sinir.rules.rule import Memories, Rule
from sinir.rules.tours import distances, shortest_length, tour_length

UNIT = {"role": "output", "activation": "logistic", "steepness": 1.0, "threshold": 0.0, "scale": 1.0, "offset": 0.0}
STARTING_NOISE = 0.1


class _Terms(NamedTuple):
    penalties: Floats  # For each presentation.
    temperatures: Floats
    drive: float
    time_step: float


@dataclass(frozen=True, kw_only=True)
class HopfieldTank(Rule):
    name = "hopfield_tank"
    title = "Hopfield-Tank tour"
    summary = "Lets a grid of units, one for each city at each stop, relax into a short round trip."
    error_name = "Indecision"
    needs_targets = False
    default_epochs = 500

    penalty: float = setting(
        1.7, "Penalty", "The inhibition within a city or a stop (A). It rises to the drive.", high=100, common=True
    )
    drive: float = setting(
        2.0, "Drive", "Turns units on (I). Below 2, a far city may be left out.", high=100, common=True
    )
    step: float = setting(0.1, "Time step", "How far a potential moves towards its input in an epoch.", high=1)
    temperature: float = setting(0.35, "First temperature", "The higher, the softer the units.", low=1e-6, high=100)
    final_temperature: float = setting(0.02, "Final temperature", "Reached at the run's end.", low=1e-6, high=100)

    def problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        cities = len(patterns)
        if not FEWEST_CITIES <= cities <= MOST_CITIES:
            yield Problem(f"Each row is a city, and a tour can have {FEWEST_CITIES} to {MOST_CITIES}, not {cities:,}.")
            return
        if patterns.training_rows < cities:
            fix = Fix("Visit them all", [{"do": "set_data", "preparation": {"validation": 0}}])
            yield Problem("A tour visits every city, so none can be kept for validation.", fixes=(fix,))
        if len(graph.neurons) != cities**2:
            message = f"A tour of {cities} cities needs {cities**2} units, and the network has {len(graph.neurons):,}."
            yield Problem(message, graph.ids(np.arange(len(graph.neurons))), fixes=(FIT_TO_DATA,))
            return
        yield from symmetric_problems(graph, "A Hopfield-Tank net")
        unfit = np.logical_or.reduce([getattr(graph.neurons, name) != value for name, value in UNIT.items()])
        if len(rows := np.flatnonzero(unfit)):
            message = f"A tour's units are all plain logistic outputs. Change {graph.names(rows)}."
            yield Problem(message, graph.ids(rows), fixes=(set_neurons("Make them so", graph, rows, **UNIT),))

    def wiring_for(self, graph: Graph, rows: int, inputs: int, picture_width: int | None) -> Graph:
        return tour_grid(rows) if len(graph.neurons) != rows**2 and FEWEST_CITIES <= rows <= MOST_CITIES else graph

    def starting_weights(self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState) -> Graph:
        """Each city is spread evenly over the stops, but for a little noise that breaks the tie."""
        count = len(graph.neurons)
        potentials = -math.log(max(math.isqrt(count) - 1, 1)) + random.uniform(-STARTING_NOISE, STARTING_NOISE, count)
        drawn = np.concatenate([np.zeros(len(graph.links)), potentials])
        return graph.with_parameters(np.where(graph.trainable, drawn, graph.parameters))

    def schedule(self, lesson: Lesson) -> tuple[Floats, Floats]:
        """The penalty and the temperature at each presentation."""
        progress = np.minimum(np.floor(lesson.time) / lesson.run_length, 1)
        temperatures = self.temperature * (self.final_temperature / self.temperature) ** progress
        # A penalty below the drive finds shorter tours, but only one as large rules out two cities at a stop.
        penalties = self.penalty + max(self.drive - self.penalty, 0) * progress
        return penalties, temperatures

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        with np.errstate(over="ignore", invalid="ignore"):  # The run notices weights that are not finite.
            between = distances(lesson.inputs)
            between /= between.max() or 1
        neighbours, terms = neighbours_of(machine.graph), _Terms(*self.schedule(lesson), self.drive, self.step)
        room = np.empty(len(machine.graph.neurons))
        _relax(neighbours, machine.weights, machine.plan.trainable, lesson, between, terms, room)

    def predict(self, graph: Graph, inputs: Floats) -> NDArray[Any]:
        """The stop at which each city is most active, counted from 0."""
        if len(inputs) ** 2 != len(graph.neurons):
            raise SinirError("A tour network can only place the cities that it was made for, all at once.")
        stops: Ints = activities(graph).argmax(axis=1)
        return stops

    def measures(self, graph: Graph, inputs: Floats) -> dict[str, float]:
        if (order := tour(graph)) is None:
            return {"valid": 0.0}
        length, shortest = tour_length(inputs, order), shortest_length(inputs)
        return ({"relative_length": length / shortest} if shortest else {}) | {"length": length, "valid": 1.0}


def activities(graph: Graph) -> Floats:
    """The units' outputs, with a row for each city and a column for each stop."""
    cities = math.isqrt(len(graph.neurons))
    if not cities or cities**2 != len(graph.neurons):
        raise SinirError("A tour network has a square number of units: one for each city at each stop.")
    return Machine(graph).respond(np.zeros((1, len(graph.inputs))), np.arange(cities**2)).reshape(cities, cities)


def tour(graph: Graph) -> Ints | None:
    """The city at each stop, once exactly one unit is more on than off for every city and for every stop."""
    is_on = activities(graph) > 0.5
    return is_on.argmax(axis=0) if (is_on.sum(axis=0) == 1).all() and (is_on.sum(axis=1) == 1).all() else None


@inline
def _weight(between: Floats, penalty: float, unit: int, other: int) -> float:
    cities = len(between)
    (city, stop), (other_city, other_stop) = divmod(unit, cities), divmod(other, cities)
    if city == other_city or stop == other_stop:
        return -penalty
    return -between[city, other_city] if abs(stop - other_stop) in (1, cities - 1) else 0.0


@kernel
def _relax(
    neighbours: Neighbours,
    weights: Floats,
    trainable: Floats,
    lesson: Lesson,
    between: Floats,
    terms: _Terms,
    outputs: Floats,
) -> None:
    """A city's error is how far its most active unit is from 1."""
    cities, (penalties, temperatures, drive, time_step) = len(between), terms
    for unit in range(len(outputs)):
        outputs[unit] = 1 / (1 + math.exp(-weights[neighbours.bias_place[unit]]))
    for step in range(len(lesson.rows)):
        most = 0.0
        for unit in range(lesson.rows[step] * cities, (lesson.rows[step] + 1) * cities):
            most, potential = max(most, outputs[unit]), neighbours.bias_place[unit]
            for link in range(neighbours.first[unit], neighbours.first[unit + 1]):
                if trainable[neighbours.place[link]]:
                    weights[neighbours.place[link]] = _weight(between, penalties[step], unit, neighbours.other[link])
            pull = (drive + linked_sum(neighbours, weights, outputs, unit)) / temperatures[step]
            weights[potential] += time_step * (pull - weights[potential]) * trainable[potential]
            outputs[unit] = 1 / (1 + math.exp(-weights[potential]))
        lesson.errors[step] = 1 - most
