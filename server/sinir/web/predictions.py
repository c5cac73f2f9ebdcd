"""A network's answers for other rows, and its scores on folds."""

from itertools import islice
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from marshmallow import fields

from sinir.common.limits import LIMITS, MB
from sinir.common.problems import SinirError
from sinir.data.reading import Choices
from sinir.data.table import Table
from sinir.data.writing import to_csv
from sinir.project.fields import Strict, json_object, load, whole
from sinir.project.judging import folds_of, judge
from sinir.project.predicting import predict_table
from sinir.web.context import shares
from sinir.web.projects import project_of
from sinir.web.quotas import as_a_run
from sinir.web.shares import shared_project
from sinir.web.tables import uploaded

FOLD_SECONDS = 300.0
MOST_PREDICTED_ROWS = 100_000

blueprint = Blueprint("predictions", __name__, url_prefix="/api")


class FoldSchema(Strict):
    count = whole(required=True)
    number = whole(required=True)


class RowsSchema(Strict):
    rows = fields.List(json_object(), required=True)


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
        project.data.table if project.data and is_own else uploaded(Choices(missing=marks, merge_labels=False)).table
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
