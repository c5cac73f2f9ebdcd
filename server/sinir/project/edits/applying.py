"""Declares edits, checks them, and carries the run over them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from marshmallow import Schema, fields

from sinir.common.problems import Edit, Fix, SinirError, quoted
from sinir.network.graph import CycleError
from sinir.project.fields import Strict, load
from sinir.project.project import Project

# Properties that change how a network is drawn, and nothing that it computes.
COSMETIC = {"x", "y", "label", "name"}


@dataclass(frozen=True)
class _Kind:
    schema: Schema
    change: Callable[..., Project]
    description: str | None  # How the run's log names it.


_KINDS: dict[str, _Kind] = {}


def edit(description: str | None, /, **arguments: fields.Field[Any]) -> Callable[[Callable[..., Project]], None]:
    def register(change: Callable[..., Project]) -> None:
        _KINDS[change.__name__] = _Kind(Strict.from_dict(arguments)(), change, description)

    return register


def apply_edits(project: Project, edits: list[Edit]) -> Project:
    """All of the edits, or none: a bad one raises SinirError."""
    for each in edits:
        try:
            project = _apply(project, each)
        except CycleError as error:
            raise _with_delay_offered(error, edits, each) from None
    return project


def _apply(old: Project, edit: Edit) -> Project:
    name = edit.get("do")
    if not isinstance(name, str) or name not in _KINDS:
        raise SinirError(f"There is no edit called {quoted(name)}.")
    kind = _KINDS[name]
    arguments = load(kind.schema, {key: value for key, value in edit.items() if key != "do"})
    new = kind.change(old, **arguments)
    if kind.description is None or ("values" in arguments and arguments["values"].keys() <= COSMETIC):
        return new
    new = new.encoded_anew()
    if new.data and new.encoding:
        new.data.patterns(new.encoding)  # Refuses data that cannot be encoded.
    if new.run is None:
        return new
    run = new.run.carried(old.graph, new.graph, old.rule, new.rule)
    changed = "".join(f", {key} {value}" for key, value in arguments.get("settings", {}).items())
    is_settings = new.graph is old.graph and new.data is old.data and new.encoding == old.encoding
    what = "settings" if is_settings else "network"
    return replace(new, run=replace(run, stop=None).logged(kind.description + changed, what, old.rule, old.options))


def _with_delay_offered(error: CycleError, edits: list[Edit], edit: Edit) -> SinirError:
    if edit["do"] != "connect":
        return error
    delayed = [{**each, "kind": "delayed"} if each is edit else each for each in edits]
    return SinirError(replace(error.problem, fixes=(Fix("Add it as a delayed link", delayed),)))
