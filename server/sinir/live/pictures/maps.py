"""A self-organising map seen from above, and a code book of colours."""

from typing import Any, cast

import numpy as np

from sinir.data.encoding import labels_of
from sinir.live.frames import rounded
from sinir.live.pictures.scene import Picture, Scene
from sinir.network.grids import UNIT_GAP
from sinir.rules import Competitive, Kohonen
from sinir.rules.lesson import NO_LABEL

MOST_COMPONENTS = 100


def _map(scene: Scene) -> dict[str, Any]:
    rule, graph, patterns = cast(Kohonen, scene.rule), scene.graph, scene.patterns
    grid, units, winners = rule.grid(graph), rule.prototypes(graph), scene.project.predictions
    components = labels_of(scene.encoding.inputs)[:MOST_COMPONENTS]
    layers = ["Colours"] * scene.is_colours + ["Labels"] * bool(patterns.classes) + ["U-matrix", "Hits"]
    layers += [f"Component: {name}" for name in components]
    layer = scene.view.layer if scene.view.layer in layers else layers[0]
    hits = np.bincount(winners, minlength=grid.size)
    picture = {
        "layers": layers,
        "layer": layer,
        "isHexagonal": grid.layout == "hexagonal",
        "slices": grid.slices,
        "places": rounded(grid.drawn() / UNIT_GAP if grid.layout == "ring" else grid.positions[:, :2]),
        "depths": grid.positions[:, 2].astype(np.int64),
        "hits": hits,
        "ids": graph.neurons.id[rule.units(graph)],
    }
    if layer == "Colours":
        return {**picture, "colours": scene.colours(units)}
    if layer == "Labels":
        votes = np.zeros((grid.size, len(patterns.classes)), np.int64)
        np.add.at(votes, (winners, patterns.labels), 1)
        return {**picture, "classes": patterns.classes, "labels": np.where(hits, votes.argmax(axis=1), NO_LABEL)}
    if layer in ("U-matrix", "Hits"):
        return {**picture, "values": rounded(hits if layer == "Hits" else rule.u_matrix(graph))}
    return {
        **picture,
        "values": rounded(scene.in_own_units(units)[:, layers.index(layer) - len(layers) + len(components)]),
    }


def _palette(scene: Scene) -> dict[str, Any]:
    """The data's colours in their order, and the same with each replaced by its winner's."""
    shown = scene.shown[np.argsort(scene.table_rows(scene.shown))]
    return {
        "palette": scene.colours(cast(Competitive, scene.rule).prototypes(scene.graph)),
        "colours": scene.colours(scene.patterns.inputs[shown]),
        "winners": scene.project.predictions[shown],
    }


def _is_map(scene: Scene) -> bool:
    return isinstance(scene.rule, Kohonen) and scene.answers


MAP = Picture("map", "Map", _is_map, _map)
PALETTE = Picture(
    "palette",
    "Palette",
    lambda scene: isinstance(scene.rule, Competitive) and scene.answers and scene.is_colours,
    _palette,
)
