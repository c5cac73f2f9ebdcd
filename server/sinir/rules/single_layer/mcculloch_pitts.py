"""McCulloch and Pitts's networks are designed, not trained. This rule only measures them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sinir.common.problems import Problem
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.rules.fit import count_problems, link_kind_problems
from sinir.rules.lesson import Lesson, Patterns
from sinir.rules.presenting import measure
from sinir.rules.rule import Memories, Rule


@dataclass(frozen=True, kw_only=True)
class McCullochPitts(Rule):
    name = "mcculloch_pitts"
    title = "No learning (McCulloch-Pitts)"
    summary = "Changes no weight. Set the links and thresholds by hand, and see how the answers compare with the data."
    settles = True
    default_epochs = 1

    def problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        if not patterns.targets.shape[1]:
            yield Problem("The outputs are measured against targets, and this data has none.")
            return
        yield from count_problems(graph, graph.inputs, "input", patterns.inputs.shape[1])
        yield from count_problems(graph, graph.outputs, "output", patterns.targets.shape[1])
        yield from link_kind_problems(graph, "A McCulloch-Pitts net", "forward", "delayed")

    def starting_weights(self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState) -> Graph:
        """Weights that were set stay. A link without one excites."""
        weights = np.where((graph.links.weight == 0) & ~graph.links.frozen, 1.0, graph.links.weight)
        return graph.with_parameters(np.concatenate([weights, graph.neurons.bias]))

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        measure(machine.plan, machine.weights, machine.signals, lesson, 0, len(lesson.rows))
