"""Times Sinir and its peers on one job, in interleaved rounds, and checks that their results agree."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

FEWEST_ROUNDS, MOST_ROUNDS, SECONDS = 5, 51, 1.5  # Quick jobs get more rounds, until that time is up.
FAR_BEHIND = 2  # A peer that takes this many times the fastest one's time is timed only twice.
REST = 0.05  # A thread pool keeps spinning after its work, which would slow whoever comes next.


class AbsentError(Exception):
    """The peer is not installed."""


class Stopwatch:
    seconds = None

    def __enter__(self):
        self._start = time.perf_counter()

    def __exit__(self, *error):
        self.seconds = time.perf_counter() - self._start


@dataclass(frozen=True, eq=False)
class Job:
    """What every entrant gets. Without a rule, the job is to predict."""

    net: Any  # With the starting weights. Nobody changes it.
    inputs: np.ndarray
    targets: np.ndarray | None = None
    rule: Any = None
    repeats: int = 1  # Epochs, or calls to predict. With a goal, the most epochs.
    goal: float | None = None
    shuffle: bool = False

    def rows(self, precision):
        """The inputs and targets, converted before any clock starts."""
        return [
            each.astype(precision) if each is not None and each.dtype.kind == "f" else each
            for each in (self.inputs, self.targets)
        ]

    def layers(self, precision="float64"):
        """The weights, with a row for each sender, and the biases of each layer that has them."""
        layers = [layer for layer in self.net.layers if layer.weights.size][
            : 2 if self.net.graph.is_recurrent else None
        ]
        return [(np.array(each.weights.T, precision, order="C"), np.array(each.biases, precision)) for each in layers]

    def squared_error(self, outputs):
        return float(np.mean((self.targets - np.reshape(outputs, self.targets.shape)) ** 2))

    def nearest(self, prototypes):
        return np.argmin((prototypes**2).sum(axis=1) - 2 * self.inputs @ prototypes.T, axis=1)

    def quantisation_error(self, prototypes):
        return float(np.linalg.norm(self.inputs - prototypes[self.nearest(prototypes)], axis=1).mean())


@dataclass(frozen=True)
class Entrant:
    library: str
    attempt: Callable  # (job, stopwatch, precision, threads) → a result that all must agree on.
    precision: str = "float64"
    threads: int = 1

    def __str__(self):
        return f"{self.library} f{self.precision[-2:]}" + (f", {self.threads} threads" if self.threads > 1 else "")


def variants(library, attempt, precisions=("float32", "float64"), threads=(1,)):
    return [Entrant(library, attempt, precision, count) for precision in precisions for count in threads]


@dataclass
class Record:
    times: list[float] = field(default_factory=list)
    result: Any = None

    @property
    def seconds(self):
        return median(self.times)


def contest(job, ours, peers):
    """A record for each entrant that is installed."""
    records = {}
    for entrant in ours + peers:
        try:  # Loads and compiles.
            _attempt(entrant, replace(job, repeats=min(job.repeats, 2)))
            records[entrant] = Record()
        except (AbsentError, ModuleNotFoundError) as reason:
            print(f"{entrant} is absent: {reason}", file=sys.stderr)
    running, start = list(records), time.perf_counter()
    for done in range(MOST_ROUNDS):
        if done >= FEWEST_ROUNDS and time.perf_counter() - start > SECONDS:
            break
        for entrant in running:
            seconds, records[entrant].result = _attempt(entrant, job)
            records[entrant].times.append(seconds)
        running = [each for each in running if each in ours or not done or not _is_far_behind(each, records, peers)]
    return records


def _attempt(entrant, job):
    stopwatch = Stopwatch()
    with threadpool_limits(entrant.threads):
        result = entrant.attempt(job, stopwatch, entrant.precision, entrant.threads)
    rested = time.perf_counter() + REST * (entrant.threads > 1)
    while time.perf_counter() < rested:  # After a sleep, the next entrant would start on a cold core.
        pass
    return stopwatch.seconds / (1 if job.goal else job.repeats), result


def _is_far_behind(peer, records, peers):
    """Of the peers that are at least as precise, since a row may count those alone."""
    rivals = [records[each].seconds for each in peers if each in records and each.precision >= peer.precision]
    return min(records[peer].times) > FAR_BEHIND * min(rivals)


def difference(ours, theirs):
    """Of two errors, as a share of the larger. Of two arrays, the share of the entries that differ."""
    if np.ndim(ours):
        return float(np.mean(~np.isclose(ours, np.reshape(theirs, np.shape(ours)), rtol=0, atol=1e-3)))
    return abs(ours - theirs) / (max(ours, theirs) or 1)
