"""Links at unguessable addresses: fixed snapshots, and live presentations."""

import hashlib
from dataclasses import replace
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from marshmallow import fields, validate

from sinir.common.problems import SinirError
from sinir.live.presenting import as_presented, presenter_of
from sinir.live.session import Session
from sinir.project.fields import Strict, identifier, load, text
from sinir.project.file import LONGEST_TITLE, from_bytes, to_bytes
from sinir.project.privacy import as_shared, has_own_rows, still_revealed
from sinir.project.project import Project
from sinir.storage.shares import Link
from sinir.storage.store import NotFoundError, iso_time, storable
from sinir.web.bodies import check_json, file_body
from sinir.web.context import presentations, reach, shares, studio
from sinir.web.owner import owner, owners, session_of
from sinir.web.projects import stored
from sinir.web.quotas import check_storage

WATCHING_REVEALS = "How the weights change from one epoch to the next."

blueprint = Blueprint("shares", __name__)
_in_use: WeakValueDictionary[tuple[str, str], Project] = WeakValueDictionary()  # A class needs one copy in memory.


class _ChoicesSchema(Strict):
    title = text(LONGEST_TITLE)
    hidden = fields.List(text(40), validate=validate.Length(max=40), metadata={"description": "Controls to leave out."})
    with_rows = fields.Boolean(metadata={"description": "Whether your own table goes with it. By default, not."})


class LinkChangesSchema(_ChoicesSchema):
    presents = identifier(metadata={"description": "Another project, to which the presentation moves on."})


class SharingSchema(_ChoicesSchema):
    live = fields.Boolean(metadata={"description": "A presentation, in place of a snapshot."})
    reuse = fields.Boolean(metadata={"description": "Gives your latest link to this very state, if there is one."})


@blueprint.get("/api/shares")
def listing() -> ResponseReturnValue:
    """This browser's links, the latest first."""
    return [described(link) for link in shares().links_of(owners())]


@blueprint.post("/api/shares")
def share_file() -> ResponseReturnValue:
    """Shares a project file as it is."""
    project = from_bytes(check_json(file_body()))
    return _added(Link(storable(project.title), owner(), has_own_rows(project)), project), 201


@blueprint.post("/api/projects/<project_id>/shares")
def share_project(project_id: str) -> ResponseReturnValue:
    """Shares a project's present state, or presents it. The user's own rows go in only if asked."""
    session, chosen = session_of(project_id), _chosen(SharingSchema())
    project, is_live, reuses = session.state.project, chosen.pop("live", False), chosen.pop("reuse", False)
    link = Link(**{"title": storable(project.title), "owner": session.owner, "with_rows": False, **chosen})
    if is_live:
        return _added(replace(link, **_presenting(session)), None) | _reveals(project, link, WATCHING_REVEALS), 201
    shared = as_shared(project, with_rows := link.with_rows and has_own_rows(project))
    link = replace(link, with_rows=with_rows, source=hashlib.sha256(to_bytes(shared)).hexdigest())
    for old in shares().links_of(owners(), source=link.source) if reuses else ():
        if all(getattr(old, name) == getattr(link, name) for name in chosen):
            return described(old) | _reveals(project, old)
    return _added(link, replace(shared, title=link.title)) | _reveals(project, link), 201


@blueprint.patch("/api/shares/<share_id>")
def change(share_id: str) -> ResponseReturnValue:
    """Changes a link's title or its controls, or what a presentation shows."""
    changes, link = _chosen(LinkChangesSchema()), shares().link(share_id)
    if link.owner not in owners():
        raise NotFoundError("This browser has no such link.")
    if not link.presents and ("presents" in changes or changes.get("with_rows", link.with_rows) != link.with_rows):
        raise SinirError("What a snapshot holds is fixed. Make a new link, and revoke this one.")
    if "presents" in changes:  # Consent to show one project's rows is none for the next one's.
        changes = {"with_rows": False} | changes | _presenting(session_of(changes["presents"]))
    changed = replace(link, **changes)
    if not link.presents and changed.title != link.title:
        changes["content"] = to_bytes(replace(shared_project(link), title=changed.title))
    if changed != link:
        shares().change(share_id, **changes)
        presentations().end(share_id)  # Its followers open it again, and get it as it now is.
    if not link.presents:
        return described(changed)
    return described(changed) | _reveals(presenter_of(link, studio()).state.project, changed, WATCHING_REVEALS)


