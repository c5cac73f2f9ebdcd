"""Edits to the data: the choice of it, the roles of its columns, and its cells."""

from dataclasses import replace
from typing import Any

import numpy as np
from marshmallow import fields, validate

from sinir.common.problems import SinirError
from sinir.data import table_editing
from sinir.data.dataset import Dataset
from sinir.data.roles import TASKS, class_targets, unfit_because
from sinir.data.sets import DATA_SETS
from sinir.data.table import TYPES, Table, is_text
from sinir.project.edits.applying import edit
from sinir.project.examples import no_longer_an_example
from sinir.project.fields import Array, json_object, one_of, text, whole
from sinir.project.own_table import with_corrected_data, with_data, with_roles
from sinir.project.project import Project
from sinir.project.table_defaults import prepared

MOST_TYPED_COLUMNS = 1000


def _data(project: Project) -> Dataset:
    if project.data is None:
        raise SinirError("There is no data to change.")
    return project.data


def _with_table(project: Project, table: Table, renamed: dict[str, str] | None = None) -> Project:
    """A first value can turn a target into classes, and the outputs then have to follow."""
    old = _data(project)
    new = old.with_table(table, renamed)
    if new.task != old.task or old.problem:
        return with_roles(project, new)
    return with_corrected_data(project, new)


def _cell() -> fields.Field[Any]:
    return fields.Raw(allow_none=True, validate=lambda cell: isinstance(cell, str) and text().deserialize(cell))


@edit("Data changed", name=one_of(DATA_SETS), settings=json_object(load_default=dict), preparation=json_object())
def set_data(project: Project, settings: dict[str, Any], name: str | None = None, preparation: Any = None) -> Project:
    is_the_same_set = project.data and project.data.builtin and project.data.builtin.name == name
    project = no_longer_an_example(project) if name and not is_the_same_set else project
    data = Dataset.built_in(DATA_SETS[name]()) if name else project.data
    if data is None or (settings and data.builtin is None):
        raise SinirError("There is no built-in data set to change.")
    if data.builtin and settings:
        data = Dataset.built_in(data.builtin.changed(settings), data.preparation)
    return with_data(project, replace(data, preparation=data.preparation.changed(preparation or {})))


@edit(
    "Columns chosen",
    targets=fields.List(text()),
    ignored=fields.List(text()),
    categorical=fields.List(text()),
    task=one_of(TASKS),
    lags=whole(),
    sequence=text(allow_none=True),
)
def choose_columns(project: Project, **chosen: Any) -> Project:
    """What is not given stays. A new target's task is inferred, and a former target is an input if it can be one."""
    old = _data(project)
    table, targets = old.table, tuple(chosen.get("targets", old.targets))
    sequence = chosen.get("sequence", None if old.sequence in targets else old.sequence)
    freed = [name for name in (*old.targets, old.sequence) if name and unfit_because(table, name)]
    ignored = chosen.get("ignored", [name for name in (*old.ignored, *freed) if name not in (*targets, sequence)])
    undecided = [name for name in targets if "task" in chosen or name not in (*old.targets, *old.categorical)]
    categorical = [name for name in chosen.get("categorical", old.categorical) if name not in undecided]
    categorical += class_targets(table, undecided, chosen.get("task"))
    data = replace(
        old,
        targets=targets,
        ignored=tuple(dict.fromkeys(ignored)),
        categorical=tuple(name for name in dict.fromkeys(categorical) if not is_text(table.column(name))),
        lags=chosen.get("lags", old.lags if targets else 0),
        sequence=sequence,
        builtin=None,
        image=None,
    )
    return with_roles(project, data)


@edit(
    "Table begun",
    columns=fields.List(text(), required=True, validate=validate.Length(2, MOST_TYPED_COLUMNS)),
    rows=whole(load_default=4),
)
def new_table(project: Project, columns: list[str], rows: int) -> Project:
    """Empty cells to type into. The last column is the target, if the rule needs one."""
    data = Dataset(table_editing.blank_table(columns, rows), tuple(columns[-1:]) * project.rule.needs_targets)
    options = replace(project.options, patience=None)
    return with_data(
        replace(no_longer_an_example(project), options=options),
        prepared(data, project.rule, project.graph.is_recurrent, False),
    )


@edit(
    "Rows changed",
    remove=Array(int, load_default=lambda: np.zeros(0, np.int64)),
    add=fields.Dict(keys=text(), values=fields.List(_cell()), load_default=dict),
)
def set_rows(project: Project, remove: Any, add: dict[str, list[Any]]) -> Project:
    return with_data(project, _data(project).with_rows(remove, add))


@edit("Cells changed", cells=fields.List(fields.Tuple((whole(), text(), _cell())), required=True))
def set_cells(project: Project, cells: list[tuple[int, str, Any]]) -> Project:
    table, by_column = _data(project).table, dict[str, dict[int, Any]]()
    for row, name, cell in cells:
        by_column.setdefault(name, {})[row] = cell
    for name, typed in by_column.items():
        table = table_editing.with_cells(table, name, list(typed), list(typed.values()))
    return _with_table(project, table)


@edit("Rows added", count=whole(load_default=1), before=whole())
def add_rows(project: Project, count: int, before: int | None = None) -> Project:
    table = _data(project).table
    return _with_table(project, table_editing.with_blank_rows(table, len(table) if before is None else before, count))


@edit("Column added", name=text(required=True))
def add_column(project: Project, name: str) -> Project:
    return _with_table(project, table_editing.with_blank_column(_data(project).table, name))


@edit("Column removed", name=text(required=True))
def remove_column(project: Project, name: str) -> Project:
    return _with_table(project, table_editing.without_column(_data(project).table, name))


@edit("Column renamed", name=text(required=True), to=text(required=True))
def rename_column(project: Project, name: str, to: str) -> Project:
    """No number changes, so the run goes on."""
    data = _data(project)
    data.release()
    return replace(project, data=data.with_table(table_editing.with_column_renamed(data.table, name, to), {name: to}))


@edit("Column retyped", name=text(required=True), type=one_of(TYPES, required=True))
def retype_column(project: Project, name: str, type: str) -> Project:
    return _with_table(project, table_editing.with_column_retyped(_data(project).table, name, type))
