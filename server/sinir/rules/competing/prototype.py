"""What the rules share whose units are points among the data: where they start, and how well they cover it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Floats, Ints
from sinir.common.settings import setting
from sinir.network.graph import Graph
from sinir.rules.competing.codebook import Codebook, Ranking
from sinir.rules.competing.family import CompetingRule
from sinir.rules.decay import RuleWithRate
from sinir.rules.lesson import Patterns

SPREAD_ROWS = 2000  # A spread start looks at a sample of this size.
SPREAD_TRIES = 4
_STARTS = {
    "spread": "on rows that lie far apart",
    "samples": "on random rows",
    "first": "on the first rows",
    "random": "anywhere in the data's range",
    "pca": "in order along the data's main axes",
}


def start_setting(*words: str) -> Any:
    ways = ", ".join(f"{_STARTS[word]} ({word})" for word in words)
    return setting(words[0], "Start", f"Where new weights put the prototypes: {ways}.", words=words)


@dataclass(frozen=True, kw_only=True)
class PrototypeRule(RuleWithRate, CompetingRule):
    error_name = "Quantisation error"
    has_float32 = True

    start: str = start_setting("spread", "samples", "first", "random")

    def ranking(self, graph: Graph, inputs: Floats) -> Ranking:
        return self.ready(graph, inputs, Codebook).ranking(self.compared(inputs))

    def winners(self, graph: Graph, inputs: Floats) -> Ints:
        return self.ready(graph, inputs, Codebook).matches(self.compared(inputs))[0]

    def compared(self, rows: Floats) -> Floats:
        """The rows as they are compared with the prototypes."""
        return rows

    def predict(self, graph: Graph, inputs: Floats) -> NDArray[Any]:
        return self.winners(graph, inputs)

    def measures(self, graph: Graph, inputs: Floats) -> dict[str, float]:
        return {"quantisation_error": float(self.ranking(graph, inputs).distances.mean())}

    def starts(
        self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState
    ) -> Iterator[tuple[Ints, Floats | float]]:
        links = graph.link_matrix(self.units(graph), graph.inputs)
        yield links, self.placed(graph, patterns, random) if patterns else random.uniform(size=links.shape)

    def placed(self, graph: Graph, patterns: Patterns, random: np.random.RandomState) -> Floats:
        """A starting point for each unit."""
        return starting_points(self.start, patterns.inputs[: patterns.training_rows], len(self.units(graph)), random)


def starting_points(start: str, rows: Floats, count: int, random: np.random.RandomState) -> Floats:
    if start == "random":
        low, high = rows.min(axis=0), rows.max(axis=0)
        shares = random.uniform(size=(count, rows.shape[1]))
        points: Floats = low * (1 - shares) + high * shares
        return points
    order = np.arange(len(rows)) if start == "first" else random.permutation(len(rows))
    if start == "spread" and count < min(len(rows), SPREAD_ROWS):
        return _spread(rows[order[:SPREAD_ROWS]], count, random)
    return rows[np.resize(order, count)]


def _spread(rows: Floats, count: int, random: np.random.RandomState) -> Floats:
    """k-means++: a row's chance grows with its squared distance from those chosen, and the best of a few is taken."""
    points = rows / (np.abs(rows).max() or 1)
    points -= points.mean(axis=0)
    lengths = np.einsum("ij,ij->i", points, points)
    chosen, tries, gaps = [], np.array([0]), np.full(len(rows), np.inf)
    for _ in range(count):
        after = np.minimum(gaps, (lengths[tries, None] - 2 * points[tries] @ points.T + lengths).clip(min=0))
        best = after.sum(axis=1).argmin()
        chosen.append(tries[best])
        gaps = after[best]
        tries = np.searchsorted(gaps.cumsum(), random.uniform(size=SPREAD_TRIES) * gaps.sum()).clip(max=len(rows) - 1)
    return rows[chosen]
