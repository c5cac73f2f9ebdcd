"""Holds each browser, each address and the server to their limits."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Flask, current_app, request
from flask_limiter import ApplicationLimit, Limiter

from sinir.common.limits import LIMITS, MB, LimitError
from sinir.live.session import Session
from sinir.web.context import studio, usage
from sinir.web.owner import known_owner, owner, owners

CROWDED_SECONDS = 60.0  # When there is no room, what nobody has watched for this long is saved and closed.


def attach(app: Flask) -> None:
    app.extensions["working"] = []  # The owner of each request that is training.
    by_browser = ApplicationLimit(
        lambda: f"{LIMITS.requests_per_browser}/minute",
        lambda: f"browser {known_owner()}",
        exempt_when=lambda: known_owner() is None,
        error_message="This browser has sent too many requests. Try again in a minute.",
    )
    by_address = ApplicationLimit(
        lambda: f"{LIMITS.requests_per_address}/minute",
        address,
        error_message="Too many requests have come from this address. Try again in a minute.",
    )
    redis_url = os.environ.get("SINIR_REDIS_URL")
    limiter = Limiter(
        address,
        app=app,
        application_limits=[by_browser, by_address],
        storage_uri=(redis_url or "memory://").replace("unix://", "redis+unix://"),
        storage_options={"socket_connect_timeout": 1, "socket_timeout": 1} if redis_url else {},
        in_memory_fallback_enabled=bool(redis_url),  # While Redis is away, each process counts for itself.
        key_prefix="sinir",
    )
    limiter.request_filter(lambda: request.endpoint == "operating.health")


def address() -> str:
    return request.remote_addr or ""


def check_storage(of_others_too: bool = True) -> None:
    """Before more is stored. What is there already is always saved, so the last thing may overshoot."""
    if usage().bytes_kept(owners()) >= LIMITS.storage_mb_per_browser * MB:
        raise LimitError(
            f"A browser can keep {LIMITS.storage_mb_per_browser:,} MB here, and this one has reached that. "
            "In My networks, delete some networks for good or revoke some links."
        )
    if not of_others_too:
        return
    comfort = "What is there can still be opened, downloaded and deleted."
    if usage().bytes_from(address(), owner()) >= LIMITS.storage_mb_per_address * MB:
        raise LimitError(
            f"The browsers at this address keep {LIMITS.storage_mb_per_address:,} MB, its limit. {comfort}"
        )
    if usage().bytes_kept() >= LIMITS.storage_mb * MB:
        raise LimitError(f"This server's storage is full. {comfort}")
    usage().note_origin(address(), owner())


def check_open_projects() -> None:
    _check(lambda: [each.owner for each in studio().sessions()], "open networks", "open_projects")


def check_runs(starting: Session | None = None) -> None:
    def runners() -> list[str]:
        playing = [
            each.owner
            for each in studio().sessions()
            if (each.state.playing or each.state.seeking) and each is not starting
        ]
        comparing = [each.owner for each in studio().comparing() if each is not starting]
        return [*playing, *comparing, *current_app.extensions["working"]]

    _check(runners, "runs going", "runs")


@contextmanager
def as_a_run() -> Iterator[None]:
    """For a request that trains."""
    check_runs()
    current_app.extensions["working"].append(owner())
    try:
        yield
    finally:
        current_app.extensions["working"].remove(owner())


def _check(holders: Callable[[], list[str]], things: str, limit: str) -> None:
    """These cost one process's memory and cores, so each process counts its own."""
    most, most_each = getattr(LIMITS, limit), getattr(LIMITS, f"{limit}_per_browser")
    if len(holders()) >= most:
        studio().close_abandoned(CROWDED_SECONDS)
    if holders().count(owner()) >= most_each:
        raise LimitError(f"A browser can have {most_each:,} {things} at once. One that nobody watches ends by itself.")
    if len(holders()) >= most:
        raise LimitError(f"This server has {most:,} {things}, which is its limit. Try again in a minute.")
