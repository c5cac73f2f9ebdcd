"""Hebb's rule: a link grows with the product of the signals at its two ends."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sinir.common.arrays import Floats
from sinir.common.problems import Fix, Problem
from sinir.common.settings import setting
from sinir.network.compiling import kernel
from sinir.network.editing import randomised, zeroed
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.passes import Signals
from sinir.network.plan import ONE, Plan
from sinir.rules.decay import RuleWithRate, rate_setting
from sinir.rules.fit import count_problems, link_kind_problems, set_neurons
from sinir.rules.lesson import LEARN, Lesson, Patterns
from sinir.rules.rule import Memories
from sinir.rules.single_layer.correcting import answer, correct, single_layer_problems


@dataclass(frozen=True, kw_only=True)
class Hebb(RuleWithRate):
    name = "hebb"
    title = "Hebb"
    summary = "Adds input times target to each weight, once for each pattern, whether the answer was right or not."
    has_float32 = True
    default_epochs = 1

    rate: float = rate_setting(1.0)
    bias: bool = setting(True, "Learn biases", "Off: the biases stay as they are.", common=True)
    supervised: bool = setting(
        True, "Use targets", "Off: every link learns from the output of its own neuron, Δw = η·x·y.", common=True
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.supervised:
            vars(self).update(needs_targets=False, error_name="Mean squared output")

    def problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        if self.supervised:
            return single_layer_problems(graph, patterns, "Hebb's rule", "sign", "step", "linear")
        return _unsupervised_problems(graph, patterns)

    def starting_weights(self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState) -> Graph:
        if self.supervised:
            return zeroed(graph)
        return graph.with_parameters(np.r_[randomised(graph, random).links.weight, zeroed(graph).neurons.bias])

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        if not self.supervised:
            lesson = lesson._replace(targets=np.zeros((len(lesson.inputs), 0), lesson.inputs.dtype))
        _learn(machine.plan, machine.weights, machine.signals, lesson, self.rates(lesson), self.bias)


def _unsupervised_problems(graph: Graph, patterns: Patterns) -> Iterator[Problem]:
    neurons = graph.neurons
    yield from count_problems(graph, graph.inputs, "input", patterns.inputs.shape[1])
    if not len(graph.outputs):
        yield from count_problems(graph, graph.outputs, "output", 1)
    yield from link_kind_problems(graph, "Hebb's rule", "forward", "delayed")
    if len(rows := np.flatnonzero((neurons.combine != "sum") & (neurons.role != "input"))):
        fix = set_neurons("Make them sum", graph, rows, combine="sum")
        yield Problem(f"Hebb's rule needs {graph.names(rows)} to sum their inputs.", graph.ids(rows), fixes=(fix,))
    silent = np.isin(neurons.activation, ["linear", "tanh", "relu"]) & (neurons.threshold == 0) & (neurons.offset == 0)
    is_stuck = (silent & (graph.competition == "none"))[neurons.role != "input"].all() and not graph.parameters.any()
    if is_stuck and not graph.links.frozen.all():
        message = "All weights are 0, so every output is 0, and without targets x·y never moves them."
        yield Problem(message, graph.ids(graph.outputs), fixes=(Fix("Draw new weights", [{"do": "new_weights"}]),))


@kernel
def _learn(plan: Plan, weights: Floats, signals: Signals, lesson: Lesson, rates: Floats, bias: bool) -> None:
    for step in range(len(lesson.rows)):
        answer(plan, weights, signals, lesson, step)
        if lesson.cues[step] & LEARN:
            if lesson.targets.shape[1]:
                for output in range(len(plan.outputs)):
                    signals.delta[plan.outputs[output]] = lesson.targets[lesson.rows[step], output]
            else:
                for slot in range(len(signals.out)):
                    signals.delta[slot] = signals.out[slot]
            signals.out[ONE] = bias  # A bias is the weight of this slot.
            correct(plan, weights, signals, lesson, step, rates[step])
            signals.out[ONE] = 1
