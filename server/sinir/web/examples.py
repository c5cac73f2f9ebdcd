"""/api/examples"""

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from sinir.guides import GUIDES
from sinir.guides.guided import Guided
from sinir.project.examples import EXAMPLES
from sinir.project.examples.example import Example
from sinir.project.file import to_bytes
from sinir.storage.store import NotFoundError

blueprint = Blueprint("examples", __name__, url_prefix="/api/examples")


def example_named(name: str) -> Example | Guided:
    if not (example := EXAMPLES.get(name) or GUIDES.get(name)):
        raise NotFoundError("There is no example of that name.")
    return example


@blueprint.get("")
def listing() -> ResponseReturnValue:
    """Every example's name, title and model."""
    return [{"name": each.name, "title": each.title, "model": each.model} for each in EXAMPLES.values()]


@blueprint.get("/<name>")
def project_file(name: str) -> ResponseReturnValue:
    """An example's project file."""
    return Response(to_bytes(example_named(name).project()), mimetype="application/json")
