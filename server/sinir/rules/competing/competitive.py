"""Competitive learning, or vector quantisation: the winner alone moves, by Δw = η(x − w)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.common.settings import setting
from sinir.network.compiling import inline, kernel
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.plan import Plan
from sinir.rules.competing.codebook import best_match, move, place_of
from sinir.rules.competing.prototype import PrototypeRule
from sinir.rules.decay import rate_setting
from sinir.rules.lesson import LEARN, Lesson, Patterns
from sinir.rules.presenting import fetch_ahead
from sinir.rules.rule import Memories


@dataclass(frozen=True, kw_only=True)
class Competitive(PrototypeRule):
    name = "competitive"
    title = "Competitive learning"
    summary = "The prototype that matches a pattern best moves towards it. Each ends up in the middle of a cluster."

    rate: float = rate_setting(0.05, high=1)
    winner: str = setting(
        "nearest",
        "Winner",
        "The nearest unit wins, or the one with the largest dot product.",
        words=("nearest", "dot"),
        common=True,
    )
    unit_length: bool = setting(
        False, "Unit length", "Scale patterns and prototypes to length 1: only direction counts."
    )

    @property
    def combine(self) -> str:
        return "sum" if self.winner == "dot" else "distance"

    def taught(self, graph: Graph, patterns: Patterns) -> Patterns:
        return replace(patterns, inputs=self.compared(patterns.inputs))

    def starts(
        self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState
    ) -> Iterator[tuple[Ints, Floats | float]]:
        for links, weights in super().starts(graph, patterns and self.taught(graph, patterns), random):
            yield links, self.compared(np.asarray(weights))

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        rates, any_frozen = self.rates(lesson), bool(machine.graph.links.frozen.any())
        _learn(machine.plan, machine.weights, machine.signals.net, lesson, rates, self.unit_length, any_frozen)

    def compared(self, rows: Floats) -> Floats:
        if not self.unit_length:
            return rows
        lengths = np.hypot.reduce(rows, axis=1, keepdims=True, initial=0)
        return rows / np.where(lengths > 0, lengths, 1)


@kernel
def _learn(
    plan: Plan, weights: Floats, net: Floats, lesson: Lesson, rates: Floats, unit_length: bool, any_frozen: bool
) -> None:
    for step in range(len(lesson.rows)):
        fetch_ahead(lesson, step)
        x = lesson.inputs[lesson.rows[step]]
        winner, lesson.errors[step] = best_match(plan, weights, net, x)
        if lesson.cues[step] & LEARN:
            move(plan, weights, winner, x, rates[step], any_frozen)
            if unit_length:
                _to_unit_length(plan, weights, winner, len(x))


@inline
def _to_unit_length(plan: Plan, weights: Floats, unit: int, inputs: int) -> None:
    """Frozen weights stay, so the others make up the rest of the length."""
    free, rest = 0.0, 1.0
    for column in range(inputs):
        at = place_of(plan, unit, column)
        free += plan.trainable[at] * weights[at] ** 2
        rest -= (1 - plan.trainable[at]) * weights[at] ** 2
    for column in range(inputs if free > 0 and rest > 0 else 0):
        at = place_of(plan, unit, column)
        if plan.trainable[at]:
            weights[at] *= math.sqrt(rest / free)
