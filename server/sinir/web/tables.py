"""The user's own tables: reading one, and making a project of it."""

import json

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from marshmallow import ValidationError, fields

from sinir.common.problems import SinirError
from sinir.data.reading import Choices, Reading, read_bytes
from sinir.data.roles import guessed_targets
from sinir.live.table import page_of
from sinir.project.examples import no_longer_an_example
from sinir.project.fields import Strict, identifier, json_object, load, one_of, text
from sinir.project.file import title_of
from sinir.project.own_table import with_table, with_table_for_its_network
from sinir.project.project import Project
from sinir.project.templates import TEMPLATES
from sinir.storage.store import NotFoundError, new_token
from sinir.web.bodies import check_json, file_body
from sinir.web.context import studio
from sinir.web.owner import owner, session_of
from sinir.web.projects import stored
from sinir.web.quotas import check_storage

blueprint = Blueprint("tables", __name__, url_prefix="/api")


class UseSchema(Strict):
    targets = fields.List(text(), required=True)
    model = one_of(TEMPLATES, load_default="mlp")
    project = identifier(metadata={"description": "A project whose network is to be kept, in place of a new one."})


@blueprint.post("/tables")
def read() -> ResponseReturnValue:
    """Reads a table, and holds it until the browser sends another. What is unclear comes back as a question."""
    reading = uploaded(Choices())
    table, table_id = reading.table, new_token()
    studio().uploads[owner()] = table_id, title_of(request.args.get("name", "Table")), table
    return {**reading.summary(), "id": table_id, "targets": guessed_targets(table, [], True), "page": page_of(table)}


@blueprint.post("/tables/<table_id>/projects")
def use(table_id: str) -> ResponseReturnValue:
    """Makes a project of the table that was read last."""
    chosen, (held_id, title, table) = load(UseSchema(), request.get_json()), studio().uploads.get(owner(), (None,) * 3)
    if held_id != table_id or table is None:
        raise NotFoundError("The server no longer has that table. Open it again.")
    if "project" not in chosen:
        return stored(with_table(Project(title=str(title)), table, chosen["targets"], chosen["model"]))

    def with_the_rows(project: Project) -> Project:
        return with_table_for_its_network(no_longer_an_example(project), table, chosen["targets"])

    session = session_of(chosen["project"])
    check_storage()
    session.change(session.state.revision, with_the_rows, goes_on=False)
    return {"id": session.id}


def uploaded(usual: Choices) -> Reading:
    try:
        chosen = json_object().deserialize(json.loads(check_json(request.args.get("choices", "{}").encode())))
    except (ValueError, ValidationError):
        raise SinirError("The choices must be a JSON object.") from None
    return read_bytes(file_body(), request.args.get("name", ""), usual.changed(chosen))
