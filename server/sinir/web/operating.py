"""For the operator: health, metrics, and a log of requests."""

import logging
import os
import secrets
import time

from flask import Blueprint, Flask, Response, abort, current_app, g, request
from flask.typing import ResponseReturnValue
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from sinir.live.studio import Studio
from sinir.web.context import studio

blueprint = Blueprint("operating", __name__)

_log = logging.getLogger(__name__)


def attach(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.extensions["metrics"] = registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    studio: Studio = app.extensions["studio"]
    gauges = {
        "open_projects": ("Projects in memory.", lambda: len(studio.sessions())),
        "viewers": ("Pages that have a project open.", studio.viewers),
        "runs": ("Runs that are training.", lambda: sum(each.state.playing for each in studio.sessions())),
        "failing_saves": ("Projects whose last save failed.", studio.failing_saves),
        "crowding": ("1 while runs get all their frames, and up to 30.", studio.crowding),
    }
    if member := app.extensions["cluster"]:
        gauges |= {
            "redis_up": ("Whether Redis answers.", lambda: member.has_redis),
            "workers": ("Workers, in the whole cluster.", member.queues.workers),
            "waiting_jobs": ("Jobs that wait for a worker, in the whole cluster.", member.queues.waiting),
            "runs_on_workers": ("This server's runs that workers train.", lambda: len(member.long_runs.on_workers)),
        }
    for name, (meaning, read) in gauges.items():
        Gauge(f"sinir_{name}", meaning, registry=registry).set_function(read)
    waits = Histogram("sinir_request_seconds", "HTTP requests.", ["endpoint", "status"], registry=registry)

    @app.before_request
    def begin() -> None:
        g.began = time.monotonic()

    @app.after_request
    def record(response: Response) -> Response:
        """By route and not by address, as a link's address is its secret."""
        seconds = time.monotonic() - g.get("began", time.monotonic())
        waits.labels(request.endpoint or "", response.status_code).observe(seconds)
        _log.info("%s %s %d in %.0f ms", request.method, request.url_rule, response.status_code, 1000 * seconds)
        return response


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    """200 while the server can save, and 503 otherwise. It works on without Redis."""
    studio().store.stamps([])
    member = current_app.extensions["cluster"]
    return {"status": "ready", **({"redis": member.has_redis} if member else {})}


@blueprint.get("/metrics")
def metrics() -> ResponseReturnValue:
    wanted = os.environ.get("SINIR_METRICS_TOKEN")
    given = request.authorization and request.authorization.token
    if not (wanted and given and secrets.compare_digest(wanted.encode(), given.encode())):
        abort(404)
    return Response(generate_latest(current_app.extensions["metrics"]), content_type=CONTENT_TYPE_LATEST)
