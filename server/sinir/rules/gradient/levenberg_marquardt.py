"""Levenberg and Marquardt's damped Gauss-Newton method: (JᵀJ + μI)·Δw = Jᵀ(t − y).

An epoch's presentations only measure. The last one makes the whole update from all the training rows, so that nothing
but μ has to be kept from one slice to the next.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.common.problems import Problem
from sinir.common.settings import setting
from sinir.network.compiling import kernel
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.passes import Signals
from sinir.network.plan import Plan
from sinir.network.vectors import item
from sinir.rules.fit import use_rule
from sinir.rules.gradient.family import gradient_problems, through_time_setting, weight_decay_setting
from sinir.rules.gradient.through_time import Past, blank_past, pass_back, remember
from sinir.rules.lesson import ENDS_BATCH, STARTS_SEQUENCE, Lesson, Patterns
from sinir.rules.presenting import measure, show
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
        first, parts = 0, (machine.plan, machine.weights, machine.signals)
        for last in (lesson.cues & ENDS_BATCH).nonzero()[0].tolist():
            measure(*parts, lesson, first, last + 1)
            context, first = machine.signals.out.copy(), last + 1
            with np.errstate(all="ignore"):  # A step that overflows does not lower the cost, and is dropped.
                lesson.changed[last] = self._update(machine, _in_order(lesson), memory["damping"])
            machine.signals.out[:] = context
        if first < len(lesson.rows):
            measure(*parts, lesson, first, len(lesson.rows))

    def _update(self, machine: Machine, epoch: Lesson, damping: Floats) -> bool:
        """Raises the damping until a step lowers the cost. Says whether one did."""
        plan, count, places = machine.plan, len(epoch.rows), machine.layout.places[machine.graph.trainable]
        start, decay = machine.weights[places], count * self.weight_decay * plan.decaying[places]

        def cost_of(weights: Floats) -> float:
            return float(epoch.errors.sum() * len(plan.outputs) + (decay * weights).dot(weights))

        products = _products(machine, epoch, places, self.through_time)
        curvature, descent, cost = products[:-1, :-1], products[-1, :-1] - decay * start, cost_of(start)
        diagonal, trial = curvature.diagonal() + decay, max(float(damping[0]), LEAST_DAMPING)
        most = MOST_DAMPING * diagonal.max(initial=1)
        while trial <= most < np.inf:
            curvature.flat[:: len(places) + 1] = diagonal + trial
            machine.weights[places] = weights = start + _solved(curvature, descent)
            measure(plan, machine.weights, machine.signals, epoch, 0, count)
            if cost_of(weights) < cost:
                damping[0] = trial / self.factor
                return True
            trial *= self.factor
        machine.weights[places], damping[0] = start, self.damping
        return False


def _in_order(lesson: Lesson) -> Lesson:
    """All of its training rows, once."""
    count = lesson.training_rows
    cues = lesson.starts[:count] * np.uint8(STARTS_SEQUENCE)
    return lesson._replace(rows=np.arange(count), cues=cues, errors=np.empty(count), changed=np.empty(count, bool))


def _solved(matrix: Floats, vector: Floats) -> Floats:
    """No step where the damping is so slight that it is lost in rounding."""
    try:
        return np.linalg.solve(matrix, vector).astype(np.float64, copy=False)
    except np.linalg.LinAlgError:
        return np.zeros_like(vector)


def _products(machine: Machine, epoch: Lesson, places: Ints, steps_back: int) -> Floats:
    """JᵀJ, where J has a row for each output of each pattern: ∂y/∂w for each place, and last t − y."""
    plan, sink, past = machine.plan, np.zeros_like(machine.weights), blank_past(machine, steps_back)
    products = np.zeros((len(places) + 1, len(places) + 1))
    at_once = max(JACOBIAN_CELLS // (len(plan.outputs) * (len(places) + 1)), 1)
    for first in range(0, len(epoch.rows), at_once):
        end = min(first + at_once, len(epoch.rows))
        piece = np.empty(((end - first) * len(plan.outputs), len(places) + 1))
        _differentiate(plan, machine.weights, machine.signals, past, epoch, first, places, sink, piece)
        products += piece.T @ piece
    return products


@kernel
def _differentiate(
    plan: Plan,
    weights: Floats,
    signals: Signals,
    past: Past | None,
    epoch: Lesson,
    first: int,
    places: Ints,
    sink: Floats,
    jacobian: Floats,
) -> None:
    for row in range(first, first + len(jacobian) // len(plan.outputs)):
        show(plan, weights, signals, epoch, row)
        remember(plan, signals, past, epoch.starts[row])
        for output in range(len(plan.outputs)):
            slot, line = plan.outputs[output], jacobian[(row - first) * len(plan.outputs) + output]
            line[len(places)], signals.error[slot] = epoch.targets[row, output] - signals.out[slot], 1
            pass_back(plan, weights, signals, past, sink, 1.0)
            for column in range(len(places)):
                place = np.uint64(item(places, 0, column))
                line[column], sink[place] = sink[place], 0
