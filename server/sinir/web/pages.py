"""The editor's page, at each of the addresses that open something in it."""

import base64
import hashlib
import json
import mimetypes
from functools import cache
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from sinir.common.limits import LIMITS
from sinir.live.catalogue import catalogue
from sinir.project.examples import FIRST_EXAMPLE
from sinir.storage.shares import Link
from sinir.storage.store import new_token
from sinir.web.context import reach, shares
from sinir.web.examples import example_named
from sinir.web.owner import owner, session_of
from sinir.web.projects import own_projects
from sinir.web.shares import address_of, as_visitors_see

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
IMPORT_MAP_HASH = base64.b64encode(hashlib.sha256(IMPORT_MAP.encode()).digest()).decode()

# Browsers refuse modules of any other type, and some systems' own tables say text/plain.
for _suffix in (".js", ".mjs"):
    mimetypes.add_type("text/javascript", _suffix)

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def home() -> ResponseReturnValue:
    for latest in own_projects():
        if not latest["deleted"]:
            return redirect(f"/p/{latest['id']}")
    return _editor(example=FIRST_EXAMPLE)


@blueprint.get("/p/<project_id>")
def project(project_id: str) -> ResponseReturnValue:
    return _editor(project=session_of(project_id).id)


@blueprint.get("/n/<share_id>")
def share(share_id: str) -> ResponseReturnValue:
    return _editor(shares().link(share_id), share=share_id)


@blueprint.get("/n/<share_id>/embed")
def embedded(share_id: str) -> ResponseReturnValue:
    """Any site may frame this, and could steer a visitor's clicks. So it acts as a guest, never as the browser."""
    return _editor(shares().link(share_id), guest=new_token(), share=share_id)


@blueprint.get("/examples/<name>")
def example(name: str) -> ResponseReturnValue:
    return _editor(example=example_named(name).name)


def _editor(link: Link | None = None, guest: str | None = None, **opening: str) -> str:
    if not guest:
        owner()
    start = {"opening": opening, "catalogue": catalogue(), "isLocal": reach().is_local, "guest": guest}
    start |= {"link": link and as_visitors_see(link), "limits": {"file": LIMITS.file_mb, "message": LIMITS.message_mb}}
    card = link and {"title": link.title, "url": address_of(link), "is_live": bool(link.presents)}
    return render_template("editor.html", start=start, card=card, import_map=IMPORT_MAP, modules=_modules())


@cache
def _modules() -> list[str]:
    """Every module, for the browser to fetch at once rather than import by import."""
    folder = Path(str(files("sinir.static")))
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.suffix in (".js", ".mjs"))
