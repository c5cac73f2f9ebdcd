"""Rosenblatt's perceptron rule."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sinir.common.arrays import Floats
from sinir.common.problems import Problem
from sinir.common.settings import setting
from sinir.network.compiling import kernel
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.passes import Signals
from sinir.network.plan import Plan
from sinir.network.vectors import item
from sinir.rules.decay import RuleWithRate
from sinir.rules.fit import set_neurons
from sinir.rules.lesson import LEARN, Lesson, Patterns
from sinir.rules.rule import Memories
from sinir.rules.single_layer.correcting import answer, correct, single_layer_problems


@dataclass(frozen=True, kw_only=True)
class Perceptron(RuleWithRate):
    name = "perceptron"
    title = "Perceptron"
    summary = "Moves the weights of a threshold unit whenever it is wrong. Stops once an epoch has no mistake."
    has_float32 = False  # A pattern rounded onto the threshold would count as learnt, and then be answered wrongly.
    settles = True

    update: str = setting(
        "error",
        "Update",
        "On a mistake, move by η(t − y)x (error) or by η·t·x (target, for sign units).",
        words=("error", "target"),
    )

    def problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        yield from single_layer_problems(graph, patterns, "The perceptron rule", "step", "sign")
        steps = graph.outputs[graph.neurons.activation[graph.outputs] == "step"]
        if self.update == "target" and len(steps):
            fix = set_neurons("Make them sign units", graph, steps, activation="sign")
            yield Problem(
                "η·t·x learns nothing from a target of 0, so it needs sign units.", graph.ids(steps), (), (fix,)
            )
        for row, targets in zip(graph.outputs, patterns.targets.T, strict=False):
            low, high = graph.output_range(row)
            between = targets[(targets > low) & (targets < high)]
            if graph.neurons.activation[row] in ("step", "sign") and len(between):
                message = (
                    f"{graph.name(row)} answers {low:g} or {high:g}, so it can never meet the target {between[0]:g}."
                )
                yield Problem(message, graph.ids(np.array([row])))
                return

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        _learn(machine.plan, machine.weights, machine.signals, lesson, self.rates(lesson), self.update == "target")


@kernel
def _learn(plan: Plan, weights: Floats, signals: Signals, lesson: Lesson, rates: Floats, by_target: bool) -> None:
    for step in range(len(lesson.rows)):
        answer(plan, weights, signals, lesson, step)
        is_wrong = item(lesson.cues, 0, step) & LEARN != 0 and item(lesson.errors, 0, step) > 0
        lesson.changed[np.uint64(step)] = is_wrong
        if is_wrong:
            for output in range(len(plan.outputs)):
                slot = item(plan.outputs, 0, output)
                target = item(lesson.targets, item(lesson.rows, 0, step) * len(plan.outputs), output)
                miss = target - signals.out[slot]
                signals.delta[slot] = target if by_target and miss != 0 else miss
            correct(plan, weights, signals, lesson, step, item(rates, 0, step))
