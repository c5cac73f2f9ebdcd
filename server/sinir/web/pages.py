"""The editor's page, at each of the addresses that open something in it."""

import base64
import hashlib
import json
import mimetypes
from functools import cache
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, redirect, render_template
from flask.typing import ResponseReturnValue

from sinir.live.catalogue import catalogue
from sinir.project.examples import FIRST_EXAMPLE
from sinir.web.context import reach, shares, studio
from sinir.web.examples import example_named
from sinir.web.owner import owner

IMPORT_MAP = json.dumps(
    {
        "imports": {
            "preact": "/static/vendor/preact/preact.mjs",
            "preact/hooks": "/static/vendor/preact/hooks.mjs",
            "@preact/signals": "/static/vendor/@preact/signals/signals.mjs",
            "@preact/signals-core": "/static/vendor/@preact/signals-core/signals-core.mjs",
            "htm": "/static/vendor/htm/htm.mjs",
            "socket.io-client": "/static/vendor/socket.io-client/socket.io.esm.min.js",
            "uplot": "/static/vendor/uplot/uPlot.esm.js",
            "lucide": "/static/vendor/lucide/icons.mjs",
        }
    }
)
_IMPORT_MAP_HASH = base64.b64encode(hashlib.sha256(IMPORT_MAP.encode()).digest()).decode()
CONTENT_SECURITY_POLICY = (
    f"default-src 'self'; script-src 'self' 'sha256-{_IMPORT_MAP_HASH}'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
)

# Browsers refuse modules of any other type, and some systems' own tables say text/plain.
for _suffix in (".js", ".mjs"):
    mimetypes.add_type("text/javascript", _suffix)

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def home() -> ResponseReturnValue:
    for latest in studio().store.projects_of(owner()):
        if not latest["deleted"]:
            return redirect(f"/p/{latest['id']}")
    return _editor(example=FIRST_EXAMPLE)


@blueprint.get("/p/<project_id>")
def project(project_id: str) -> ResponseReturnValue:
    return _editor(project=studio().session(project_id, owner()).id)


@blueprint.get("/n/<share_id>")
def share(share_id: str) -> ResponseReturnValue:
    shares().file(share_id)
    return _editor(share=share_id)


@blueprint.get("/examples/<name>")
def example(name: str) -> ResponseReturnValue:
    return _editor(example=example_named(name).name)


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    """Answers once the server is ready."""
    return {"status": "ready"}


@blueprint.after_app_request
def _protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"  # A share's address is its secret.
    return response


def _editor(**opening: str) -> str:
    owner()
    start = {"opening": opening, "catalogue": catalogue(), "isLocal": reach().is_local}
    return render_template("editor.html", start=start, import_map=IMPORT_MAP, modules=_modules())


@cache
def _modules() -> list[str]:
    """Every module, for the browser to fetch at once rather than import by import."""
    folder = Path(str(files("sinir.static")))
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.suffix in (".js", ".mjs"))
