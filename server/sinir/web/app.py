"""The application factory."""

from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from sinir.common.limits import LIMITS, MB
from sinir.live.presenting import Presentations
from sinir.live.studio import Studio
from sinir.storage.store import Store
from sinir.web import (
    assets,
    errors,
    examples,
    exports,
    headers,
    openapi,
    operating,
    owner,
    pages,
    predictions,
    projects,
    quotas,
    shares,
    sockets,
    tables,
    working,
)
from sinir.web.bodies import CheckedRequest
from sinir.web.guard import Guard
from sinir.web.reach import Reach
from sinir.web.socket_server import drop_sockets

if TYPE_CHECKING:
    from sinir.cluster.member import Member


def create_app(
    data_folder: Path, host: str = "127.0.0.1", database_url: str | None = None, redis_url: str | None = None
) -> Flask:
    """`host` is the address that the server listens on, which decides who may reach it."""
    app = Flask("sinir", static_folder=assets.FOLDER, template_folder=str(files("sinir.templates")))
    app.config["MAX_CONTENT_LENGTH"] = LIMITS.message_mb * MB
    app.request_class = CheckedRequest
    app.extensions["cluster"] = member = _member(redis_url) if redis_url else None
    app.extensions["studio"] = Studio(Store(data_folder, database_url), member.runner if member else None)
    app.extensions["presentations"] = Presentations(app.extensions["studio"])
    app.extensions["reach"] = reach = Reach(host)
    resources = pages, examples, projects, shares, tables, predictions, exports, working, openapi, owner
    for module in (*resources, errors, headers):
        app.register_blueprint(module.blueprint)
    operating.attach(app)
    quotas.attach(app)
    sockets.attach(app)
    if member:
        member.join(app.extensions["studio"], app.extensions["presentations"], lambda: drop_sockets(app))
    app.wsgi_app = ProxyFix(Guard(app.wsgi_app, reach), reach.proxies, reach.proxies)  # type: ignore[method-assign]
    return app


def _member(redis_url: str) -> "Member":
    from sinir.cluster.member import Member  # It needs the extra "cluster".

    return Member(redis_url)
