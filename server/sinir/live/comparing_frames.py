"""The parts of a frame about kept runs and comparisons."""

import math
from typing import Any

import numpy as np

from sinir.common.arrays import Floats
from sinir.comparing.comparison import Comparison
from sinir.comparing.plan import rivals
from sinir.comparing.summary import Row
from sinir.comparing.variation import sized_groups
from sinir.project.facts import facts_of
from sinir.project.project import KeptRun, Project
from sinir.training.history import History

LEADERS = 6  # Of a search.
CURVE_BUCKETS = 300
_OF_ROWS = ("label", "success_rate", "epochs_to_goal", "seconds_to_goal", "error", "validation_error", "score")
_OF_RUNS = (
    "place",
    "seed",
    "stop",
    "success",
    "epochs",
    "seconds",
    "epochs_to_goal",
    "seconds_to_goal",
    "error",
    "score",
)


def present(project: Project) -> dict[str, Any]:
    """The project as the Runs tab needs it: to hold against the kept runs, and to offer what can be varied."""
    sizes = [len(project.graph.members(group)) for group in sized_groups(project)]
    return {
        "facts": facts_of(project),
        "rivals": [rule.name for rule in rivals(project)],
        "size": next(iter(sizes), None),
    }


def kept(run: KeptRun) -> dict[str, Any]:
    state = run.project.run
    epochs, errors = _thinned(state.history if state else History())
    part = next((name for name in ("unseen", "training") if run.scores.get(name)), None)
    return {
        "id": run.id,
        "name": run.name,
        "isAutomatic": run.is_automatic,
        "opens": len(run.project.graph.neurons) > 0,
        "facts": run.facts,
        "measure": run.project.rule.error_name,
        "epoch": state.epoch if state else 0,
        "epochs": epochs,
        "errors": errors,
        "score": part and [part, *next(iter(run.scores[part].items()))],
    }


def reported(comparison: Comparison, is_going: bool) -> dict[str, Any]:
    plan, rows = comparison.plan, comparison.rows()
    assert plan.project.patterns
    is_search, options = plan.kind == "search", plan.project.options
    return {
        "kind": plan.kind,
        "note": plan.note,
        "goal": plan.goal,
        "measure": plan.project.rule.error_name,
        "metric": comparison.metric(),
        "presentationsAnEpoch": plan.project.patterns.training_rows if options.presentations else None,
        "window": options.window,
        "seeds": len(plan.seeds),
        "isGoing": is_going,
        "share": comparison.share_done,
        "ended": comparison.ended,
        "trials": len(plan.variations),
        "problem": None if is_search and rows else next(iter(comparison.problems.copy().values()), None),
        "testScore": comparison.test_score(rows[0].runs[0]) if is_search and rows and not is_going else None,
        "rows": [_row(row) for row in (rows[:LEADERS] if is_search else rows)],
    }


def _row(row: Row) -> dict[str, Any]:
    return {
        **{name: getattr(row, name) for name in (*_OF_ROWS, "diverged")},
        "runs": {name: [getattr(run, name) for run in row.runs] for name in _OF_RUNS},
        "bands": {name: row.band(name)._asdict() for name in row.curve_names},
    }


def _thinned(history: History) -> tuple[Floats, Floats]:
    """The training curve with no more points than a chart can show, and with its peaks."""
    epochs, errors = history.epochs.astype(np.float64), history.errors[0]
    if len(epochs) <= 2 * CURVE_BUCKETS:
        return epochs, errors
    width = math.ceil(len(epochs) / CURVE_BUCKETS)
    buckets = np.pad(errors, (0, -len(errors) % width), "edge").reshape(-1, width)
    extremes = np.array([buckets.argmin(axis=1), buckets.argmax(axis=1)]) + width * np.arange(len(buckets))
    points = np.unique([0, *extremes.ravel(), len(errors) - 1])
    return epochs[points], errors[points]
