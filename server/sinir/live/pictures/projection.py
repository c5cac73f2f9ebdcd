"""Maps the input space to the one or two axes of a plot, and back."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from sinir.common.arrays import Floats
from sinir.data.encoding import Encoding
from sinir.rules.lesson import Patterns

MARGIN = 0.1
MOST_FITTED_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Projection:
    titles: list[str]
    onto: Floats  # (inputs + 1, axes): an affine map from encoded inputs to the plot, in the data's own units.
    back: Floats  # (axes + 1, inputs): the inputs that the data makes likeliest at a point of the plot.
    low: Floats
    high: Floats

    def project(self, inputs: Floats) -> Floats:
        return _affine(inputs, self.onto)

    def grid(self, resolution: int) -> Floats:
        """The inputs at the centres of a grid of cells over the plot, in rows from the top left."""
        centres = (np.arange(resolution) + 0.5) / resolution
        places = self.low + centres[:, None] * (self.high - self.low)
        across: Floats = places[:, :1] * self.back[0] + self.back[-1]
        if len(self.titles) == 1:
            return across
        down: Floats = places[::-1, 1:] * self.back[1]
        return np.tile(across, (resolution, 1)) + np.repeat(down, resolution, axis=0)

    def axes(self) -> list[dict[str, Any]]:
        return [axis(*each) for each in zip(self.titles, self.low, self.high, strict=True)]


def axis(title: str, low: float, high: float) -> dict[str, Any]:
    return {"title": title, "low": float(low), "high": float(high)}


def axis_over(title: str, values: Floats) -> dict[str, Any]:
    return axis(title, *map(float, padded_range(values)))


def padded_range(values: Floats) -> tuple[Floats, Floats]:
    low, high = values.min(axis=0).clip(-1e300, 1e300), values.max(axis=0).clip(-1e300, 1e300)
    margin = np.where(low < high, (high - low) * (MARGIN if len(values) > 16 else 3 * MARGIN), np.maximum(abs(low), 1))
    return low - margin, high + margin


_projections: WeakKeyDictionary[Patterns, dict[tuple[int, ...] | None, Projection]] = WeakKeyDictionary()


def projection_of(patterns: Patterns, encoding: Encoding, columns: tuple[int, ...] | None) -> Projection:
    """Onto the chosen inputs. Without a valid choice: onto all of them, or the first two principal components."""
    width = patterns.inputs.shape[1]
    if width <= 2 or (columns and max(columns) >= width):
        columns = tuple(range(width)) if width <= 2 else None
    known = _projections.setdefault(patterns, {})
    if columns not in known:
        known[columns] = _project(patterns.inputs, encoding, columns)
    return known[columns]


def _project(inputs: Floats, encoding: Encoding, columns: tuple[int, ...] | None) -> Projection:
    sample, width = inputs[:: len(inputs) // MOST_FITTED_ROWS + 1].clip(-1e150, 1e150), inputs.shape[1]
    if columns is None:
        centred = sample - sample.mean(axis=0)
        directions = np.linalg.svd(np.vstack([centred, np.zeros(width)]), full_matrices=False).Vh[:2].T
        titles, onto = ["component 1", "component 2"], np.vstack([directions, -sample.mean(axis=0) @ directions])
    else:
        neurons = [(label, code) for code in encoding.inputs for label in code.labels]
        titles, onto = [neurons[column][0] for column in columns], np.zeros((width + 1, len(columns)))
        for place, column in enumerate(columns):
            code = neurons[column][1]
            onto[[column, -1], place] = 1 / code.scale, -code.offset / code.scale
    points = _affine(sample, onto)
    back = np.linalg.lstsq(np.column_stack([points, np.ones(len(points))]), sample)[0]
    for place, column in enumerate(columns or ()):  # Exact, even where the data has no spread to fit.
        back[:, column] = 0
        back[[place, -1], column] = 1 / onto[column, place], -onto[-1, place] / onto[column, place]
    return Projection(titles, onto, back, *padded_range(_affine(inputs, onto)))


def _affine(points: Floats, matrix: Floats) -> Floats:
    mapped: Floats = points @ matrix[:-1] + matrix[-1]
    return mapped
