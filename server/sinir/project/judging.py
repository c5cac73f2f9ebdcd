"""How far a trained project can be trusted. Each function raises SinirError if the project cannot train."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Floats, Ints
from sinir.common.problems import SinirError, counted, quoted
from sinir.data.dataset import Dataset
from sinir.data.encoding import Encoding, parts
from sinir.data.splitting import Fold
from sinir.project.fitting import fitted
from sinir.project.project import Project
from sinir.project.table_defaults import tuned
from sinir.training.evaluation import against_targets, predicted_classes
from sinir.training.judgement import Classified, Regressed

MOST_FOLDS = 100
SHUFFLED_ROWS = 2000
SHUFFLES = 5
SHUFFLING_WORK = 2e9  # Rows times links times columns times shuffles. Large networks get fewer shuffles.
_CAUTIONS = {
    "training": "No rows are held out, so this score is on the rows that it learnt from.",
    "validation": "These rows also chose when to stop, so the score flatters. Hold out a test share.",
}
_CAME_TRAINED = "It came with trained weights, which may have learnt from these rows."


@dataclass(frozen=True)
class Baseline:
    method: str  # Such as "the commonest class".
    scores: dict[str, float]


@dataclass(frozen=True)
class Miss:
    row: int  # Of the table, from 0.
    actual: dict[str, Any]  # By target.
    predicted: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Judgement:
    part: str  # The rows judged: "test", or for lack of those "validation", or else "training".
    rows: Ints  # Those rows in the table, from 0. The targets' arrays follow them.
    scores: dict[str, float]  # The headline one first.
    baseline: Baseline | None  # None, like the next two are empty, for a rule without targets.
    targets: tuple[Classified | Regressed, ...]
    worst: tuple[Miss, ...]
    caution: str | None

    def __repr__(self) -> str:
        scores = ", ".join(f"{name} {score:.4g}" for name, score in self.scores.items())
        return (
            f"<Judgement on {counted(len(self.rows), self.part + ' row')}: {scores}. {self.caution or ''}".strip() + ">"
        )

    @property
    def metric(self) -> str | None:
        return next(iter(self.scores), None)

    @property
    def score(self) -> float | None:
        return next(iter(self.scores.values()), None)


@dataclass(frozen=True)
class Importance:
    column: str
    loss: float  # What the headline score loses when it is shuffled. Without targets: the share of changed answers.
    spread: float  # The standard deviation of that over the shuffles.


@dataclass(frozen=True)
class CrossValidation:
    metric: str
    scores: tuple[float, ...]  # One for each fold.
    baselines: tuple[float, ...]  # Likewise. Empty for a rule without targets.

    @property
    def mean(self) -> float:
        return float(np.mean(self.scores))

    @property
    def deviation(self) -> float:
        return float(np.std(self.scores))

    @property
    def baseline(self) -> float | None:
        return float(np.mean(self.baselines)) if self.baselines else None

    @classmethod
    def of(cls, folds: list[Judgement]) -> "CrossValidation":
        for metric in (name for name in folds[0].scores if all(name in fold.scores for fold in folds)):
            naive = [fold.baseline.scores.get(metric) if fold.baseline else None for fold in folds]
            baselines = tuple(score for score in naive if score is not None and None not in naive)
            return cls(metric, tuple(fold.scores[metric] for fold in folds), baselines)
        raise SinirError("This network has no score that could be compared over folds.")


def judge(project: Project, worst: int = 10) -> Judgement:
    data, encoding = _ready(project)
    part, rows = _judged(data)
    table_rows = np.concatenate(data.parts)[rows]
    scores = project.scores.training if part == "training" else project.scores.unseen
    caution = _CAUTIONS.get(part) if part == "training" or project.options.patience else None
    caution = caution or (_CAME_TRAINED if project.imported_scaling else None)
    if not project.rule.needs_targets:
        return Judgement(part, table_rows, scores, None, (), (), None)
    targets = tuple(_compared(project, data, encoding, rows, table_rows))
    badness = np.sum([target.badness for target in targets], axis=0)
    misses = []
    for place in (place for place in np.argsort(-badness, kind="stable")[:worst] if badness[place] > 0):
        actual, predicted = ({each.name: each.values(place)[side] for each in targets} for side in (0, 1))
        misses.append(Miss(int(table_rows[place]), actual, predicted))
    return Judgement(part, table_rows, scores, _baseline(project, encoding, rows), targets, tuple(misses), caution)


def importances(project: Project, seed: int = 0) -> list[Importance]:
    """Which inputs matter, the most first. A column's neurons, and all its lags, are shuffled together."""
    data, encoding = _ready(project)
    patterns, rows = project.all_patterns, _judged(data)[1]
    random = np.random.RandomState(seed)
    chosen = np.arange(len(patterns))[rows]
    chosen = (chosen if project.graph.is_recurrent else random.permutation(chosen))[-SHUFFLED_ROWS:]
    sample = patterns.take(chosen)
    inputs, answers = sample.inputs.copy(), project.predict(sample.inputs, sample.starts)

    def scores_of(given: NDArray[Any]) -> dict[str, float]:
        if project.rule.needs_targets:
            return against_targets(sample, encoding, given, slice(None))
        return {"same": float(np.mean((given == answers).reshape(len(given), -1).all(axis=1)))}

    for metric, whole in list(scores_of(answers).items())[:1]:
        owners = np.array([code.column for code in encoding.inputs for _ in code.labels], object)
        names = list(dict.fromkeys(owners))
        shuffles = int(
            np.clip(SHUFFLING_WORK / (len(chosen) * (len(project.graph.links) + 1) * len(names)), 1, SHUFFLES)
        )
        found = []
        for name in names:
            own, losses = owners == name, []
            for _ in range(shuffles):
                inputs[:, own] = random.permutation(sample.inputs[:, own])
                change = whole - scores_of(project.predict(inputs, sample.starts)).get(metric, whole)
                losses.append(-change if metric == "rmse" else change)
            inputs[:, own] = sample.inputs[:, own]
            found.append(Importance(name, float(np.mean(losses)), float(np.std(losses))))
        return sorted(found, key=lambda each: -each.loss)
    return []


