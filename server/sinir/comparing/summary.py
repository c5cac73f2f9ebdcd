"""What a comparison's trials add up to."""

import math
import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Floats
from sinir.comparing.plan import Plan
from sinir.comparing.trial import SAMPLED_EPOCHS, Outcome
from sinir.training.history import CURVES

QUARTILES = (0.25, 0.5, 0.75)
_BEYOND = 1e300  # Stands for a diverged run's error, since quantiles of infinities have no value.


@dataclass(frozen=True, eq=False)
class Result:
    """One trial. What was not measured, or not reached, is None."""

    label: str
    seed: int | None
    stop: str | None  # "goal", "settled", "patience", "finished", "diverged" or "time".
    success: bool | None
    epochs: float
    seconds: float
    epochs_to_goal: float | None
    seconds_to_goal: float | None
    error: float | None  # In the last epoch.
    validation_error: float | None  # Of the weights that it ended with.
    score: float | None  # The comparison's `metric`.
    parameters: int
    place: int = field(repr=False)  # In the plan.
    outcome: Outcome = field(repr=False)  # Without its curves, which are held as arrays.
    curves: dict[str, Floats] = field(repr=False)

    @classmethod
    def of(cls, plan: Plan, place: int, outcome: Outcome) -> "Result":
        to_goal, measured = outcome["to_goal"], headline(outcome)
        last = {} if outcome["stop"] == "diverged" else outcome["last"]
        return cls(
            plan.variant_at(place).label,
            plan.variations[place].get("seed"),
            outcome["stop"],
            outcome.get("success"),
            outcome["total"]["epochs"],
            outcome["total"]["seconds"],
            to_goal["epochs"] if to_goal else None,
            to_goal["seconds"] if to_goal else None,
            last.get("window", last.get("training")),
            outcome.get("validation_error"),
            outcome["scores"][measured[1]][measured[0]] if measured else None,
            outcome["parameters"],
            place,
            outcome | Outcome(curves={}),
            {name: np.array(curve, dtype=np.float64) for name, curve in outcome["curves"].items()},
        )

    @property
    def rank(self) -> tuple[float, ...]:
        """Lowest is best. Test rows have no say, unless the goal is set on them."""
        if self.validation_error is not None and self.stop != "diverged":
            return 0, self.validation_error, self.parameters, self.place
        return 1, not self.success, _or_worst(self.epochs_to_goal), _or_worst(self.error), self.place


class Band(NamedTuple):
    """The quartiles of the runs' errors. A run that stopped keeps its last error, and one that diverged is infinite."""

    epochs: Floats
    low: Floats
    median: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Row:
    """One variant, over its seeds. The figures are medians, and those to the goal are of the runs that reached it."""

    label: str
    runs: list[Result] = field(repr=False)  # The best first.
    success_rate: float | None
    epochs_to_goal: float | None
    seconds_to_goal: float | None
    error: float | None
    validation_error: float | None
    score: float | None
    seconds: float | None
    diverged: int

    @classmethod
    def of(cls, label: str, runs: list[Result]) -> "Row":
        judged = [run.success for run in runs if run.success is not None]
        error = _median(_or_worst(run.error) for run in runs)
        return cls(
            label,
            sorted(runs, key=lambda run: run.rank),
            sum(judged) / len(judged) if judged else None,
            _median(run.epochs_to_goal for run in runs),
            _median(run.seconds_to_goal for run in runs),
            None if error == math.inf else error,
            _median(run.validation_error for run in runs),
            _median(run.score for run in runs),
            _median(run.seconds for run in runs),
            sum(run.stop == "diverged" for run in runs),
        )

    @property
    def curve_names(self) -> list[str]:
        return [name for name in CURVES if any(name in run.curves for run in self.runs)]

    def band(self, curve: str = "training") -> Band:
        last = int(max((run.epochs for run in self.runs), default=0))
        if not last:
            return Band(*np.zeros((4, 0)))
        epochs = np.append(SAMPLED_EPOCHS[: np.searchsorted(SAMPLED_EPOCHS, last)], last)
        errors = np.empty((len(self.runs), len(epochs)))
        for row, run in zip(errors, self.runs, strict=True):
            known = run.curves.get(curve, row[:0])[: len(epochs)]
            row[: len(known)] = known
            row[len(known) :] = _BEYOND if run.stop == "diverged" else run.outcome["last"].get(curve, np.nan)
        quartiles = np.quantile(errors.clip(max=_BEYOND), QUARTILES, axis=0)
        return Band(epochs.astype(np.float64), *np.where(quartiles > _BEYOND / 10, np.inf, quartiles))


def rows_of(plan: Plan, results: Mapping[int, Result]) -> list[Row]:
    """In the plan's order. Those of a search are its finished tries, the best first."""
    runs = [list[Result]() for _ in plan.variants]
    for place in sorted(results):
        runs[place % len(runs)].append(results[place])
    rows = [Row.of(variant.label, each) for variant, each in zip(plan.variants, runs, strict=True)]
    if plan.kind != "search":
        return rows
    return sorted((row for row in rows if row.runs), key=lambda row: row.runs[0].rank)


def headline(outcome: Outcome) -> tuple[str, str] | None:
    """The metric to show, and its part of `Scores`. If there are validation rows, the test rows stay unseen."""
    scores = outcome.get("scores", {})
    part = next((part for part in ("validation", "unseen", "training") if scores.get(part)), None)
    return (next(iter(scores[part])), part) if part else None


def _or_worst(value: float | None) -> float:
    return math.inf if value is None else value


def _median(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return statistics.median(known) if known else None
