"""What ART1 and ART2 share: F2 units that are tried in turn, until one's template matches the pattern well enough."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Flags, Floats, Ints
from sinir.common.problems import Fix, Problem, counted
from sinir.common.settings import setting
from sinir.network.activations import TOLERANCE
from sinir.network.compiling import inline
from sinir.network.distances import winner_of
from sinir.network.editing import NEURON_GAP, next_id
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.plan import aligned_zeros
from sinir.network.records import by_reference
from sinir.network.vectors import LANES, WIDE, load, store, where
from sinir.rules.competing.family import CompetingRule
from sinir.rules.competing.rewiring import Bundle, connect
from sinir.rules.lesson import Lesson, Patterns
from sinir.rules.rule import Memories

NO_MATCH = -1
GRAIN = 2.0**30  # Activations are compared in steps of 1/GRAIN, so that rounding does not break a tie.


def vigilance_setting(default: float) -> Any:
    help = "How well a template must match (ρ). Higher gives more clusters, and tighter ones."
    return setting(default, "Vigilance", help, high=1, common=True)


@by_reference
class Wires(NamedTuple):
    """A machine's weights, and where ART's are among them."""

    weights: Floats
    trainable: Floats
    places: Ints  # (2, units, inputs): the bottom-up ones, and the top-down ones.


@by_reference
class Field(NamedTuple):
    """F2, with an entry for each unit, up to a whole number of vectors."""

    eligible: Floats  # 1 for a unit that takes part.
    # For the latest pattern:
    activations: Floats  # b·u
    match: Floats  # 0 for a unit that takes no part.
    bids: Floats

    @classmethod
    def of(cls, eligible: Flags) -> "Field":
        half = WIDE // 2
        field = cls(*aligned_zeros(4, -(-len(eligible) // half) * half))
        field.eligible[: len(eligible)] = eligible
        return field


@by_reference
class Task(NamedTuple):
    """The part of a lesson that ART needs, so that training and predicting can be one kernel."""

    inputs: Floats
    rows: Ints
    cues: NDArray[np.uint8]
    errors: Floats
    changed: Flags
    winners: Ints
    is_watched: bool = False  # Whether the field must have every unit, even those that have no chance.


@dataclass(frozen=True)
class Attempt:
    unit: int
    activation: float
    match: float
    resonates: bool  # If not, it is reset.
    is_free: bool  # It has learnt nothing yet.


@dataclass(frozen=True, kw_only=True)
class ResonanceRule(CompetingRule):
    error_name = "Template mismatch"
    settles = True
    default_epochs = 20

    @property
    def combine(self) -> str:
        return "sum"

    @abstractmethod
    def first_weights(self, inputs: int) -> tuple[float, float]:
        """Of a free unit's bottom-up links, and of its top-down ones."""

    @abstractmethod
    def free_units(self, graph: Graph) -> Flags:
        """The units that have learnt nothing yet."""

    @abstractmethod
    def resonate(self, wires: Wires, field: Field, task: Task) -> None:
        """Searches F2 for each of the task's rows, and learns where its cue says so."""

    def bundles(self, graph: Graph) -> list[Bundle]:
        return [*super().bundles(graph), Bundle(graph.outputs, graph.inputs, "top_down")]

    def starts(
        self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState
    ) -> Iterator[tuple[Ints, Floats | float]]:
        return zip(self.links(graph), self.first_weights(len(graph.inputs)), strict=True)

    def links(self, graph: Graph) -> Ints:
        """The rows of the bottom-up links, and of the top-down ones: (2, units, inputs)."""
        if "resonance" not in graph.wiring:
            down = graph.link_matrix(graph.outputs, graph.inputs, "top_down", outgoing=True)
            graph.wiring["resonance"] = np.stack([graph.link_matrix(graph.outputs, graph.inputs), down])
        links: Ints = graph.wiring["resonance"]
        return links

    def templates(self, graph: Graph) -> Floats:
        """The top-down weights, with a row for each unit. 0 for no link."""
        return graph.weights_at(self.links(graph)[1])

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        field, winners = Field.of(np.ones(len(machine.graph.outputs), bool)), np.empty(len(lesson.rows), np.int64)
        task = Task(lesson.inputs, lesson.rows, lesson.cues, lesson.errors, lesson.changed, winners)
        self.resonate(self._wires(machine), field, task)

    def predict(self, graph: Graph, inputs: Floats) -> NDArray[Any]:
        return self._look_up(graph, inputs, learning=False)[1].winners

    def search(self, graph: Graph, pattern: Floats, learning: bool = True) -> list[Attempt]:
        """The units that a pattern tries, in order. Only the last can resonate. Nothing is learnt.

        Free units take part as they do in training or, without `learning`, stay out as they do in predicting.
        """
        field, task = self._look_up(graph, np.reshape(pattern, (1, -1)), learning)
        winner = int(task.winners[0])
        if winner == NO_MATCH and not task.errors[0]:  # Nothing in the pattern got through F1.
            return []
        units, free = np.flatnonzero(field.eligible), self.free_units(graph)
        order = units[np.argsort(-np.rint(field.activations[units] * GRAIN), kind="stable")].tolist()
        return [
            Attempt(unit, float(field.activations[unit]), float(field.match[unit]), unit == winner, bool(free[unit]))
            for unit in (order if winner == NO_MATCH else order[: order.index(winner) + 1])
        ]

    def measures(self, graph: Graph, inputs: Floats) -> dict[str, float]:
        winners = self.predict(graph, inputs)
        clusters = len(np.unique(winners[winners != NO_MATCH]))
        return {"clusters": clusters, "unmatched": float(np.mean(winners == NO_MATCH))}

    def remarks(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        if self.free_units(graph).any():
            return
        rows = patterns.inputs[: patterns.training_rows]
        if count := int(np.count_nonzero((self.predict(graph, rows) == NO_MATCH) & rows.any(axis=1))):
            message = (
                f"F2 is full: every unit is in use, with no match for {counted(count, 'pattern')}. "
                "Add units, or lower the vigilance."
            )
            yield Problem(message, graph.ids(graph.outputs), fixes=(_more_units(graph, count),))

    def _look_up(self, graph: Graph, inputs: Floats, learning: bool) -> tuple[Field, Task]:
        wires, is_free = self.ready(graph, inputs, lambda graph: (self._wires(Machine(graph)), self.free_units(graph)))
        field = Field.of(~is_free | learning)
        count, inputs = len(inputs), np.require(inputs, np.float64, ["C", "W"])
        cues, winners = np.zeros(count, np.uint8), np.empty(count, np.int64)
        task = Task(inputs, np.arange(count), cues, np.empty(count), np.empty(count, bool), winners, count == 1)
        self.resonate(wires, field, task)
        return field, task

    def _wires(self, machine: Machine) -> Wires:
        wiring = machine.graph.wiring
        if "resonance places" not in wiring:
            wiring["resonance places"] = machine.layout.places[self.links(machine.graph)]
        return Wires(machine.weights, machine.plan.trainable, wiring["resonance places"])


def _more_units(graph: Graph, wanted: int) -> Fix:
    count, last = min(wanted, len(graph.outputs)), graph.outputs[-1]
    ids, inputs = (next_id(graph.neurons) + np.arange(count)).tolist(), graph.ids(graph.inputs)
    heights = graph.neurons.y[graph.outputs].max() + NEURON_GAP * np.arange(1, count + 1)
    like = {name: getattr(graph.neurons, name)[[last]].item() for name in ("role", "group", "activation", "x")}
    add = {"do": "add_neurons", "neurons": {"id": ids, "y": heights.tolist(), **like}}
    return Fix(f"Add {counted(count, 'unit')}", [add, connect(inputs, ids), connect(ids, inputs, "top_down")])


@inline
def resonating(field: Field, count: int, vigilance: float) -> int:
    """The most active entry whose match is good enough. Trying them in turn, with resets, ends at the same one."""
    for lane in range(0, count, LANES):
        match = load(field.match, lane)
        passes = (match >= vigilance - TOLERANCE) * (match > 0.0)
        store(field.bids, lane, where(passes, round(load(field.activations, lane) * GRAIN), -math.inf))
    winner = winner_of(field.bids[:count], False) if count else NO_MATCH
    return winner if count and field.bids[winner] > -math.inf else NO_MATCH


@inline
def assign(wires: Wires, place: int, weight: float) -> bool:
    """Sets a weight unless it is frozen, and says whether that changed it."""
    changes = wires.weights[place] != weight and wires.trainable[place] != 0
    if changes:
        wires.weights[place] = weight
    return bool(changes)
