"""The arithmetic of a project's next pattern, and the history of one of its weights."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from marshmallow import fields, validate

from sinir.live.view import View, ViewSchema
from sinir.live.working import for_the_page, presentation, weight_history
from sinir.project.fields import Strict, load, one_of
from sinir.web.owner import session_of
from sinir.web.projects import project_of
from sinir.working import working_of
from sinir.working.document import DIGITS, FORMS, MOST_DIGITS

blueprint = Blueprint("working", __name__, url_prefix="/api/projects/<project_id>")


class WorkingSchema(Strict):
    view = fields.Nested(ViewSchema, load_default=View)
    digits = fields.Integer(strict=True, load_default=DIGITS, validate=validate.Range(1, MOST_DIGITS))


class DocumentSchema(WorkingSchema):
    form = one_of(FORMS, required=True)


@blueprint.post("/working")
def steps(project_id: str) -> ResponseReturnValue:
    """The steps of presenting the next pattern, with formulas as MathML. Nothing is changed."""
    return for_the_page(project_of(project_id), **load(WorkingSchema(), request.get_json()))


@blueprint.post("/working/document")
def document(project_id: str) -> ResponseReturnValue:
    """The same steps as text, Markdown, LaTeX or a page to print."""
    project, asked = project_of(project_id), load(DocumentSchema(), request.get_json())
    text = working_of(presentation(project, asked["view"])).to(asked["form"], asked["digits"])
    return {"text": text, "suffix": FORMS[asked["form"]].suffix}


@blueprint.post("/weight-history")
def history(project_id: str) -> ResponseReturnValue:
    """The viewed link's weight, or the viewed neuron's bias, in the course of the run."""
    return weight_history(session_of(project_id).state, load(ViewSchema(), request.get_json()))
