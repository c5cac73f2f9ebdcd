"""What the page can ask of a lab."""

from dataclasses import replace
from typing import Any

from marshmallow import fields, validate

from sinir.common.problems import SinirError
from sinir.comparing.momentum import momentum_plans
from sinir.comparing.plan import MOST_RACERS, Plan, compared
from sinir.comparing.search import search_plan
from sinir.project.fields import Strict, json_object, one_of, text, whole
from sinir.project.kept_runs import kept_run
from sinir.project.project import Project

MOST_VARIED = 6

COMPARE = Strict.from_dict(
    {
        "kind": one_of(("race", "sweep", "search", "momentum"), required=True),
        "vary": fields.List(
            fields.Tuple((text(), fields.List(fields.Raw(allow_none=True)))), validate=validate.Length(max=MOST_VARIED)
        ),
        "seeds": whole(),
        "training": json_object(),
        "seconds": fields.Float(),
    }
)()
TAKE = Strict.from_dict(
    {
        "number": whole(required=True),
        "part": whole(required=True),
        "place": whole(required=True),
        "keep": fields.Boolean(),
        "in_place_of_table": fields.Boolean(),
    }
)()


def plans_for(
    project: Project, kind: str, vary: Any = (), seeds: int = 20, training: Any = None, seconds: float = 10
) -> tuple[Plan, ...]:
    if kind == "momentum":
        return momentum_plans()
    if kind == "search":
        return (search_plan(project, seconds),)
    if len(dict(vary)) < len(vary):
        raise SinirError("The same thing is varied twice. Put all of its values in one list.")
    project = replace(project, options=project.options.changed(training or {}))
    values = dict(vary)
    if "rule" in values:  # A kept run's id stands for its rule, with its settings.
        values["rule"] = [
            kept_run(project, each).project.rule if type(each) is int else each for each in values["rule"]
        ]
    plan = compared(project, values, seeds if kind == "sweep" else None)
    if kind == "race" and not 2 <= len(plan.variants) <= MOST_RACERS:
        raise SinirError(f"A race needs from 2 to {MOST_RACERS} runs that differ, not {len(plan.variants)}.")
    return (plan,)
