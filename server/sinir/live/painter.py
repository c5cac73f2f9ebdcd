"""Computes one viewer's results. Quick ones go with their frame. Slow ones follow, and no frame waits for them."""

import logging
import math
import time
from collections.abc import Callable
from typing import Any

from sinir.live.pictures import results
from sinir.live.scheduler import Scheduler
from sinir.live.view import View
from sinir.project.project import Project

QUICK_SECONDS = 0.015
REST = 4  # While training: the rest between results, as a multiple of the time that they take…
LONGEST_REST = 1.0  # …and at most, in seconds.
LONGEST_CROWDED_REST = 5.0
COARSE_FROM = 3.0  # The crowding from which surfaces have fewer points, until the run pauses.
REMINDER_SECONDS = 0.1
AFTER_THE_FRAME_SECONDS = 0.03  # Lets the frame that asked for slow results get out first.

Subject = tuple[Project, View, bool]  # And whether a coarse picture will do.

_log = logging.getLogger(__name__)


class Painter:
    def __init__(self, scheduler: Scheduler, when_ready: Callable[[], None]) -> None:
        self._scheduler, self._when_ready = scheduler, when_ready
        self._subject: Subject | None = None
        self._results: dict[str, Any] | None = None
        self._cost, self._ended, self._busy = math.inf, 0.0, False
        self._is_owed = self._is_reminding = False

    def latest(self, project: Project, view: View, is_training: bool) -> dict[str, Any] | None:
        """The newest results that there are. If they are for an older state, `when_ready` is called in due course."""
        subject = project, view, is_training and self._scheduler.crowding > COARSE_FROM
        if self._busy or self._subject == subject:
            return self._results
        rest = min(REST * self._cost, LONGEST_REST) * self._scheduler.crowding**2 if is_training else 0
        if (wait := self._ended + min(rest, LONGEST_CROWDED_REST) - time.monotonic()) > 0:
            self._remind(wait)
        elif self._cost < QUICK_SECONDS:
            self._paint(subject)
        else:
            self._busy = True
            self._scheduler.later(AFTER_THE_FRAME_SECONDS, lambda: self._paint_aside(subject))
        return self._results

    def _remind(self, seconds: float) -> None:
        """In case no other frame comes to ask again."""

        def remind() -> None:
            self._is_reminding = False
            if self._is_owed:
                self._when_ready()

        self._is_owed = True
        if not self._is_reminding:
            self._is_reminding = True
            self._scheduler.later(min(seconds, LONGEST_REST) + REMINDER_SECONDS, remind, "brief")

    def _paint_aside(self, subject: Subject) -> None:
        self._paint(subject)
        self._busy = False
        self._when_ready()

    def _paint(self, subject: Subject) -> None:
        self._is_owed = False
        began = time.thread_time()  # Waiting for a kernel to compile, or for a core, is no cost of these results.
        try:
            self._results = results(*subject)
        except Exception:  # A picture that fails must not freeze the page.
            _log.exception("Results could not be computed")
            self._results = {"probe": None}
        self._subject, self._cost, self._ended = subject, time.thread_time() - began, time.monotonic()
