"""Turns refusals into responses: JSON for programs, a page for people."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, current_app, make_response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from sinir.common.limits import MB, LimitError
from sinir.common.problems import SinirError
from sinir.data.reading import UnclearError
from sinir.storage.database import DatabaseError, cause_of, public_cause_of
from sinir.storage.store import NotFoundError

blueprint = Blueprint("errors", __name__)


def is_for_programs(path: str) -> bool:
    return path.startswith(("/api/", "/healthz")) or path.endswith((".json", ".png", ".svg"))


def _refusal(message: str, status: int, **more: Any) -> ResponseReturnValue:
    # To the page, a question or a refusal is an ordinary answer. Browsers log any other status as a fault.
    if status in (404, 422) and request.headers.get("Sinir-Refusals") == "200":
        return {"refusal": {"message": message, **more}}
    if is_for_programs(request.path):
        return {"message": message, **more}, status
    return render_template("refusal.html", message=message), status


@blueprint.app_errorhandler(SinirError)
def _bad_input(error: SinirError) -> ResponseReturnValue:
    return _refusal(str(error), 429 if isinstance(error, LimitError) else 422)


@blueprint.app_errorhandler(UnclearError)
def _question(error: UnclearError) -> ResponseReturnValue:
    return _refusal(str(error), 422, question=asdict(error.question))


@blueprint.app_errorhandler(NotFoundError)
def _not_found(error: NotFoundError) -> ResponseReturnValue:
    return _refusal(str(error), 404)


@blueprint.app_errorhandler(RequestEntityTooLarge)
def _too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    return _refusal(f"That is too large. The limit is {(request.max_content_length or 0) // MB} MB.", 413)


@blueprint.app_errorhandler(DatabaseError[0])
@blueprint.app_errorhandler(DatabaseError[1])
def _database_failed(error: Exception) -> ResponseReturnValue:
    current_app.logger.error("The database failed: %s", cause_of(error))
    return _refusal(f"The server's database failed: {public_cause_of(error)}.", 503)


@blueprint.app_errorhandler(HTTPException)
def _other(error: HTTPException) -> ResponseReturnValue:
    response = make_response(_refusal(error.description or error.name, error.code or 500))
    response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
    return response
