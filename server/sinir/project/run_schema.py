"""The `rule` and `run` parts of a project file."""

from typing import Any

import numpy as np
from marshmallow import ValidationError, fields, post_load, pre_dump, validate

from sinir.common.problems import SinirError
from sinir.network.graph import Graph
from sinir.project.fields import Array, SettingValues, Strict, json_object, one_of, text, whole
from sinir.rules import RULES, Rule
from sinir.training.history import CURVES, History
from sinir.training.options import Options
from sinir.training.state import CHANGE_KINDS, MOST_CHANGES, STOP_REASONS, Best, Change, RunState, memory_shape
from sinir.training.tally import Tally

MOST_EPOCHS = 10**12
MOST_HISTORY_POINTS = 100_000


class RuleSchema(Strict):
    name = one_of(RULES, required=True)
    settings = json_object(load_default=dict)

    @pre_dump
    def _parts(self, rule: Rule, **_: Any) -> dict[str, Any]:
        return {"name": rule.name, "settings": rule.values()}

    @post_load
    def _rule(self, parts: dict[str, Any], **_: Any) -> Rule:
        return RULES[parts["name"]]().changed(parts["settings"])


class _Curve(Array):
    """null stands for an error that was not measured, and for a whole curve of them."""

    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> Any:
        missing = np.isnan(value)
        return None if missing.all() else np.ma.masked_array(value, missing).tolist()

    def _deserialize(self, value: Any, *context: Any, **kwargs: Any) -> Any:
        if isinstance(value, list):
            super()._deserialize([error for error in value if error is not None], *context)
            return np.array(value, dtype=np.float64)
        return super()._deserialize(value, *context)


class _HistorySchema(Strict):
    epochs = Array(required=True)
    training = _Curve(load_default=None)
    validation = _Curve(load_default=None)
    window = _Curve(load_default=None)

    @pre_dump
    def _parts(self, history: History, **_: Any) -> dict[str, Any]:
        return {"epochs": history.epochs, **dict(zip(CURVES, history.errors, strict=True))}

    @post_load
    def _history(self, parts: dict[str, Any], **_: Any) -> History:
        epochs = parts["epochs"]
        curves = [np.full(len(epochs), np.nan) if parts[name] is None else parts[name] for name in CURVES]
        rising = (np.diff(epochs, prepend=0) >= 1).all() and (epochs <= MOST_EPOCHS).all()
        if not rising or len(epochs) > MOST_HISTORY_POINTS or any(len(curve) != len(epochs) for curve in curves):
            raise ValidationError("must have rising epochs, with one error in each curve for each of them")
        return History.of(np.array([np.floor(epochs), *curves]))


class _TallySchema(Strict):
    training_sum = fields.Float()
    validation_sum = fields.Float()
    changed = fields.Boolean()
    at_goal = fields.Boolean()
    recent = Array()

    @post_load
    def _tally(self, parts: dict[str, Any], **_: Any) -> Tally:
        return Tally(**parts)


class _BestSchema(Strict):
    epoch = whole(MOST_EPOCHS, required=True)
    error = fields.Float(required=True)
    parameters = Array(required=True)

    @post_load
    def _best(self, parts: dict[str, Any], **_: Any) -> Best:
        return Best(**parts)


class _ChangeSchema(Strict):
    epoch = whole(MOST_EPOCHS, required=True)
    description = text(required=True)
    position = whole()
    kind = one_of(CHANGE_KINDS)
    rule = fields.Nested(RuleSchema, allow_none=True)
    options = SettingValues(Options, data_key="training", allow_none=True)

    @post_load
    def _change(self, parts: dict[str, Any], **_: Any) -> Change:
        return Change(**parts)


class _Memory(Array):
    """A list of numbers, or a list of such lists."""

    def _deserialize(self, value: Any, *context: Any, **kwargs: Any) -> Any:
        read = super()._deserialize
        if not (isinstance(value, list) and value and isinstance(value[0], list)):
            return read(value, *context)
        rows = [read(row, *context) for row in value]
        if len(set(map(len, rows))) > 1:
            raise ValidationError("must have rows of one length")
        return np.array(rows)


class RunSchema(Strict):
    start = Array(required=True)
    epoch = whole(MOST_EPOCHS)
    position = whole()
    rows = fields.Tuple((whole(), whole()))
    memory = fields.Dict(keys=text(), values=_Memory())
    recurrent_context = Array(attribute="context", data_key="context", allow_none=True)
    tally = fields.Nested(_TallySchema)
    history = fields.Nested(_HistorySchema)
    best = fields.Nested(_BestSchema, allow_none=True)
    changes = fields.List(fields.Nested(_ChangeSchema), validate=validate.Length(max=MOST_CHANGES))
    stop = one_of(STOP_REASONS, allow_none=True)

    @post_load
    def _state(self, parts: dict[str, Any], **_: Any) -> RunState:
        state = RunState(**{**parts, "changes": tuple(parts.get("changes", ()))})
        if state.position >= max(sum(state.rows), 1) or state.history.epochs.max(initial=0) > state.epoch:
            raise ValidationError("has a position beyond the end of its epoch, or a history beyond its epoch")
        if state.epoch * sum(state.rows) > 2**60:
            raise ValidationError("has more presentations than can be counted")
        return state


def check_shapes(state: RunState, graph: Graph, rule: Rule) -> None:
    """Kernels check no bounds, so every array of a run must fit its graph."""
    parameters: tuple[int, ...] = (len(graph.parameter_keys),)
    arrays = {"starting weights": (state.start, parameters)}
    if state.best:
        arrays["best weights"] = (state.best.parameters, parameters)
    if state.context is not None:
        arrays["context"] = (state.context, (len(graph.neurons),))
    for name, values in state.memory.items():
        if name not in rule.memory():
            raise SinirError(f'The run has a memory called "{name}", which {rule.title} does not keep.')
        arrays[f'memory "{name}"'] = (values, memory_shape(rule.memory()[name], graph))
    for name, (values, shape) in arrays.items():
        if values.shape != shape:
            raise SinirError(
                f"The run's {name} should be {np.prod(shape):,} numbers for this network, not {values.size:,}."
            )
