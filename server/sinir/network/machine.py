"""A graph loaded for computing: its plan, its weights in dense form, and room for its signals."""

import numpy as np

from sinir.common.arrays import Flags, Floats, Ints, for_kernels
from sinir.common.problems import SinirError, counted
from sinir.network.crew import crew_size, together
from sinir.network.graph import Graph
from sinir.network.passes import Signals
from sinir.network.plan import ONE, aligned_zeros, layout_of
from sinir.network.tiles import PART, Offsets, respond

PAGE_BYTES = 4096


class Machine:
    def __init__(self, graph: Graph, precision: str = "float64") -> None:
        self.graph = graph
        self.layout = layout_of(graph, precision)
        self.plan = self.layout.plan
        self.weights = aligned_zeros(len(self.plan.trainable), dtype=precision)
        self.weights[self.layout.places] = graph.parameters
        self.signals = self._blank_signals(1, 1)
        self.signals.initial[self.layout.slots] = graph.neurons.initial_state
        self._tile = self.signals
        self.size_of_inputs = 0.0  # At least the sum of squares of the rows that it last responded to.

    def tile(self, patterns: int, at_once: int) -> tuple[Signals, Offsets]:
        """Room for so many patterns' outputs and δ, and where each starts. A single one uses `signals`.

        The other signals have room for only the patterns that go through the network `at_once`.
        """
        size = patterns * self.plan.slots
        if size > len(self._tile.out) or at_once * self.plan.slots > len(self._tile.net):
            self._tile = self._blank_signals(patterns, at_once)
        starts = np.arange(0, size, self.plan.slots, dtype=np.uint64)
        return self._tile if max(patterns, at_once) > 1 else self.signals, starts

    def _spaced(self, patterns: int) -> int:
        """With a page to spare. A core fetches beyond what it uses, and would snatch the next member's signals."""
        return patterns + PAGE_BYTES // (self.plan.slots * self.weights.itemsize) + 1

    def _blank_signals(self, patterns: int, at_once: int) -> Signals:
        slots, precision = self.plan.slots, self.weights.dtype
        out, delta = aligned_zeros(2, patterns * slots, dtype=precision)
        net, slope, error, direct = aligned_zeros(4, at_once * slots, dtype=precision)
        out[ONE::slots] = 1
        return Signals(net, out, slope, error, direct, delta, np.zeros(slots, precision))

    def present_graph(self) -> Graph:
        """The graph with the weights as they are now."""
        return self.graph.with_parameters(self.parameters)

    @property
    def parameters(self) -> Floats:
        """Like `Graph.parameters`. Those that are frozen are not rounded to the machine's precision."""
        parameters = self.weights[self.layout.places]
        if parameters.dtype == np.float64:
            return parameters
        return np.where(self.graph.trainable, parameters, self.graph.parameters)

    def respond(self, inputs: Floats, neurons: Ints, in_sequence: bool = True) -> Floats:
        """The outputs of the neurons in these rows of the graph, with shape (patterns, neurons)."""
        starts = np.full(len(inputs), not in_sequence)
        starts[:1] = True
        return self.carry_on(inputs, neurons, starts)

    def carry_on(self, inputs: Floats, neurons: Ints, starts: Flags) -> Floats:
        """Like `respond`, but from the present context, which is reset only at the rows that `starts` marks."""
        if inputs.shape[1] != len(self.graph.inputs):
            raise SinirError(
                f"The network has {counted(len(self.graph.inputs), 'input')}, "
                f"but the data has {counted(inputs.shape[1], 'column')}."
            )
        responses = np.empty((len(inputs), len(neurons)), self.weights.dtype)
        inputs = for_kernels(inputs, self.weights.dtype)
        part = 1 if len(self.plan.delayed) else max(min(PART, len(inputs)), 1)
        work = len(inputs) * len(self.weights)
        members = crew_size(work, work) if part == PART else 1
        room = members * (self._spaced(part) if members > 1 else part)
        tile, offsets = self.tile(room, room)
        offsets, sizes = offsets.reshape(members, -1)[:, :part].copy(), np.zeros(members)
        arguments = tile, offsets, inputs, starts, self.layout.slots[neurons], responses, sizes
        together(members, part * len(self.weights), respond, self.plan, self.weights, *arguments)
        self.size_of_inputs = sum(sizes.tolist())
        return responses
