"""The next pattern of a run, presented by the kernel that trains, and the symbols for what it found and left."""

from dataclasses import dataclass, replace

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.common.caching import cached_property
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.rules import Rule
from sinir.rules.decay import RuleWithRate
from sinir.rules.lesson import ENDS_BATCH, STARTS_SEQUENCE
from sinir.training.run import Run
from sinir.working.formula import Formula, largest, symbol

MOST_PARAMETERS = 40  # A larger network shows one neuron's part…
MOST_OF_A_NEURON = 8  # …and of its weights, those that matter most.


@dataclass(frozen=True, eq=False)
class Focus:
    """What the reader has picked, as rows of the graph."""

    neuron: int | None = None
    link: int | None = None
    probe: Floats | None = None  # For a memory to recall from.


class Presentation:
    def __init__(self, run: Run, focus: Focus, names: dict[int, str] | None = None, without_cues: int = 0) -> None:
        """It uses the run up. `names` are the data's names for neurons, by row."""
        run.advance(run.presented)  # Any validation rows that were still to be measured.
        self.rule, self.focus, self._names = run.rule, focus, names or {}
        self.graph, self.state, self._run = run.graph, run.state, run
        self.patterns = run.rule.taught(self.graph, run.patterns)
        self.lesson, self._machine = run.rehearse(without_cues)
        self.row = int(self.lesson.rows[0])
        self.inputs, self.targets = self.lesson.inputs[self.row], self.lesson.targets[self.row]
        self.ends_batch = bool(self.lesson.cues[0] & ENDS_BATCH)
        self.before, self.after = self.graph.parameters, run.graph.parameters
        self.memory_before, self.memory_after = self.state.memory, run.state.memory

    def instead(self, rule: Rule) -> "Presentation":
        """The same pattern under another rule, without its update, for a value that this kernel does not keep."""
        memory = {name: values for name, values in self.state.memory.items() if name in rule.memory()}
        options = replace(self._run.options, patience=None)
        run = Run(self.graph, rule, self._run.patterns, options, replace(self.state, memory=memory))
        return Presentation(run, self.focus, self._names, ENDS_BATCH)

    @cached_property
    def context(self) -> Floats:
        """What each neuron gave for the pattern before."""
        if self.state.context is None or self.lesson.cues[0] & STARTS_SEQUENCE:
            return self.graph.neurons.initial_state
        return self.state.context

    @cached_property
    def _answered(self) -> Machine:
        """The forward pass alone, with the weights from before the update."""
        machine = Machine(self.graph)
        machine.signals.out[machine.layout.slots] = self.context
        machine.carry_on(self.inputs[None], self.graph.outputs, np.zeros(1, bool))
        return machine

    @cached_property
    def nets(self) -> Floats:
        return self._answered.signals.net[self._answered.layout.slots]

    @cached_property
    def outputs(self) -> Floats:
        return self._answered.signals.out[self._answered.layout.slots]

    @cached_property
    def slopes(self) -> Floats:
        return self._answered.signals.slope[self._answered.layout.slots]

    @cached_property
    def deltas(self) -> Floats:
        return self._machine.signals.delta[self._machine.layout.slots]

    @cached_property
    def carried(self) -> Floats:
        """The signal on each link."""
        sources = self.graph.source_rows
        return np.where(self.graph.links.of_kind("delayed"), self.context[sources], self.outputs[sources])

    @property
    def is_large(self) -> bool:
        return len(self.graph.links) + len(self.graph.neurons) - len(self.graph.inputs) > MOST_PARAMETERS

    def shown(self, neurons: Ints, by_default: int | None = None) -> list[int]:
        """All of these in a small network. In a large one, the reader's pick, or else the given one or the first."""
        if not self.is_large:
            return list(map(int, neurons))
        picked = self.focus.neuron if self.focus.link is None else self.graph.target_rows[self.focus.link]
        if picked is not None and picked in neurons:
            return [int(picked)]
        return list(map(int, neurons[:1])) if by_default is None else [int(by_default)]

    def links_into(self, row: int) -> Ints:
        graph = self.graph
        return np.flatnonzero((graph.target_rows == row) & ~graph.links.of_kind("top_down"))

    def bias_place(self, row: int) -> int:
        return len(self.graph.links) + row

    def few(self, places: Ints, sizes: Floats | None = None, most: int = MOST_OF_A_NEURON) -> list[int]:
        """Of these parameters, those that can learn; and of many, the reader's pick and those that move most."""
        sizes = abs(self.after - self.before) if sizes is None else sizes
        places = places[self.graph.trainable[places]]
        chosen = largest(
            np.where(places == self.focus.link, np.inf, sizes[places]), most if self.is_large else len(places)
        )
        return list(map(int, places[chosen]))

    def tag(self, row: int) -> str:
        return self.graph.symbol(row)

    def name(self, row: int) -> str:
        neurons = self.graph.neurons
        own = neurons.label[row] or neurons.class_label[row] or self._names.get(row)
        tag = self.tag(row)
        return f"{tag} ({own})" if own and own.translate(_PLAIN_DIGITS) not in (tag, tag[0]) else tag

    def output(self, row: int, value: float | None = None, when: str = "") -> Formula:
        return symbol(self.tag(row)[0], self.outputs[row] if value is None else value, self.tag(row)[1:], when)

    def of(self, name: str, row: int, value: float) -> Formula:
        return symbol(name, value, self.tag(row))

    def target(self, row: int) -> Formula:
        return symbol("t", self.targets[self.graph.numbers[row] - 1], str(self.graph.numbers[row]))

    def signal(self, link: int) -> Formula:
        when = "(n−1)" if self.graph.links.kind[link] == "delayed" else ""
        return self.output(self.graph.source_rows[link], self.carried[link], when)

    def is_bias(self, place: int) -> bool:
        return place >= len(self.graph.links)

    def receiver(self, place: int) -> int:
        return place - len(self.graph.links) if self.is_bias(place) else int(self.graph.target_rows[place])

    def index(self, place: int) -> str:
        if self.is_bias(place):
            return self.tag(self.receiver(place))
        between = "," if self.graph.links.kind[place] == "symmetric" else "→"
        return self.tag(self.graph.source_rows[place]) + between + self.tag(self.receiver(place))

    def weight(self, place: int, letter: str = "w") -> Formula:
        """A weight or a bias, before the update."""
        return symbol("b" if self.is_bias(place) else letter, self.before[place], self.index(place))

    @property
    def rate(self) -> Formula:
        assert isinstance(self.rule, RuleWithRate)
        return symbol("η", self.rule.rates(self.lesson)[0])

    @property
    def graph_after(self) -> Graph:
        return self.graph.with_parameters(self.after)


_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
