from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

import sinir
from sinir.data.roles import notes_on
from sinir.data.table import Table
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, to_bytes
from sinir.project.judging import cross_validate, importances, judge
from sinir.project.own_table import with_table
from sinir.project.predicting import predict_table
from sinir.project.project import Project
from tests.made_up_tables import pets


def trained(table, target, **choices):
    project = with_table(Project(), table, [target], **choices).trained()
    judged = judge(project)
    return (
        project,
        judged,
        table.columns[target][judged.rows],
        predict_table(project, table).answers[target][judged.rows],
    )


@pytest.mark.parametrize("model", ["mlp", "lvq"])
def test_classes_are_judged_as_scikit_learn_does(model):
    table = pets(150)
    _, judged, actual, predicted = trained(table, "kind", ignore=["mass"], model=model)
    (target,) = judged.targets
    assert (judged.part, len(judged.rows), judged.caution) == ("test", 30, None)
    assert (
        judged.score == metrics.accuracy_score(actual, predicted) < 0.6 and judged.baseline.scores["accuracy"] == 1 / 3
    )
    assert target.confusion.tolist() == metrics.confusion_matrix(actual, predicted).tolist()
    assert target.precision == pytest.approx(metrics.precision_score(actual, predicted, average=None))
    assert target.recall == pytest.approx(metrics.recall_score(actual, predicted, average=None))
    assert len(judged.worst) == 10
    assert all(
        table.columns["kind"][miss.row] == miss.actual["kind"] != miss.predicted["kind"] for miss in judged.worst
    )


def test_numbers_are_judged_in_their_own_units():
    project, judged, actual, predicted = trained(pets(), "mass")
    wanted = {"r2": metrics.r2_score(actual, predicted), "rmse": metrics.root_mean_squared_error(actual, predicted)}
    assert judged.scores == pytest.approx(wanted)
    assert judged.targets[0].residuals == pytest.approx(actual - predicted)
    assert judged.worst[0].row == judged.rows[abs(actual - predicted).argmax()]
    mean = pets().columns["mass"][project.data.parts.training].mean()
    assert judged.baseline.scores["r2"] == pytest.approx(metrics.r2_score(actual, np.full(len(actual), mean)))
    first, *others = importances(project)
    assert first.column == "kind" and first.loss > 0.5 and all(each.loss < 0.1 for each in others)


@pytest.mark.parametrize("model", ["mlp", "elman"])
def test_a_series_is_judged_on_its_end_against_its_last_value(model):
    series = np.sin(np.arange(200) / 3)
    _, judged, actual, predicted = trained(Table.of({"y": series}), "y", lags=3, model=model)
    assert judged.rows.tolist() == list(range(161, 200))
    assert judged.score == pytest.approx(metrics.r2_score(actual, predicted))
    assert judged.score > judged.baseline.scores["r2"] == pytest.approx(metrics.r2_score(actual, series[160:199]))


def noise(rows):
    return Table.of(dict(zip("abcdefghy", np.random.RandomState(0).normal(size=(9, rows)), strict=True)))


def test_the_test_rows_change_neither_training_nor_stopping():
    project = with_table(Project(), noise(600))
    columns = {name: values.copy() for name, values in noise(600).columns.items()}
    for values in columns.values():
        values[project.data.parts.test] += 7
    other = with_table(Project(), Table.of(columns))
    assert project.options.patience
    assert np.array_equal(project.trained().graph.parameters, other.trained().graph.parameters)


@pytest.mark.parametrize("length", [{"epochs": 30}, {"presentations": 12_345}])
def test_a_run_that_reaches_its_length_ends_on_the_best_weights_however_it_is_sliced(length):
    project = apply_edits(
        with_table(Project(), noise(600)), [{"do": "set_training", "settings": length | {"patience": 99}}]
    )
    whole, end = project.trained(), project.resumed().end_of_run()
    curve = whole.run.history.errors[1]
    rows = slice(whole.patterns.training_rows, None)
    assert np.mean((whole.predictions - whole.patterns.targets)[rows] ** 2) == pytest.approx(curve.min())
    assert curve.min() < curve[-1]
    for until in (1000, end - 1, end):
        run = project.resumed()
        run.advance(until)
        project = from_bytes(to_bytes(project.after(run)))
    assert np.array_equal(project.graph.parameters, whole.graph.parameters)


def test_folds_start_afresh_so_that_noise_cannot_score():
    project = with_table(Project(), noise(60)).trained()
    crossed = cross_validate(project, 4)
    assert len(crossed.scores) == 4 and crossed.mean < 0 < project.scores.training["r2"]
    with pytest.raises(sinir.SinirError, match="from 2 to 60"):
        cross_validate(project, 61)


def test_a_score_on_rows_that_were_seen_says_so():
    assert "learnt from" in judge(EXAMPLES["xor"].project()).caution
    iris = EXAMPLES["iris"].project()
    assert judge(iris).caution is None
    assert "when to stop" in judge(replace(iris, options=replace(iris.options, patience=3))).caution


def test_copies_of_rows_do_not_lift_the_score_of_noise():
    random = np.random.RandomState(0)
    inputs, classes, rows = random.normal(size=(80, 12)), random.choice(["a", "b"], 80), np.arange(320) % 80
    table = Table.of({"id": np.arange(320), **dict(enumerate(inputs[rows].T)), "y": classes[rows]})
    project = with_table(Project(), table, ["y"]).trained()
    assert project.scores.training["accuracy"] > 0.95 and judge(project).score < 0.8
    assert cross_validate(project).mean < 0.65
    assert "Found 240 repeated rows" in " ".join(notes_on(project.data))
