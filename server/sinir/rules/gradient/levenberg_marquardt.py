"""Levenberg and Marquardt's damped Gauss-Newton method: (JᵀJ + μI)·Δw = Jᵀ(t − y).

An epoch's presentations only measure. The last one makes the whole update from all the training rows, so that nothing
but μ has to be kept from one slice to the next.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sinir.common.arrays import Flags, Floats, Ints
from sinir.common.problems import Problem
from sinir.common.settings import setting
from sinir.network.compiling import kernel
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.passes import Signals, forward, start_sequence
from sinir.network.plan import Plan, aligned_zeros
from sinir.rules.fit import use_rule
from sinir.rules.gradient.family import gradient_problems, through_time_setting, weight_decay_setting
from sinir.rules.gradient.through_time import Past, blank_past, pass_back, remember
from sinir.rules.lesson import ENDS_BATCH, Lesson, Patterns
from sinir.rules.presenting import measure
from sinir.rules.rule import Memories, Memory, Rule

MOST_WEIGHTS = 3000
LEAST_DAMPING, MOST_DAMPING = 1e-12, 1e10
JACOBIAN_CELLS = 1 << 20  # It is made a piece at a time, of about this size.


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

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        first = 0
        for last in np.flatnonzero(lesson.cues & ENDS_BATCH).tolist():
            measure(machine, lesson, slice(first, last + 1))
            context, first = machine.signals.out.copy(), last + 1
            with np.errstate(all="ignore"):  # A step that overflows does not lower the cost, and is dropped.
                lesson.changed[last] = self._update(machine, lesson, memory["damping"])
            machine.signals.out[:] = context
        measure(machine, lesson, slice(first, None))

    def _update(self, machine: Machine, lesson: Lesson, damping: Floats) -> bool:
        """Raises the damping until a step lowers the cost. Says whether one did."""
        count, places = lesson.training_rows, machine.layout.places[machine.graph.trainable]
        inputs, targets, starts = lesson.inputs[:count], lesson.targets[:count], lesson.starts[:count]
        start, decay = machine.weights[places], count * self.weight_decay * machine.plan.decaying[places]

        def misses_and_cost(weights: Floats) -> tuple[Floats, float]:
            machine.weights[places] = weights
            misses = targets - machine.carry_on(inputs, machine.graph.outputs, starts)
            return misses, float(np.vdot(misses, misses) + np.vdot(decay * weights, weights))

        misses, cost = misses_and_cost(start)
        curvature, descent = np.zeros((len(places), len(places))), -decay * start
        for rows, jacobian in _jacobian(machine, inputs, starts, places, self.through_time):
            curvature += jacobian.T @ jacobian
            descent += misses[rows].ravel() @ jacobian

        diagonal, trial = curvature.diagonal() + decay, max(float(damping[0]), LEAST_DAMPING)
        while trial <= MOST_DAMPING * max(diagonal.max(initial=0), 1) < np.inf:
            curvature.flat[:: len(places) + 1] = diagonal + trial
            if misses_and_cost(start + _solved(curvature, descent))[1] < cost:
                damping[0] = trial / self.factor
                return True
            trial *= self.factor
        machine.weights[places], damping[0] = start, self.damping
        return False


def _solved(matrix: Floats, vector: Floats) -> Floats:
    """No step where the damping is so slight that it is lost in rounding."""
    try:
        return np.linalg.solve(matrix, vector).astype(np.float64, copy=False)
    except np.linalg.LinAlgError:
        return np.zeros_like(vector)


def _jacobian(
    machine: Machine, inputs: Floats, starts: Flags, places: Ints, steps_back: int
) -> Iterator[tuple[slice, Floats]]:
    """∂y/∂w for some of the patterns at a time, with a row for each output of each, and a column for each place."""
    plan, sink = machine.plan, aligned_zeros(len(machine.weights))
    past = blank_past(machine, steps_back)
    at_once = max(JACOBIAN_CELLS // (len(plan.outputs) * len(places) + 1), 1)
    for first in range(0, len(inputs), at_once):
        rows = slice(first, first + at_once)
        piece = np.empty((len(inputs[rows]) * len(plan.outputs), len(places)))
        _differentiate(plan, machine.weights, machine.signals, past, inputs[rows], starts[rows], places, sink, piece)
        yield rows, piece


@kernel
def _differentiate(
    plan: Plan,
    weights: Floats,
    signals: Signals,
    past: Past | None,
    inputs: Floats,
    starts: Flags,
    places: Ints,
    sink: Floats,
    jacobian: Floats,
) -> None:
    for row in range(len(inputs)):
        if starts[row]:
            start_sequence(plan, signals)
        forward(plan, weights, signals, inputs, row)
        remember(plan, signals, past, starts[row])
        for output in range(len(plan.outputs)):
            signals.error[plan.outputs[output]] = 1
            pass_back(plan, weights, signals, past, sink, 1.0)
            for column in range(len(places)):
                place = np.uint64(places[column])
                jacobian[row * len(plan.outputs) + output, column], sink[place] = sink[place], 0
