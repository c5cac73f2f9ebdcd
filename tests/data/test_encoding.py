from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sinir
from sinir.data.dataset import Dataset, Preparation
from sinir.data.roles import notes_on, suggested_data
from sinir.data.splitting import Fold
from sinir.data.table import Table
from sinir.data.writing import to_csv
from sinir.network.graph import Graph
from tests.data.reading_help import read


def encoded(data, graph=None):
    encoding = data.encoding_for(graph or Graph())
    return encoding, data.all_patterns(encoding)


def test_gaps_are_filled_and_rows_without_a_target_are_set_aside():
    table = read("x,kind,y\n1,a,10\n?,b,20\n5,,30\n100,c,\n").table
    data = Dataset(table, ("y",))
    encoding, patterns = encoded(data)
    assert patterns.inputs.tolist() == [[1, 1, 0], [3, 0, 1], [5, 0, 0]]
    assert encoding.decode(patterns.targets)["y"] == pytest.approx([10, 20, 30])
    assert "Set aside 1 row without a value for 'y'." in notes_on(data)


@given(st.integers(0, 1000), st.sampled_from(["none", "standard", "range"]), st.sampled_from([0, 2]), st.booleans())
def test_held_out_rows_leave_no_trace_in_the_encoding(seed, scaling, lags, in_fold):
    random = np.random.RandomState(seed)
    columns = {"x": random.normal(size=40), "kind": random.choice(list("abc"), 40).astype(object), "y": random.rand(40)}
    columns["x"][random.randint(40)] = np.nan
    preparation = Preparation(validation=0.2, test=0.2, scaling=scaling, split_seed=seed)
    data = Dataset(Table.of(columns), ("y",), preparation, lags=lags, fold=Fold(seed % 4, 4) if in_fold else None)
    held = np.concatenate(data.parts[1:])
    columns["x"][held], columns["kind"][held], columns["y"][held] = 1e6, "new", -1e6
    for graph in (sinir.mlp([1, 1], output=output).graph for output in ("logistic", "linear")):
        assert replace(data, table=Table.of(columns)).encoding_for(graph) == data.encoding_for(graph)


@given(st.lists(st.integers(1, 30), min_size=1, max_size=4), st.floats(0, 0.45), st.floats(0, 0.45), st.integers(0, 9))
def test_a_split_gives_each_row_one_part_and_each_class_its_share(sizes, validation, test, seed):
    labels = np.random.RandomState(seed).permutation(np.repeat(np.arange(len(sizes)), sizes))
    preparation = Preparation(validation=validation, test=test, split_seed=seed)
    data = Dataset(Table.of({"x": labels, "y": labels}), ("y",), preparation, categorical=("y",))
    assert sorted(np.concatenate(data.parts)) == list(range(len(labels)))
    training, validating, testing = (np.bincount(labels[rows], minlength=len(sizes)) for rows in data.parts)
    assert training.min() >= 1
    assert abs(testing - test * np.array(sizes)).max() <= 1 >= abs(validating - validation * np.array(sizes)).max()
    assert np.array_equal(replace(data, preparation=replace(preparation, validation=0)).parts.test, data.parts.test)
    tested = [replace(data, fold=Fold(number, 3)).parts.test for number in range(3)]
    assert sorted(np.concatenate(tested)) == list(range(len(labels)))
    assert np.ptp([np.bincount(labels[rows], minlength=len(sizes)) for rows in tested], axis=0).max() <= 1


def test_folds_in_time_are_those_of_scikit_learn():
    splits = pytest.importorskip("sklearn.model_selection").TimeSeriesSplit(4).split(np.zeros(21))
    data = Dataset(Table.of({"y": np.arange(23.0)}), ("y",), lags=2)
    for number, (training, test) in enumerate(splits):
        parts = replace(data, fold=Fold(number, 4)).parts
        assert (parts.training.tolist(), parts.test.tolist()) == ((training + 2).tolist(), (test + 2).tolist())


