"""What every learning rule provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Floats
from sinir.common.problems import Problem, SinirError
from sinir.common.settings import Settings
from sinir.network.editing import randomised
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.predictor import Predictor
from sinir.rules.lesson import Lesson, Patterns

Memories = dict[str, Floats]
Prepared = TypeVar("Prepared")
_PREPARED = WeakKeyDictionary[Graph, tuple["Rule", Any]]()


@dataclass(frozen=True)
class Memory:
    """Numbers that a rule keeps between presentations. The run saves them, and carries them over edits.

    A kernel gets them laid out like the machine's weights, like its slots, or as one number.
    """

    per: Literal["weight", "neuron", "run"]
    initial: float = 0.0
    depth: int | None = None  # That many of them, as the rows of a matrix.


@dataclass(frozen=True, kw_only=True)
class Rule(Settings, ABC):
    name: ClassVar[str]  # In files and on the command line.
    title: ClassVar[str]
    summary: ClassVar[str]
    error_name: ClassVar[str] = "Mean squared error"
    needs_targets: ClassVar[bool] = True
    settles: ClassVar[bool] = False  # Whether it is done once an epoch changes nothing.
    has_float32: ClassVar[bool] = False  # Whether its kernels take either precision. If not, it runs in float64.
    solves: ClassVar[bool] = False  # Whether the end of an epoch may take far longer than all of its presentations.
    default_epochs: ClassVar[int] = 1000

    @abstractmethod
    def problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        """Why this rule cannot train this graph on these patterns. `present` relies on there being no reason."""

    @abstractmethod
    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> int | None:
        """Learns from the lesson. Cutting a lesson in two anywhere must give the same numbers, bit for bit.

        So a rule may cut it short itself, and return how many presentations it made. It must then do so at the goal.
        """

    def memory(self) -> dict[str, Memory]:
        return {}

    def wiring_for(self, graph: Graph, rows: int, inputs: int, picture_width: int | None) -> Graph | None:
        """For a rule whose whole wiring follows from the size of the data: this graph if it fits, or a new one."""
        return None

    def batch_size(self, training_rows: int) -> int:
        return 1

    def starting_weights(self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState) -> Graph:
        """The graph with new weights to start from. There are no patterns yet when a builder asks."""
        return randomised(graph, random)

    def taught(self, graph: Graph, patterns: Patterns) -> Patterns:
        """The patterns in the form that `present` wants in its lessons."""
        return patterns

    def remarks(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        """What falls short in a graph that has no problems, such as an ART net with no free unit left."""
        return iter(())

    def predict(self, graph: Graph, inputs: Floats) -> NDArray[Any]:
        """In float32 if the inputs are, which they may be only if it `has_float32`."""
        return self.once(graph, (), Predictor).outputs(inputs)[0]

    def once(self, graph: Graph, problems: Iterable[Problem], prepare: Callable[[Graph], Prepared]) -> Prepared:
        """Raises the first problem, or prepares the graph for predicting. The result is kept while the graph lives."""
        kept = _PREPARED.get(graph)
        if kept is None or (kept[0] is not self and kept[0] != self):
            for problem in problems:
                raise SinirError(problem)
            kept = _PREPARED[graph] = self, prepare(graph)
        prepared: Prepared = kept[1]
        return prepared

    def measures(self, graph: Graph, inputs: Floats) -> dict[str, float]:
        """Scores of its own that need no targets, such as a map's quantisation error, with the headline one first."""
        return {}
