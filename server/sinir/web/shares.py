"""Fixed snapshots at unguessable addresses."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from marshmallow import fields

from sinir.project.fields import Strict, load
from sinir.project.file import from_bytes
from sinir.project.privacy import has_own_rows, still_revealed, without_other_tables, without_rows
from sinir.project.project import Project
from sinir.web.context import reach, shares
from sinir.web.owner import known_owner
from sinir.web.projects import project_of

blueprint = Blueprint("shares", __name__)


class SharingSchema(Strict):
    with_rows = fields.Boolean(load_default=False)


@blueprint.post("/api/shares")
def share_file() -> ResponseReturnValue:
    """Shares a project file as it is."""
    return _share(from_bytes(request.get_data()))


@blueprint.post("/api/projects/<project_id>/shares")
def share_project(project_id: str) -> ResponseReturnValue:
    """Shares a project's present state. The user's own rows go in only if asked."""
    project = project_of(project_id)
    if load(SharingSchema(), request.get_json())["with_rows"]:
        return _share(without_other_tables(project))
    shared = without_rows(project) if has_own_rows(project) else without_other_tables(project)
    return _share(shared, reveals=still_revealed(project))


@blueprint.get("/n/<share_id>.json")
def shared_file(share_id: str) -> ResponseReturnValue:
    """A share's project file."""
    return Response(shares().file(share_id), mimetype="application/json")


@blueprint.delete("/api/shares/<share_id>")
def revoke(share_id: str) -> ResponseReturnValue:
    """Removes a share, given its revoke token as a bearer token."""
    shares().revoke(share_id, request.authorization.token or "" if request.authorization else "")
    return "", 204


def _share(project: Project, **more: object) -> ResponseReturnValue:
    share_id, token = shares().add(project, known_owner())
    url = f"{reach().url_for_others(request.host_url)}/n/{share_id}"
    return {"id": share_id, "url": url, "revoke_token": token, **more}, 201
