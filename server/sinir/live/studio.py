"""All the projects that are open on this server."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

from sinir.comparing.runner import Runner, SlicedRunner
from sinir.data.table import Table
from sinir.live.autosave import Autosave
from sinir.live.lab import Lab
from sinir.live.scheduler import Scheduler
from sinir.live.session import Session, State
from sinir.live.viewer import Send, Viewer
from sinir.network.graph import Graph
from sinir.project.project import Project
from sinir.storage.database import DatabaseError
from sinir.storage.store import NO_SUCH_PROJECT, NotFoundError, Store, new_token

ABANDONED_SECONDS = 600.0  # A project that nobody watches for this long is paused, saved and closed.
CLOSING_SECONDS = 30.0
CATCH_UP_SECONDS = 0.5


@dataclass
class _Open:
    session: Session
    autosave: Autosave
    lab: Lab
    viewers: int = 0
    left_at: float = field(default_factory=time.monotonic)


class Studio:
    def __init__(self, store: Store, runner: Runner | None = None) -> None:
        self.store = store
        self._scheduler = Scheduler()
        self._runner = runner or SlicedRunner(lambda job: self._scheduler.later(0, job, "heavy"))  # For sweeps.
        self._open: dict[tuple[str, str], _Open] = {}
        self.clipboards: dict[str, Graph] = {}  # By owner. Held here, so that weights are exact, and in every tab.
        self.uploads: dict[str, tuple[str, str, Table]] = {}  # By owner, the table being previewed: id, title and rows.
        self._lock = threading.RLock()
        self._scheduler.every(CLOSING_SECONDS, self.close_abandoned)
        self._scheduler.every(CATCH_UP_SECONDS, self.catch_up)

    def session(self, project_id: str, owner: str) -> Session:
        """The owner's project, from the database if it is not open yet."""
        with self._lock:
            if entry := self._open.get((project_id, owner)):
                entry.left_at = time.monotonic()
        if entry is None:
            project, revision, stamp, receipts = self.store.open(project_id, owner)
            state = State(project, revision, receipts=receipts)
            return self._add(Session(project_id, owner, state, self._scheduler), stamp)
        if not entry.viewers:  # Those that are watched are kept up anyway.
            with suppress(*DatabaseError):  # The project can still be downloaded.
                if entry.autosave.status == "saved" and not self.store.stamps([project_id]):
                    self.forget(project_id)  # Another process has removed it for good.
                    raise NotFoundError(NO_SUCH_PROJECT)
                entry.autosave.catch_up(is_watched=False)
        return entry.session

    def sessions(self) -> list[Session]:
        return [entry.session for entry in list(self._open.values()) if not entry.session.is_stand_in]

    def comparing(self) -> list[Session]:
        """Those in which a race, a sweep or a search is going."""
        return [entry.session for entry in list(self._open.values()) if entry.lab.is_busy]

    def in_use(self) -> list[Session]:
        return [entry.session for entry in list(self._open.values()) if entry.viewers or entry.session.state.playing]

    def viewers(self) -> int:
        return sum(entry.viewers for entry in list(self._open.values()))

    def failing_saves(self) -> int:
        return sum(entry.autosave.status == "failed" for entry in list(self._open.values()))

    def crowding(self) -> float:
        return self._scheduler.crowding

    def draft(self, project: Project, owner: str, is_share: bool) -> Session:
        """A session that is saved, as the owner's own project, only once they do something with it."""
        return self._add(Session(new_token(), owner, State(project, kept=False), self._scheduler, is_share))

    def watch(self, session: Session, send: Send) -> Viewer:
        with self._lock:
            entry = self._open[session.id, session.owner]
            entry.viewers += 1
            return Viewer(session, entry.autosave, entry.lab, self._scheduler, send)

    def leave(self, viewer: Viewer) -> None:
        viewer.close()
        with self._lock:
            entry = self._open[viewer.session.id, viewer.session.owner]
            entry.viewers, entry.left_at = entry.viewers - 1, time.monotonic()

    def forget(self, project_id: str) -> None:
        """One that was removed for good. If a page has it open, it is saved anew."""
        with self._lock:
            for key in [key for key, entry in self._open.items() if key[0] == project_id and not entry.viewers]:
                del self._open[key]

    def save_now(self, session: Session) -> None:
        if entry := self._open.get((session.id, session.owner)):
            entry.autosave.save_now()

    def catch_up(self) -> None:
        """Shows each viewer what another process has saved."""
        watched = {key[0]: entry.autosave for key, entry in list(self._open.items()) if entry.viewers}
        with suppress(*DatabaseError):  # Saving reports that.
            stamps = self.store.stamps(watched) if watched else {}
            for project_id, autosave in watched.items():
                if stamps.get(project_id) != autosave.stamp:
                    autosave.catch_up()

    def close_abandoned(self, seconds: float = ABANDONED_SECONDS) -> None:
        def abandoned() -> list[tuple[tuple[str, str], _Open]]:
            now, entries = time.monotonic(), list(self._open.items())
            return [(key, entry) for key, entry in entries if not entry.viewers and now - entry.left_at >= seconds]

        for _, entry in abandoned():
            entry.lab.stop()
            entry.session.pause()
            entry.autosave.save_now()
        with self._lock:
            for key, entry in abandoned():
                if entry.autosave.status in ("saved", "unkept"):
                    del self._open[key]
            for held in (self.clipboards, self.uploads):
                for owner in held.keys() - {owner for _, owner in self._open}:
                    del held[owner]

    def close(self) -> None:
        self._scheduler.close()
        for entry in list(self._open.values()):
            entry.lab.stop()
            entry.session.pause()
            entry.autosave.save_now()

    def _add(self, session: Session, stamp: str | None = None) -> Session:
        """Of two requests that open a project at once, both get the first one's session."""
        autosave = Autosave(session, self.store, self._scheduler, stamp)
        entry = _Open(session, autosave, Lab(session, self._scheduler, self._runner))
        with self._lock:
            return self._open.setdefault((session.id, session.owner), entry).session
