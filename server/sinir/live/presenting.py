"""Live links, on which others follow a project.

Followers never see the presenter's session. They see a stand-in that holds only what a snapshot would, with no undo
steps and another id, so whatever a frame is made of, it can give away no more than that. One viewer watches the
stand-in, and its frames are broadcast.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from sinir.live.broadcast import Broadcast, Follower
from sinir.live.scheduler import Scheduler
from sinir.live.session import GUEST, Session, State
from sinir.live.studio import Studio
from sinir.live.view import View
from sinir.network.tables import find
from sinir.project.privacy import as_shared, has_own_rows
from sinir.project.project import Project
from sinir.storage.shares import Link, Shares
from sinir.storage.store import NotFoundError, new_token
from sinir.training.state import carry

SHORTEST_GAP_SECONDS = 1 / 30
FRAMES_A_SECOND = 2500  # To all of a presentation's followers together. A large audience gets fewer each.
CHECK_SECONDS = 2.0  # How soon a change that another server process makes to a link takes effect.
FOLLOWED_WITHOUT_ROWS = ("lesson", "drawer")  # Of the presenter's view.
FOLLOWED = (*FOLLOWED_WITHOUT_ROWS, "picture", "axes", "layer", "row", "pad")

Shown = tuple[State, View]


def presenter_of(link: Link, studio: Studio) -> Session:
    assert link.presents and link.owner
    return studio.session(link.presents, link.owner)


def as_presented(project: Project, link: Link) -> Project:
    return replace(as_shared(project, link.with_rows), title=link.title)


def _is_within_an_epoch(one: Project, other: Project) -> bool:
    runs = [each.run for each in (one, other)]
    rows = max(run.rows[0] if run else 0 for run in runs)
    first, second = (run.epoch * rows + min(run.position, rows) if run else 0 for run in runs)
    return 0 < abs(first - second) < rows


def _trained_like(earlier: Project, project: Project) -> Project:
    """With the present wiring, settings and words, but the earlier weights and run."""
    old, new = earlier.graph, project.graph
    graph = new.with_parameters(carry(old.parameters, find(old.parameter_keys, new.parameter_keys), new.parameters))
    return replace(project, graph=graph, run=earlier.run and earlier.run.carried(old, new, earlier.rule, project.rule))


class Presentation:
    """Builds a live link's frames, and hands each to `broadcast`."""

    def __init__(
        self, link: Link, studio: Studio, scheduler: Scheduler, shown: Callable[[Session, Link], Shown]
    ) -> None:
        self.link, self.presenter, self.broadcast = link, presenter_of(link, studio), Broadcast()
        self._studio, self._scheduler, self._shown = studio, scheduler, shown
        self._source = shown(self.presenter, link)[0].project
        self._followed: tuple[View, tuple[str, ...]] | None = None
        self._stand_in = studio.draft(as_presented(self._source, link), GUEST + new_token(), is_share=True)
        self._stand_in.is_stand_in = True
        self._viewer = studio.watch(self._stand_in, self._pass_on)
        self._is_due, self._copying = False, threading.Lock()
        self.presenter.listeners.add(self.wake)
        self._copy()

    def wake(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._scheduler.later(SHORTEST_GAP_SECONDS / 2, self._copy)

    def end(self) -> None:
        self.presenter.listeners.discard(self.wake)
        self._studio.leave(self._viewer)
        self.broadcast.end()

    def _copy(self) -> None:
        with self._copying:
            self._is_due = False
            (state, looked_at), project = self._shown(self.presenter, self.link), self._stand_in.state.project
            if state.project is not self._source:
                self._source, project = state.project, as_presented(state.project, self.link)
            self._stand_in.state = replace(
                self._stand_in.state, project=project, revision=state.revision, playing=state.playing
            )
            names = FOLLOWED if self.link.with_rows or not has_own_rows(state.project) else FOLLOWED_WITHOUT_ROWS
            if self._followed != (looked_at, names):
                self._followed = looked_at, names
                self._viewer.look(View(**{name: getattr(looked_at, name) for name in names}))
            self._stand_in.notify()

    def _pass_on(self, header: str, arrays: bytes, acknowledge: Callable[..., None]) -> None:
        def send() -> None:
            due = time.monotonic() + max(SHORTEST_GAP_SECONDS, len(self.broadcast.followers) / FRAMES_A_SECOND)
            self.broadcast.take(header, arrays)
            self._scheduler.later(due - time.monotonic(), acknowledge)

        self._scheduler.later(0, send)


class Presentations:
    """Those that have followers on this server process. The links themselves are in the database."""

    def __init__(self, studio: Studio) -> None:
        self._studio, self._shares = studio, Shares(studio.store.engine)
        self._scheduler = Scheduler()  # Its own, so that sending to hundreds holds up nobody's training.
        self._running: dict[str, Presentation] = {}
        self._views: WeakKeyDictionary[Session, View] = WeakKeyDictionary()
        self._last_shown: WeakKeyDictionary[Session, Project] = WeakKeyDictionary()
        self.relayed: dict[Session, Shown] = {}  # From presenters who are on another process.
        self._lock = threading.RLock()

    def follow(self, link: Link, follower: Follower) -> Callable[[], None]:
        """Returns the way to leave. When the link changes or is revoked, the follower is told of an end."""
        with self._lock:
            if link.id in self._running and self._running[link.id].link != link:
                self.end(link.id)
            if link.id not in self._running:
                self._running[link.id] = started = Presentation(link, self._studio, self._scheduler, self.shown_by)
                self._check_later(started)
            broadcast = self._running[link.id].broadcast
            broadcast.add(follower)
        return partial(broadcast.remove, follower)

    def look(self, session: Session, view: View) -> None:
        self._views[session] = view
        self._wake(session)

    def relay(self, session: Session, shown: Shown | None) -> None:
        if shown:
            self.relayed[session] = shown
        else:
            self.relayed.pop(session, None)
        self._wake(session)

    def shown(self, session: Session) -> Shown:
        return self.relayed.get(session) or (session.state, self._views.setdefault(session, View()))

    def shown_by(self, session: Session, link: Link) -> Shown:
        """One pattern's change of the weights is a multiple of its row, so without the rows, show whole epochs."""
        state, view = self.shown(session)
        project, run = state.project, state.project.run
        if link.with_rows or not has_own_rows(project):
            return state, view
        last = self._last_shown.get(session) or project.reset()
        is_at_rest = not (state.playing or (run and run.position))
        if _is_within_an_epoch(last, project) and not is_at_rest:
            return replace(state, project=_trained_like(last, project)), view
        self._last_shown[session] = project
        return state, view

    def presenters(self) -> set[Session]:
        return {presentation.presenter for presentation in list(self._running.values())}

    def _wake(self, session: Session) -> None:
        for presentation in list(self._running.values()):
            if presentation.presenter is session:
                presentation.wake()

    def end(self, share_id: str) -> None:
        with self._lock:
            if presentation := self._running.pop(share_id, None):
                presentation.end()

    def _check_later(self, presentation: Presentation) -> None:
        self._scheduler.later(CHECK_SECONDS, partial(self._check, presentation))

    def _check(self, presentation: Presentation) -> None:
        """Asking for the presenter's session also keeps it open."""
        link = presentation.link
        if self._running.get(link.id) is not presentation:
            return
        self._check_later(presentation)
        try:
            stands = self._shares.link(link.id) == link and presenter_of(link, self._studio) is presentation.presenter
        except NotFoundError:
            stands = False
        with self._lock:
            if not (stands and presentation.broadcast.followers):
                self.end(link.id)
