"""A session's race, sweep or search. It goes on while nobody watches, and touches the project only when asked to."""

import threading
import time
from typing import Any

from sinir.common.problems import SinirError
from sinir.comparing.comparison import Comparison
from sinir.comparing.runner import SLICE_SECONDS, Job, Runner, failure
from sinir.comparing.trial import Outcome, Trial
from sinir.live.comparing_frames import reported
from sinir.live.lab_requests import plans_for
from sinir.live.race import Race
from sinir.live.scheduler import Scheduler
from sinir.live.session import Session
from sinir.project import kept_runs
from sinir.project.project import Project

REPORT_SECONDS = 1 / 30
CLOCK_SECONDS = 0.2  # How often a search looks at its time.
REST_A_REPORT = 5  # Times what a report took to make, so that large ones come less often.


class Lab:
    def __init__(self, session: Session, scheduler: Scheduler, runner: Runner) -> None:
        self.report: dict[str, Any] | None = None  # The frame's part. A new object whenever there is news.
        self._session, self._scheduler, self._runner = session, scheduler, runner
        self._lock = threading.RLock()
        self._kind, self._number = "", 0
        self._comparisons: list[Comparison] = []
        self._going: dict[Comparison, Job] = {}  # With what cancels each.
        self._replay: Trial | None = None
        self._problem: str | None = None
        self._opened: Project | None = None
        self._is_report_due, self._rest = False, REPORT_SECONDS
        self._reports = self._reported = 0  # Counts, so that a slow report cannot replace a newer one.

    @property
    def is_busy(self) -> bool:
        return bool(self._going or self._replay)

    def start(self, kind: str, **request: Any) -> None:
        """In place of the last one."""
        plans = plans_for(self._session.state.project, kind, **request)
        self._session.keep()  # It needs an address, to be found again after a reload.
        with self._lock:
            self.clear()
            self._kind, self._comparisons = kind, [Comparison(plan) for plan in plans]
            for comparison in self._comparisons:
                self._launch(comparison)

    def stop(self) -> None:
        """What is done so far stays."""
        with self._lock:
            for comparison in list(self._going):
                self._going.pop(comparison)()
            self._replay = None
        self._plan_report()

    def clear(self) -> None:
        with self._lock:
            self._comparisons, self._problem, self._number = [], None, self._number + 1
            self._opened = None
            self.stop()

    def take(self, number: int, part: int, place: int, keep: bool = False, in_place_of_table: bool = False) -> None:
        """Trains one result again, and then opens it as the network or adds it to the kept runs."""
        with self._lock:
            if number != self._number or part >= len(self._comparisons):
                raise SinirError("That comparison has been replaced by another.")
            comparison = self._comparisons[part]

        def check(project: Project) -> None:
            if not (keep or in_place_of_table) and kept_runs.displaces_table(project, comparison.plan.project):
                raise kept_runs.table_refusal(
                    {"number": number, "part": part, "place": place, "in_place_of_table": True}
                )

        def taken(project: Project) -> Project:
            check(project)
            result = trial.project
            if keep:
                return kept_runs.keep_by_request(project, result, comparison.plan.name_at(place))
            # Looking through results must not push out the kept runs: one that was only looked at can be opened again.
            is_looked_at = self._opened and self._opened.graph is project.graph and self._opened.run is project.run
            self._opened = result
            return (kept_runs.with_run_of if is_looked_at else kept_runs.opened)(project, result)

        def go_on() -> None:
            if self._replay is not trial:
                return
            try:
                trial.advance(SLICE_SECONDS)
                if not trial.stop:
                    self._scheduler.later(0, go_on, "heavy")
                    return
                if self._replay is trial:
                    self._session.amend(taken, goes_on=keep)
            except Exception as error:
                self._problem = failure(error)["problem"]
            with self._lock:
                self._replay = None if self._replay is trial else self._replay
            self._plan_report()

        check(self._session.state.project)
        self._replay = trial = comparison.again(place)
        self._problem = None
        self._scheduler.later(0, go_on, "heavy")
        self._plan_report()

    def _launch(self, comparison: Comparison) -> None:
        plan = comparison.plan

        def deliver(place: int, outcome: Outcome) -> None:
            with self._lock:
                if comparison in self._going:
                    comparison.take(place, outcome)
                    look()

        def look() -> None:
            with self._lock:
                if comparison in self._going and comparison.share_done == 1:
                    self._going.pop(comparison)()
            self._plan_report()

        def keep_time() -> None:
            look()
            if comparison in self._going:
                self._scheduler.later(CLOCK_SECONDS, keep_time)

        is_own = self._kind != "momentum"
        race = Race(self._scheduler, lambda: self._session.state.project if is_own else plan.project)
        runner = race if plan.kind == "race" else self._runner
        self._going[comparison] = lambda: None  # A runner may deliver before it returns.
        cancel = runner.start(plan.project, plan.variations, deliver)
        if comparison in self._going:
            self._going[comparison] = cancel
        if plan.kind == "search":
            keep_time()

    def _plan_report(self) -> None:
        with self._lock:
            if not self._is_report_due:
                self._is_report_due = True
                self._scheduler.later(self._rest * self._scheduler.crowding, self._make_report)

    def _make_report(self) -> None:
        with self._lock:
            self._is_report_due, self._reports = False, (count := self._reports + 1)
            parts = [(each, each in self._going) for each in self._comparisons]
            head = {"number": self._number, "kind": self._kind, "problem": self._problem}
            head["isTaking"] = self._replay is not None
        began = time.thread_time()
        report = head | {"parts": [reported(*part) for part in parts]} if parts else None
        with self._lock:
            self._rest = max(REPORT_SECONDS, REST_A_REPORT * (time.thread_time() - began))
            if count > self._reported:
                self.report, self._reported = report, count
        self._session.notify()
