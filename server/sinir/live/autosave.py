"""Keeps an open project and its row in the database the same, whichever of them changes."""

import logging
import threading
import time
from dataclasses import replace

from sinir.common.problems import SinirError
from sinir.live.scheduler import Scheduler
from sinir.live.session import Session, State
from sinir.project.file import LONGEST_TITLE
from sinir.project.project import Project
from sinir.storage.database import DatabaseError, cause_of, public_cause_of
from sinir.storage.store import ConflictError, Store, new_token

AFTER_EDIT_SECONDS = 0.1
WHILE_TRAINING_SECONDS = 5.0
CHECKPOINT_REST = 30  # A large run checkpoints less often: after this many times the work of its last save.
AFTER_FAILURE_SECONDS = 3.0
NOTICE_SECONDS = 60.0
COPY_MARK = " (conflicting copy)"

_log = logging.getLogger(__name__)


class Autosave:
    def __init__(self, session: Session, store: Store, scheduler: Scheduler, stamp: str | None) -> None:
        self.stamp = stamp  # Of the stored version that the session's project comes from.
        self._session, self._store, self._scheduler = session, store, scheduler
        self._saved: Project | None = session.state.whole if stamp else None
        self.saved_revision = session.state.revision
        self._failure: str | None = None
        self._conflict: str | None = None
        self._cost = 0.0
        self._due: float | None = None
        self._planning, self._writing = threading.Lock(), threading.Lock()
        session.listeners.add(self._plan)

    @property
    def status(self) -> str:
        return self.status_of(self._session.state)

    def status_of(self, state: State) -> str:
        """It is "saved" only once the database has committed that very project."""
        if not state.kept:
            return "unkept"
        return "saved" if state.whole is self._saved else "failed" if self._failure else "saving"

    @property
    def notice(self) -> str | None:
        """What the user has to be told about saving."""
        return self._failure if self.status == "failed" else self._conflict

    def save_now(self) -> None:
        with self._writing:
            if self.status in ("saved", "unkept"):
                return
            try:
                self._write(self._session.state)
                self._failure = None
            except (*DatabaseError, SinirError) as error:
                if not self._failure:
                    _log.error("A project could not be saved: %s", cause_of(error))
                self._failure = (
                    f"The server could not save this: {public_cause_of(error)}. The last saved version is whole. "
                    "It keeps trying; download a copy to be safe."
                )
        self._session.notify()

    def catch_up(self, is_watched: bool = True) -> None:
        """Takes in what another server process, or a restore, has done to the row."""
        with self._writing:
            session = self._session
            stored = self._store.stamps([session.id]).get(session.id)
            if stored == self.stamp:
                return
            if stored is None:  # A restore removed it, but someone has it open.
                self.stamp = self._saved = None
            else:
                self._give_way(session.state, is_watched)
        session.notify()

    def _write(self, state: State) -> None:
        session, began = self._session, time.thread_time()
        try:
            self.stamp = self._store.save(
                session.id, session.owner, state.whole, state.revision, self.stamp, state.receipts
            )
        except ConflictError:
            self._give_way(state)
        else:
            self._saved, self.saved_revision, self._cost = state.whole, state.revision, time.thread_time() - began

    def _give_way(self, state: State, is_watched: bool = True) -> None:
        """The stored version wins. Edits that it lacks become a project of their own."""
        session = self._session
        stored = self._store.open(session.id, session.owner)
        notice = "This network was changed elsewhere, and you now see that version."
        if has_edits := state.revision != self.saved_revision:
            title = state.whole.title[: LONGEST_TITLE - len(COPY_MARK)] + COPY_MARK
            self._store.save(new_token(), session.owner, replace(state.whole, title=title), revision=0)
            notice += f" Yours is in My networks, as “{title}”."
        else:
            notice += " Undo goes back to yours."
        # A page that comes over from the other process knows the stored revision. For one that is here, it must rise.
        revision = state.revision + 1 if has_edits or stored.revision < state.revision else stored.revision
        is_news = is_watched or has_edits
        with session.receiving(stored.receipts):
            if session.state.revision == state.revision:  # If not, the new edit's save will lead here again.
                self.stamp, self._saved, self.saved_revision = stored.stamp, stored.project, revision
                if is_news:
                    self._tell(notice)
                session.start_from(stored.project, revision, can_undo=is_news)

    def _tell(self, notice: str) -> None:
        def withdraw() -> None:
            if self._conflict is notice:
                self._conflict = None
                self._session.notify()

        self._conflict = notice
        self._scheduler.later(NOTICE_SECONDS, withdraw)

    def _plan(self) -> None:
        state = self._session.state
        if self.status_of(state) in ("saved", "unkept"):
            return
        if self._failure:
            wait = AFTER_FAILURE_SECONDS
        elif state.playing and self._saved is not None and state.revision == self.saved_revision:
            wait = max(WHILE_TRAINING_SECONDS, self._scheduler.crowding, CHECKPOINT_REST * self._cost)
        else:
            wait = AFTER_EDIT_SECONDS
        with self._planning:
            if self._due is not None and self._due <= time.monotonic() + wait:
                return
            self._due = due = time.monotonic() + wait

        def save() -> None:
            if self._due == due:
                self.save_now()
                self._due = None  # Only now, or the slices during a slow save would each plan another.
                self._plan()

        self._scheduler.later(wait, save)
