"""The working of the next pattern, and a weight's history, as the page takes them."""

import zlib
from typing import Any

import numpy as np

from sinir.live.pictures.memory import probe_of
from sinir.live.pictures.scene import Scene
from sinir.live.session import State
from sinir.live.view import View
from sinir.network.graph import Graph
from sinir.project.explaining import next_presentation
from sinir.project.project import Project
from sinir.project.replaying import moment_of
from sinir.rules import Hopfield
from sinir.working import Focus, Presentation, working_of
from sinir.working.notation import Notation
from sinir.working.steps import Line, Step

HISTORY_SECONDS = 0.15


def presentation(project: Project, view: View) -> Presentation:
    """A memory that has stored its patterns shows its recall of the probe that the viewer sees."""
    graph, scene = project.graph, Scene.of(project, view)
    recalls = isinstance(project.rule, Hopfield) and project.run and project.run.epoch
    neuron = next(map(int, np.flatnonzero(graph.neurons.id == view.neuron)), None)
    link = next(map(int, np.flatnonzero(graph.links.key == view.link_key)), None)
    return next_presentation(project, Focus(neuron, link, probe_of(scene) if recalls and scene else None))


def for_the_page(project: Project, view: View, digits: int) -> dict[str, Any]:
    shown = presentation(project, view)
    working, graph, notation = working_of(shown), shown.graph, Notation("mathml", digits)
    subject = repr((moment_of(project), project.rule, shown.inputs.tolist())).encode() + shown.before.tobytes()
    return {
        "key": zlib.crc32(subject),  # The reader keeps their place for as long as this stays.
        "title": working.title,
        "note": working.note,
        "learns": shown.focus.probe is None,
        "stages": working.stages,
        "tags": [shown.tag(row) for row in range(len(graph.neurons))],
        "steps": [_step(step, graph, notation) for step in working.steps],
        "neuron": view.neuron,
        "link": view.link,
    }


def _step(step: Step, graph: Graph, notation: Notation) -> dict[str, Any]:
    def by_id(values: dict[int, float]) -> list[tuple[int, float]]:
        return list(zip(graph.neurons.id[list(values)].tolist(), _finite(list(values.values())), strict=True))

    return {
        "stage": step.stage,
        "title": step.title,
        "note": step.note,
        "lines": [_line(line, notation) for line in step.lines],
        "neurons": graph.neurons.id[list(step.neurons)].tolist(),
        "links": list(map(int, step.links)),
        "flow": step.flow,
        "outputs": by_id(step.outputs),
        "deltas": by_id(step.deltas),
        "changes": list(zip(map(int, step.changes), _finite(list(step.changes.values())), strict=True)),
    }


def _line(line: Line, notation: Notation) -> dict[str, Any]:
    formula, numbers, result = line.written(notation)
    is_plain = np.ndim(line.value) == 0 and np.isfinite(line.value)
    value = np.asarray(line.value).item() if is_plain else None
    return {"formula": formula, "numbers": numbers, "result": result, "name": line.result.name, "value": value}


def _finite(values: list[float]) -> list[float]:
    finite: list[float] = np.nan_to_num(np.array(values, np.float64)).tolist()
    return finite


def weight_history(state: State, view: View) -> dict[str, list[float]]:
    """Of the selected link's weight, or the selected neuron's bias, for as long as it has existed."""
    key, epochs, values = view.link_key if view.neuron is None else -1 - view.neuron, [], []
    for (epoch, position), project, _ in state.timeline.glimpses(state.project, HISTORY_SECONDS):
        for value in project.graph.parameters[project.graph.parameter_keys == key]:
            epochs.append(epoch + min(position / max(project.run.rows[0], 1), 1) if project.run else 0)
            values.append(value)
    return {"epochs": epochs, "values": _finite(values)}
