"""The application factory."""

from importlib.resources import files
from pathlib import Path

from flask import Flask

from sinir.live.studio import Studio
from sinir.storage.store import Store
from sinir.web import errors, examples, exports, openapi, owner, pages, projects, shares, sockets, tables
from sinir.web.guard import Guard
from sinir.web.reach import Reach

LARGEST_BODY = 256 * 1024 * 1024


def create_app(data_folder: Path, host: str = "127.0.0.1", database_url: str | None = None) -> Flask:
    """`host` is the address that the server listens on, which decides who may reach it."""
    app = Flask("sinir", static_folder=str(files("sinir.static")), template_folder=str(files("sinir.templates")))
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.extensions["studio"] = Studio(Store(data_folder, database_url))
    app.extensions["reach"] = reach = Reach(host)
    for module in (pages, examples, projects, shares, tables, exports, openapi, errors, owner):
        app.register_blueprint(module.blueprint)
    sockets.attach(app)
    app.wsgi_app = Guard(app.wsgi_app, reach)  # type: ignore[method-assign]
    return app
