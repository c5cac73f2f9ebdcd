"""Makes trials side by side, at a pace that can be watched."""

import math
import threading
import time
from collections.abc import Callable, Sequence

from sinir.comparing.runner import SLICE_SECONDS, Deliver, Job, failure
from sinir.comparing.trial import Trial
from sinir.comparing.variation import Variation
from sinir.live.scheduler import Scheduler
from sinir.project.project import FLAT_OUT, Project

LAPS_A_SECOND = 30


class Race:
    """A runner that also delivers each trial's progress. None starts a lap before all have finished the last."""

    def __init__(self, scheduler: Scheduler, paced_by: Callable[[], Project]) -> None:
        self._scheduler, self._paced_by = scheduler, paced_by
        self._cancelled = threading.Event()
        self._trials: dict[int, Trial] = {}
        self._behind: list[int] = []
        self._mark = self._lap = 0  # In presentations.
        self._lap_began = time.monotonic()

    def start(self, project: Project, variations: Sequence[Variation], deliver: Deliver) -> Job:
        assert project.patterns
        rows, going = project.patterns.training_rows, list(range(len(variations)))

        def move(place: int, seconds: float) -> None:
            try:
                trial = self._trials[place] = self._trials.get(place) or Trial(project, variations[place])
                trial.advance(seconds, self._mark)
                outcome = trial.outcome() if trial.stop else trial.progress()
            except Exception as error:
                outcome = failure(error)
            deliver(place, outcome)
            if "problem" in outcome or outcome["stop"]:
                going.remove(place)
            elif not trial.has_reached(self._mark):
                self._behind.append(place)

        def tick() -> None:
            deadline = time.monotonic() + SLICE_SECONDS
            if not self._behind:
                if rest := self._start_lap(rows):
                    return self._go_on(rest, tick)
                self._behind = going.copy()
            while self._behind and (left := deadline - time.monotonic()) > 0:
                move(self._behind.pop(0), left)
            return self._go_on(0, tick) if going else None

        self._go_on(0, tick)
        return self._cancelled.set

    def _go_on(self, seconds: float, tick: Job) -> None:
        if not self._cancelled.is_set():
            self._scheduler.later(seconds, tick, "heavy")

    def _start_lap(self, rows: int) -> float:
        """Moves the mark on, or says how long to rest first. Flat out, laps grow until they fill their time."""
        pace, took = self._paced_by(), time.monotonic() - self._lap_began
        if pace.speed == FLAT_OUT:
            self._lap = max(2 * self._lap if took < 1 / LAPS_A_SECOND else self._lap, 1)
        else:
            steps = math.ceil(pace.speed / LAPS_A_SECOND)
            if self._mark and (rest := steps / pace.speed - took) > 0:
                return rest
            self._lap = steps * (rows if pace.step == "epoch" else 1)
        self._mark, self._lap_began = self._mark + self._lap, time.monotonic()
        return 0
