"""The user's own tables: reading one, training on it, judging by folds, and predicting for one."""

import json
from itertools import islice
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from marshmallow import ValidationError, fields

from sinir.common.limits import LIMITS, MB
from sinir.common.problems import SinirError
from sinir.data.reading import Choices, Reading, read_bytes
from sinir.data.roles import guessed_targets
from sinir.data.table import Table
from sinir.data.writing import to_csv
from sinir.live.table import page_of
from sinir.project.examples import no_longer_an_example
from sinir.project.fields import Strict, identifier, json_object, load, one_of, text, whole
from sinir.project.file import title_of
from sinir.project.judging import folds_of, judge
from sinir.project.own_table import with_table, with_table_for_its_network
from sinir.project.predicting import predict_table
from sinir.project.project import Project
from sinir.project.templates import TEMPLATES
from sinir.storage.store import NotFoundError, new_token
from sinir.web.bodies import check_json, file_body
from sinir.web.context import shares, studio
from sinir.web.owner import owner, session_of
from sinir.web.projects import project_of, stored
from sinir.web.quotas import as_a_run, check_storage
from sinir.web.shares import shared_project

FOLD_SECONDS = 300.0
MOST_PREDICTED_ROWS = 100_000

blueprint = Blueprint("tables", __name__, url_prefix="/api")


class UseSchema(Strict):
    targets = fields.List(text(), required=True)
    model = one_of(TEMPLATES, load_default="mlp")
    project = identifier(metadata={"description": "A project whose network is to be kept, in place of a new one."})


class FoldSchema(Strict):
    count = whole(required=True)
    number = whole(required=True)


class RowsSchema(Strict):
    rows = fields.List(json_object(), required=True)


@blueprint.post("/tables")
def read() -> ResponseReturnValue:
    """Reads a table, and holds it until the browser sends another. What is unclear comes back as a question."""
    reading = _uploaded(Choices())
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


@blueprint.post("/projects/<project_id>/folds")
def fold(project_id: str) -> ResponseReturnValue:
    """Trains and judges one fold of a cross-validation, from new weights. The project does not change."""
    chosen = load(FoldSchema(), request.get_json())
    for untrained in islice(folds_of(project_of(project_id), chosen["count"]), chosen["number"], None):
        with as_a_run():
            judgement = judge(untrained.trained(FOLD_SECONDS), worst=0)
        return {"scores": judgement.scores, "baseline": judgement.baseline.scores if judgement.baseline else {}}
    raise SinirError("The folds are numbered from 0.")


@blueprint.post("/projects/<project_id>/predictions")
def predict_file(project_id: str) -> ResponseReturnValue:
    """The table in the body, or without one the project's own, as CSV with a column for each prediction."""
    project = project_of(project_id)
    marks = project.encoding.missing if project.encoding else ()
    is_own = project.data and not request.content_length
    table = (
        project.data.table if project.data and is_own else _uploaded(Choices(missing=marks, merge_labels=False)).table
    )
    prediction = predict_table(project, table)
    return {"csv": to_csv(prediction.table()), "notes": [*(() if is_own else table.notes), *prediction.notes]}


@blueprint.post("/shares/<share_id>/predict")
def predict_rows(share_id: str) -> ResponseReturnValue:
    """A shared network's answers for rows with named columns."""
    link = shares().link(share_id)
    request.max_content_length = LIMITS.file_mb * MB
    rows: list[dict[str, Any]] = load(RowsSchema(), request.get_json())["rows"]
    names = dict.fromkeys(name for row in rows for name in row)
    if len(rows) > MOST_PREDICTED_ROWS or len(rows) * len(names) > 100 * MOST_PREDICTED_ROWS:
        raise SinirError(f"One request can have {MOST_PREDICTED_ROWS:,} rows, of 100 columns on average.")
    table = Table.of({name: [row.get(name) for row in rows] for name in names})
    prediction = predict_table(shared_project(link), table)
    answers = {
        name: [None if each != each else each for each in values.tolist()]
        for name, values in prediction.answers.items()
    }
    if any(each in (float("inf"), float("-inf")) for values in answers.values() for each in values):
        raise SinirError("The network's answer for one of these rows is too large for a number.")
    return {
        "predictions": [dict(zip(answers, row, strict=True)) for row in zip(*answers.values(), strict=True)],
        "notes": prediction.notes,
    }


def _uploaded(usual: Choices) -> Reading:
    try:
        chosen = json_object().deserialize(json.loads(check_json(request.args.get("choices", "{}").encode())))
    except (ValueError, ValidationError):
        raise SinirError("The choices must be a JSON object.") from None
    return read_bytes(file_body(), request.args.get("name", ""), usual.changed(chosen))
