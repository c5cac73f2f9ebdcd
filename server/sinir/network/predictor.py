"""Answers for a graph whose weights stand still."""

from collections import defaultdict
from copy import copy
from typing import Any, NamedTuple

import numpy as np

from sinir.common.arrays import Floats, precision_in
from sinir.network.compiling import brief_kernel
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.passes import Signals, forward, size_of_inputs, start_sequence
from sinir.network.plan import Plan
from sinir.network.records import by_reference
from sinir.network.tiles import PART
from sinir.network.vectors import item


class Predictor:
    """Keeps machines ready for a few rows at a time, which take less time than loading one. Threads can share it."""

    def __init__(self, graph: Graph) -> None:
        self._graph = copy(graph)  # It is kept for as long as the graph lives, so it must not keep that alive.
        self._idle = defaultdict[np.dtype[Any], list[Machine]](list)

    def outputs(self, inputs: Floats) -> tuple[Floats, float]:
        """In the precision of the inputs, and with the machine's `size_of_inputs`."""
        idle = self._idle[inputs.dtype]
        try:
            machine = idle.pop()
        except IndexError:
            machine = Machine(self._graph, precision_in(inputs))
        outputs = machine.respond(inputs, self._graph.outputs), machine.size_of_inputs
        if len(inputs) < PART:
            idle.append(machine)
        return outputs


@by_reference
class Loaded(NamedTuple):
    """What a kernel needs of a machine."""

    plan: Plan
    weights: Floats
    signals: Signals


@brief_kernel
def answer_row(loaded: Loaded, row: Floats, outputs: Floats) -> float:
    """Fills a matrix of one row, and gives the `size_of_inputs`."""
    plan, signals = loaded.plan, loaded.signals
    start_sequence(plan, signals)
    forward(plan, loaded.weights, signals, row, 0, 0)
    for column in range(len(plan.outputs)):
        outputs[0, column] = item(signals.out, 0, item(plan.outputs, 0, column))
    return size_of_inputs(plan, signals.out, 0)
