"""Edits to the kept runs."""

from marshmallow import fields

from sinir.common.problems import Fix, Problem, SinirError
from sinir.project import kept_runs
from sinir.project.edits.applying import edit
from sinir.project.fields import text, whole
from sinir.project.file import LONGEST_TITLE
from sinir.project.project import Project


@edit(None, name=text(LONGEST_TITLE), only_curve=fields.Boolean())
def keep_run(project: Project, name: str = "", only_curve: bool = False) -> Project:
    try:
        return kept_runs.keep_by_request(project, project, name, only_curve)
    except kept_runs.TooLargeError as error:
        fix = Fix("Keep only its curve", [{"do": "keep_run", "name": name, "only_curve": True}])
        raise SinirError(Problem(str(error), fixes=(fix,))) from None


@edit(None, id=whole(required=True), name=text(LONGEST_TITLE, required=True))
def rename_run(project: Project, id: int, name: str) -> Project:
    return kept_runs.renamed(project, id, name)


@edit(None, id=whole(required=True))
def delete_run(project: Project, id: int) -> Project:
    return kept_runs.without_run(project, id)


@edit(None, id=whole(required=True), in_place_of_table=fields.Boolean())
def open_run(project: Project, id: int, in_place_of_table: bool = False) -> Project:
    source = kept_runs.as_it_was(project, kept_runs.kept_run(project, id))
    if not in_place_of_table and kept_runs.displaces_table(project, source):
        raise kept_runs.table_refusal({"do": "open_run", "id": id, "in_place_of_table": True})
    return kept_runs.opened(project, source)
