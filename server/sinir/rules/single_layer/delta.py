"""Widrow and Hoff's delta rule (least mean squares), which trains ADALINE."""

from collections.abc import Iterator
from dataclasses import dataclass

from sinir.common.arrays import Floats
from sinir.common.problems import Problem
from sinir.network.compiling import kernel
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.passes import Signals
from sinir.network.plan import Plan
from sinir.rules.decay import RuleWithRate, rate_setting
from sinir.rules.fit import set_neurons
from sinir.rules.lesson import LEARN, Lesson, Patterns
from sinir.rules.rule import Memories
from sinir.rules.single_layer.correcting import answer, correct, single_layer_problems

PLAIN = {"steepness": 1.0, "threshold": 0.0, "scale": 1.0, "offset": 0.0}


@dataclass(frozen=True, kw_only=True)
class Delta(RuleWithRate):
    name = "delta"
    title = "Delta rule (ADALINE)"
    summary = "Moves each output's net input towards its target, for every pattern, right or wrong."
    has_float32 = True

    rate: float = rate_setting(0.01)

    def problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        yield from single_layer_problems(graph, patterns, "The delta rule", "linear", "sign")
        shaped = sum(getattr(graph.neurons, name)[graph.outputs] != plain for name, plain in PLAIN.items())
        if len(rows := graph.outputs[shaped != 0]):
            message = f"The delta rule fits the net input, so {graph.names(rows)} must not scale or shift it."
            yield Problem(message, graph.ids(rows), fixes=(set_neurons("Remove the scaling", graph, rows, **PLAIN),))

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        _learn(machine.plan, machine.weights, machine.signals, lesson, self.rates(lesson))


@kernel
def _learn(plan: Plan, weights: Floats, signals: Signals, lesson: Lesson, rates: Floats) -> None:
    for step in range(len(lesson.rows)):
        answer(plan, weights, signals, lesson, step)
        if lesson.cues[step] & LEARN:
            for output in range(len(plan.outputs)):
                slot = plan.outputs[output]
                signals.delta[slot] = lesson.targets[lesson.rows[step], output] - signals.net[slot]
            correct(plan, weights, signals, lesson, step, rates[step])
