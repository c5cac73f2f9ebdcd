"""The application factory."""

from importlib.resources import files
from pathlib import Path

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from sinir.common.limits import LIMITS, MB
from sinir.live.presenting import Presentations
from sinir.live.studio import Studio
from sinir.storage.store import Store
from sinir.web import (
    errors,
    examples,
    exports,
    headers,
    openapi,
    owner,
    pages,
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


def create_app(data_folder: Path, host: str = "127.0.0.1", database_url: str | None = None) -> Flask:
    """`host` is the address that the server listens on, which decides who may reach it."""
    app = Flask("sinir", static_folder=str(files("sinir.static")), template_folder=str(files("sinir.templates")))
    app.config["MAX_CONTENT_LENGTH"] = LIMITS.message_mb * MB
    app.request_class = CheckedRequest
    app.extensions["studio"] = Studio(Store(data_folder, database_url))
    app.extensions["presentations"] = Presentations(app.extensions["studio"])
    app.extensions["reach"] = reach = Reach(host)
    for module in (pages, examples, projects, shares, tables, exports, working, openapi, errors, owner, headers):
        app.register_blueprint(module.blueprint)
    quotas.attach(app)
    sockets.attach(app)
    app.wsgi_app = ProxyFix(Guard(app.wsgi_app, reach), reach.proxies, reach.proxies)  # type: ignore[method-assign]
    return app
