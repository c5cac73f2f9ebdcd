"""A sweep of 48 trials of the circle example, on one worker and on two: the median of three rounds."""

import queue
from statistics import median
from time import perf_counter

from sinir.cluster.hands import Queues, connect
from sinir.cluster.sweeps import WorkerRunner
from sinir.project.examples import EXAMPLES
from tests.bench.figures import table
from tests.services import Redis, Worker
from tests.serving import eventually

VARIATIONS = [{"seed": seed, "training": {"epochs": 2000, "goal": None}} for seed in range(48)]


def timed_sweep(queues):
    outcomes, began = queue.SimpleQueue(), perf_counter()
    WorkerRunner(queues).start(EXAMPLES["circle"].project(), VARIATIONS, lambda *each: outcomes.put(each))
    errors = {place: outcome["last"] for place, outcome in (outcomes.get(timeout=90) for _ in VARIATIONS)}
    return perf_counter() - began, errors


def measured(queues, workers):
    eventually(lambda: queues.workers() == workers)
    seconds, errors = zip(*(timed_sweep(queues) for _ in range(4)), strict=True)
    return median(seconds[1:]), errors[-1]  # The first round loads the kernels.


def main():
    with Redis() as redis, Worker(redis):
        queues = Queues.of(connect(redis.url))
        one, errors = measured(queues, 1)
        with Worker(redis):
            two, same_errors = measured(queues, 2)
    assert errors == same_errors
    table(["One worker", "Two workers", "Times as fast"], [[f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}"]])


if __name__ == "__main__":
    main()
