"""Levenberg and Marquardt's damped Gauss-Newton method: (JᵀJ + μI)·Δw = Jᵀ(t − y).

An epoch's presentations only measure. The last one makes the whole update from all the training rows, so that nothing
but μ has to be kept from one slice to the next.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.common.problems import Problem
from sinir.common.settings import setting
from sinir.network.compiling import inline, kernel
from sinir.network.crew import crew_size, stands_by, together
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.passes import Signals
from sinir.network.plan import Plan
from sinir.network.records import by_reference
from sinir.network.striding import fill, strides
from sinir.network.tiles import DEPTH
from sinir.network.vectors import LANES, item, load, store
from sinir.rules.fit import use_rule
from sinir.rules.gradient.family import gradient_problems, through_time_setting, weight_decay_setting
from sinir.rules.gradient.least_squares import INTO_PRODUCTS, Equations, add_panels, add_piece, clear, solve
from sinir.rules.gradient.through_time import Past, blank_past, pass_back, remember
from sinir.rules.lesson import ENDS_BATCH, ENDS_EPOCH, STARTS_SEQUENCE, Lesson, Patterns
from sinir.rules.presenting import show, towards_goal
from sinir.rules.rule import Memories, Memory, Rule

MOST_WEIGHTS = 3000
LEAST_DAMPING, MOST_DAMPING = 1e-12, 1e10
LESSON_WORK = 1 << 26  # Multiplications, roughly, after which a lesson ends.


@dataclass(frozen=True, kw_only=True)
class LevenbergMarquardt(Rule):
    name = "levenberg_marquardt"
    title = "Levenberg-Marquardt"
    summary = "Solves for all the weights at once, as if the network were linear in them. Few epochs, for small nets."
    settles = solves = True
    default_epochs = 100

    damping: float = setting(
        1.0,
        "First damping",
        "The more there is (μ), the shorter the step, and the closer it keeps to the gradient.",
        low=LEAST_DAMPING,
        high=MOST_DAMPING,
        common=True,
    )
    factor: float = setting(
        10.0, "Damping factor", "Divides μ after a step that helps, and multiplies it otherwise.", low=1.1, high=1000
    )
    weight_decay: float = weight_decay_setting()
    through_time: int = through_time_setting()

    def problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        yield from gradient_problems(graph, patterns, self.title, "squared")
        if (count := np.count_nonzero(graph.trainable)) > MOST_WEIGHTS:
            yield Problem(
                f"{self.title} solves an equation for each weight and bias, and can take {MOST_WEIGHTS:,} of them. "
                f"This network has {count:,}.",
                fixes=(use_rule("Use Adam", "adam"), use_rule("Use Rprop", "rprop")),
            )

    def batch_size(self, training_rows: int) -> int:
        return training_rows

    def memory(self) -> dict[str, Memory]:
        return {"damping": Memory("run", self.damping)}

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> int:
        plan, rows, places = machine.plan, lesson.training_rows, machine.layout.places[machine.graph.trainable]
        cues = lesson.starts[:rows] * np.uint8(STARTS_SEQUENCE)
        in_order = lesson._replace(rows=np.arange(rows), cues=cues, errors=np.empty(rows))
        decay = rows * self.weight_decay * plan.decaying[places]
        room = np.empty(len(places)), np.zeros(len(machine.weights)), np.empty(plan.slots)
        search = _Search(places, decay, memory["damping"], self.damping, self.factor, Equations.of(len(places)), *room)
        cells, passes = (len(places) + 16) ** 2 // 2, 8 * len(machine.weights) * (1 + self.through_time)
        work = rows * len(plan.outputs) * (passes + cells) + len(places) * cells  # Of one update.
        past = blank_past(machine, self.through_time)
        arguments = plan, machine.weights, machine.signals, past, lesson, in_order, search, LESSON_WORK // work + 1
        return together(crew_size(work, cells), DEPTH * cells, _learn, *arguments)


@by_reference
class _Search(NamedTuple):
    places: Ints  # Of the weights that learn.
    decay: Floats  # For each of them.
    damping: Floats
    first_damping: float
    factor: float
    equations: Equations
    start: Floats  # Their values before the update.
    sink: Floats  # For one row of J, laid out like the weights.
    context: Floats  # The outputs before the update.


@kernel
def _learn(
    board: Ints,
    member: int,
    plan: Plan,
    weights: Floats,
    signals: Signals,
    past: Past | None,
    lesson: Lesson,
    in_order: Lesson,
    search: _Search,
    updates: int,
) -> int:
    """It ends the lesson after so many updates, or with an epoch after which the run may stop."""
    if member:
        while stands_by(board, member):
            add_panels(board, member, search.equations)
        return 0
    summed = 0.0
    for step in range(len(lesson.rows)):
        show(plan, weights, signals, lesson, step)
        cue, lesson.changed[step] = lesson.cues[step], False
        if cue & ENDS_BATCH:
            _copy(signals.out, search.context)
            _linearise(board, plan, weights, signals, past, in_order, search)
            lesson.changed[step] = _update(board, plan, weights, signals, in_order, search)
            _copy(search.context, signals.out)
            updates = updates - 1 if lesson.changed[step] else 0
        summed, is_there = towards_goal(lesson, step, summed)
        if is_there or (cue & ENDS_EPOCH and not updates):
            return step + 1
    return len(lesson.rows)


@inline
def _copy(source: Floats, target: Floats) -> None:
    for at in strides(0, len(source), LANES):
        store(target, at, load(source, at))


@inline
def _linearise(
    board: Ints, plan: Plan, weights: Floats, signals: Signals, past: Past | None, epoch: Lesson, search: _Search
) -> None:
    """Sums JᵀJ, where J has a row for each output of each pattern: ∂y/∂w for each place, and last t − y."""
    equations, places, sink, filled = search.equations, search.places, search.sink, 0
    clear(equations)
    for row in range(len(epoch.rows)):
        show(plan, weights, signals, epoch, row)
        remember(plan, signals, past, epoch.starts[row])
        for output in range(len(plan.outputs)):
            slot, line = plan.outputs[output], equations.piece[filled]
            line[len(places)], signals.error[slot] = epoch.targets[row, output] - signals.out[slot], 1
            pass_back(plan, weights, signals, past, sink, 1.0)
            for column in range(len(places)):
                line[column] = item(sink, 0, item(places, 0, column))
            fill(sink, 0.0)
            filled += 1
            if filled == DEPTH or (row + 1 == len(epoch.rows) and output + 1 == len(plan.outputs)):
                add_piece(board, equations, INTO_PRODUCTS, filled)
                filled = 0


@inline
def _update(board: Ints, plan: Plan, weights: Floats, signals: Signals, epoch: Lesson, search: _Search) -> bool:
    """Raises the damping until a step lowers the cost, which one that overflows does not. Says whether one did."""
    places, start, products, most = search.places, search.start, search.equations.products, MOST_DAMPING
    for at in range(len(places)):
        start[at] = weights[places[at]]
        products[at, at] += search.decay[at]
        products[at, len(places)] -= search.decay[at] * start[at]
        most = max(most, MOST_DAMPING * products[at, at])
    cost, trial = _cost(plan, weights, epoch, search), max(search.damping[0], LEAST_DAMPING)
    while trial <= most < math.inf:
        solve(board, search.equations, trial)
        for at in range(len(places)):
            weights[places[at]] = start[at] + search.equations.solution[at]
        for row in range(len(epoch.rows)):
            show(plan, weights, signals, epoch, row)
        if _cost(plan, weights, epoch, search) < cost:
            search.damping[0] = trial / search.factor
            return True
        trial *= search.factor
    for at in range(len(places)):
        weights[places[at]] = start[at]
    search.damping[0] = search.first_damping
    return False


@inline
def _cost(plan: Plan, weights: Floats, epoch: Lesson, search: _Search) -> float:
    cost = 0.0
    for row in range(len(epoch.rows)):
        cost += len(plan.outputs) * epoch.errors[row]
    for at in range(len(search.places)):
        cost += search.decay[at] * weights[search.places[at]] * weights[search.places[at]]
    return cost
