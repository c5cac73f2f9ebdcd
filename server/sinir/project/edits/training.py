"""Edits to the rule, the run and the title."""

from dataclasses import replace
from typing import Any

from sinir.project.edits.applying import edit
from sinir.project.fields import json_object, one_of, text, whole
from sinir.project.file import FASTEST_SPEED, LONGEST_NOTES, LONGEST_TITLE
from sinir.project.privacy import has_own_rows
from sinir.project.project import STEPS, Project
from sinir.project.table_defaults import with_rule
from sinir.rules import RULES


@edit("Rule changed", name=one_of(RULES), settings=json_object(load_default=dict))
def set_rule(project: Project, settings: dict[str, Any], name: str | None = None) -> Project:
    if name is None or name == project.rule.name:
        return replace(project, rule=project.rule.changed(settings))
    if has_own_rows(project) and project.patterns:
        project = with_rule(project, RULES[name]())
        return replace(project, rule=project.rule.changed(settings))
    rule, options = RULES[name]().changed(settings), project.options
    if rule.default_epochs != project.rule.default_epochs:
        options = replace(options, epochs=rule.default_epochs, presentations=None)
    return replace(project, rule=rule, options=options)


@edit("Training changed", settings=json_object(required=True))
def set_training(project: Project, settings: dict[str, Any]) -> Project:
    run = project.run and replace(project.run, tally=replace(project.run.tally, at_goal=False))
    return replace(project, options=project.options.changed(settings), run=run)


@edit(None, title=text(LONGEST_TITLE), notes=text(LONGEST_NOTES))
def describe(project: Project, **texts: Any) -> Project:
    return replace(project, **texts)


@edit(None, speed=whole(FASTEST_SPEED), step=one_of(STEPS))
def set_pace(project: Project, **speed_and_step: Any) -> Project:
    return replace(project, **speed_and_step)


@edit(None)
def reset(project: Project) -> Project:
    return project.reset()


@edit(None, seed=whole(2**32 - 1))
def new_weights(project: Project, seed: int | None = None) -> Project:
    seed = (project.options.seed + 1) % 2**32 if seed is None else seed
    return replace(project, options=replace(project.options, seed=seed)).with_new_weights()
