"""Writing a guide, and pressing its buttons."""

from dataclasses import replace

from marshmallow import fields

from sinir.common.problems import Fix, Problem, SinirError
from sinir.project.edits.applying import apply_edits, edit
from sinir.project.fields import whole
from sinir.project.guide import GuideStep
from sinir.project.guide_schema import guide_field
from sinir.project.privacy import has_own_rows
from sinir.project.project import Project

MOST_NEW_WEIGHTS = 20_000


@edit(None, steps=guide_field(required=True))
def set_guide(project: Project, steps: list[GuideStep]) -> Project:
    return replace(project, guide=steps)


@edit(None, step=whole(required=True), replacing_rows=fields.Boolean())
def follow_guide(project: Project, step: int, replacing_rows: bool = False) -> Project:
    """Makes the edits of a step's button, which the reader has not seen."""
    if step >= len(project.guide):
        raise SinirError("The lesson has no such step.")
    largest = len(project.graph.parameter_keys) + MOST_NEW_WEIGHTS
    for each in project.guide[step].edits:
        if each["do"] == "set_data" and "name" in each and has_own_rows(project) and not replacing_rows:
            consent = Fix("Replace my rows", [{"do": "follow_guide", "step": step, "replacing_rows": True}])
            raise SinirError(Problem("This step puts a built-in data set in place of your own rows.", fixes=(consent,)))
        project = apply_edits(project, [each])
        if len(project.graph.parameter_keys) > largest:
            raise SinirError(f"A lesson's button may add {MOST_NEW_WEIGHTS:,} weights at most.")
    return project
