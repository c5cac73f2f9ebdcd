"""Everything about a run besides the present weights, as a value that can be saved, copied and carried over edits."""

from dataclasses import dataclass, field, replace

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.network.graph import Graph
from sinir.network.tables import find
from sinir.rules import Rule
from sinir.rules.rule import Memories, Memory
from sinir.training.history import History
from sinir.training.options import Options
from sinir.training.tally import Tally

MOST_CHANGES = 1000
CHANGE_KINDS = ("settings", "network", "run")
STOP_REASONS = ("goal", "settled", "diverged", "patience", "finished")


@dataclass(frozen=True, eq=False)
class Best:
    epoch: int
    error: float
    parameters: Floats


@dataclass(frozen=True)
class Change:
    """What was changed during the run: its settings, the network or its data, or the weights by the run itself."""

    epoch: int
    description: str
    position: int = 0
    kind: str = "run"  # One of CHANGE_KINDS.
    rule: Rule | None = None  # The settings until then, with which the run can be replayed.
    options: Options | None = None


@dataclass(frozen=True, eq=False)
class RunState:
    start: Floats  # The parameters that Reset goes back to, in the order of `Graph.parameters`.
    epoch: int = 0  # Epochs finished.
    position: int = 0  # Presentations made in the unfinished one.
    rows: tuple[int, int] = (0, 0)  # The training and validation rows that `position` counts in.
    memory: Memories = field(default_factory=dict)  # The rule's, in the order of the graph's parameters or neurons.
    context: Floats | None = None  # A recurrent net's latest outputs.
    tally: Tally = field(default_factory=Tally)
    history: History = field(default_factory=History)
    best: Best | None = None
    changes: tuple[Change, ...] = ()
    stop: str | None = None  # One of STOP_REASONS, if the last advance ended by itself.

    def carried(self, old: Graph, new: Graph, old_rule: Rule, new_rule: Rule) -> "RunState":
        """The state after an edit. What is new starts as it would in a new run."""
        parameters, neurons = find(old.parameter_keys, new.parameter_keys), find(old.neurons.id, new.neurons.id)
        memory = {}
        for name, declared in new_rule.memory().items() if old_rule.name == new_rule.name else ():
            if name in self.memory and self.memory[name].shape == memory_shape(declared, old):
                rows = {"weight": parameters, "neuron": neurons, "run": np.zeros(1, np.int64)}[declared.per]
                memory[name] = carry(self.memory[name], rows, declared.initial)
        context = None if self.context is None else carry(self.context, neurons, new.neurons.initial_state)
        start = carry(self.start, parameters, new.parameters)
        best = self.best if np.array_equal(old.parameter_keys, new.parameter_keys) else None
        return replace(self, start=start, memory=memory, context=context, best=best)

    def logged(
        self, description: str, kind: str = "run", rule: Rule | None = None, options: Options | None = None
    ) -> "RunState":
        change = Change(self.epoch, description, self.position, kind, rule, options)
        return replace(self, changes=(*self.changes, change)[-MOST_CHANGES:])


def memory_shape(memory: Memory, graph: Graph) -> tuple[int, ...]:
    size = {"weight": len(graph.parameter_keys), "neuron": len(graph.neurons), "run": 1}[memory.per]
    return (size,) if memory.depth is None else (memory.depth, size)


def carry(values: Floats, old_rows: Ints, fresh: Floats | float) -> Floats:
    """The values at `old_rows`, and `fresh` ones where that is −1."""
    carried = np.broadcast_to(fresh, (*values.shape[:-1], len(old_rows))).astype(np.float64)
    carried[..., old_rows >= 0] = values[..., old_rows[old_rows >= 0]]
    return carried
