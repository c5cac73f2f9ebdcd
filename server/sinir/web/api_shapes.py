"""What each address of the HTTP API takes and gives, for its OpenAPI description."""

from dataclasses import dataclass, field
from typing import Any

from sinir.live.view import ViewSchema
from sinir.project.file import FORMAT, VERSION
from sinir.web import owner, predictions, projects, shares, tables, working

Shape = dict[str, Any]  # A JSON schema.


def _record(optional: Shape | None = None, /, **required: Shape) -> Shape:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


def _list(item: Shape) -> Shape:
    return {"type": "array", "items": item}


def _or_null(shape: Shape) -> Shape:
    return {"anyOf": [shape, {"type": "null"}]}


def _json(shape: Any) -> Shape:
    """`shape` may be a marshmallow schema, too."""
    return {"application/json": {"schema": shape}}


TEXT, _COUNT, _FLAG, _OBJECT = ({"type": name} for name in ("string", "integer", "boolean", "object"))
_MOMENT = {"type": "string", "format": "date-time"}
_SCORES = {"type": "object", "additionalProperties": {"type": "number"}}
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_PROJECT_FILE = _record(format={"const": FORMAT}, version={"type": "integer", "minimum": 1, "maximum": VERSION}) | {
    "description": "A project file. docs/project-file.md describes its parts."
}
_ID = _json(_record(id=TEXT))
_PROJECT = _record(
    id=TEXT,
    title=TEXT,
    saved_at=_MOMENT,
    deleted=_FLAG,
    sketch=_record(dots=_list(_list(_COUNT)), lines=_list(_list(_COUNT))),
)
_LINK = {"id": TEXT, "url": TEXT, "title": TEXT, "hidden": _list(TEXT), "live": _FLAG, "with_rows": _FLAG}
_LINK |= {"presents": _or_null(TEXT), "created_at": _MOMENT}
_REVEALS = {"reveals": _list(TEXT) | {"description": "What can be learnt of the rows that were left out."}}
_OLD_LINK = _json(_record(_REVEALS, **_LINK))
_NEW_LINK = _json(_record(_REVEALS, **_LINK, revoke_token=TEXT))
_READING = _record(
    id=TEXT,
    rows=_COUNT,
    columns=_list(_record(name=TEXT, type=TEXT, missing=_COUNT)),
    targets=_list(TEXT),
    notes=_list(TEXT),
    sheets=_list(TEXT),
    understood=_OBJECT,
    page=_record(top=_COUNT, left=_COUNT, rows=_list(_list({"type": ["number", "string", "null"]}))),
)
_STEP = _record(title=TEXT, lines=_list({}), neurons=_list(_COUNT), links=_list(_COUNT))
_WORKING = _record(key=_COUNT, title=TEXT, learns=_FLAG, tags=_list(TEXT), steps=_list(_STEP))
_NUMBERS = _list({"type": "number"})
_TABLE_QUERY = {"name": "The file's name.", "choices": "How to read it, as a JSON object."}
REFUSAL = _json(_record({"question": _OBJECT}, message=TEXT))


@dataclass(frozen=True)
class Operation:
    gives: dict[int, Shape | None]  # By status, and then by media type.
    takes: Shape | None = None
    query: dict[str, str] = field(default_factory=dict)


OPERATIONS = {
    "examples.listing": Operation({200: _json(_list(_record(name=TEXT, title=TEXT, model=TEXT)))}),
    "examples.project_file": Operation({200: _json(_PROJECT_FILE)}),
    "exports.download": Operation({200: {"*/*": {}}}),
    "exports.preview": Operation({200: _json(_record(text=_or_null(TEXT), bytes=_COUNT, usage=TEXT, file=TEXT))}),
    "openapi.description": Operation({200: _json(_record(openapi=TEXT, paths=_OBJECT))}),
    "owner.new_recovery_key": Operation({201: _json(_record(key=TEXT))}),
    "owner.recover": Operation({204: None}, _json(owner.RecoverySchema)),
    "operating.health": Operation({200: _json(_record({"redis": {"type": "boolean"}}, status=TEXT))}),
    "projects.listing": Operation({200: _json(_list(_PROJECT))}),
    "projects.create": Operation({201: _ID}, _json(_PROJECT_FILE) | _FILE),
    "projects.duplicate": Operation({201: _ID}),
    "projects.change": Operation({200: _ID}, _json(projects.ChangesSchema)),
    "projects.purge": Operation({204: None}),
    "projects.download": Operation({200: _json(_PROJECT_FILE)}),
    "shares.listing": Operation({200: _json(_list(_record(**_LINK)))}),
    "shares.share_file": Operation({201: _NEW_LINK}, _json(_PROJECT_FILE)),
    "shares.share_project": Operation({200: _OLD_LINK, 201: _NEW_LINK}, _json(shares.SharingSchema)),
    "shares.change": Operation({200: _OLD_LINK}, _json(shares.LinkChangesSchema)),
    "shares.revoke": Operation({204: None}),
    "shares.take_copy": Operation({201: _ID}),
    "shares.shared_file": Operation({200: _json(_PROJECT_FILE)}),
    "shares.preview": Operation({200: {"image/png": {}}}),
    "shares.qr_code": Operation({200: {"image/svg+xml": {}}}),
    "tables.read": Operation({200: _json(_READING)}, _FILE, _TABLE_QUERY),
    "tables.use": Operation({200: _ID, 201: _ID}, _json(tables.UseSchema)),
    "predictions.fold": Operation(
        {200: _json(_record(scores=_SCORES, baseline=_SCORES))}, _json(predictions.FoldSchema)
    ),
    "predictions.predict_file": Operation({200: _json(_record(csv=TEXT, notes=_list(TEXT)))}, _FILE, _TABLE_QUERY),
    "predictions.predict_rows": Operation(
        {200: _json(_record(predictions=_list(_OBJECT), notes=_list(TEXT)))}, _json(predictions.RowsSchema)
    ),
    "working.steps": Operation({200: _json(_WORKING)}, _json(working.WorkingSchema)),
    "working.document": Operation({200: _json(_record(text=TEXT, suffix=TEXT))}, _json(working.DocumentSchema)),
    "working.history": Operation({200: _json(_record(epochs=_NUMBERS, values=_NUMBERS))}, _json(ViewSchema)),
}
