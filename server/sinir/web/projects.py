"""/api/projects: a browser's own networks."""

from dataclasses import replace
from io import BytesIO
from typing import Any

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue
from marshmallow import fields

from sinir.exchange.importing import read_project
from sinir.project.fields import Strict, load, text
from sinir.project.file import LONGEST_TITLE, SUFFIX, stem_of, to_bytes
from sinir.project.privacy import without_other_tables
from sinir.project.project import Project
from sinir.storage.store import new_token
from sinir.web.bodies import check_json, file_body
from sinir.web.context import libraries, presentations, shares, studio
from sinir.web.owner import owner, owners, session_of
from sinir.web.quotas import check_storage

blueprint = Blueprint("projects", __name__, url_prefix="/api/projects")


class ChangesSchema(Strict):
    title = text(LONGEST_TITLE)
    deleted = fields.Boolean()


@blueprint.get("")
def listing() -> ResponseReturnValue:
    """This browser's projects, the latest first."""
    return own_projects()


@blueprint.post("")
def create() -> ResponseReturnValue:
    """A new project, from a project file or a FANN, SNNS, SOM_PAK or LVQ_PAK network."""
    return stored(read_project(check_json(file_body()), request.args.get("name", "")))


@blueprint.post("/<project_id>/copies")
def duplicate(project_id: str) -> ResponseReturnValue:
    """A copy, with the same run."""
    project = project_of(project_id)
    return stored(replace(project, title=f"{project.title} (copy)"[-LONGEST_TITLE:]))


@blueprint.patch("/<project_id>")
def change(project_id: str) -> ResponseReturnValue:
    """Renames, deletes or restores a project. Deleting it ends its presentation."""
    changes, session = load(ChangesSchema(), request.get_json()), session_of(project_id)
    if "title" in changes:
        session.edit(session.state.revision, [{"do": "describe", "title": changes["title"]}])
    if changes.get("deleted"):
        session.pause()
        for link in shares().links_of([session.owner], presents=session.id):
            shares().revoke(link.id, "", [session.owner])
            presentations().end(link.id)
    studio().save_now(session)
    if "deleted" in changes:
        studio().store.set_deleted(project_id, session.owner, changes["deleted"])
    return {"id": project_id}


@blueprint.delete("/<project_id>")
def purge(project_id: str) -> ResponseReturnValue:
    """Removes a deleted project for good."""
    libraries().purge(project_id, owners())
    studio().forget(project_id)
    return "", 204


@blueprint.get("/<project_id>")
def download(project_id: str) -> ResponseReturnValue:
    """The project file."""
    project = project_of(project_id)
    return attachment(to_bytes(without_other_tables(project)), stem_of(project.title) + SUFFIX)


def own_projects() -> list[dict[str, Any]]:
    projects = [project for each in owners() for project in studio().store.projects_of(each)]
    return sorted(projects, key=lambda project: project["saved_at"], reverse=True)


def stored(project: Project) -> ResponseReturnValue:
    check_storage()
    project_id = new_token()
    studio().store.save(project_id, owner(), project, revision=0)
    return {"id": project_id}, 201


def project_of(project_id: str) -> Project:
    """As the server holds it now."""
    return session_of(project_id).state.project


def attachment(content: bytes, name: str) -> ResponseReturnValue:
    return send_file(BytesIO(content), as_attachment=True, download_name=name)
