"""Runs short jobs, first come first served, so that many runs share the cores fairly.

There are three lanes:
- "prompt", a pool of threads for answering commands, and for what waits, such as saving;
- "heavy", a thread for each core, for slices that spend their time in kernels;
- "brief", one thread, for the small slices and frames of runs at watching speed. They are nearly all Python, so more
  threads would only fight over the GIL.
"""

import heapq
import logging
import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Literal

Job = Callable[[], None]
Lane = Literal["prompt", "heavy", "brief"]

BRIEF_SECONDS = 0.005  # A job that may take longer belongs in another lane.
BUSY_SHARE = 0.85  # Of the brief lane's time. Beyond that, it is crowded.
MOST_CROWDING = 30.0
HEAVY_RESTS_FROM, HEAVY_REST_SECONDS = 8.0, 0.11
GAUGE_SECONDS = 0.2
BURST_SECONDS = 0.012  # How long frames may wait for more to join them.

_log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self) -> None:
        self.crowding = 1.0  # How many times less often routine work should be done, for all of it to fit.
        cores = os.cpu_count() or 1
        self._pools = {
            "prompt": ThreadPoolExecutor(cores + 6, "sinir"),
            "heavy": ThreadPoolExecutor(cores, "sinir-heavy"),
        }
        self._timers: list[tuple[float, int, Job]] = []
        self._order = count()
        self._burst: list[Job] = []
        self._burst_due = math.inf
        self._changed = threading.Condition()
        self._closed = False
        self._lane = threading.Thread(target=self._keep_time, name="sinir-brief", daemon=True)
        self._lane.start()

    @property
    def is_in_brief_lane(self) -> bool:
        return threading.current_thread() is self._lane

    @property
    def heavy_rest(self) -> float:
        """On a crowded server, heavy jobs leave a core to the sockets for part of the time."""
        return HEAVY_REST_SECONDS * max(self.crowding - HEAVY_RESTS_FROM, 0) / (MOST_CROWDING - HEAVY_RESTS_FROM)

    def later(self, seconds: float, job: Job, lane: Lane = "prompt") -> None:
        """In the brief lane, the job that is most overdue goes first."""
        if lane == "heavy":
            seconds = max(seconds, self.heavy_rest)
        if lane == "brief" or seconds > 0:
            timed = job if lane == "brief" else lambda: self._submit(job, lane)
            with self._changed:
                heapq.heappush(self._timers, (time.monotonic() + seconds, next(self._order), timed))
                self._changed.notify()
        else:
            self._submit(job, lane)

    def in_a_burst(self, job: Job) -> None:
        """In the brief lane, before the slices that are waiting. Each frame wakes a thread, so several go together."""
        with self._changed:
            self._burst.append(job)
            self._burst_due = min(self._burst_due, time.monotonic() + BURST_SECONDS)
            self._changed.notify()

    def every(self, seconds: float, job: Job) -> None:
        def again() -> None:
            _logging_failure(job)
            self.later(seconds, again)

        self.later(seconds, again)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _submit(self, job: Job, lane: Lane) -> None:
        if not self._closed:
            self._pools[lane].submit(_logging_failure, job)

    def _keep_time(self) -> None:
        since, busy = time.monotonic(), 0.0
        while jobs := self._next():
            began = time.monotonic()
            for job in jobs:
                _logging_failure(job)
            now = time.monotonic()
            busy += now - began
            if now - since > GAUGE_SECONDS:
                excess = busy / (now - since) / BUSY_SHARE
                self.crowding = min(max(self.crowding * excess, 1), MOST_CROWDING)
                since, busy = now, 0.0

    def _next(self) -> list[Job]:
        with self._changed:
            while not self._closed:
                now = time.monotonic()
                wait = self._timers[0][0] - now if self._timers else math.inf
                if self._burst and (wait > 0 or now > self._burst_due):
                    jobs, self._burst, self._burst_due = self._burst, [], math.inf
                    return jobs
                if wait <= 0:
                    return [heapq.heappop(self._timers)[2]]
                self._changed.wait(min(wait, threading.TIMEOUT_MAX))
        return []


def _logging_failure(job: Job) -> None:
    try:
        job()
    except Exception:
        _log.exception("A background job failed")
