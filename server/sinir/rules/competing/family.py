"""What the rules share whose units compete for each pattern."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.common.problems import Problem, SinirError, counted
from sinir.network.graph import Graph
from sinir.rules.competing.rewiring import (
    Bundle,
    Fault,
    competition_faults,
    missing_link_faults,
    surplus_faults,
    with_one_fix,
)
from sinir.rules.fit import count_problems, set_neurons
from sinir.rules.lesson import Patterns
from sinir.rules.rule import Prepared, Rule

LARGEST_INPUT = 1e150  # Squares must stay finite.


@dataclass(frozen=True, kw_only=True)
class CompetingRule(Rule):
    needs_targets = False
    default_epochs = 100

    @property
    def combine(self) -> str:
        """How its units must combine their inputs."""
        return "distance"

    def units(self, graph: Graph) -> Ints:
        """The rows of the neurons that compete. A winner's index counts in these."""
        return graph.outputs

    def prototypes(self, graph: Graph) -> Floats:
        """The weights from the inputs, with a row for each unit. 0 for no link."""
        return graph.weight_matrix(self.units(graph), graph.inputs)

    def problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        basic = [
            *count_problems(graph, graph.inputs, "input", patterns.inputs.shape[1]),
            *self.data_problems(graph, patterns),
        ]
        yield from basic or self._wiring_problems(graph, patterns)

    def data_problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        return self.input_problems(graph, patterns.inputs)

    def input_problems(self, graph: Graph, inputs: Floats) -> Iterator[Problem]:
        if float(max(inputs.max(initial=0), -inputs.min(initial=0))) > LARGEST_INPUT:
            yield Problem(f"{self.title} cannot compare inputs beyond ±{LARGEST_INPUT:g}. Scale the data.")

    def bundles(self, graph: Graph) -> list[Bundle]:
        """All the links that it needs. It can use no others."""
        return [Bundle(graph.inputs, self.units(graph))]

    def faults(self, graph: Graph, patterns: Patterns | None) -> Iterator[Fault]:
        """In the order in which they can be mended. There are no patterns when it is about to predict."""
        surplus, missing = list[Fault](), list[Fault]()
        if (key := f"linked for {self.name}") not in graph.wiring:  # It takes long to go through many links.
            bundles = self.bundles(graph)
            surplus += surplus_faults(graph, bundles, self.title)
            missing += [fault for bundle in bundles for fault in missing_link_faults(graph, bundle, self.title)]
            if not (surplus or missing):
                graph.wiring[key] = True
        yield from [*surplus, *competition_faults(graph, self.units(graph), self.combine, self.title), *missing]

    def no_units(self, graph: Graph) -> Problem:
        hidden = np.flatnonzero(graph.neurons.role != "input")
        ends = np.setdiff1d(hidden, graph.source_rows[graph.links.of_kind("forward")])
        fixes = (set_neurons("Make these outputs", graph, ends, role="output"),) if len(ends) else ()
        return Problem(f"{self.title} needs output neurons, to compete for the patterns.", graph.ids(ends), (), fixes)

    def ready(self, graph: Graph, inputs: Floats, prepare: Callable[[Graph], Prepared]) -> Prepared:
        """Refuses what its kernels could not answer. The graph is checked, and prepared, only the first time."""
        if inputs.shape[1] != len(graph.inputs) or not len(graph.inputs):
            raise SinirError(
                f"The network has {counted(len(graph.inputs), 'input')}, "
                f"but the data has {counted(inputs.shape[1], 'column')}."
            )
        for problem in self.input_problems(graph, inputs):
            raise SinirError(problem)
        return self.once(graph, self._wiring_problems(graph, None), prepare)

    def starting_weights(self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState) -> Graph:
        """Works on a graph that is only partly wired, too. Links that it has no use for keep their weights."""
        parameters = graph.parameters
        parameters[len(graph.links) :] = 0
        if len(self.units(graph)) and len(graph.inputs):
            fits = patterns is not None and patterns.inputs.shape[1] == len(graph.inputs)
            for links, weights in self.starts(graph, patterns if fits else None, random):
                parameters[links[links >= 0]] = np.broadcast_to(weights, links.shape)[links >= 0]
        return graph.with_parameters(np.where(graph.trainable, parameters, graph.parameters))

    @abstractmethod
    def starts(
        self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState
    ) -> Iterator[tuple[Ints, Floats | float]]:
        """Each of its `link_matrix`es, with the weights for it."""

    def _wiring_problems(self, graph: Graph, patterns: Patterns | None) -> Iterator[Problem]:
        if len(self.units(graph)):
            yield from with_one_fix(list(self.faults(graph, patterns)), self.title)
        else:
            yield self.no_units(graph)
