"""The project file, NAME.sinir.json. docs/project-file.md describes it."""

import json
import re
from pathlib import PurePath
from typing import Any

from marshmallow import ValidationError, fields, post_load, validate

from sinir.common.problems import SinirError, quoted
from sinir.network.graph import Graph
from sinir.network.tables import Captions, Groups, Links, Neurons
from sinir.project.column_schema import columns_json
from sinir.project.data_schema import DataSchema, EncodingSchema, RolesSchema
from sinir.project.fields import ColumnTable, SettingValues, Strict, as_json, load, one_of, text, whole
from sinir.project.guide_schema import guide_field
from sinir.project.project import MOST_AUTOMATIC_RUNS, MOST_NAMED_RUNS, RUN_PARTS, STEPS, KeptRun, Project
from sinir.project.run_schema import RuleSchema, RunSchema, check_shapes
from sinir.training.evaluation import Goal
from sinir.training.options import Options

FORMAT = "sinir"
VERSION = 1
SUFFIX = ".sinir.json"
LONGEST_TITLE = 200
LONGEST_NOTES = 20_000
FASTEST_SPEED = 100_000


class NetworkSchema(Strict):
    neurons = ColumnTable(Neurons)
    links = ColumnTable(Links)
    groups = ColumnTable(Groups)

    @post_load
    def _graph(self, parts: dict[str, Any], **_: Any) -> Graph:
        return Graph(**parts)


class _GoalSchema(Strict):
    metric = text(required=True)
    at_least = fields.Float(allow_none=True)
    at_most = fields.Float(allow_none=True)

    @post_load
    def _goal(self, parts: dict[str, Any], **_: Any) -> Goal:
        return Goal(**parts)


class _KeptRunSchema(Strict):
    id = whole(required=True)
    name = text(LONGEST_TITLE, required=True)
    project = fields.Nested(lambda: _ProjectSchema(only=RUN_PARTS), required=True)
    facts = fields.Dict(keys=text(), values=text(), load_default=dict, validate=validate.Length(max=200))
    scores = fields.Dict(keys=text(), values=fields.Dict(keys=text(), values=fields.Float()), load_default=dict)
    is_automatic = fields.Boolean()
    table = text(allow_none=True)
    roles = fields.Nested(RolesSchema, allow_none=True)

    @post_load
    def _kept_run(self, parts: dict[str, Any], **_: Any) -> KeptRun:
        if (data := parts["project"].data) and not data.builtin:
            raise ValidationError("cannot hold a table of its own")
        return KeptRun(**parts)


class _KeptRuns(fields.List[KeptRun]):
    def _deserialize(self, value: Any, *context: Any, **options: Any) -> Any:
        if isinstance(value, list) and len(value) > (most := MOST_NAMED_RUNS + MOST_AUTOMATIC_RUNS):
            raise ValidationError(f"must be {most} runs at most")
        runs: list[Any] = super()._deserialize(value, *context, **options)
        if len({kept.id for kept in runs}) < len(runs):
            raise ValidationError("must have ids that differ")
        return tuple(runs)


class _ProjectSchema(Strict):
    title = text(LONGEST_TITLE)
    notes = text(LONGEST_NOTES)
    graph = fields.Nested(NetworkSchema, data_key="network")
    data = fields.Nested(DataSchema, allow_none=True)
    encoding = fields.Nested(EncodingSchema, allow_none=True)
    imported_scaling = fields.Nested(EncodingSchema, allow_none=True)
    rule = fields.Nested(RuleSchema)
    options = SettingValues(Options, data_key="training")
    speed = whole(FASTEST_SPEED)
    step = one_of(STEPS)
    guide = guide_field()
    captions = ColumnTable(Captions)
    goal = fields.Nested(_GoalSchema, allow_none=True)
    run = fields.Nested(RunSchema, allow_none=True)
    kept_runs = _KeptRuns(fields.Nested(_KeptRunSchema))

    @post_load
    def _project(self, parts: dict[str, Any], **_: Any) -> Project:
        project = Project(**parts)
        if project.run:
            check_shapes(project.run, project.graph, project.rule)
        project = project if project.encoding else project.encoded_anew()
        if project.data and project.encoding:
            project.data.patterns(project.encoding)  # Refuses an encoding that is not for this data.
        return project


_SCHEMA = _ProjectSchema()


def to_document(project: Project) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(to_bytes(project))
    return document


def from_document(document: Any) -> Project:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SinirError(f'This is not a Sinir project: it lacks "format": "{FORMAT}".')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise SinirError(f"The project's version must be a whole number from 1, not {quoted(version)}.")
    if version > VERSION:
        raise SinirError(
            f"This project is from a newer Sinir: its format is version {version}, and this one reads up to "
            f"version {VERSION}. Upgrade Sinir to open it."
        )
    project: Project = load(_SCHEMA, {key: part for key, part in document.items() if key not in ("format", "version")})
    return project


def to_bytes(project: Project) -> bytes:
    document = {"format": FORMAT, "version": VERSION, **_SCHEMA.dump(project)}
    if project.data is None or project.data.builtin:
        return as_json(document)
    document["data"] = document.pop("data")  # Last, so that the columns' ready-made JSON can be put in at the end.
    return b"".join([as_json(document)[:-2], b',"columns":', *columns_json(project.data.table), b"}}"])


def stem_of(title: str) -> str:
    """For the name of its file."""
    return re.sub(r"\W+", "-", title)[:50].strip("-") or "network"


def title_of(file_name: str) -> str:
    return PurePath(file_name).stem[:LONGEST_TITLE].encode(errors="replace").decode()


def from_bytes(content: bytes) -> Project:
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise SinirError(f"This is not a whole Sinir project: its JSON breaks at {place} ({error.msg}).") from None
    except (ValueError, RecursionError):
        raise SinirError("This is not a Sinir project: it cannot be read as JSON text.") from None
    return from_document(document)
