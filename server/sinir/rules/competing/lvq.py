"""Learning vector quantisation: prototypes with classes are pulled by their own patterns and pushed by others."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Flags, Floats, Ints
from sinir.common.problems import Problem, counted, quoted
from sinir.common.settings import setting
from sinir.network.compiling import inline, kernel
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.plan import Plan
from sinir.network.records import entry
from sinir.rules.competing.codebook import distance_of, move, nearest, runner_up
from sinir.rules.competing.prototype import PrototypeRule, start_setting, starting_points
from sinir.rules.competing.rewiring import Fault, set_values
from sinir.rules.decay import rate_setting
from sinir.rules.fit import FIT_TO_DATA, use_rule
from sinir.rules.lesson import LEARN, NO_LABEL, Lesson, Patterns
from sinir.rules.presenting import fetch_ahead
from sinir.rules.rule import Memories, Memory

VARIANTS = ("lvq1", "olvq1", "lvq2", "lvq2.1", "lvq3")
LVQ1, OLVQ1, LVQ2, LVQ21, LVQ3 = range(5)


class _Terms(NamedTuple):
    variant: int
    least_ratio: float
    epsilon: float
    rate: float
    any_frozen: bool


@dataclass(frozen=True, kw_only=True)
class LVQ(PrototypeRule):
    name = "lvq"
    title = "LVQ"
    summary = "Each prototype stands for a class. Patterns of that class pull it closer, and others push it away."
    error_name = "Share misclassified"
    needs_targets = True
    default_epochs = 40

    rate: float = rate_setting(0.03, high=1)
    start: str = start_setting("spread", "samples", "first", "random")
    variant: str = setting(
        "lvq1",
        "Variant",
        "lvq1 moves the winner, and olvq1 does so at a rate of its own. The others move the two nearest at a border.",
        words=VARIANTS,
        common=True,
    )
    window: float = setting(
        0.3, "Window", "From lvq2 on: how wide the border zone is, in which pairs move (w).", high=1
    )
    epsilon: float = setting(0.1, "Epsilon", "In lvq3: the share of the rate for two that are both right (ε).", high=1)

    @property
    def least_ratio(self) -> float:
        """A pattern is in the window if its two least distances have a ratio above this."""
        return (1 - self.window) / (1 + self.window)

    def in_window(self, graph: Graph, inputs: Floats) -> Flags:
        """Whether each point lies in the window between two prototypes of different classes."""
        ranking, classes = self.ranking(graph, inputs), _classes(graph)[1]
        further = np.linalg.norm(inputs - self.prototypes(graph)[ranking.runners_up], axis=1)
        at_border = classes[ranking.winners] != classes[ranking.runners_up]
        inside: Flags = at_border & (ranking.distances > self.least_ratio * further)
        return inside

    def data_problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        yield from super().data_problems(graph, patterns)
        if not patterns.classes:
            fix = use_rule("Use competitive learning", "competitive")
            yield Problem(
                "LVQ learns classes, and this data has no column of class labels as its target.", (), (), (fix,)
            )

    def faults(self, graph: Graph, patterns: Patterns | None) -> Iterator[Fault]:
        yield from super().faults(graph, patterns)
        units, classes = graph.outputs, patterns.classes if patterns else ()
        labels = graph.neurons.class_label[units]
        if "" in labels and "" not in classes and patterns:
            rows = units[labels == ""]
            message = f"LVQ needs a class for each prototype, and there is none for {graph.names(rows)}."
        elif patterns and set(classes).isdisjoint(labels):
            rows = units
            message = f"No prototype has a class of the data: {quoted(labels[0])} is not {_either(classes)}."
        else:
            return
        edits = set_values(graph, units, class_label=shared_out(labels.tolist(), classes))
        yield Fault(Problem(message, graph.ids(rows)), edits, spoils_weights=True)

    def remarks(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        if missing := sorted(set(patterns.classes) - set(graph.neurons.class_label[graph.outputs])):
            message = f"No prototype has the class {_either(missing)}, so the network never gives that answer."
            yield Problem(message, fixes=(FIT_TO_DATA,))

    def taught(self, graph: Graph, patterns: Patterns) -> Patterns:
        """With labels that count in the prototypes' classes."""
        classes = _classes(graph)[0]
        index = {label: place for place, label in enumerate(classes)}
        own = np.array([index.get(label, NO_LABEL) for label in patterns.classes], np.int64)
        return replace(patterns, labels=own[patterns.labels], classes=classes)

    def placed(self, graph: Graph, patterns: Patterns, random: np.random.RandomState) -> Floats:
        """Each prototype starts among the rows of its own class."""
        points, rows = super().placed(graph, patterns, random), patterns.inputs[: patterns.training_rows]
        if patterns.classes:
            labels, classes = self.taught(graph, patterns).labels[: len(rows)], _classes(graph)[1]
            for label in np.intersect1d(labels, classes):
                own = classes == label
                points[own] = starting_points(self.start, rows[labels == label], int(own.sum()), random)
        return points

    def memory(self) -> dict[str, Memory]:
        return {"rates": Memory("neuron", initial=self.rate)} if self.variant == "olvq1" else {}

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        any_frozen = bool(machine.graph.links.frozen.any())
        terms = _Terms(VARIANTS.index(self.variant), self.least_ratio, self.epsilon, self.rate, any_frozen)
        classes, own_rates = _classes(machine.graph)[1], memory.get("rates", machine.weights[:0])
        _learn(
            machine.plan, machine.weights, machine.signals.net, lesson, self.rates(lesson), classes, own_rates, terms
        )

    def predict(self, graph: Graph, inputs: Floats) -> NDArray[Any]:
        labels: NDArray[Any] = graph.neurons.class_label[graph.outputs][self.winners(graph, inputs)]
        return labels

    def measures(self, graph: Graph, inputs: Floats) -> dict[str, float]:
        return {}


