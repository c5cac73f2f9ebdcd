"""The parts of a frame. docs/server.md describes them, and static/model/types.js declares them for the page."""

import json
import math
from dataclasses import asdict
from functools import cache
from typing import Any

import numpy as np

from sinir.common.arrays import Ints
from sinir.common.columns import Columns
from sinir.data.encoding import labels_of, parts
from sinir.live.session import Session, State
from sinir.live.table import described
from sinir.live.view import View
from sinir.network.graph import Graph
from sinir.network.tables import Links
from sinir.project.fields import ColumnTable
from sinir.project.project import Project
from sinir.rules import LVQ
from sinir.training.history import History
from sinir.training.stops import stop_message

_LARGEST_FLOAT32 = float(np.finfo(np.float32).max)


def pack(frame: dict[str, Any]) -> tuple[str, bytes]:
    """JSON in which each array is a reference into one run of bytes."""
    buffer = bytearray()

    def refer(array: Any) -> Any:
        if not isinstance(array, np.ndarray) or array.dtype.kind in "OU":
            return array.tolist()
        name = _name_as_sent(array.dtype)
        buffer.extend(bytes(-len(buffer) % 8))  # A typed array must start at a multiple of its item size.
        reference = {"$array": name, "offset": len(buffer), "length": array.size}
        buffer.extend(array.astype(name, copy=False).tobytes())
        return reference

    return json.dumps(frame, default=refer, allow_nan=False), bytes(buffer)


@cache
def _name_as_sent(dtype: np.dtype[Any]) -> str:
    return {"int64": "int32", "bool": "uint8"}.get(dtype.name, dtype.name)


def rounded(values: Any) -> Any:
    """As float32, which is plenty for drawing, and always finite."""
    small = np.asarray(np.minimum(np.maximum(values, -_LARGEST_FLOAT32), _LARGEST_FLOAT32), np.float32)
    small[small != small] = 0
    return small


def status(session: Session, state: State, saving: str) -> dict[str, Any]:
    project, run = state.project, state.project.run
    latest = run.history.latest_error if run else None
    return {
        "id": session.id,
        "revision": state.revision,
        "playing": state.playing,
        "stepping": bool(state.owed),
        "speed": project.speed,
        "step": project.step,
        "saving": saving,
        "canUndo": bool(state.undo.past),
        "canRedo": bool(state.undo.future),
        "epoch": run.epoch if run else 0,
        "position": min(run.position, run.rows[0]) if run else 0,
        "timeline": _timeline(state),
        "error": latest if latest is not None and math.isfinite(latest) else None,
        "stop": stop_message(run) if run and not state.playing else None,
    }


def _timeline(state: State) -> dict[str, Any]:
    timeline, run = state.timeline, state.whole.run
    return {
        "first": timeline.first[0] + bool(timeline.first[1]),
        "last": run.epoch + bool(run.position) if run else 0,
        "isRewound": bool(timeline.ahead),
        "isSeeking": bool(state.seeking),
        "note": timeline.note,
    }


def document(project: Project) -> dict[str, Any]:
    rule = project.rule
    names_outputs = project.encoding and rule.needs_targets and not isinstance(rule, LVQ)
    return {
        "title": project.title,
        "notes": project.notes,
        "guide": list(map(vars, project.guide)),
        "captions": _lists(project.captions),
        "rule": {"name": rule.name, "settings": rule.values(), "cautions": rule.cautions(), "error": rule.error_name},
        "training": project.options.values(),
        "hasImportedScaling": bool(project.imported_scaling),
        "outputNames": labels_of(project.encoding.targets) if project.encoding and names_outputs else [],
        "problems": [asdict(problem) for problem in project.problems],
    }


def columns(project: Project) -> dict[str, Any]:
    """The rest of the document. It is large for a wide table, and most edits leave it as it is."""
    encoding = project.encoding
    return {
        "data": described(project.data) if project.data else None,
        "encoding": encoding and {"inputs": [*map(vars, encoding.inputs)], "targets": [*map(vars, encoding.targets)]},
        "inputNames": labels_of(encoding.inputs) if encoding else [],
        "firstRow": _first_row(project),
    }


def _first_row(project: Project) -> list[dict[str, Any]]:
    """For each input column, a value to try the network on, and the two values that it has if it has just two."""
    if not project.encoding:
        return []
    codes, patterns = project.encoding.inputs, project.patterns
    sample = patterns.inputs[:200] if patterns else np.zeros((1, len(labels_of(codes))))
    return [_value_and_levels(code.cells(part)) for code, part in zip(codes, parts(codes, sample), strict=True)]


def _value_and_levels(decoded: Any) -> dict[str, Any]:
    values = decoded if decoded.dtype == object else np.nan_to_num(decoded)
    levels = set(values) - {None}
    return {"value": values[0], "levels": sorted(levels) if len(levels) == 2 else None}


def neurons(graph: Graph) -> dict[str, Any]:
    return {"neurons": _lists(graph.neurons), "groups": _lists(graph.groups)}


def links(table: Links) -> dict[str, Any]:
    columns = {"source": table.source, "target": table.target, "kind": table.key & 3, "frozen": table.frozen}
    return {name: _strides(column.astype(np.int64)) for name, column in columns.items()}


def _strides(column: Ints) -> dict[str, Any]:
    """The steps from each value to the next, and how often each is repeated. Two whole layers take very few."""
    steps = np.diff(column, prepend=0)
    starts = np.flatnonzero(np.diff(steps, prepend=steps[:1] + 1))
    if 2 * len(starts) > len(steps):
        return {"steps": steps, "repeats": None}
    return {"steps": steps[starts], "repeats": np.diff(starts, append=len(steps))}


def _lists(table: Columns) -> dict[str, Any]:
    columns: dict[str, Any] = ColumnTable(type(table)).serialize("table", {"table": table})
    return {name: np.asarray(values, object).tolist() for name, values in columns.items() if name != "bias"}


def weights(graph: Graph) -> dict[str, Any]:
    parameters, count = rounded(graph.parameters), len(graph.links.weight)
    return {"links": parameters[:count], "biases": parameters[count:]}


def exact(graph: Graph, view: View) -> dict[str, Any]:
    """The selected weight or bias, with every digit."""
    value = None
    if view.link:
        value = _at(graph.links.weight, graph.links.key, view.link_key)
    elif view.neuron is not None:
        value = _at(graph.neurons.bias, graph.neurons.id, view.neuron)
    return {"neuron": view.neuron, "link": view.link, "value": value}


def _at(values: Any, keys: Any, key: Any) -> float | None:
    return next(map(float, values[keys == key]), None)


def history(project: Project, present: History, held: History) -> dict[str, Any]:
    """The points after those that the browser can keep."""
    keep = present.shared_length(held)
    points = present.points(keep)
    changes = project.run.changes[-50:] if project.run else ()
    return {
        "keep": keep,
        "epochs": points[0],
        "curves": [points[row] for row in range(1, len(points))],
        "changes": [{"epoch": change.epoch, "description": change.description} for change in changes if change.epoch],
    }
