"""The HTTP API's OpenAPI description, made from the routes, their docstrings and their schemas."""

import inspect
import re
from functools import cache
from importlib.metadata import version
from typing import Any

from flask import Blueprint, Flask, current_app
from flask.typing import ResponseReturnValue

from sinir.live.view import ViewSchema
from sinir.project.file import FORMAT, VERSION
from sinir.web import projects, shares, tables, working

_PROJECT_FILE = {
    "type": "object",
    "description": "A project file. docs/project-file.md describes its parts.",
    "required": ["format", "version"],
    "properties": {"format": {"const": FORMAT}, "version": {"type": "integer", "minimum": 1, "maximum": VERSION}},
}
_BYTES: dict[str, Any] = {"application/octet-stream": {}}
_JSON_BODIES = {
    "shares.share_file": _PROJECT_FILE,
    "shares.share_project": shares.SharingSchema,
    "projects.change": projects.ChangesSchema,
    "working.steps": working.WorkingSchema,
    "working.document": working.DocumentSchema,
    "working.history": ViewSchema,
    "tables.use": tables.UseSchema,
    "tables.fold": tables.FoldSchema,
    "tables.predict_rows": tables.RowsSchema,
}
_TABLE_BODIES = ("tables.read", "tables.predict_file")
_TABLE_QUERY = {"name": "The file's name.", "choices": "How to read it, as a JSON object."}
_REFUSAL = {"type": "object", "required": ["message"], "properties": {"message": {"type": "string"}}}

blueprint = Blueprint("openapi", __name__)


@blueprint.get("/api/openapi.json")
def description() -> ResponseReturnValue:
    """This description."""
    return _description(current_app._get_current_object())  # type: ignore[attr-defined]


@cache
def _description(app: Flask) -> dict[str, Any]:
    from apispec import APISpec
    from apispec.ext.marshmallow import MarshmallowPlugin

    spec = APISpec("Sinir", version("sinir"), "3.1.0", [MarshmallowPlugin()])
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith(("/api/", "/healthz")) or rule.rule.endswith(".json"):
            operation = _operation(rule.endpoint, inspect.getdoc(app.view_functions[rule.endpoint]), rule.arguments)
            methods = (rule.methods or set()) - {"HEAD", "OPTIONS"}
            spec.path(re.sub(r"<(\w+)>", r"{\1}", rule.rule), operations={each.lower(): operation for each in methods})
    return dict(spec.to_dict())


def _operation(endpoint: str, summary: str | None, arguments: set[str]) -> dict[str, Any]:
    text = {"schema": {"type": "string"}}
    operation: dict[str, Any] = {
        "operationId": endpoint,
        "summary": summary,
        "parameters": [{"name": name, "in": "path", "required": True, **text} for name in sorted(arguments)],
        "responses": {
            "2XX": {"description": "Done."},
            "4XX": {"description": "Refused, with the cause.", "content": {"application/json": {"schema": _REFUSAL}}},
        },
    }
    if endpoint in _JSON_BODIES:
        operation["requestBody"] = {
            "required": True,
            "content": {"application/json": {"schema": _JSON_BODIES[endpoint]}},
        }
    elif endpoint in (*_TABLE_BODIES, "projects.create"):
        operation["requestBody"] = {"content": _BYTES}
    if endpoint in _TABLE_BODIES:
        operation["parameters"] += [
            {"name": name, "in": "query", "description": about, **text} for name, about in _TABLE_QUERY.items()
        ]
    return operation
