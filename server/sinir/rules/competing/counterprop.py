"""Counterpropagation: a competing layer picks a cell, and the cell's outgoing weights learn Δv = β(t − v)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Floats, Ints
from sinir.common.problems import Fix, Problem
from sinir.common.settings import setting
from sinir.network.compiling import kernel
from sinir.network.editing import column_of, next_id
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.plan import Plan
from sinir.network.records import entry
from sinir.network.tables import NO_GROUP
from sinir.rules.competing.codebook import move, nearest
from sinir.rules.competing.prototype import PrototypeRule
from sinir.rules.competing.rewiring import NEW_WEIGHTS, UNSHIFTED, Bundle, Fault, connect, differing, set_values
from sinir.rules.decay import rate_setting
from sinir.rules.fit import count_problems, remove_links
from sinir.rules.lesson import LEARN, Lesson, Patterns
from sinir.rules.presenting import fetch_ahead
from sinir.rules.rule import Memories

PASS_ON = {"combine": "sum", "activation": "linear", "scale": 1.0, "offset": 0.0, **UNSHIFTED}
OFFERED_CELLS = 10


@dataclass(frozen=True, kw_only=True)
class Counterpropagation(PrototypeRule):
    name = "counterprop"
    title = "Counterpropagation"
    summary = "Divides the inputs into cells, and learns one answer for each: a look-up table for a function."
    error_name = "Mean squared error"
    needs_targets = True

    rate: float = rate_setting(0.05, high=1)
    output_rate: float = setting(
        0.1,
        "Output rate",
        "How far the winner's outgoing weights move (β). It decays like the rate.",
        high=1,
        common=True,
    )
    layers: str = setting(
        "together",
        "Layers learn",
        "At the same time (together), or the cells in the run's first half and the outputs after (in_turn).",
        words=("together", "in_turn"),
        common=True,
    )

    def units(self, graph: Graph) -> Ints:
        return np.flatnonzero(graph.neurons.role == "hidden")

    def answers(self, graph: Graph) -> Floats:
        """The look-up table, with a row for each cell and a column for each output."""
        return graph.weights_at(self._outgoing(graph))

    def bundles(self, graph: Graph) -> list[Bundle]:
        return [*super().bundles(graph), Bundle(self.units(graph), graph.outputs)]

    def data_problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        yield from super().data_problems(graph, patterns)
        if patterns.targets.shape[1]:
            yield from count_problems(graph, graph.outputs, "output", patterns.targets.shape[1])
        else:
            yield Problem(f"{self.title} learns from targets, and this data has none.")

    def faults(self, graph: Graph, patterns: Patterns | None) -> Iterator[Fault]:
        yield from self._output_faults(graph)
        yield from super().faults(graph, patterns)

    def no_units(self, graph: Graph) -> Problem:
        ids, group = (next_id(graph.neurons) + np.arange(OFFERED_CELLS)).tolist(), next_id(graph.groups)
        x = (graph.neurons.x.min(initial=0) + graph.neurons.x.max(initial=0)) / 2
        cells = {"id": ids, "group": group, "combine": "distance", "x": float(x), "y": column_of(len(ids)).tolist()}
        edits = [
            *remove_links("", graph, np.ones(len(graph.links), bool)).edits,
            *(edit for fault in self._output_faults(graph) for edit in fault.edits),
            {
                "do": "add_neurons",
                "neurons": cells,
                "groups": {"id": [group], "name": "Cells", "competition": "winner"},
            },
            connect(graph.ids(graph.inputs), ids),
            connect(ids, graph.ids(graph.outputs)),
            NEW_WEIGHTS,
        ]
        fix = Fix(f"Put {OFFERED_CELLS} cells between the inputs and the outputs", edits)
        return Problem(f"{self.title} needs a hidden layer of cells that compete.", fixes=(fix,))

    def starts(
        self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState
    ) -> Iterator[tuple[Ints, Floats | float]]:
        yield from super().starts(graph, patterns, random)
        targets = patterns.targets[: patterns.training_rows] if patterns else np.zeros((1, 0))
        yield self._outgoing(graph), targets.mean(axis=0) if targets.shape[1] == len(graph.outputs) else 0.0

    def both_rates(self, lesson: Lesson) -> tuple[Floats, Floats]:
        """The cells' and the outputs', at each presentation."""
        first = second = lesson
        if self.layers == "in_turn":  # Each layer has the whole decay within its half.
            half = lesson.run_length / 2
            first = lesson._replace(run_length=half)
            second = first._replace(time=(lesson.time - half).clip(min=0))
        shrinks_to = self.final_rate / self.rate if self.final_rate is not None and self.rate else 0.1
        rates = self.rates(first)
        output_rates = self.decayed(self.output_rate, min(self.output_rate * shrinks_to, 1), second)
        if self.layers == "in_turn":
            rates, output_rates = rates * (lesson.time < half), output_rates * (lesson.time >= half)
        return rates, output_rates

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        any_frozen = bool(machine.graph.links.frozen.any())
        _learn(machine.plan, machine.weights, machine.signals.net, lesson, *self.both_rates(lesson), any_frozen)

    def predict(self, graph: Graph, inputs: Floats) -> NDArray[Any]:
        answers: Floats = self.answers(graph)[self.winners(graph, inputs)]
        return answers

    def _outgoing(self, graph: Graph) -> Ints:
        if "answers" not in graph.wiring:
            graph.wiring["answers"] = graph.link_matrix(self.units(graph), graph.outputs, outgoing=True)
        links: Ints = graph.wiring["answers"]
        return links

    def _output_faults(self, graph: Graph) -> Iterator[Fault]:
        outputs, groups = graph.outputs, graph.neurons.group
        # Sharing a group with the cells, they would compete once the cells do.
        entangled = (graph.competition[outputs] != "none") | np.isin(groups[outputs], groups[self.units(graph)])
        rivals = outputs[entangled & (groups[outputs] != NO_GROUP)]
        if len(rows := np.union1d(differing(graph, outputs, PASS_ON), rivals)):
            message = f"{self.title} needs {graph.names(rows)} to be linear, with no bias, scaling or competition."
            edits = set_values(graph, rivals, group=NO_GROUP) + set_values(graph, rows, **PASS_ON)
            yield Fault(Problem(message, graph.ids(rows)), edits, spoils_weights=True)


@kernel
def _learn(
    plan: Plan, weights: Floats, net: Floats, lesson: Lesson, rates: Floats, output_rates: Floats, any_frozen: bool
) -> None:
    table = entry(plan.blocks, 1)
    for step in range(len(lesson.rows)):
        fetch_ahead(lesson, step)
        row, x, learns = lesson.rows[step], lesson.inputs[lesson.rows[step]], lesson.cues[step] & LEARN
        winner, _ = nearest(plan, weights, net, x)
        if learns:
            move(plan, weights, winner, x, rates[step], any_frozen)
        squares = 0.0
        for output in range(table.size):
            at = table.first_weight + (winner + 1) * table.width + output
            miss = lesson.targets[row, output] - weights[at]
            squares += miss * miss
            if learns:
                weights[at] += output_rates[step] * plan.trainable[at] * miss
        lesson.errors[step] = squares / table.size
