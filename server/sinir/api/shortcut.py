"""Predicts from arrays that need no converting, and checks them on the way.

Checking first takes several times as long as one row's maths, and a fifth as long as that of many. Whatever is in
doubt gets no answer here, and goes the long way, which says what is wrong.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import typeof
from numpy import empty, ndarray  # Looking them up in numpy would be a tenth of a row's time.
from numpy.typing import NDArray

from sinir.common.arrays import Floats
from sinir.common.caching import cached_property
from sinir.network.machine import Machine
from sinir.network.predictor import Loaded, Predictor, answer_row
from sinir.network.records import Pinned
from sinir.project.project import Project
from sinir.rules import Kohonen, Rule
from sinir.rules.competing.codebook import Codebook, match_row
from sinir.training.run import LARGEST_FLOAT32, float32_problems

Answer = NDArray[Any] | None
WORTH_A_KERNEL = 3  # Single rows. One question alone should not wait for one to be compiled.
_FLOAT64 = np.dtype(np.float64)


class Shortcut:
    def __init__(self, project: Project) -> None:
        self.project, graph = project, project.graph
        self._is_map = isinstance(project.rule, Kohonen)
        applies = self._is_map or type(project.rule).predict is Rule.predict
        self._width = len(graph.inputs) if applies and len(graph.inputs) else None
        self._one_row = (1, self._width), (self._width,)
        self._rows_asked = 0
        self._for_one_row: tuple[Callable[..., float], int, tuple[int, ...], np.dtype[Any], Pinned] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Shortcut, (self.project,)

    def answer(self, rows: Any, precision: str) -> Answer:
        """For rows as the neurons take them."""
        if type(rows) is not ndarray:
            return None
        if rows.shape in self._one_row and rows.dtype is _FLOAT64 and precision == "float64":
            if self._for_one_row is None:
                self._count_row()
                return None
            kernel, address, shape, kind, _ = self._for_one_row
            answer = empty(shape, kind)
            return answer if kernel(address, rows.ravel(), answer) < LARGEST_FLOAT32 else None
        is_allowed = precision == "float64" or (precision == "float32" and self._fits_float32)
        is_ready = is_allowed and rows.shape[1:] == (self._width,) and len(rows) and rows.dtype == precision
        return self._answer_many(rows) if is_ready else None

    def _answer_many(self, rows: Floats) -> Answer:
        rule, graph = self.project.rule, self.project.graph
        if isinstance(rule, Kohonen):
            winners, distances = rule.ready(graph, rows[:0], Codebook).matches(rows)
            return winners if distances.max() < LARGEST_FLOAT32 else None
        outputs, size = rule.once(graph, (), Predictor).outputs(rows)
        return outputs if size < LARGEST_FLOAT32 else None

    @cached_property
    def _fits_float32(self) -> bool:
        return self.project.rule.has_float32 and not any(float32_problems(self.project.graph.parameters))

    def _count_row(self) -> None:
        """The kernel keeps the GIL, so threads can share one machine."""
        self._rows_asked += 1
        if self._rows_asked < WORTH_A_KERNEL:
            return
        graph, row = self.project.graph, np.zeros(len(self.project.graph.inputs))
        example, machine = self.project.rule.predict(graph, row[None]), Machine(graph)  # That checks the wiring.
        pinned = Pinned(Loaded(machine.plan, machine.weights, machine.signals))
        kernel: Any = match_row if self._is_map else answer_row
        compiled = kernel.compile((pinned.kind, typeof(row), typeof(example)))
        self._for_one_row = compiled, pinned.address, example.shape, example.dtype, pinned