@blueprint.delete("/api/shares/<share_id>")
def revoke(share_id: str) -> ResponseReturnValue:
    """Removes a link of this browser's, or any link whose revoke token comes as a bearer token."""
    shares().revoke(share_id, request.authorization.token or "" if request.authorization else "", owners())
    presentations().end(share_id)
    return "", 204


@blueprint.post("/api/shares/<share_id>/copies")
def take_copy(share_id: str) -> ResponseReturnValue:
    """A project of this browser's own, from what the link shows now."""
    return stored(shared_project(shares().link(share_id)))


@blueprint.get("/n/<share_id>.json")
def shared_file(share_id: str) -> ResponseReturnValue:
    """The project file of what a link shows now."""
    link = shares().link(share_id)
    content = to_bytes(shared_project(link)) if link.presents else shares().file(share_id)
    return Response(content, mimetype="application/json")


@blueprint.get("/n/<share_id>/preview.png")
def preview(share_id: str) -> ResponseReturnValue:
    """A picture of a link's network and error curve."""
    from sinir.exchange.preview import preview_png

    link = shares().link(share_id)
    if (picture := shares().picture(share_id)) is None:
        picture = preview_png(shared_project(link))
        if not link.presents:
            shares().change(share_id, picture=picture)
    return Response(picture, mimetype="image/png")


@blueprint.get("/n/<share_id>/qr.svg")
def qr_code(share_id: str) -> ResponseReturnValue:
    """A link's address as a QR code."""
    import segno

    code = segno.make_qr(address_of(shares().link(share_id)), error="m")
    code.save(content := BytesIO(), kind="svg", light="white", omitsize=True)
    return Response(content.getvalue(), mimetype="image/svg+xml")


def shared_project(link: Link) -> Project:
    if link.presents:
        return as_presented(presentations().shown_by(presenter_of(link, studio()), link)[0].project, link)
    project = _in_use.get((link.id, link.title)) or from_bytes(shares().file(link.id))
    return _in_use.setdefault((link.id, link.title), project)


def address_of(link: Link) -> str:
    return f"{reach().url_for_others(request.host_url)}/n/{link.id}"


def as_visitors_see(link: Link) -> dict[str, Any]:
    return {"id": link.id, "title": link.title, "hidden": link.hidden, "live": bool(link.presents)}


def described(link: Link) -> dict[str, Any]:
    """For its owner."""
    made = iso_time(link.created_at)
    more = {"url": address_of(link), "with_rows": link.with_rows, "presents": link.presents, "created_at": made}
    return as_visitors_see(link) | more


def _chosen(schema: Strict) -> dict[str, Any]:
    chosen: dict[str, Any] = load(schema, request.get_json())
    return chosen | ({"title": storable(chosen["title"])} if "title" in chosen else {})


def _presenting(session: Session) -> dict[str, Any]:
    """An example that is presented has to be saved, for the link to outlast a restart."""
    session.keep()
    studio().save_now(session)
    return {"presents": session.id, "owner": session.owner}


def _added(link: Link, project: Project | None) -> dict[str, Any]:
    check_storage()
    content = to_bytes(project) if project else None
    return described(link) | {"revoke_token": shares().add(link, content)}


def _reveals(project: Project, link: Link, *more: str) -> dict[str, Any]:
    revealed = [] if link.with_rows else still_revealed(project)
    return {"reveals": [*revealed, *more]} if revealed else {}
