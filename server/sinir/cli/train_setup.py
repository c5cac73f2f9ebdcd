"""From the options of `sinir train` to a project that is ready to train."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from sinir.api.loading import load
from sinir.cli.data import read_with_options
from sinir.common.problems import Edit, SinirError, quoted
from sinir.data.dataset import Preparation
from sinir.data.roles import column_named
from sinir.project.edits import apply_edits
from sinir.project.file import from_bytes, title_of
from sinir.project.own_table import with_table, with_table_for_its_network
from sinir.project.project import Project
from sinir.project.templates import TEMPLATES, from_template
from sinir.rules import RULES
from sinir.training.options import Options


def is_project(source: Path) -> bool:
    if source.suffix.lower() == ".json" or not source.is_file():  # A pipe can be read only once.
        return source.suffix.lower() == ".json"
    with source.open("rb") as file:
        return file.read(256).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def project_from(source: Path, options: dict[str, Any]) -> Project:
    settings = dict(map(_setting, options["settings"]))
    model = options["model"]
    if model is not None and model not in TEMPLATES:
        raise SinirError(f"There is no model {quoted(model)}. There are: {', '.join(TEMPLATES)}.")
    if options["network"] and (model or options["hidden"] or is_project(source)):
        raise SinirError("--network trains that network on a table, so it takes no --model, --hidden or project file.")
    if is_project(source):
        return _with_settings(_adapted(from_bytes(source.read_bytes()), options), settings)
    table, targets = read_with_options(source, options).table, options["target"] or None
    roles = {name: options[name] for name in ("ignore", "use", "task", "lags") if options[name] not in (None, ())}
    if options["network"]:
        project = load(options["network"]).project
        project = (
            project
            if options["seed"] is None
            else replace(project, options=replace(project.options, seed=options["seed"]))
        )
        return _with_settings(with_table_for_its_network(project, table, targets, **roles), settings)
    blank = Project(title=title_of(source.name), options=Options(seed=options["seed"] or 0))
    project = with_table(blank, table, targets, model or _model_for(settings.get("rule")), options["hidden"], **roles)
    return _with_settings(project, settings).with_new_weights()


def _model_for(rule: Any) -> str:
    """The first model that learns by this rule. The rules that no model has follow a gradient."""
    return next((name for name, template in TEMPLATES.items() if template.rule.name == rule), "mlp")


def _adapted(project: Project, options: dict[str, Any]) -> Project:
    """A project file's own choices stand, except those that the options name."""
    data = project.data
    if data is None:
        raise SinirError(
            "This project has no data to train on. Give a table as the source, and this file as --network."
        )
    if options["missing"]:
        raise SinirError("--missing is for reading a table, and this is a project file.")
    targets, ignore, use = (
        [column_named(data.table, name) for name in options[key]] for key in ("target", "ignore", "use")
    )
    chosen = {name: options[name] for name in ("task", "lags") if options[name] is not None}
    chosen |= {"targets": targets} if targets else {}
    if ignore or use:
        chosen["ignored"] = [name for name in data.ignored if name not in (*use, *targets)] + ignore
    if chosen:
        project = apply_edits(project, [{"do": "choose_columns", **chosen}])
    if options["model"] or options["hidden"]:
        if not options["model"]:
            raise SinirError("--hidden makes a new network, so with a project file it needs --model too.")
        project = from_template(project, options["model"], options["hidden"])
    return (
        project if options["seed"] is None else apply_edits(project, [{"do": "new_weights", "seed": options["seed"]}])
    )


def _setting(pair: str) -> tuple[str, Any]:
    name, has_value, text = pair.partition("=")
    if not has_value:
        raise SinirError(f"--set takes KEY=VALUE, not {quoted(pair)}.")
    name, text = name.strip().replace("-", "_"), text.strip().lower()
    for read in (json.loads, float):
        try:
            return name, read(text)
        except (ValueError, RecursionError):
            continue
    return name, text.replace("-", "_")


def _with_settings(project: Project, settings: dict[str, Any]) -> Project:
    """Each key belongs to the rule, the training options or the preparation of the data, by their declarations."""
    name = settings.pop("rule", project.rule.name)
    if not isinstance(name, str) or name not in RULES:
        raise SinirError(f"There is no rule {quoted(name)}. There are: {', '.join(RULES)}.")
    owners = [each.declared() for each in (RULES[name], Options, Preparation)]
    for key in settings.keys() - {key for declared in owners for key in declared}:
        known = ", ".join(key for declared in owners for key in declared)
        raise SinirError(f"There is no setting {quoted(key)}. With {RULES[name].title} there are: rule, {known}.")
    of_rule, of_training, of_data = (
        {key: _as_declared(settings[key], declared[key].words) for key in declared if key in settings}
        for declared in owners
    )
    edits: list[Edit] = [{"do": "set_data", "preparation": of_data}] if of_data else []
    if of_rule or name != project.rule.name:
        edits.append({"do": "set_rule", "name": name, "settings": of_rule})
    if "epochs" in of_training:
        of_training.setdefault("presentations", None)
    if of_data.get("validation") == 0:
        of_training.setdefault("patience", None)
    edits += [{"do": "set_training", "settings": of_training}] if of_training else []
    return apply_edits(project, edits)


def _as_declared(value: Any, words: tuple[str, ...]) -> Any:
    """ "none" turns an optional setting off, unless it is one of the setting's own words."""
    return next((word for word in words if word.lower().replace("-", "_") == value), None if value == "none" else value)
