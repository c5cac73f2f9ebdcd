"""One open project: the commands on it, and its run.

The session's state is an immutable value. A slice of training works on its own copy, outside the lock, and its result
is dropped if a command came in meanwhile. So no command ever waits for training, and readers need no lock.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from sinir.common.problems import Edit, SinirError
from sinir.common.values import altered
from sinir.live.scheduler import BRIEF_SECONDS, Lane, Scheduler
from sinir.live.undo import Undo
from sinir.project.edits import apply_edits
from sinir.project.kept_runs import keep_run
from sinir.project.project import FLAT_OUT, Project
from sinir.project.replaying import Moment, moment_of
from sinir.project.timeline import Timeline, moved
from sinir.training.run import Run

FIRST_SLICE_SECONDS = 0.01  # So that a command shows at once.
SLICE_SECONDS = 0.05  # Each makes a frame, and drawing more of those would take the cores from training.
LONGEST_SLICE_SECONDS, SECONDS_A_WEIGHT = 0.125, 1e-6
FLAT_OUT_RESTS = 4  # In a crowd, those who watch each epoch come first.
MOST_TICKS_A_SECOND = 60
LONGEST_TICK_SECONDS = 1 / 11
MOST_RECEIPTS = 50
GUEST = "guest "  # Begins the name of an owner whose work is never saved.


@dataclass(frozen=True, eq=False)
class State:
    project: Project
    revision: int = 0  # Counts edits, and not training.
    undo: Undo = field(default_factory=Undo)
    playing: bool = False
    owed: int = 0  # Steps to finish before the next rest.
    kept: bool = True  # False for an example or a shared network that is only being looked at.
    receipts: dict[str, int] = field(default_factory=dict)  # For each page that made edits, the number of its last.
    timeline: Timeline = field(default_factory=lambda: Timeline(()))  # The session starts it from the project.
    seeking: Moment | None = None  # Where the timeline is on its way to.

    @property
    def whole(self) -> Project:
        """What is saved: looking at an earlier moment must not cost the later ones."""
        return self.timeline.ahead or self.project

    @property
    def is_flat_out(self) -> bool:
        return self.playing and self.project.speed == FLAT_OUT


class Session:
    def __init__(self, session_id: str, owner: str, state: State, scheduler: Scheduler, is_share: bool = False) -> None:
        self.id, self.owner, self.is_share = session_id, owner, is_share
        self.state = replace(state, timeline=Timeline.of(state.project))
        self.is_stand_in = False  # One whose state is copied from a presenter's. It only seems to train.
        self.listeners: set[Callable[[], None]] = set()
        self._scheduler = scheduler
        self._lock = threading.RLock()
        self._turn = object()  # Each command starts a new turn, which ends the slices of the one before.
        self._due = 0.0  # When the next slice is, so that an edit does not hurry a slow run.
        self._receiving: dict[str, int] = {}

    def edit(self, revision: int, edits: list[Edit]) -> None:
        names = {str(edit.get("do")) for edit in edits}
        goes_on = names.isdisjoint(["reset", "new_weights", "open_run"])
        self.change(revision, lambda project: apply_edits(project, edits), goes_on, is_own_work=names != {"reset"})

    def change(
        self, revision: int, alter: Callable[[Project], Project], goes_on: bool, is_own_work: bool = True
    ) -> None:
        """One step that can be undone. A run that `goes_on` does so if the project can still train."""
        with self._lock:
            state = self.state
            if revision != state.revision:
                raise SinirError("This network was just changed in another tab, so that edit was not made. Try again.")
            project = alter(state.project)
            timeline = state.timeline.edited(state.project, project)
            if not timeline.ahead:
                project = _with_old_run_kept(state, project)
            self._command(
                self._due,
                project=project,
                revision=revision + 1,
                timeline=timeline,
                undo=state.undo.before_edit(state.whole),
                playing=state.playing and goes_on and not project.problems,
                owed=0,
                kept=state.kept or is_own_work,
            )

    @contextmanager
    def receiving(self, receipts: dict[str, int]) -> Iterator[None]:
        """A change made in here is saved together with these, so a page can tell later whether it was made."""
        with self._lock:
            self._receiving = receipts
            try:
                yield
            finally:
                self._receiving = {}

    def amend(self, alter: Callable[[Project], Project], goes_on: bool) -> None:
        """A change that was asked for a while ago, and so applies to whatever the project is by now."""
        with self._lock:
            self.change(self.state.revision, alter, goes_on)

    def keep(self) -> None:
        with self._lock:
            self._command(self._due, kept=True)

    def undo(self) -> None:
        self._travel(Undo.back)

    def redo(self) -> None:
        self._travel(Undo.forward)

    def train(self) -> None:
        with self._lock:
            state = self.state
            if state.timeline.ahead and not state.project.problems:
                self.state = replace(
                    state,
                    project=_with_old_run_kept(state, state.project),
                    revision=state.revision + 1,
                    timeline=state.timeline.ending_at(state.project),
                    undo=replace(state.undo.before_edit(state.whole), in_training=True),
                )
            self._start(playing=True, owed=0)

    def step(self) -> None:
        with self._lock:
            if self.state.timeline.ahead or self.state.seeking:
                self.move(self.state.project.step, 1)
            else:
                self._start(playing=False, owed=1 if self.state.playing else self.state.owed + 1)

    def move(self, by: str, count: int) -> None:
        """Some epochs or patterns back, or forwards: along the timeline, and from its end on by training."""
        with self._lock:
            state = self.state
            rows = state.project.patterns.training_rows if state.project.patterns else 1
            moment = moved(state.seeking or moment_of(state.project), by, count, rows)
            command = self._start if moment > moment_of(state.whole) else self._command
            command(playing=False, owed=0, seeking=moment)

    def rewind(self, epoch: int) -> None:
        with self._lock:
            self._command(playing=False, owed=0, seeking=min((epoch, 0), moment_of(self.state.whole)))

    def pause(self) -> None:
        with self._lock:
            self._command(playing=False, owed=0)

    def set_pace(self, **speed_and_step: Any) -> None:
        with self._lock:
            project, timeline = replace(self.state.project, **speed_and_step), self.state.timeline
            ahead = timeline.ahead and replace(timeline.ahead, **speed_and_step)
            self._command(project=project, timeline=replace(timeline, ahead=ahead), owed=0)

    def start_from(self, project: Project, revision: int, can_undo: bool) -> None:
        """Takes on a version that was made elsewhere."""
        with self._lock:
            undo = self.state.undo.before_edit(self.state.whole) if can_undo else Undo()
            self._command(
                project=project, revision=revision, timeline=Timeline.of(project), undo=undo, playing=False, owed=0
            )

    def hand_over(self, revision: int) -> tuple[object, Project] | None:
        """Leaves a flat-out run to the caller, who passes its progress to `take` until that says to stop."""
        with self._lock:
            if not (self.state.is_flat_out and self.state.revision == revision):
                return None
            self._turn = object()
            return self._turn, self.state.project

    def take_back(self, turn: object) -> None:
        with self._lock:
            if turn is self._turn:
                self._command()

    def take(self, turn: object, trained: Project, seconds: float, owed: int = 0) -> bool:
        """The result of a slice, unless a command has come in since. Returns whether there is to be another."""
        state = self.state
        playing, owed = (False, 0) if trained.run and trained.run.stop else (state.playing, owed)
        timeline = state.timeline.trained(trained, seconds)
        with self._lock:
            if turn is not self._turn:
                return False
            self.state = altered(state, project=trained, timeline=timeline, playing=playing, owed=owed)
        self.notify()
        return playing or bool(owed)

    def notify(self) -> None:
        for listener in tuple(self.listeners):
            listener()

    def _start(self, **changes: Any) -> None:
        state = self.state
        for problem in state.project.problems:
            raise SinirError(problem)
        self._command(undo=state.undo.before_training(state.whole), kept=state.kept or not self.is_share, **changes)

    def _travel(self, move: Callable[[Undo, Project], tuple[Undo, Project]]) -> None:
        with self._lock:
            state = self.state
            undo, project = move(state.undo, state.whole)
            project = replace(project, speed=state.project.speed, step=state.project.step)
            timeline = Timeline.of(project)
            self._command(
                project=project, timeline=timeline, revision=state.revision + 1, undo=undo, playing=False, owed=0
            )

    def _command(self, due: float = 0.0, /, seeking: Moment | None = None, **changes: Any) -> None:
        if self.owner.startswith(GUEST):
            changes["kept"] = False
        if self._receiving:
            held = dict(self.state.receipts)
            held |= {page: max(held.pop(page, 0), number) for page, number in self._receiving.items()}
            changes["receipts"] = dict(list(held.items())[-MOST_RECEIPTS:])
        self.state, self._turn = replace(self.state, seeking=seeking, **changes), object()
        if self.state.playing or self.state.owed or self.state.seeking:
            self._schedule(self._turn, None, max(due, time.monotonic()))
        self.notify()

    def _schedule(self, turn: object, run: Run | None, due: float, lane: Lane = "prompt") -> None:
        def tick() -> None:
            try:
                self._slice(turn, run, due)
            except Exception:
                self.pause()
                raise

        self._due = due
        self._scheduler.later(due - time.monotonic(), tick, lane)

    def _slice(self, turn: object, run: Run | None, due: float) -> None:
        state = self.state
        if turn is not self._turn:
            return
        if state.seeking:
            self._seek(turn, state, state.seeking)
            return
        project, speed, crowding = state.project, state.project.speed, self._scheduler.crowding
        run, seconds = (run, _slice_seconds(project, crowding)) if run else (project.resumed(), FIRST_SLICE_SECONDS)
        steps_a_tick, gap = _tick(speed, crowding, due) if state.playing and speed else (0, 0)
        owed, began = state.owed or steps_a_tick, time.thread_time()
        end, before, by_epoch = run.end_of_run(), run.presented, project.step == "epoch"
        until = min([end] * state.playing + [run.end_of_epochs(owed) if by_epoch else before + owed] * bool(owed))

        learnt, epochs = run.seconds_learning, run.advance(until, seconds).shape[1]
        owed, cost = max(owed - (epochs if by_epoch else run.presented - before), 0), time.thread_time() - began
        reached = run.state_towards(end) if state.playing else run.state
        to_replay = min(cost, run.seconds_learning - learnt)
        if self.take(turn, project.with_progress(run.graph, reached), to_replay, owed):
            if steps_a_tick and not owed:
                due = max(due + gap, time.monotonic())
                self._schedule(turn, run, due, "brief" if cost < BRIEF_SECONDS and not run.rule.solves else "heavy")
            else:
                rest = FLAT_OUT_RESTS * self._scheduler.heavy_rest if state.is_flat_out else 0
                self._schedule(turn, run, time.monotonic() + rest if rest else due, "heavy")

    def _seek(self, turn: object, state: State, moment: Moment) -> None:
        timeline, project, is_there = state.timeline.towards(state.project, moment, SLICE_SECONDS)
        with self._lock:
            if turn is self._turn:
                self._command(project=project, timeline=timeline, seeking=None if is_there else moment)


def _slice_seconds(project: Project, crowding: float) -> float:
    """A large network's frames cost more, so they come less often, unless others are waiting for the core."""
    return min(SLICE_SECONDS + SECONDS_A_WEIGHT * len(project.graph.links) / crowding, LONGEST_SLICE_SECONDS)


def _tick(speed: int, crowding: float, due: float) -> tuple[int, float]:
    """The steps to make now, and the seconds until the next. On a crowded server, the same speed takes fewer ticks."""
    steps, seconds = math.ceil(speed / MOST_TICKS_A_SECOND), min(crowding / MOST_TICKS_A_SECOND, LONGEST_TICK_SECONDS)
    if seconds <= steps / speed:
        return steps, steps / speed
    return max(int(speed * (due + seconds)) - int(speed * due), 1), seconds


def _with_old_run_kept(state: State, project: Project) -> Project:
    """Going on from an earlier moment. A few patterns back, with no change since, lose nothing worth comparing."""
    old, shown = state.whole.run, state.project.run
    epoch, changes = (shown.epoch, shown.changes) if shown else (0, ())
    is_lost = old and (old.epoch > epoch or len(old.changes) > len(changes))
    return keep_run(project, state.whole) if is_lost else project
