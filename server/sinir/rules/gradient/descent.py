"""Sums the gradient over a batch and then updates: what lies behind backpropagation, Rprop and Adam."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Floats
from sinir.common.problems import Problem
from sinir.network.compiling import kernel
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.passes import Signals, backward
from sinir.network.plan import Plan
from sinir.network.vectors import item
from sinir.rules.decay import RuleWithRate
from sinir.rules.gradient.batches import can_be_tiled, learn_in_tiles
from sinir.rules.gradient.family import (
    batch_setting,
    blame_outputs,
    gradient_problems,
    loss_setting,
    through_time_setting,
    weight_decay_setting,
)
from sinir.rules.gradient.looking_ahead import can_look_ahead, update_and_sum
from sinir.rules.gradient.through_time import Past, pass_back, past_memory, remember
from sinir.rules.gradient.updates import (
    PLAIN,
    Kept,
    Terms,
    pace_of,
    update,
)
from sinir.rules.lesson import ENDS_BATCH, LEARN, STARTS_SEQUENCE, Lesson, Patterns
from sinir.rules.presenting import show_rest, towards_goal
from sinir.rules.rule import Memories, Memory, Rule


class Method(NamedTuple):
    kind: int  # One of those in sinir.rules.gradient.updates.
    constants: tuple[float, ...]  # Five at most.
    kept: dict[str, float]  # The names of the two numbers that it keeps for each weight, and how they start.


@dataclass(frozen=True, kw_only=True)
class Descent(Rule):
    has_float32 = True

    batch: int | str = batch_setting(1)
    loss: str = loss_setting()
    weight_decay: float = weight_decay_setting()
    through_time: int = through_time_setting()

    @abstractmethod
    def method(self) -> Method: ...

    def problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        return gradient_problems(graph, patterns, self.title, self.loss)

    def batch_size(self, training_rows: int) -> int:
        return training_rows if isinstance(self.batch, str) else self.batch

    def memory(self) -> dict[str, Memory]:
        if (method := self.method()).kind == PLAIN:
            return {}
        own = {name: Memory("weight", initial) for name, initial in method.kept.items()}
        batch = {"descent": Memory("weight"), "summed": Memory("run"), "updates": Memory("run")}
        return batch | own | past_memory(self.through_time)

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> int | None:
        method = self.method()
        kept = Kept(*(memory[name] for name in (*Kept._fields[:3], *method.kept))) if memory else None
        a, b, c, d, e = (*method.constants, 0.0, 0.0, 0.0)[:5]
        any_frozen = machine.layout.any_masked
        terms = Terms(method.kind, (a, b, c, d, e), self.weight_decay, self.loss == "cross_entropy", any_frozen)
        rates = self.rates(lesson) if isinstance(self, RuleWithRate) else np.ones(len(lesson.rows))
        if kept and (batch := self.batch_size(lesson.training_rows)) > 1 and can_be_tiled(machine):
            learn_in_tiles(machine, lesson, rates, kept, terms, batch)
            return None
        unrolls = self.through_time and len(machine.plan.delayed)
        past = Past(*(memory[name] for name in Past._fields)) if unrolls else None
        return _learn(machine.plan, machine.weights, machine.signals, lesson, rates, kept, past, terms)


@kernel
def _learn(
    plan: Plan,
    weights: Floats,
    signals: Signals,
    lesson: Lesson,
    rates: Floats,
    kept: Kept | None,
    past: Past | None,
    terms: Terms,
) -> int:
    """One pattern at a time, as far as the goal. What is None is left out when it is compiled."""
    summed, looks_ahead = 0.0, kept is None and can_look_ahead(plan, lesson)
    ahead = 0  # The blocks that have summed the next pattern already.
    for step in range(len(lesson.rows)):
        show_rest(plan, weights, signals, lesson, step, ahead)
        cue, rate, ahead = item(lesson.cues, 0, step), item(rates, 0, step), 0
        if cue & LEARN:
            remember(plan, signals, past, cue & STARTS_SEQUENCE != 0)
            blame_outputs(plan, signals, lesson.targets, item(lesson.rows, 0, step), terms.cross_entropy, 0)
            if kept is None:
                ahead = 1 if looks_ahead and step + 1 < len(lesson.rows) else 0
                backward(plan, weights, signals, weights, rate, False, ahead)
                if ahead:
                    update_and_sum(plan, weights, signals, rate, lesson, step + 1)
            else:
                pass_back(plan, weights, signals, past, kept.descent, 1.0)
                kept.summed[0] += 1
                if cue & ENDS_BATCH:
                    pace = pace_of(terms, rate, kept.summed[0], kept.updates[0] + 1)
                    update(plan, weights, kept, terms, pace, 0, len(weights))
                    kept.summed[0], kept.updates[0] = 0, kept.updates[0] + 1
        summed, is_there = towards_goal(lesson, step, summed)
        if is_there:
            return step + 1
    return len(lesson.rows)
