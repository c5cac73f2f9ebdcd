"""Moves runs that go on flat out to workers. Until one is free, and whenever one is lost, the server trains on."""

import logging
import threading
import time

from sinir.cluster.hands import Hand, Queues, WorkerLostError
from sinir.cluster.workbench import progress_of, rest_after, with_progress
from sinir.live.session import Session
from sinir.project.file import to_bytes

LONG_SECONDS = 1.0  # A run is long once it has been seen twice, this far apart, with no edit between.
REPORT_SECONDS = 0.05
AFTER_LOSS_SECONDS = 2.0

_log = logging.getLogger(__name__)


class LongRuns:
    def __init__(self, queues: Queues) -> None:
        self.on_workers: set[Session] = set()
        self._queues = queues
        self._seen: dict[Session, int] = {}
        self._tended: set[Session] = set()

    def look(self, sessions: list[Session]) -> None:
        seen = {each: each.state.revision for each in sessions if each.state.is_flat_out}
        for session, revision in seen.items() & self._seen.items():
            if session not in self._tended:
                self._tended.add(session)
                threading.Thread(target=self._tend, args=[session, revision], name="sinir-run", daemon=True).start()
        self._seen = seen

    def _tend(self, session: Session, revision: int) -> None:
        hand = Hand(self._queues.runs)
        try:
            while (state := session.state).is_flat_out and state.revision == revision:
                if hand.has_come():
                    hand.ask("load", to_bytes(state.project))
                    hand.ask("rehearse")
                    self._train(session, revision, hand)
                    break
        except WorkerLostError:
            _log.warning("A worker was lost. Its run goes on from the last checkpoint")
            time.sleep(AFTER_LOSS_SECONDS)
        finally:
            hand.let_go()
            self._tended.discard(session)

    def _train(self, session: Session, revision: int, hand: Hand) -> None:
        """Until a command comes, the run ends, or a sweep wants the worker."""
        if not (handed := session.hand_over(revision)):
            return
        turn, project = handed
        seconds = max(REPORT_SECONDS, rest_after(project))
        try:
            self.on_workers.add(session)
            hand.ask("resume", progress_of(project))
            while session.take(turn, with_progress(project, hand.ask("train", seconds)), seconds):
                if self._queues.has_waiting_sweep():
                    break
        finally:
            self.on_workers.discard(session)
            session.take_back(turn)
