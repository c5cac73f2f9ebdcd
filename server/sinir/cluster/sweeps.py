"""Deals a sweep's trials out to workers. While it has none, the server makes them."""

import logging
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sinir.cluster.hands import Hand, Queues, WorkerLostError
from sinir.cluster.workbench import Workbench
from sinir.common.caching import cached_property
from sinir.comparing.runner import Deliver, Job
from sinir.comparing.trial import TrialCheckpoint
from sinir.comparing.variation import Variation
from sinir.project.file import to_bytes
from sinir.project.project import Project

CHECKPOINT_SECONDS = 0.5
SHIFT_SECONDS = 10.0  # After this long, a worker goes to the next sweep in the queue.
PATIENCE_SECONDS = 2.0  # With workers that are busy, or dead, before the server sets to work itself.
IDLE_SECONDS = 0.02

_log = logging.getLogger(__name__)


@dataclass
class _Task:
    place: int
    variation: Variation
    checkpoint: TrialCheckpoint | None = None


class WorkerRunner:
    def __init__(self, queues: Queues) -> None:
        self._queues = queues
        self._cores = threading.Semaphore(os.cpu_count() or 1)  # For the trials that the server makes, of all sweeps.

    def start(self, project: Project, variations: Sequence[Variation], deliver: Deliver) -> Job:
        workers = self._queues.workers()
        sweep = _Sweep(self._queues, self._cores, project, variations, deliver, PATIENCE_SECONDS if workers else 0)
        for _ in range(min(max(workers, os.cpu_count() or 1), len(variations))):
            threading.Thread(target=sweep.work, name="sinir-sweep", daemon=True).start()
        return sweep.unfinished.clear


class _Sweep:
    def __init__(
        self,
        queues: Queues,
        cores: threading.Semaphore,
        project: Project,
        variations: Sequence[Variation],
        deliver: Deliver,
        patience: float,
    ) -> None:
        self.unfinished = set(range(len(variations)))
        self._queues, self._cores, self._project, self._deliver = queues, cores, project, deliver
        self._waiting = deque(_Task(*each) for each in enumerate(variations))
        self._hands: set[Hand] = set()
        self._patient_until = time.monotonic() + patience

    def work(self) -> None:
        """One of several threads, each with a worker if it can get one."""
        hand, own = Hand(self._queues.sweeps), Workbench(self._project)
        while self.unfinished:
            if not self._waiting:  # A trial can still come back, from a worker that is lost.
                hand.let_go()
                time.sleep(IDLE_SECONDS)
            elif hand.has_come(IDLE_SECONDS):
                self._shift(hand)
            elif not self._hands and time.monotonic() > self._patient_until:
                with self._cores:
                    self._make_trials(lambda order, *arguments: getattr(own, order)(*arguments), CHECKPOINT_SECONDS)
        hand.let_go()

    @cached_property
    def _file(self) -> bytes:
        return to_bytes(self._project)

    def _shift(self, hand: Hand) -> None:
        self._hands.add(hand)
        try:
            hand.ask("load", self._file)
            self._make_trials(hand.ask, SHIFT_SECONDS)
        except WorkerLostError:
            _log.warning("A worker was lost. Its trial goes on from the last checkpoint")
        finally:
            self._patient_until = time.monotonic() + PATIENCE_SECONDS
            self._hands.discard(hand)
            hand.let_go()

    def _make_trials(self, ask: Callable[..., Any], seconds: float) -> None:
        deadline = time.monotonic() + seconds

        def goes_on() -> bool:
            return bool(self.unfinished) and time.monotonic() < deadline

        while goes_on():
            try:
                task = self._waiting.popleft()
            except IndexError:
                return
            outcome = None
            try:
                outcome, task.checkpoint = ask("begin_trial", CHECKPOINT_SECONDS, task.variation, task.checkpoint)
                while outcome is None and goes_on():
                    outcome, task.checkpoint = ask("continue_trial", CHECKPOINT_SECONDS)
            finally:
                if outcome is None:
                    self._waiting.appendleft(task)
            if outcome is not None and self.unfinished:
                self.unfinished.discard(task.place)
                self._deliver(task.place, outcome)
