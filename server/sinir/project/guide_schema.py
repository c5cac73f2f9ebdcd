"""The `guide` part of a project file."""

import json
from typing import Any

from marshmallow import ValidationError, fields, post_load, validate

from sinir.common.problems import Edit
from sinir.project.fields import Strict, json_object, text, whole
from sinir.project.guide import GuideStep

MOST_STEPS = 100
LONGEST_STEP = 2000
MOST_EDITS, LONGEST_EDITS = 20, 5000
# A guide may come from a stranger. None of these touches the reader's notes or kept runs, and only
# `set_data` their rows, for which `follow_guide` asks.
BUTTON_EDITS = (
    *("set_rule", "set_training", "set_pace", "set_data", "reset", "new_weights", "use_template", "fit_to_data"),
    *("add_neurons", "set_neurons", "remove_neurons", "set_groups", "resize_group", "tidy"),
    *("connect", "set_links", "remove_links", "set_matrix", "adjust"),
)


def _check_edits(edits: list[Edit]) -> None:
    if any(edit.get("do") not in BUTTON_EDITS for edit in edits):
        raise ValidationError(f"can only be {', '.join(BUTTON_EDITS)}")
    try:
        is_short = len(edits) <= MOST_EDITS and len(json.dumps(edits, allow_nan=False)) <= LONGEST_EDITS
    except ValueError:
        raise ValidationError("must hold finite numbers") from None
    if not is_short:
        raise ValidationError(f"can be {MOST_EDITS} at most, of {LONGEST_EDITS:,} characters together")


class _StepSchema(Strict):
    title = text(100)
    points_at = text(100)
    neurons = fields.List(whole(), validate=validate.Length(max=500))
    button = text(60)
    edits = fields.List(json_object(), validate=_check_edits)
    drawer = text(100)
    commands = fields.List(text(100), validate=validate.Length(max=5))
    text = text(LONGEST_STEP)

    @post_load
    def _step(self, parts: dict[str, Any], **_: Any) -> GuideStep:
        return GuideStep(**parts)


def guide_field(**options: Any) -> fields.Field[Any]:
    return fields.List(fields.Nested(_StepSchema), validate=validate.Length(max=MOST_STEPS), **options)
