"""Truncated backpropagation through time: each step's error is passed back through the few steps before it."""

from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Floats
from sinir.network.compiling import inline
from sinir.network.machine import Machine
from sinir.network.passes import Signals, backward
from sinir.network.plan import FIRST_INPUT, Plan
from sinir.network.records import by_reference
from sinir.rules.rule import Memory


@by_reference
class Past(NamedTuple):
    """The signals of the latest steps, the present one included, in rows that are used in turn."""

    past_outputs: Floats
    past_slopes: Floats
    past_carried: Floats  # What each step's delayed links carried, at the slot of the neuron that it came from.
    past_steps: Floats  # The number of steps since the sequence's first.


def past_memory(steps_back: int) -> dict[str, Memory]:
    rings = dict.fromkeys(Past._fields[:3], Memory("neuron", depth=steps_back + 1))
    return rings | {"past_steps": Memory("run")} if steps_back else {}


def blank_past(machine: Machine, steps_back: int) -> Past | None:
    if not (steps_back and len(machine.plan.delayed)):
        return None
    outputs, slopes, carried = np.zeros((3, steps_back + 1, machine.plan.slots), machine.weights.dtype)
    return Past(outputs, slopes, carried, np.zeros(1))


@inline
def _row(past: Past, back: int) -> int:
    return (int(past.past_steps[0]) - back) % len(past.past_outputs)


@inline
def remember(plan: Plan, signals: Signals, past: Past | None, starts_sequence: bool) -> None:
    """Keeps the signals of the forward pass that has just been made."""
    if past is not None:
        # The count may come from a file, and decides a row.
        past.past_steps[0] = 0 if starts_sequence else min(max(past.past_steps[0], 0) + 1, 2.0**52)
        row = _row(past, 0)
        for slot in range(len(signals.out)):
            past.past_outputs[row, slot], past.past_slopes[row, slot] = signals.out[slot], signals.slope[slot]
        for index in range(len(plan.delayed)):
            past.past_carried[row, plan.delayed[index]] = signals.out[plan.first_delayed + index]
            signals.error[plan.first_delayed + index] = 0


@inline
def _return_to(plan: Plan, signals: Signals, past: Past, back: int) -> None:
    """Puts an earlier step's signals in place, and hands it the error of what its neurons sent on. 0 is the present."""
    row = _row(past, back)
    for slot in range(FIRST_INPUT, len(signals.out)):
        signals.out[slot], signals.slope[slot] = past.past_outputs[row, slot], past.past_slopes[row, slot]
        signals.direct[slot] = 0
    for index in range(len(plan.delayed)):
        source, slot = plan.delayed[index], plan.first_delayed + index
        signals.out[slot] = past.past_carried[row, source]
        signals.error[source], signals.error[slot] = signals.error[slot] if back else 0.0, 0.0


@inline
def pass_back(plan: Plan, weights: Floats, signals: Signals, past: Past | None, sink: Floats, rate: float) -> None:
    """`backward`, for the present step and then for each that is remembered. It leaves the present one in place."""
    if past is None:
        backward(plan, weights, signals, sink, rate, False, 0)
        return
    steps = min(len(past.past_outputs) - 1, int(past.past_steps[0]))
    back = 0
    while True:
        backward(plan, weights, signals, sink, rate, back < steps, 0)
        if not steps:
            return
        back = (back + 1) % (steps + 1)
        _return_to(plan, signals, past, back)
        if not back:
            return
