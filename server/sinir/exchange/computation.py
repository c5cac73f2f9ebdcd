"""What a project computes from one row, in the form that the exports are written from.

Values flow through one array: the inputs, then last step's outputs for the delayed links, then each stage's neurons.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sinir.common.arrays import Flags, Floats, Ints
from sinir.common.problems import SinirError, counted
from sinir.data.encoding import Code, labels_of
from sinir.data.reading.numbers import parse_number
from sinir.data.table import is_number_text
from sinir.network.activations import ACTIVATIONS, parse_points
from sinir.network.graph import Graph
from sinir.network.plan import layout_of
from sinir.network.tables import find
from sinir.project.predicting import neuron_names
from sinir.project.project import Project
from sinir.rules import LVQ, Counterpropagation, Hopfield, HopfieldTank
from sinir.rules.competing.family import CompetingRule
from sinir.rules.competing.resonance import NO_MATCH, ResonanceRule


@dataclass(frozen=True, eq=False)
class Stage:
    """Neurons that compute alike, and whose sources all come before them."""

    rows: Ints  # In the graph.
    first: int  # The place of its first value.
    sources: Ints  # The places of the values that feed any of them.
    weights: Floats  # (neurons, sources)
    linked: Flags  # The same shape.
    combine: str
    activation: str  # "linear" where they compete.
    competition: str
    extras: list[float]  # The activation's own parameters.


class Computation:
    def __init__(self, project: Project) -> None:
        self.project, self.graph, self.rule = project, project.graph, project.rule
        graph, is_tour = self.graph, isinstance(self.rule, HopfieldTank)
        self.encoding = None if is_tour else project.encoding
        if not (len(graph.inputs) or is_tour) or not (len(graph.outputs) or isinstance(self.rule, Hopfield)):
            raise SinirError("There is nothing to export until the network has inputs and outputs.")
        if self.encoding and len(wanted := labels_of(self.encoding.inputs)) != len(graph.inputs):
            raise SinirError(
                f"The data needs {counted(len(wanted), 'input neuron')}, and the network has {len(graph.inputs):,}."
            )
        # The rule refuses a wiring that it cannot answer with.
        self.rule.predict(graph, np.zeros((math.isqrt(len(graph.neurons)) if is_tour else 1, len(graph.inputs))))

    @cached_property
    def inputs(self) -> tuple[Code, ...]:
        return self.encoding.inputs if self.encoding else _plain_codes(self.graph, self.graph.inputs, "input")

    @property
    def fills_missing(self) -> bool:
        """Only a network that was trained on a table has values for missing cells."""
        return bool(self.encoding and self.encoding.columns)

    @cached_property
    def missing_marks(self) -> list[float]:
        """The numbers that stand for a missing cell in the user's tables."""
        marks = self.encoding.missing if self.encoding else ()
        return [number[0] for mark in marks if (number := parse_number(mark, ".") or parse_number(mark, ","))]

    @cached_property
    def answers(self) -> tuple[Code, ...]:
        """How the activations become answers. A winner's index is a class that is a number."""
        graph, rule = self.graph, self.rule
        if isinstance(rule, Hopfield):
            return self.inputs
        if isinstance(rule, HopfieldTank):
            cities = range(math.isqrt(len(graph.neurons)))
            return tuple(_index(f"stop of city {city}", list(cities)) for city in cities)
        if isinstance(rule, LVQ):
            return (self._class_of_winner(),)
        if isinstance(rule, CompetingRule) and not isinstance(rule, Counterpropagation):
            return (_index("unit", [*range(len(graph.outputs))] + [NO_MATCH] * isinstance(rule, ResonanceRule)),)
        if self.encoding and rule.needs_targets and len(labels_of(self.encoding.targets)) == len(graph.outputs):
            return self.encoding.targets
        return _plain_codes(graph, graph.outputs, "output")

    @cached_property
    def carried(self) -> Ints:
        """The rows of the neurons whose outputs make the state."""
        return np.unique(self.graph.source_rows[self.graph.links.of_kind("delayed")])

    @cached_property
    def places(self) -> Ints:
        """Where each neuron's value lies."""
        places = np.argsort(np.argsort(layout_of(self.graph).slots))
        return places + len(self.carried) * (places >= len(self.graph.inputs))

    @cached_property
    def stages(self) -> list[Stage]:
        graph, places, sizes = self.graph, self.places, layout_of(self.graph).plan.blocks["size"]
        is_delayed = graph.links.of_kind("delayed")
        senders = np.where(
            is_delayed, len(graph.inputs) + find(self.carried, graph.source_rows), places[graph.source_rows]
        )
        links = np.flatnonzero(is_delayed | graph.links.of_kind("forward"))
        links = links[np.argsort(places[graph.target_rows[links]], kind="stable")]
        receivers, stages = places[graph.target_rows[links]], []
        for rows in np.split(np.argsort(places)[len(graph.inputs) :], np.cumsum(sizes))[:-1]:
            first = int(places[rows[0]])
            own = slice(*np.searchsorted(receivers, [first, first + len(rows)]))
            sources, columns = np.unique(senders[links[own]], return_inverse=True)
            weights, linked = np.zeros((len(rows), len(sources))), np.zeros((len(rows), len(sources)), bool)
            cells = (receivers[own] - first, columns)
            weights[cells], linked[cells] = graph.links.weight[links[own]], True
            stages.append(Stage(rows, first, sources, weights, linked, *_function(graph, rows[0])))
        return stages

    def _class_of_winner(self) -> Code:
        graph, targets = self.graph, self.encoding.targets if self.encoding else ()
        labels = tuple(graph.neurons.class_label[graph.outputs])
        label_type = graph.groups.label_type[graph.groups.id == graph.neurons.group[graph.outputs[0]]][0]
        numbered = targets[0].numbered if targets else label_type != "text"
        are_numbers = all(map(is_number_text, labels))
        return Code(targets[0].name if targets else "class", classes=labels, numbered=numbered and are_numbers)


def placed(codes: tuple[Code, ...]) -> list[tuple[int, int, Code]]:
    """Each code with its column and the place of its first neuron."""
    firsts = np.cumsum([0, *(len(code.labels) for code in codes)]).tolist()
    return list(zip(range(len(codes)), firsts, codes, strict=False))


def is_label(code: Code) -> bool:
    """Whether an answer is text."""
    return bool(code.classes) and not code.numbered


def printable(text: str) -> str:
    """A user's text, fit for one line of a comment in any of the formats."""
    safe = "".join(sign if sign.isprintable() and sign not in "\\<" else "_" for sign in text[:80])
    return safe.replace("??", "?_")


def _plain_codes(graph: Graph, rows: Ints, noun: str) -> tuple[Code, ...]:
    return tuple(map(Code, neuron_names(graph.neurons.label[rows].tolist(), noun)))


def _index(name: str, indices: list[int]) -> Code:
    return Code(name, classes=tuple(map(str, indices)), numbered=True)


def _function(graph: Graph, row: int) -> tuple[str, str, str, list[float]]:
    competition = str(graph.competition[row])
    activation = graph.neurons.activation[row] if competition == "none" else "linear"
    extra = getattr(graph.neurons, name)[row] if (name := ACTIVATIONS[activation].extra) else None
    extras = parse_points(extra) if isinstance(extra, str) else [] if extra is None else [float(extra)]
    return graph.neurons.combine[row], activation, competition, extras
