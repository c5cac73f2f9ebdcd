"""The editor's page, at each of the addresses that open something in it."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from sinir.common.limits import LIMITS
from sinir.live.catalogue import catalogue
from sinir.project.examples import FIRST_EXAMPLE
from sinir.storage.shares import Link
from sinir.storage.store import new_token
from sinir.web.assets import asset, build, import_map, modules
from sinir.web.context import reach, shares
from sinir.web.examples import example_named
from sinir.web.owner import owner, session_of
from sinir.web.projects import own_projects
from sinir.web.shares import address_of, as_visitors_see

blueprint = Blueprint("pages", __name__)
blueprint.add_app_template_global(asset)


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
    start |= {"build": build()}
    start |= {"link": link and as_visitors_see(link), "limits": {"file": LIMITS.file_mb, "message": LIMITS.message_mb}}
    card = link and {"title": link.title, "url": address_of(link), "is_live": bool(link.presents)}
    return render_template("editor.html", start=start, card=card, import_map=import_map(), modules=modules())
