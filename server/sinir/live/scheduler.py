"""Runs short jobs on a few threads, first come first served, so that many runs share the cores fairly."""

import logging
import os
import sched
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self) -> None:
        # More threads than cores, so that a frame or a save need not wait for a slice.
        self._pool = ThreadPoolExecutor((os.cpu_count() or 1) + 2, "sinir")
        self._timers = sched.scheduler(time.monotonic)
        self._new_timer = threading.Event()
        self._closed = False
        threading.Thread(target=self._keep_time, name="sinir-clock", daemon=True).start()

    def later(self, seconds: float, job: Callable[[], None]) -> None:
        if seconds > 0:
            self._timers.enter(seconds, 0, self.later, (0, job))
            self._new_timer.set()
        elif not self._closed:
            self._pool.submit(_logging_failure, job)

    def every(self, seconds: float, job: Callable[[], None]) -> None:
        def again() -> None:
            _logging_failure(job)
            self.later(seconds, again)

        self.later(seconds, again)

    def close(self) -> None:
        self._closed = True
        self._new_timer.set()

    def _keep_time(self) -> None:
        while not self._closed:
            self._new_timer.wait(self._timers.run(blocking=False))
            self._new_timer.clear()


def _logging_failure(job: Callable[[], None]) -> None:
    try:
        job()
    except Exception:
        _log.exception("A background job failed")
