"""The HTTP API's OpenAPI description, made from the routes, their docstrings and their shapes."""

import inspect
import re
from copy import deepcopy
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from flask import Blueprint, Flask, current_app
from flask.typing import ResponseReturnValue

from sinir.web.api_shapes import OPERATIONS, REFUSAL, TEXT
from sinir.web.errors import is_for_programs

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
        if is_for_programs(rule.rule):
            operation = _operation(rule.endpoint, inspect.getdoc(app.view_functions[rule.endpoint]), rule.arguments)
            methods = (rule.methods or set()) - {"HEAD", "OPTIONS"}
            spec.path(re.sub(r"<(\w+)>", r"{\1}", rule.rule), operations={each.lower(): operation for each in methods})
    return dict(spec.to_dict())


def _operation(endpoint: str, summary: str | None, arguments: set[str]) -> dict[str, Any]:
    shapes = OPERATIONS[endpoint]
    parameters = [{"name": name, "in": "path", "required": True} for name in sorted(arguments)]
    parameters += [{"name": name, "in": "query", "description": about} for name, about in shapes.query.items()]
    responses = {
        str(status): {"description": HTTPStatus(status).phrase} | ({"content": content} if content else {})
        for status, content in shapes.gives.items()
    }
    responses["4XX"] = {"description": "Refused, with the cause.", "content": REFUSAL}
    responses["503"] = {"description": "The database failed.", "content": REFUSAL}
    operation = {
        "operationId": endpoint,
        "summary": summary,
        "parameters": [each | {"schema": TEXT} for each in parameters],
        "responses": responses,
    }
    return deepcopy(operation | ({"requestBody": {"content": shapes.takes}} if shapes.takes else {}))
