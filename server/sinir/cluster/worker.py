"""The process that `sinir worker` starts. It needs Redis alone: the server processes do all the saving."""

import logging
import os
import threading
import time
from contextlib import suppress
from typing import Any

from redis import Redis, RedisError
from rq import SimpleWorker, get_current_job, worker_registration
from rq.serializers import JSONSerializer

from sinir.cluster.hands import SILENCE_SECONDS, Keys, Queues, collect, connect, post
from sinir.cluster.packing import pack, unpack
from sinir.cluster.workbench import Workbench

PATIENCE_SECONDS = 8  # For the next order. After that, the server process is taken to be gone.
RETRY_SECONDS = 1

_log = logging.getLogger(__name__)


def work(url: str) -> None:
    while True:
        redis = connect(url)
        try:
            _Worker(Queues.of(redis), connection=redis, serializer=JSONSerializer, worker_ttl=20).work()
        except RedisError as error:
            _log.warning("Redis cannot be reached: %s", error)
        time.sleep(RETRY_SECONDS)


def lend_a_hand(token: str) -> None:
    """The one kind of job."""
    job = get_current_job()
    assert job
    redis, keys, workbench, is_over = job.connection, Keys.of(token), Workbench(), threading.Event()
    redis.set(keys.alive, 1, ex=SILENCE_SECONDS)
    threading.Thread(target=_show_life, args=[redis, keys.alive, is_over], daemon=True).start()
    try:
        post(redis, keys.answers, pack("here"))
        while order := collect(redis, keys.orders, PATIENCE_SECONDS):
            name, *arguments = unpack(order)
            post(redis, keys.answers, pack(getattr(workbench, name)(*arguments)))
    finally:
        is_over.set()
        redis.delete(keys.alive)


def _show_life(redis: "Redis", key: str, is_over: threading.Event) -> None:
    """Also while a kernel compiles. A key that has lapsed, or that Redis has lost, stays away."""
    with suppress(RedisError):
        while not is_over.wait(SILENCE_SECONDS / 8):
            redis.expire(key, SILENCE_SECONDS)


class _Worker(SimpleWorker):
    """It does not fork for a job, so kernels are loaded once."""

    max_connection_wait_time = RETRY_SECONDS

    def request_stop(self, *_: Any) -> None:
        """At once: a job can be endless, and its server process has the checkpoint."""
        with suppress(RedisError):
            self.register_death()  # type: ignore[no-untyped-call]
        os._exit(0)

    def subscribe(self) -> None:
        """It takes no commands from RQ, whose thread for them would be left behind whenever Redis goes away."""

    def heartbeat(self, *arguments: Any, **options: Any) -> None:
        super().heartbeat(*arguments, **options)
        worker_registration.register(self)  # Again, in case Redis has restarted.
