"""How far the answers can be trusted, on the rows that the network has seen least of."""

from dataclasses import asdict
from typing import Any

import numpy as np

from sinir.live.frames import rounded
from sinir.live.pictures.projection import axis_over
from sinir.live.pictures.scene import MOST_POINTS, Picture, Scene, sample
from sinir.project.judging import importances
from sinir.training.judgement import Classified, Regressed

FEWEST_ROWS = 17  # Fewer are shown in full, or say too little.
MOST_CLASSES = 30
MOST_INPUTS = 15


def headline(scene: Scene) -> dict[str, Any] | None:
    """For the user's own rows, and wherever rows are held out to test."""
    if not _is_judged(scene) or (scene.data.builtin and not scene.data.preparation.test):
        return None
    judgement = scene.judgement
    if judgement.metric is None or judgement.baseline is None:
        return None
    return {
        "metric": judgement.metric,
        "score": judgement.score,
        "part": judgement.part,
        "rows": len(judgement.rows),
        "baseline": judgement.baseline.scores.get(judgement.metric),
        "method": judgement.baseline.method,
        "caution": judgement.caution,
    }


def _is_judged(scene: Scene) -> bool:
    return not scene.project.problems and scene.rule.needs_targets and len(scene.patterns) >= FEWEST_ROWS


def _names(scene: Scene, kind: type) -> list[str]:
    """Of the targets that are judged in that way. Every frame asks, so this does no judging."""
    codes = scene.encoding.targets if _is_judged(scene) else ()
    return [
        code.name for code in codes if bool(code.classes) == (kind is Classified) and len(code.classes) <= MOST_CLASSES
    ]


def _chosen(scene: Scene, kind: type) -> tuple[Any, dict[str, Any]]:
    names = _names(scene, kind)
    targets: dict[Any, Any] = {each.name: each for each in scene.judgement.targets if each.name in names}
    target = targets.get(scene.view.layer) or next(iter(targets.values()))
    return target, {"layers": list(targets), "layer": target.name, "part": scene.judgement.part}


def _confusion(scene: Scene) -> dict[str, Any]:
    target, choice = _chosen(scene, Classified)
    shares = {"precision": target.precision, "recall": target.recall}
    return {**choice, **shares, "classes": target.classes, "counts": target.confusion.tolist()}


def _scatter(scene: Scene, of_residuals: bool) -> dict[str, Any]:
    target, choice = _chosen(scene, Regressed)
    shown = sample(len(target.actual), MOST_POINTS)
    actual, predicted, residuals = (
        rounded(each[shown]).astype(np.float64) for each in (target.actual, target.predicted, target.residuals)
    )
    both = np.concatenate([actual, predicted])
    axes = [axis_over(f"actual {target.name}", both), axis_over("predicted", both)]
    if of_residuals:
        axes = [
            axis_over(f"predicted {target.name}", predicted),
            axis_over("actual − predicted", np.append(residuals, -residuals)),
        ]
    return {
        **choice,
        "axes": axes,
        "points": rounded(np.column_stack([predicted, residuals] if of_residuals else [actual, predicted])),
        "rows": scene.judgement.rows[shown],
        "validates": np.zeros(len(shown), bool),
        "marked": None,
        "slope": 0 if of_residuals else 1,
    }


def _worst(scene: Scene) -> dict[str, Any]:
    def finite(values: dict[str, Any]) -> list[Any]:
        return [float(np.nan_to_num(each)) if isinstance(each, float) else each for each in values.values()]

    misses = [
        {"row": each.row, "actual": finite(each.actual), "predicted": finite(each.predicted)}
        for each in scene.judgement.worst
    ]
    return {"misses": misses, "part": scene.judgement.part}


def _inputs(scene: Scene) -> dict[str, Any]:
    found = [asdict(each) for each in importances(scene.project) if np.isfinite([each.loss, each.spread]).all()]
    return {"inputs": found[:MOST_INPUTS], "metric": scene.judgement.metric, "part": scene.judgement.part}


def _has_inputs_to_rank(scene: Scene) -> bool:
    return _is_judged(scene) and len(scene.encoding.inputs) > 2 and not scene.data.image


CONFUSION = Picture("confusion", "Confusion", lambda scene: _names(scene, Classified), _confusion)
FIT = Picture(
    "fit", "Fit", lambda scene: scene.width > 1 and _names(scene, Regressed), lambda scene: _scatter(scene, False)
)
RESIDUALS = Picture("fit", "Residuals", lambda scene: _names(scene, Regressed), lambda scene: _scatter(scene, True))
INPUTS = Picture("inputs", "Inputs", _has_inputs_to_rank, _inputs)
WORST = Picture("worst", "Worst rows", lambda scene: _is_judged(scene) and not scene.data.builtin, _worst)