@pytest.mark.parametrize("days", [(1, 2, 3, 4, 5), (5, 4, 3, 2, 1), (3, 1, 5, 2, 4)])
def test_lags_follow_the_dates_whatever_the_order_of_the_rows(days):
    table = read("day,y\n" + "".join(f"2024-01-0{day},{10 * day}\n" for day in days)).table
    encoding, patterns = encoded(suggested_data(table, ["y"], lags=2))
    assert patterns.inputs.tolist() == [[20, 10], [30, 20], [40, 30]]
    assert encoding.decode(patterns.targets)["y"] == pytest.approx([30, 40, 50])


def test_unfit_columns_are_left_out_with_a_note_and_can_be_put_back():
    count, random = 30, np.random.RandomState(0)
    table = Table.of(
        {
            "record": np.arange(count) + 100,
            "customer_id": random.permutation(1000)[:count],
            "name": [f"n{row}" for row in range(count)],
            "comment": [f"this is remark number {row}" for row in range(count)],
            "day": np.datetime64("1970-01-02") + np.arange(count),
            "same": np.full(count, 0.1),
            "blank": np.full(count, np.nan),
            "price": random.permutation(1000)[:count],
            "y": random.rand(count),
        }
    )
    data = suggested_data(table)
    assert (data.input_names, data.targets) == (["price"], ("y",))
    reasons = ["counts the rows", "an id", "an id or a name", "free text", "dates", "same value", "empty"]
    assert all(reason in note for reason, note in zip(reasons, notes_on(data), strict=True))
    assert encoded(suggested_data(table, use=["DAY"], ignore=[8]))[1].inputs.ravel().tolist() == list(range(1, 31))


@pytest.mark.parametrize(
    ("name", "values", "task"),
    [
        ("y", [0, 1], "classify"),
        ("y", [2, 4], "classify"),
        ("y", [1, 2, 3], "classify"),
        ("class", [10, 20, 70], "classify"),
        ("y", [3, 4, 5, 6], "regress"),
        ("y", [0.5, 1.5], "regress"),
        ("y", ["a", "b"], "classify"),
    ],
)
def test_the_task_is_inferred(name, values, task):
    assert suggested_data(Table.of({"x": np.arange(5 * len(values)), name: values * 5})).task == task


def test_numbers_too_large_to_scale_are_named():
    data = Dataset(Table.of({"x": [1e308, -1e308], "y": [1, 2]}), ("y",), Preparation(scaling="standard"))
    with pytest.raises(sinir.SinirError, match="'x' has numbers that are too large"):
        encoded(data)


def test_csv_has_no_formulas_and_leaves_honest_cells_alone():
    risky, honest = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=x", " =x"], ["-1", "+1.5e3", "-", "+", "a=b", "007"]
    lines = to_csv(Table.of({"=name": risky + honest, "x": [-0.5] * 11 + [None]})).splitlines()
    assert lines == [
        "'=name,x",
        *(f"'{cell},-0.5" for cell in risky),
        *(f"{cell},-0.5" for cell in honest[:-1]),
        "007,",
    ]
    assert to_csv(Table.of({"x": ["a\r=1"]})) == 'x\n"a\n=1"\n'


@given(st.lists(st.integers(0, 59), max_size=30), st.none() | st.builds(Fold, st.integers(0, 2), st.just(3)))
def test_copies_are_on_the_side_of_their_originals_and_move_no_other_row(copied, fold):
    def split(rows):
        table = Table.of({name: values[rows] for name, values in columns.items()})
        return Dataset(table, ("y",), Preparation(validation=0.2, test=0.2), fold=fold).parts

    columns = dict(zip("abcdy", np.random.RandomState(0).normal(size=(5, 60)), strict=True))
    columns["a"][::7], columns["text"] = np.nan, np.array(["p", None, "q"] * 20, object)
    rows = np.array([*range(60), *copied])
    for part, plain in zip(split(rows), split(rows[:60]), strict=True):
        assert part.tolist() == np.flatnonzero(np.isin(rows, plain)).tolist()


def test_rows_that_repeat_by_their_nature_are_no_copies():
    gate = Table.of({"a": [0, 0, 1, 1] * 10, "b": [0, 1] * 20, "y": [0, 1, 1, 0] * 10})
    products = np.random.RandomState(0).normal(size=(6, 20)).repeat(4, axis=1)
    sales = Table.of({**dict(enumerate(products)), "y": [0, 0, 1, 1] * 20})
    for table in (gate, sales):
        assert len(Dataset(table, ("y",)).original_rows) == len(table)