def shared_out(labels: list[str], classes: tuple[str, ...]) -> list[str]:
    """The labels, with each one that is no class replaced by the class that has the fewest prototypes."""
    counts = dict.fromkeys(classes, 0)
    for label in labels:
        if label in counts:
            counts[label] += 1
    result = []
    for label in labels:
        if label not in counts:
            label = min(counts, key=counts.__getitem__)
            counts[label] += 1
        result.append(label)
    return result


def _either(classes: tuple[str, ...] | list[str]) -> str:
    more = [counted(len(classes) - 3, "other")] if len(classes) > 3 else []
    return " or ".join([*map(quoted, classes[:3]), *more])


def _classes(graph: Graph) -> tuple[tuple[str, ...], Ints]:
    """The prototypes' classes, and each prototype's index into them."""
    classes, indices = np.unique(graph.neurons.class_label[graph.outputs], return_inverse=True)
    return tuple(classes), indices.astype(np.int64)


@kernel
def _learn(
    plan: Plan,
    weights: Floats,
    net: Floats,
    lesson: Lesson,
    rates: Floats,
    classes: Ints,
    own_rates: Floats,
    terms: _Terms,
) -> None:
    for step in range(len(lesson.rows)):
        fetch_ahead(lesson, step)
        x, label = lesson.inputs[lesson.rows[step]], lesson.labels[lesson.rows[step]]
        winner, distance = nearest(plan, weights, net, x)
        is_right = classes[winner] == label
        lesson.errors[step] = not is_right
        if not lesson.cues[step] & LEARN:
            continue
        rate, second, second_rate = rates[step] if is_right else -rates[step], winner, 0.0
        if terms.variant == OLVQ1:
            rate = _own_rate(own_rates, entry(plan.blocks, 0).first_slot + winner, is_right, terms.rate)
        elif terms.variant != LVQ1:
            second = runner_up(plan, net, winner)
            in_window = distance > terms.least_ratio * distance_of(plan, net, second)
            second_is_right = classes[second] == label
            if is_right and second_is_right and terms.variant == LVQ3 and second != winner:
                rate = second_rate = terms.epsilon * rate
            elif is_right != second_is_right and in_window and (second_is_right or terms.variant != LVQ2):
                second_rate = -rate
            else:
                continue
        move(plan, weights, winner, x, rate, terms.any_frozen)
        if second_rate:
            move(plan, weights, second, x, second_rate, terms.any_frozen)


@inline
def _own_rate(rates: Floats, slot: int, is_right: bool, highest: float) -> float:
    """A prototype's signed rate. The next is η/(1 ± η), which gives all of its patterns the same say."""
    rate = min(rates[slot], highest) * (1.0 if is_right else -1.0)
    rates[slot] = min(abs(rate) / (1 + rate), highest)
    return float(rate)
