"""The data on two axes, over the network's decision surface."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Floats
from sinir.data.encoding import Code
from sinir.live.frames import rounded
from sinir.live.pictures.prototypes import prototypes
from sinir.live.pictures.scene import Picture, Scene, as_bytes
from sinir.rules import ART1, LVQ, Hopfield, HopfieldTank, Kohonen
from sinir.rules.competing.family import CompetingRule

FINEST_SURFACE = 128
FINEST_CELLS = 220  # Their edges are sharp, and their winners cheap.
MOST_LINES = 10


def points(scene: Scene, places: Floats) -> dict[str, Any]:
    """The patterns that are shown, at these places of a plot."""
    shown = scene.shown
    return {
        "points": rounded(places),
        "patterns": shown,
        "rows": scene.table_rows(shown),
        "validates": shown >= scene.patterns.training_rows,
        "marked": None if scene.row is None else int(np.searchsorted(shown, scene.row).clip(max=len(shown) - 1)),
    }


def paintable(scene: Scene, across_and_up: tuple[Code, ...], label: Code | None = None) -> dict[str, Any] | None:
    """The columns that a point painted on the plot would fill, if those are all that the table has."""
    names = [code.name for code in (*across_and_up, label) if code]
    if len(across_and_up) != 2 or any(code.classes for code in across_and_up) or scene.patterns.ordered:
        return None
    return {"axes": names[:2], "label": label and label.name} if set(names) == set(scene.data.table.columns) else None


def _draw(scene: Scene) -> dict[str, Any]:
    patterns, shown, rule, encoding = scene.patterns, scene.shown, scene.rule, scene.encoding
    picture = {
        **points(scene, scene.projection.project(patterns.inputs[shown])),
        "axes": scene.projection.axes(),
        "classes": patterns.classes,
        "labels": patterns.labels[shown] if patterns.classes else None,
        "values": _relative(scene, patterns.targets[shown]) if encoding.targets and not patterns.classes else None,
        "colours": scene.colours(patterns.inputs[shown]) if scene.is_colours else None,
        "paintable": paintable(scene, encoding.inputs, encoding.targets[0] if patterns.classes else None),
    }
    if not scene.answers:
        return picture
    if rule.needs_targets and patterns.classes:
        picture["wrong"] = scene.classes_of(scene.project.predictions[shown]) != patterns.labels[shown]
    if isinstance(rule, CompetingRule):
        return {**picture, "prototypes": prototypes(scene, rule), "surface": _cells(scene)}
    if rule.needs_targets and not scene.graph.is_recurrent:  # That one's answer depends on more than the point.
        size = scene.resolution(FINEST_SURFACE)
        picture["surface"] = {"size": size, **_surface(scene, scene.predict(scene.projection.grid(size)))}
        picture["lines"] = _separating_lines(scene)
    return picture


def _surface(scene: Scene, predictions: NDArray[Any]) -> dict[str, Any]:
    if not scene.patterns.classes:
        return {"values": _relative(scene, predictions)}
    lead = np.full(len(predictions), 0.5)
    if predictions.ndim == 2:
        first = second = np.full(len(predictions), -np.inf)
        for strength in scene.encoding.targets[0].strengths(predictions).T:  # Far quicker than sorting short rows.
            first, second = np.maximum(first, strength), np.maximum(second, np.minimum(first, strength))
        lead = first - second
    return {"labels": scene.classes_of(predictions).astype(np.int16), "leads": as_bytes(lead)}


def _cells(scene: Scene) -> dict[str, Any] | None:
    """Where each unit wins. A map shows its lattice instead, and ART1 has no answer between 0 and 1."""
    rule, size = scene.rule, scene.resolution(FINEST_CELLS)
    if isinstance(rule, Kohonen | ART1):
        return None
    grid = scene.projection.grid(size)
    if not rule.needs_targets:
        return {"size": size, "cells": scene.predict(grid).astype(np.int16)}
    surface = {"size": size, **_surface(scene, scene.predict(grid))}
    if isinstance(rule, LVQ) and rule.variant not in ("lvq1", "olvq1"):
        surface["window"] = rule.in_window(scene.graph, grid)
    return surface


def _relative(scene: Scene, outputs: Floats) -> NDArray[np.int8]:
    """The first output, from −1 at the lowest target to 1 at the highest."""
    low, high = scene.patterns.targets[:, 0].min(), scene.patterns.targets[:, 0].max()
    return as_bytes((2 * outputs[:, 0] - low - high) / ((high - low) or 1))


def _separating_lines(scene: Scene) -> NDArray[Any] | None:
    """For one layer of sums: a, b and c of each output's line a·x + b·y + c = 0, along which it is at its threshold."""
    graph, outputs = scene.graph, scene.graph.outputs
    is_plain = (graph.neurons.combine[outputs] == "sum") & (graph.competition[outputs] == "none")
    is_one_layer = np.isin(graph.source_rows, graph.inputs).all() and np.isin(graph.target_rows, outputs).all()
    if not (is_one_layer and is_plain.all() and scene.patterns.classes and len(outputs) <= MOST_LINES):
        return None
    lines = graph.weight_matrix(outputs, graph.inputs) @ scene.projection.back.T
    lines[:, 2] += graph.neurons.bias[outputs] - graph.neurons.threshold[outputs]
    lines_as_sent: NDArray[Any] = rounded(lines)
    return lines_as_sent


def _applies(scene: Scene) -> bool:
    return scene.width >= 2 and not (scene.answers and isinstance(scene.rule, Hopfield | HopfieldTank))


PLANE = Picture("plane", "Plane", _applies, _draw)
