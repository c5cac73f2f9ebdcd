"""One server process's part in the cluster."""

import logging
from collections.abc import Callable
from functools import partial

from redis import RedisError

from sinir.cluster.hands import Queues, connect
from sinir.cluster.long_runs import LONG_SECONDS, LongRuns
from sinir.cluster.relay import Relay
from sinir.cluster.sweeps import WorkerRunner
from sinir.live.presenting import Presentations
from sinir.live.scheduler import Scheduler
from sinir.live.studio import Studio
from sinir.storage.store import new_token

NEWEST = "sinir:newest-server"
LOOK_SECONDS = 1.0
RECONNECTING_SECONDS = 5.0

_log = logging.getLogger(__name__)


class Member:
    def __init__(self, url: str) -> None:
        self._redis = connect(url)
        self.queues = Queues.of(self._redis)
        self.runner = WorkerRunner(self.queues)
        self.long_runs = LongRuns(self.queues)
        self.has_redis = True
        self._scheduler = Scheduler()  # Its own, so that waiting for Redis holds up nothing else.
        self._newest: object = None

    def join(self, studio: Studio, presentations: Presentations, drop_sockets: Callable[[], None]) -> None:
        self._studio, self._drop_sockets = studio, drop_sockets
        self._look()
        self._scheduler.every(LOOK_SECONDS, self._look)
        self._scheduler.every(LONG_SECONDS, lambda: self.long_runs.look(studio.sessions()))
        Relay(self._redis, studio, presentations, self._scheduler)

    def close(self) -> None:
        self._scheduler.close()

    def _look(self) -> None:
        try:
            if self._newest is None:
                self._redis.set(NEWEST, token := new_token().encode())
                self._newest = token
            newest = self._redis.get(NEWEST) or self._newest
        except RedisError as error:
            if self.has_redis:
                _log.warning("Redis cannot be reached, so this server trains by itself: %s", error)
            self.has_redis = False
            return
        if not self.has_redis:
            _log.warning("Redis is back")
        self.has_redis = True
        if newest != self._newest:
            self._newest = newest
            self._give_browsers_back()

    def _give_browsers_back(self) -> None:
        """A server has started. The proxy sends it its browsers' requests again, and their sockets have to follow."""
        for session in self._studio.sessions():
            self._studio.save_now(session)
        self._drop_sockets()
        self._scheduler.later(RECONNECTING_SECONDS, partial(self._studio.close_abandoned, RECONNECTING_SECONDS / 2))
