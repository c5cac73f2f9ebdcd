"""Where trials are made. Whatever has `start` can take the place of the runner here, such as a queue of workers."""

import logging
import os
import threading
import time
from collections.abc import Callable, Sequence
from typing import Protocol

from sinir.common.problems import SinirError
from sinir.comparing.trial import Outcome, Trial
from sinir.comparing.variation import Variation
from sinir.project.project import Project

SLICE_SECONDS = 0.02
TINY_TRIALS = 4  # As many in one slice are mostly Python, so more threads would only fight over the GIL.

Job = Callable[[], None]
Deliver = Callable[[int, Outcome], None]

_log = logging.getLogger(__name__)


class Runner(Protocol):
    def start(self, project: Project, variations: Sequence[Variation], deliver: Deliver) -> Job:
        """Returns at once, with what to call to cancel the rest.

        Each trial's place in the list and its outcome, which is `run_trial(project, variation)`, go to `deliver`: once,
        from any thread, and about in the order of the list. A trial that fails has the outcome {"problem": words}.
        """


class SlicedRunner:
    """Makes trials in short jobs, a few trials at a time. Other work that is submitted gets its turn between them."""

    def __init__(self, submit: Callable[[Job], object], lanes: int | None = None) -> None:
        self._submit, self._lanes = submit, lanes or os.cpu_count() or 1

    def start(self, project: Project, variations: Sequence[Variation], deliver: Deliver) -> Job:
        waiting, cancelled = iter(list(enumerate(variations))), threading.Event()
        spare_lanes = threading.Semaphore(self._lanes - 1)

        def work(is_spare: bool, place: int = 0, trial: Trial | None = None) -> None:
            deadline, finished = time.monotonic() + SLICE_SECONDS, 0
            while not cancelled.is_set() and (left := deadline - time.monotonic()) > 0:
                try:
                    if trial is None:
                        if (taken := next(waiting, None)) is None:
                            return
                        place, variation = taken
                        trial = Trial(project, variation)
                    trial.advance(left)
                    if not trial.stop:
                        continue
                    outcome = trial.outcome()
                except Exception as error:
                    outcome = failure(error)
                deliver(place, outcome)
                trial, finished = None, finished + 1
                if is_spare and finished >= TINY_TRIALS:
                    spare_lanes.release()
                    return
            if not cancelled.is_set():
                self._submit(lambda: work(is_spare, place, trial))
                while finished < TINY_TRIALS and spare_lanes.acquire(blocking=False):
                    self._submit(lambda: work(is_spare=True))

        self._submit(lambda: work(is_spare=False))
        return cancelled.set


def failure(error: Exception) -> Outcome:
    """Whoever waits for a trial must hear of it, whatever went wrong."""
    if isinstance(error, SinirError):
        return {"problem": str(error)}
    _log.error("A trial failed", exc_info=error)
    return {"problem": f"The run failed unexpectedly ({type(error).__name__})."}
