"""What can be measured of a run, from its curves and a sample of its rows, at a cost that no table's size changes."""

from dataclasses import dataclass, replace

import numpy as np

from sinir.common.arrays import Flags, Floats, Ints
from sinir.common.caching import cached_property
from sinir.network.activations import ACTIVATIONS
from sinir.network.editing import layers_of
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.project.project import Project
from sinir.rules.lesson import Patterns
from sinir.training.history import CURVES

MOST_ROWS, FEWEST_ROWS = 1000, 30
SAMPLE_WORK = 20_000_000  # Rows times weights.
FLAT_EDGE = 0.01  # A squashing function is flat within this share of its range from either end.
SATURATED = 0.9  # The share of rows in which a saturated neuron is flat.
_SQUASHING = ("logistic", "tanh", "elliott", "saturating")


def sample_of(patterns: Patterns, graph: Graph) -> Patterns:
    """Some training rows, then as many of the others: evenly spread, or in one piece for a recurrent net."""
    most = int(np.clip(SAMPLE_WORK // len(graph.parameter_keys), FEWEST_ROWS, MOST_ROWS))

    def some(first: int, end: int) -> Ints:
        count = min(end - first, most)
        spread = np.random.default_rng(0).choice(end - first, count, replace=False)
        return first + (np.arange(count) if graph.is_recurrent else np.sort(spread))

    training, others = some(0, patterns.training_rows), some(patterns.training_rows, len(patterns))
    return replace(patterns.take(np.append(training, others)), training_rows=len(training))


@dataclass(frozen=True, eq=False)
class Signs:
    """Of one network on one sample. A *share* is its error over that of always answering the training rows' mean."""

    graph: Graph
    sample: Patterns

    @property
    def inputs(self) -> Floats:
        return self.sample.inputs[: self.sample.training_rows]

    @property
    def targets(self) -> Floats:
        return self.sample.targets[: self.sample.training_rows]

    @cached_property
    def hidden(self) -> Ints:
        return np.flatnonzero(self.graph.neurons.role == "hidden")

    @cached_property
    def variance(self) -> float:
        return float(self.targets.var(axis=0).mean())

    @cached_property
    def error(self) -> float:
        return self._error(slice(self.sample.training_rows))

    @cached_property
    def unseen_error(self) -> float:
        return self._error(slice(self.sample.training_rows, None))

    @property
    def share(self) -> float:
        return self.error / self.variance

    @cached_property
    def wanted(self) -> Flags | None:
        """Whether each output should be on in each row, if the targets have just two values."""
        low, high = self.targets.min(), self.targets.max()
        return self.targets == high if np.isin(self.targets, [low, high]).all() else None

    @cached_property
    def misses(self) -> Flags:
        """Where an output is on the wrong side. A softmax is on where it is largest."""
        given = self._outputs[: self.sample.training_rows]
        is_softmax = self.graph.competition[self.graph.outputs] == "softmax"
        middle = (self.targets.min() + self.targets.max()) / 2
        return np.asarray(np.where(is_softmax, given == given.max(axis=1)[:, None], given > middle) != self.wanted)

    @property
    def wrong_rows(self) -> int:
        return 0 if self.wanted is None else int(self.misses.any(axis=1).sum())

    @cached_property
    def activity(self) -> Floats:
        """Every neuron's output in each training row."""
        every = np.arange(len(self.graph.neurons))
        return Machine(self.graph).carry_on(self.inputs, every, self.sample.starts[: len(self.inputs)])

    @cached_property
    def dead(self) -> Ints:
        """The ReLU neurons that are off in every row, and so get no gradient."""
        neurons = self.graph.neurons
        is_relu = (neurons.activation == "relu") & (neurons.role != "input") & (self.graph.competition == "none")
        return self._where_most_are(is_relu & (self.activity == neurons.offset).all(axis=0))

    @cached_property
    def saturated(self) -> Ints:
        return self._where_most_are(self.flatness >= SATURATED)

    @property
    def is_stuck(self) -> bool:
        return bool(len(self.dead) or len(self.saturated))

    @cached_property
    def flatness(self) -> Floats:
        """For each neuron, the share of rows in which it is at a flat end of its function."""
        neurons = self.graph.neurons
        squashes = np.isin(neurons.activation, _SQUASHING) & (neurons.role != "input")
        low = np.array([ACTIVATIONS[name].low for name in neurons.activation])
        place = ((self.activity - neurons.offset) / neurons.scale - low) / (1 - low)
        return np.asarray(np.mean(abs(place - 0.5) > 0.5 - FLAT_EDGE, axis=0) * squashes)

    @cached_property
    def _outputs(self) -> Floats:
        return Machine(self.graph).carry_on(self.sample.inputs, self.graph.outputs, self.sample.starts)

    def _where_most_are(self, marked: Flags) -> Ints:
        """The marked neurons of layers in which over half are marked. A few idle ones do no harm."""
        layers = [rows[marked[rows]] for rows in layers_of(self.graph) if marked[rows].mean() > 0.5]
        return np.concatenate([np.zeros(0, np.int64), *layers])

    def _error(self, rows: slice) -> float:
        return float(np.nan_to_num(np.mean((self._outputs[rows] - self.sample.targets[rows]) ** 2), nan=np.inf))


@dataclass(frozen=True, eq=False)
class Curves:
    """The errors since the last edit, since those before it say nothing of the present settings."""

    epochs: Ints
    training: Floats
    validation: Floats

    @classmethod
    def of(cls, project: Project) -> "Curves":
        run = project.run
        assert run
        # An edit clears `stop`, so a change at the very end of a stopped run is its return to the best weights.
        edited = max((change.epoch for change in run.changes if not run.stop or change.epoch < run.epoch), default=0)
        recent = run.history.epochs > edited
        training, validation = (run.history.errors[CURVES.index(name), recent] for name in ("training", "validation"))
        return cls(run.history.epochs[recent], training, validation)

    @property
    def length(self) -> int:
        return int(self.epochs[-1] - self.epochs[0] + 1) if len(self.epochs) else 0

    def between(self, curve: Floats, start: float, end: float) -> float:
        """A curve's median between two shares of the way along."""
        first, last = np.searchsorted(self.epochs, self.epochs[0] + np.array([start, end]) * (self.length - 1))
        return float(np.median(curve[first : last + 1]))
