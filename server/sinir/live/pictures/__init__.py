"""The results that a viewer sees. The page does no network maths, so everything that it plots is computed here."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from sinir.live.pictures import (
    bowl,
    curve,
    judging,
    maps,
    memory,
    pad,
    plane,
    probe,
    resonance,
    responses,
    rows,
    series,
)
from sinir.live.pictures.activation import activation
from sinir.live.pictures.scene import Picture, Scene
from sinir.live.view import View
from sinir.project.project import Project


def _for_wide_tables(picture: Picture) -> Picture:
    """A plane shows little of a table with many columns, so this one comes before it there."""
    return replace(picture, applies=lambda scene: not scene.data.builtin and scene.width > 2 and picture.applies(scene))


# The first that applies is shown unless the viewer picks another. The page has a component for each kind.
_PICTURES = (
    memory.TOUR,
    memory.RECALL,
    memory.MEMORIES,
    resonance.SEARCH,
    series.OVER_TIME,
    series.REMAINDER,
    pad.PAD,
    *map(_for_wide_tables, (judging.CONFUSION, judging.FIT)),
    maps.PALETTE,
    replace(maps.MAP, applies=lambda scene: scene.width > 2 and maps.MAP.applies(scene)),
    plane.PLANE,
    curve.CURVE,
    maps.MAP,
    judging.CONFUSION,
    judging.FIT,
    judging.RESIDUALS,
    judging.INPUTS,
    judging.WORST,
)
_BELOW = (bowl.BOWL, rows.TRUTH_TABLE)  # Shown as well, wherever they apply.


def results(project: Project, view: View, is_coarse: bool = False) -> dict[str, Any]:
    with np.errstate(all="ignore"):  # A diverged net overflows. What is sent is clipped.
        scene = Scene.of(project, view, is_coarse)
        asked = {"probe": probe.answer(project, view), "activation": activation(project.graph, view)}
        return {**asked, **(_of_the_data(scene) if scene else {})}


def _of_the_data(scene: Scene) -> dict[str, Any]:
    project = scene.project
    offered = {picture.title: picture for picture in _PICTURES if picture.applies(scene)}
    chosen = offered.get(scene.view.picture or "") or next(iter(offered.values()), None)
    remarks = () if project.problems else scene.rule.remarks(scene.graph, scene.patterns)
    return {
        "titles": list(offered),
        "pictures": [
            {"kind": each.kind, "title": each.title, "time": scene.time, **each.draw(scene)}
            for each in (chosen, *(below for below in _BELOW if below.applies(scene)))
            if each
        ],
        "responses": responses.responses(scene),
        "scores": asdict(project.scores) if scene.answers else None,
        "headline": judging.headline(scene),
        "remarks": [asdict(remark) for remark in remarks],
    }
