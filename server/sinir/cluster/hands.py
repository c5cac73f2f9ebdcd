"""How a server process gets a worker to itself for a while, and talks to it.

It queues an RQ job that holds nothing but a token. The worker that takes the job says so, and then answers orders, one
at a time, until it is let go. So no work waits in the queue, where it would grow stale or be lost with Redis.
"""

import time
from contextlib import suppress
from importlib.metadata import version
from typing import Any, NamedTuple

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue, Worker
from rq.job import Job
from rq.serializers import JSONSerializer

from sinir.cluster.packing import pack, unpack
from sinir.common.problems import SinirError
from sinir.storage.store import new_token

SILENCE_SECONDS = 2  # A worker that has shown no sign of life for this long is gone.
LOOK_SECONDS = 0.25
OFFER_SECONDS = 30  # Nothing of a server that died stays in Redis for longer.
LET_GO = b""


class WorkerLostError(Exception):
    pass


class Keys(NamedTuple):
    orders: str
    answers: str
    alive: str

    @classmethod
    def of(cls, token: str) -> "Keys":
        return cls(*(f"sinir:{token}:{name}" for name in cls._fields))


def connect(url: str) -> "Redis":
    """It fails at once when Redis is away, as there is always a way on without it."""
    try:
        return Redis.from_url(
            url, socket_connect_timeout=2, socket_timeout=10, retry=Retry(NoBackoff(), 0), max_connections=10_000
        )
    except ValueError:
        raise SinirError("SINIR_REDIS_URL must look like redis://:password@host:6379/0.") from None


def post(redis: "Redis", key: str, message: bytes) -> None:
    together = redis.pipeline()
    together.rpush(key, message)
    together.expire(key, OFFER_SECONDS)
    together.execute()


def collect(redis: "Redis", key: str, seconds: float) -> bytes | None:
    found: Any = redis.blpop([key], seconds)
    return found[1] if found else None


class Queues(NamedTuple):
    """In the order in which workers look at them. Only workers of the same version see them."""

    sweeps: Queue
    runs: Queue

    @classmethod
    def of(cls, redis: "Redis") -> "Queues":
        return cls(
            *(Queue(f"sinir-{version('sinir')}-{name}", redis, serializer=JSONSerializer) for name in cls._fields)
        )

    def workers(self) -> int:
        """One that was killed still counts for a minute or so."""
        with suppress(RedisError):
            return Worker.count(queue=self.sweeps)
        return 0

    def waiting(self) -> int:
        with suppress(RedisError):
            return sum(map(len, self))
        return 0

    def has_waiting_sweep(self) -> bool:
        with suppress(RedisError):
            return not self.sweeps.is_empty()
        return False


class Hand:
    """A worker, once one has come."""

    def __init__(self, queue: Queue) -> None:
        self._queue, self._redis = queue, queue.connection
        self._token: str | None = None
        self._has_come, self._lapses = False, 0.0

    def has_come(self, seconds: float = LOOK_SECONDS) -> bool:
        """Asks for a worker if need be, and waits at most that long."""
        if self._has_come:
            return True
        try:
            if time.monotonic() > self._lapses or not self._redis.exists(Job.key_for(str(self._token))):
                self.let_go()
                self._token, self._lapses = (token := new_token()), time.monotonic() + OFFER_SECONDS
                lifetimes: dict[str, Any] = {"ttl": OFFER_SECONDS, "failure_ttl": OFFER_SECONDS, "result_ttl": 0}
                self._queue.enqueue(
                    "sinir.cluster.worker.lend_a_hand", token, job_id=token, job_timeout=-1, **lifetimes
                )
            self._has_come = collect(self._redis, Keys.of(str(self._token)).answers, seconds) is not None
        except RedisError:
            time.sleep(seconds)
        return self._has_come

    def ask(self, order: str, *arguments: Any) -> Any:
        """Calls that method of the worker's Workbench."""
        keys = Keys.of(str(self._token))
        with suppress(RedisError):
            post(self._redis, keys.orders, pack((order, *arguments)))
            while (answer := collect(self._redis, keys.answers, LOOK_SECONDS)) or self._redis.exists(keys.alive):
                if answer:
                    return unpack(answer)
        self.let_go()
        raise WorkerLostError

    def let_go(self) -> None:
        """Another can then be asked for."""
        token, self._token, self._has_come = self._token, None, False
        with suppress(RedisError):
            if token and not self._queue.remove(token):
                post(self._redis, Keys.of(token).orders, LET_GO)
