"""Carries a presented project from the process of its presenter to those of its followers.

They ask for it with a key, and it comes in a hash. Both lapse unless they are renewed, so nothing needs clearing up.
Without the hash, followers see the project as it was last saved.
"""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from redis import Redis, RedisError

from sinir.cluster.packing import pack, unpack
from sinir.cluster.workbench import progress_of, rest_after, with_progress
from sinir.live.presenting import FOLLOWED, Presentations, Shown
from sinir.live.scheduler import Scheduler
from sinir.live.session import Session, State
from sinir.live.studio import Studio
from sinir.live.view import View
from sinir.project.file import from_bytes, to_bytes
from sinir.project.project import Project
from sinir.storage.store import new_token

ASKING_SECONDS = 0.25
TICK_SECONDS = 0.04
LAPSE_SECONDS = 3


@dataclass
class _Sent:
    basis: tuple[Any, ...] = ()  # What the file was made of, besides the progress.
    file_stamp: str = ""
    shown: Shown | None = None
    rests_until: float = 0.0


@dataclass
class _Received:
    stamp: bytes | None = None
    file_stamp: bytes | None = None
    project: Project | None = None


class Relay:
    def __init__(self, redis: "Redis", studio: Studio, presentations: Presentations, scheduler: Scheduler) -> None:
        self._redis, self._studio, self._presentations = redis, studio, presentations
        self._sending: dict[Session, _Sent] = {}
        self._receiving: dict[Session, _Received] = {}
        scheduler.every(ASKING_SECONDS, self._ask)
        scheduler.every(TICK_SECONDS, self._carry)

    def _ask(self) -> None:
        here = self._studio.in_use()
        elsewhere = self._presentations.presenters() - set(here)
        try:
            for session in elsewhere:
                self._redis.set(f"sinir:followed:{session.id}", 1, ex=LAPSE_SECONDS)
            asked: Any = self._redis.mget([f"sinir:followed:{session.id}" for session in here]) if here else []
        except RedisError:
            elsewhere, asked = set(), []
        wanted = [session for session, is_asked_for in zip(here, asked, strict=False) if is_asked_for]
        self._sending = {session: self._sending.get(session) or _Sent() for session in wanted}
        self._receiving = {session: self._receiving.get(session) or _Received() for session in elsewhere}

    def _carry(self) -> None:
        for session in self._presentations.relayed.keys() - self._receiving.keys():
            self._presentations.relay(session, None)
        with suppress(RedisError):
            for session, sent in self._sending.items():
                self._send(session, sent)
            for session, received in self._receiving.items():
                self._receive(session, received)

    def _send(self, session: Session, sent: _Sent) -> None:
        key, (state, view) = f"sinir:shown:{session.id}", self._presentations.shown(session)
        is_there, project = self._redis.expire(key, LAPSE_SECONDS), state.project
        if is_there and (sent.shown == (state, view) or time.monotonic() < sent.rests_until):
            return
        basis = state.revision, project.rule, project.options, project.data, project.graph.wiring
        parts: dict[Any, Any] = {"stamp": new_token()}
        if not is_there or basis != sent.basis:
            parts |= {"file": to_bytes(project), "file_stamp": parts["stamp"]}
        file_stamp, looks_at = parts.get("file_stamp", sent.file_stamp), {name: vars(view)[name] for name in FOLLOWED}
        parts["moment"] = pack((file_stamp, progress_of(project), state.revision, state.playing, looks_at))
        together = self._redis.pipeline()
        together.hset(key, mapping=parts)
        together.expire(key, LAPSE_SECONDS)
        together.execute()
        sent.basis, sent.file_stamp, sent.shown = basis, file_stamp, (state, view)
        sent.rests_until = time.monotonic() + rest_after(project)

    def _receive(self, session: Session, received: _Received) -> None:
        key = f"sinir:shown:{session.id}"
        stamps: Any = self._redis.hmget(key, ["stamp", "file_stamp"])
        if stamps[0] == received.stamp:
            return
        names = ["stamp", "moment", *["file_stamp", "file"] * (stamps[1] != received.file_stamp)]
        found: Any = self._redis.hmget(key, names)
        received.stamp, moment, *file = found
        if not moment:
            self._presentations.relay(session, None)
            return
        if file:
            received.file_stamp, received.project = file[0], from_bytes(file[1])
        file_stamp, progress, revision, playing, looks_at = unpack(moment)
        if received.project and file_stamp.encode() == received.file_stamp:
            state = State(with_progress(received.project, progress), revision, playing=playing)
            self._presentations.relay(session, (state, View(**looks_at)))
