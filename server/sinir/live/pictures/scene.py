"""What several pictures of one frame have in common, computed once."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Floats, Ints
from sinir.common.caching import cached_property
from sinir.common.problems import SinirError
from sinir.data.dataset import Dataset
from sinir.data.encoding import Encoding, labels_of, parts
from sinir.live.pictures.projection import Projection, projection_of
from sinir.live.view import View
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.project.judging import Judgement, judge
from sinir.project.project import Project
from sinir.rules import Rule
from sinir.rules.lesson import Patterns
from sinir.training.evaluation import predicted_classes

MOST_POINTS = 2000
COARSE = 48
WORK_BUDGET = 4_000_000  # Grid points times weights, for one picture.


@dataclass(frozen=True)
class Scene:
    project: Project
    view: View
    graph: Graph
    rule: Rule
    data: Dataset
    patterns: Patterns
    encoding: Encoding
    is_coarse: bool = False  # On a crowded server, while it trains.

    @classmethod
    def of(cls, project: Project, view: View, is_coarse: bool = False) -> "Scene | None":
        data, patterns, encoding = project.data, project.patterns, project.encoding
        if not (data and patterns and encoding):
            return None
        return cls(project, view, project.graph, project.rule, data, patterns, encoding, is_coarse)

    @property
    def width(self) -> int:
        return int(self.patterns.inputs.shape[1])

    @property
    def time(self) -> float:
        """In epochs."""
        run = self.project.run
        return run.epoch + run.position / max(sum(run.rows), 1) if run else 0

    @cached_property
    def machine(self) -> Machine | None:
        """None if the network cannot take the data's inputs."""
        try:
            return Machine(self.graph) if len(self.graph.inputs) == self.width else None
        except SinirError:
            return None

    @cached_property
    def answers(self) -> bool:
        """Whether the network's outputs mean anything for this data. A plain forward pass need not be able to learn."""
        if type(self.rule).predict is not Rule.predict or not self.rule.needs_targets:
            return not self.project.problems
        return bool(self.machine) and 0 < len(self.graph.outputs) == len(labels_of(self.encoding.targets))

    @cached_property
    def judgement(self) -> Judgement:
        return judge(self.project)

    @cached_property
    def projection(self) -> Projection:
        return projection_of(self.patterns, self.encoding, self.view.axes)

    @cached_property
    def shown(self) -> Ints:
        """The patterns to draw: all of them, or an even sample."""
        return sample(len(self.patterns), MOST_POINTS)

    @cached_property
    def next_row(self) -> int | None:
        """The pattern that is presented next, for a viewer who goes pattern by pattern."""
        project = self.project
        return project.resumed().next_row if project.step == "pattern" and not project.problems else None

    @property
    def row(self) -> int | None:
        """The pattern that the viewer is looking at."""
        row = self.view.row
        return row if row is not None and row < len(self.patterns) else self.next_row

    @property
    def painted(self) -> Floats | None:
        pad = self.view.pad
        return pad.clip(*self.input_range) if pad is not None and len(pad) == self.width else None

    @property
    def pattern(self) -> Floats:
        """The inputs that the viewer is looking at."""
        pattern: Floats = self.patterns.inputs[self.row or 0] if self.painted is None else self.painted
        return pattern

    @cached_property
    def input_range(self) -> tuple[float, float]:
        inputs = self.patterns.inputs[self.shown]
        return min(float(inputs.min()), 0), max(float(inputs.max()), 1)

    @property
    def pixels_across(self) -> int:
        """How many inputs go in a row when a pattern is drawn as a picture."""
        return self.data.image[1] if self.data.image else self.width if self.width <= 12 else math.isqrt(self.width)

    @property
    def is_colours(self) -> bool:
        return [name.lower() for name in labels_of(self.encoding.inputs)] == ["red", "green", "blue"]

    def in_own_units(self, inputs: Floats) -> Floats:
        codes = self.encoding.inputs
        return np.hstack([code.unscaled(part) for code, part in zip(codes, parts(codes, inputs), strict=True)])

    def colours(self, inputs: Floats) -> NDArray[np.uint8]:
        """For data that `is_colours`, from 0 to 1 or to 255."""
        brightest = 1 if self.in_own_units(self.patterns.inputs[self.shown]).max() <= 2 else 255
        return np.asarray(np.nan_to_num(self.in_own_units(inputs) * (255 / brightest)).clip(0, 255), np.uint8)

    def predict(self, inputs: Floats) -> NDArray[Any]:
        return self.rule.predict(self.graph, inputs)

    def classes_of(self, predictions: NDArray[Any]) -> Ints:
        return predicted_classes(self.patterns, self.encoding, predictions)

    def table_rows(self, patterns: Ints) -> Ints:
        rows: Ints = np.concatenate(self.data.split)[patterns]
        return rows

    def resolution(self, finest: int) -> int:
        """Grid points along each side: fewer for a network that is slow to compute."""
        finest = min(finest, COARSE) if self.is_coarse else finest
        return int(np.clip(np.sqrt(WORK_BUDGET / max(len(self.graph.links), 1)), 16, finest))


@dataclass(frozen=True)
class Picture:
    kind: str
    title: str
    applies: Callable[[Scene], Any]
    draw: Callable[[Scene], dict[str, Any]]


def sample(count: int, most: int) -> Ints:
    return np.unique(np.linspace(0, count - 1, min(count, most)).astype(np.int64))


def as_bytes(values: Floats) -> NDArray[np.int8]:
    """Values from −1 to 1 as −127 to 127, which is enough for a colour."""
    return np.asarray(np.rint(127 * np.nan_to_num(values).clip(-1, 1)), np.int8)


def relative(rows: Floats, least: float = 1e-300) -> NDArray[np.int8]:
    """Each row as shares of its largest size, or of `least` if that is more."""
    return as_bytes(rows / np.maximum(abs(rows).max(axis=1, keepdims=True, initial=0), least))