def folds_of(project: Project, count: int) -> Iterator[Project]:
    """An untrained project for each fold, with an encoding of its own. Train and `judge` each."""
    data, _ = _ready(project)
    most = min(len(data.original_rows) - data.is_ordered, MOST_FOLDS)
    if type(count) is not int or not 2 <= count <= most:
        raise SinirError(
            f"With {counted(len(data.original_rows), 'row')}, the folds can be from 2 to {most}, not {quoted(count)}."
        )
    preparation = data.preparation if project.options.patience else replace(data.preparation, validation=0)
    usual = type(project.rule)()
    is_tuned = not data.builtin and tuned(project, usual).rule == project.rule
    for number in range(count):
        fold = replace(data, preparation=preparation, fold=Fold(number, count))
        fresh = fitted(replace(project.reset(), data=fold)).encoded_anew()
        if is_tuned:  # Settings that were worked out from rows must not come from this fold's test rows.
            fresh = replace(fresh, rule=tuned(fresh, usual).rule)
        yield fresh.with_new_weights()


def cross_validate(project: Project, folds: int = 5) -> CrossValidation:
    return CrossValidation.of([judge(fold.trained(), worst=0) for fold in folds_of(project, folds)])


def _ready(project: Project) -> tuple[Dataset, Encoding]:
    for problem in project.problems:
        raise SinirError(problem)
    assert project.data and project.encoding
    return project.data, project.encoding


def _judged(data: Dataset) -> tuple[str, slice]:
    """The last part that has rows, and its place among all the patterns."""
    name, rows = next(each for each in reversed(data.parts._asdict().items()) if len(each[1]))
    total = sum(map(len, data.parts))
    return name, slice(total - len(rows), total)


def _compared(
    project: Project, data: Dataset, encoding: Encoding, rows: slice, table_rows: Ints
) -> Iterator[Classified | Regressed]:
    patterns, predictions = project.all_patterns, project.all_predictions[rows]
    if predictions.ndim == 1:  # Labels, from prototypes.
        answers = predicted_classes(patterns, encoding, predictions)
        yield Classified(
            encoding.targets[0].name, patterns.classes, patterns.labels[rows], answers, np.zeros(len(answers))
        )
        return
    for code, outputs in zip(encoding.targets, parts(encoding.targets, predictions), strict=True):
        values = data.table.column(code.name)[table_rows]
        if not code.classes:
            yield Regressed(code.name, values, code.decode(outputs))
            continue
        actual, strengths = code.class_indices(values), code.strengths(outputs)
        lead = strengths.max(axis=1) - strengths[np.arange(len(actual)), actual]
        yield Classified(code.name, code.classes, actual, code.winners(outputs), lead)


def _baseline(project: Project, encoding: Encoding, rows: slice) -> Baseline:
    """What can be said without looking at the inputs."""
    patterns, methods = project.all_patterns, []
    places, guesses = np.arange(len(patterns))[rows], list[Floats]()
    for code, targets in zip(encoding.targets, parts(encoding.targets, patterns.targets), strict=True):
        # The mean of a class's neurons is highest for the commonest class.
        guess = np.tile(targets[: patterns.training_rows].mean(axis=0), (len(places), 1))
        if patterns.ordered and not code.classes:
            guess = np.where(patterns.starts[rows, None], guess, targets[places - 1])
        methods.append("the commonest class" if code.classes else "the last value" if patterns.ordered else "the mean")
        guesses.append(guess)
    return Baseline(" and ".join(dict.fromkeys(methods)), against_targets(patterns, encoding, np.hstack(guesses), rows))
