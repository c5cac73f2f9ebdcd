"""A run in words, so that two runs can be told apart by what differed."""

import hashlib
from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from sinir.common.columns import LONGEST_TEXT
from sinir.common.problems import counted
from sinir.common.settings import Settings
from sinir.data.table import Table
from sinir.network.editing import layers_of
from sinir.network.graph import Graph
from sinir.project.column_schema import columns_json
from sinir.project.data_schema import RolesSchema
from sinir.project.fields import as_json
from sinir.project.project import Project

MARK_LENGTH = 4  # Of a digest that is shown: enough to tell a few things apart, and too little to confirm a guess.

_digests: WeakKeyDictionary[Table, str] = WeakKeyDictionary()


def facts_of(project: Project) -> dict[str, str]:
    """They name nothing from the user's table, so they can be shared without it."""
    run, graph = project.run, project.graph
    facts = {"Rule": project.rule.title, **_settings(project.rule), **_settings(project.options), **_wiring(graph)}
    facts["Starting weights"] = _mark([(run.start if run else graph.parameters).tobytes()])
    if changes := [change for change in run.changes if change.epoch] if run else []:
        facts["Changed on the way"] = "; ".join(f"epoch {each.epoch:,}: {each.description}" for each in changes[-5:])
    return {title: words[:LONGEST_TEXT] for title, words in (facts | _data(project)).items()}


def in_words(value: Any) -> str:
    """A setting's value."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return "blank" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)


def table_digest(project: Project) -> str | None:
    """The same for the same cells of the user's own table, also after saving and loading."""
    if project.data is None or project.data.builtin:
        return None
    if (table := project.data.table) not in _digests:
        _digests[table] = _digest(columns_json(table))
    return _digests[table]


def layer_sizes(graph: Graph) -> str:
    return "-".join(str(len(rows)) for rows in layers_of(graph))


def _settings(settings: Settings) -> dict[str, str]:
    values = settings.values()
    return {
        declared.title: in_words(values[name])
        for name, declared in settings.declared().items()
        if not declared.only_with or values[declared.only_with] not in (None, False, "none")
    }


def _wiring(graph: Graph) -> dict[str, str]:
    neurons = graph.neurons
    functions = np.where(graph.competition == "none", neurons.activation, graph.competition)[neurons.role != "input"]
    shapes = [column for name, column in neurons.arrays().items() if name not in ("x", "y", "label", "bias")]
    parts = [as_json(column.tolist()) for column in shapes] + [graph.links.key.tobytes(), graph.trainable.tobytes()]
    return {
        "Layers": layer_sizes(graph),
        "Activations": ", ".join(dict.fromkeys(functions)),
        "Wiring": f"{counted(len(graph.links), 'link')} {_mark(parts)}",
    }


def _data(project: Project) -> dict[str, str]:
    data = project.data
    if data is None:
        return {"Data": "left out"}
    if data.builtin:
        own = {f"{data.builtin.title}: {title}": words for title, words in _settings(data.builtin).items()}
        return {"Data": data.builtin.title, **own, **_settings(data.preparation)}
    roles = _mark([as_json(RolesSchema(exclude=["preparation"]).dump(data))])
    return {
        "Data": f"own table of {counted(len(data.table), 'row')} #{(table_digest(project) or '')[:MARK_LENGTH]}",
        "Columns": f"{counted(len(data.input_names), 'input')}, {counted(len(data.targets), 'target')} {roles}",
        **_settings(data.preparation),
    }


def _mark(parts: Iterable[bytes]) -> str:
    return f"#{_digest(parts)[:MARK_LENGTH]}"


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:32]
