"""Keeps one viewer's hint up to date, beside the frames and never in their way."""

import time
from collections.abc import Callable

from sinir.live.scheduler import Scheduler
from sinir.live.session import State
from sinir.project.hints import Hint, Trials, hint_for

SECONDS_WHILE_TRAINING = 0.5  # Between looks, at least.
SECONDS_AT_REST = 0.15  # Lets a burst of edits or steps pass.
REST = 20  # While training: the rest between looks, as a multiple of the time that they take…
LONGEST_REST = 3.0  # …and at most, in seconds.


class Adviser:
    def __init__(self, scheduler: Scheduler, state: Callable[[], State], when_changed: Callable[[], None]) -> None:
        self._scheduler, self._state, self._when_changed = scheduler, state, when_changed
        self._seen: State | None = None
        self._trials = Trials()
        self._shown: Hint | None = None
        self._last_kind: str | None = None
        self._cost, self._busy = 0.0, False

    def latest(self, state: State) -> Hint | None:
        """The hint to show. If it is for an older state, `when_changed` is called in due course."""
        if state.project.run is None:
            self._shown = self._last_kind = None
        elif not self._busy and state is not self._seen:
            self._busy = True
            rest = min(max(REST * self._cost, SECONDS_WHILE_TRAINING), LONGEST_REST)
            self._scheduler.later(rest * self._scheduler.crowding**1.3 if state.playing else SECONDS_AT_REST, self.look)
        return self._shown

    def look(self) -> None:
        """While a run goes on, a hint keeps its words, and comes or goes only when two looks in a row agree."""
        state, began, shown = self._state(), time.thread_time(), self._shown
        is_edited = self._seen is None or _version(state) != _version(self._seen)
        self._seen, self._trials = state, Trials() if is_edited else self._trials
        try:
            hint = hint_for(state.project, trials=self._trials)
            kind = hint.kind if hint else None
            is_confirmed_news = kind == self._last_kind and kind != (shown.kind if shown else None)
            if state.revision == self._state().revision and (not state.playing or is_confirmed_news):
                self._shown = hint
            self._last_kind = kind
        finally:
            self._cost, self._busy = time.thread_time() - began, False
        if self._shown != shown or self._state() is not state:
            self._when_changed()


def _version(state: State) -> tuple[int, int]:
    """Rewinding past a change brings back other settings, without an edit."""
    return state.revision, len(state.project.run.changes) if state.project.run else 0
