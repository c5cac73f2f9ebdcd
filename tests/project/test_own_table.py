"""A project with the user's own table: its file, its edits and its privacy."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sinir import SinirError
from sinir.data.table import Table
from sinir.live import frames
from sinir.live.pictures import probe, results
from sinir.live.view import View, ViewSchema
from sinir.project import column_schema
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, from_document, to_bytes, to_document
from sinir.project.own_table import with_table
from sinir.project.predicting import predict_table
from sinir.project.privacy import still_revealed, without_rows
from sinir.project.project import Project
from tests.made_up_tables import pets


def edited(project, do, **members):
    return apply_edits(project, [{"do": do, **members}])


def cells(table):
    return table.types, {
        name: [None if cell != cell else cell for cell in each] for name, each in table.columns.items()
    }


any_number = st.floats(allow_infinity=False) | st.integers(-40_000, 40_000) | st.decimals(-99, 99, places=3).map(float)


@settings(max_examples=30)
@given(st.lists(any_number, min_size=3, max_size=3), st.lists(st.none() | st.text(), min_size=3, max_size=3))
def test_every_cell_survives_saving_in_a_short_table_and_a_packed_one(numbers, texts):
    for copies in (1, 400):
        days = np.array(["2024-01-31", "NaT", "2024-02-01T10:30"] * copies, "datetime64[s]")
        table = Table.of({"n": numbers * copies, "t": texts * copies, "d": days, "x": [1, 2, 4] * copies})
        project = with_table(Project(), table, [], "competitive", ignore=["n", "t"])
        assert cells(from_bytes(to_bytes(project)).data.table) == cells(table)


def test_a_long_table_is_compact_and_is_packed_only_once(monkeypatch):
    project = with_table(Project(), pets(5000))
    assert [column["packing"] for column in to_document(project)["data"]["columns"][1:3]] == ["int32", "int8"]
    packed, pack = [], column_schema._packed
    monkeypatch.setattr(column_schema, "_packed", lambda numbers: packed.append(numbers) or pack(numbers))
    changed = edited(project, "set_rule", settings={"rate": 0.1})
    assert changed.patterns is project.patterns
    to_bytes(edited(changed, "set_cells", cells=[[0, "mass", 1]]))
    assert len(packed) == 1


@pytest.mark.parametrize(
    "fault",
    [{"packed": "AA!A"}, {"packed": "AAAA"}, {"labels": ["a"]}, {"labels": 3}, {"type": "date"}, {"type": "number"}],
)
def test_a_broken_packed_column_is_refused(fault):
    document = to_document(with_table(Project(), pets(1200)))
    document["data"]["columns"][-1] |= fault
    with pytest.raises(SinirError):
        from_document(document)


def test_another_target_gives_a_default_network_the_defaults_for_it():
    chosen = edited(with_table(Project(), pets()).trained(), "choose_columns", targets=["mass"])
    assert to_bytes(chosen) == to_bytes(with_table(Project(), pets(), ["mass"]))


def test_another_target_keeps_a_changed_network_and_suits_its_outputs():
    project = edited(with_table(Project(), pets()), "resize_group", id=2, by=-27)
    numbers = edited(project, "choose_columns", targets=["mass"], ignored=["day", "length"])
    assert numbers.graph.neurons.activation[numbers.graph.outputs].tolist() == ["linear"]
    assert len(numbers.graph.members(2)) == 5 and numbers.trained().scores.unseen["r2"] > 0.8
    classes = edited(numbers, "choose_columns", targets=["kind"])
    assert classes.graph.competition[classes.graph.outputs].tolist() == ["softmax"] * 3
    assert classes.data.input_names == ["mass", "coat"] and not classes.problems


def test_a_table_can_be_typed_from_nothing():
    project = edited(EXAMPLES["xor"].project(), "new_table", columns=["x", "y"], rows=2)
    assert "No row has a value" in from_bytes(to_bytes(project)).problems[0].message
    project = edited(project, "set_cells", cells=[[0, "x", "0,5"], [1, "x", " 2 "], [0, "y", "007"], [1, "y", "no"]])
    project = edited(edited(project, "add_rows", before=1), "add_column", name="day")
    project = edited(edited(project, "set_cells", cells=[[0, "day", "31.01.2024"]]), "rename_column", name="y", to="z")
    wanted = {"x": [0.5, None, 2], "z": ["007", None, "no"], "day": ["2024-01-31", None, None]}
    assert cells(project.data.table) == ({"x": "number", "z": "text", "day": "date"}, wanted)
    assert edited(project, "remove_column", name="day").trained().scores.training == {"accuracy": 1}


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ([0, "mass", "heavy"], "'heavy' is not one"),
        ([0, "mass", "1,234"], "1.234 or 1234"),
        ([0, "day", "01/02/2024"], "2024-01-02 or 2024-02-01"),
        ([60, "mass", 1], "no row 61"),
        ([0, "coat", "\ud800"], "Unicode"),
        ([0, "coat", [1]], "cannot hold"),
    ],
)
def test_a_cell_that_does_not_fit_is_refused(cell, message):
    with pytest.raises(SinirError, match=message):
        edited(with_table(Project(), pets()), "set_cells", cells=[cell])


names = st.sampled_from([*pets().columns, "new"])
rows = st.integers(0, 7)


def edit(do, /, optional=None, **members):
    return st.fixed_dictionaries({"do": st.just(do), **members}, optional=optional or {})


some_names = st.lists(names, max_size=2)
roles = {"targets": some_names, "ignored": some_names, "categorical": some_names, "lags": rows, "sequence": names}
any_edit = st.one_of(
    edit("choose_columns", roles | {"task": st.sampled_from(["classify", "regress"])}),
    edit("choose_columns", targets=some_names),
    edit(
        "set_cells",
        cells=st.lists(st.tuples(rows, names, st.sampled_from([None, "", "cat", "1", 1e308, "2020-01-01"]))),
    ),
    edit("set_rows", remove=st.lists(rows)),
    edit("new_table", columns=st.just(["mass", "kind"])),
    edit("add_rows", before=rows),
    *(edit(do, name=names) for do in ("add_column", "remove_column")),
    edit("rename_column", name=names, to=names),
    edit("retype_column", name=names, type=st.sampled_from(["number", "text", "date"])),
    edit("use_template", model=st.sampled_from(["mlp", "elman", "lvq", "som", "adaline", "counterprop"])),
    edit("set_rule", name=st.sampled_from(["rprop", "delta", "lvq"])),
    edit("set_data", preparation=st.just({"validation": 0.3, "test": 0.3})),
)


@settings(max_examples=80)
@given(st.lists(any_edit, min_size=2, max_size=8))
def test_after_any_edits_to_a_table_the_project_saves_draws_and_trains_or_says_why_not(edits):
    project = with_table(Project(), pets(8))
    for each in edits:
        try:
            project = apply_edits(project, [each])
        except SinirError:
            continue
        if not project.problems:
            run = project.resumed()
            run.advance(run.presented + 3)
            project = project.after(run)
        assert to_bytes(from_bytes(to_bytes(project))) == to_bytes(project)
        frames.pack({**frames.document(project), **results(project, View())})


def numbers_in(value):
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return {value} if parts is None else set().union(*map(numbers_in, parts))


@pytest.mark.parametrize("presentations", [0, 1001])
@pytest.mark.parametrize("model", ["mlp", "elman", "som", "lvq", "competitive", "counterprop"])
def test_without_its_rows_a_project_holds_none_and_still_predicts(model, presentations):
    project = with_table(Project(), pets(), model=model)
    secrets = {*project.all_patterns.inputs[:, :2].ravel(), *pets().columns["day"]}
    if presentations:
        run = project.resumed()
        run.advance(presentations)
        project = replace(project.after(run), run=run.state.logged("Set to 2024-01-02"))
    shared = from_bytes(to_bytes(without_rows(project)))
    document = to_document(shared)
    assert shared.data is None and b"2024-" not in to_bytes(shared)
    if "exact inputs" in still_revealed(project)[-1]:  # A prototype that only its own row has won stays on it.
        del document["network"]
    assert not secrets & numbers_in(document)
    if presentations:
        assert shared.run.epoch == project.run.epoch and not shared.run.memory
        assert cells(predict_table(shared, pets()).table()) == cells(predict_table(project, pets()).table())


def test_what_a_network_reveals_is_said():
    revealed = " ".join(still_revealed(with_table(Project(), pets(), model="lvq")))
    assert all(words in revealed for words in ("'length'", "'cat', 'cow', 'dog'", "prototypes resemble"))
    example = EXAMPLES["iris"].project()
    assert still_revealed(example) == [] and without_rows(example) is example


def test_remarks_are_left_out_and_a_mostly_empty_column_is_no_target():
    table = {"x": range(0, 60, 2), "y": np.arange(30) ** 2, "extra": [0.5, 1.5] + [None] * 28}
    data = with_table(Project(), Table.of(table | {"Remarks": ["leak", "noisy", None] * 10})).data
    assert (data.targets, data.ignored) == (("y",), ("Remarks",))


def test_another_rule_minimises_the_same_thing():
    project = apply_edits(with_table(Project(), pets()), [{"do": "set_rule", "settings": {"weight_decay": 0}}])
    changed = apply_edits(project, [{"do": "set_rule", "name": "backprop"}]).rule
    assert (changed.weight_decay, changed.loss, changed.momentum) == (0, project.rule.loss, 0.9)


@pytest.mark.parametrize("coats", [["long", "short"], ["long", "short", "none"]])
def test_a_missing_category_is_tried_as_missing(coats):
    table = Table.of({"coat": [None, *coats * 3], "y": np.arange(1 + 3 * len(coats)) ** 0.5})
    project = with_table(Project(), table, ["y"])
    assert frames.columns(project)["firstRow"] == [{"value": None, "levels": coats if len(coats) == 2 else None}]
    [[_, answer]] = probe.answer(project, ViewSchema().load({"probe": [None]}))["answers"]
    assert answer == pytest.approx(predict_table(project, table).answers["y"][0])


def test_a_corrected_cell_keeps_the_run_unless_the_split_or_the_scale_changes():
    project = with_table(Project(), pets(), ["kind"]).trained()
    row = int(project.data.parts.training[0])
    corrected = edited(project, "set_cells", cells=[[row, "length", "55"]])
    assert corrected.run.epoch == project.run.epoch and corrected.run.changes[-1].description == "Cells changed"
    assert np.array_equal(corrected.graph.parameters, project.graph.parameters)
    assert corrected.data.table.column("length")[row] == 55
    for cell in ([row, "length", "5500"], [row, "kind", None], [row, "coat", "curly"]):
        assert edited(project, "set_cells", cells=[cell]).run is None
    prototypes = with_table(Project(), pets(), ["kind"], "lvq").trained()
    assert edited(prototypes, "set_cells", cells=[[row, "length", "55"]]).run is None


def test_a_learnt_row_cannot_be_pasted_among_the_test_rows_of_a_run():
    table = Table.of({"x": np.sin(np.arange(200)), "gappy": [None, 1, 2, 3] * 50, "y": np.cos(np.arange(200))})
    project = with_table(Project(), table, ["y"]).trained()
    learnt, tested = (int(part[0]) for part in (project.data.parts.training, project.data.parts.test))
    swaps = [(learnt, tested), (tested, learnt)]
    swapped = [[row, name, table.column(name)[other].item()] for name in "xy" for row, other in swaps]
    assert edited(project, "set_cells", cells=swapped).run is None
    assert edited(project, "set_cells", cells=[[tested, "x", 0.5]]).run.epoch == project.run.epoch


def test_training_on_after_pruning_still_learns():
    pruned = edited(with_table(Project(), pets(), ["mass"]).trained(), "remove_neurons", ids=list(range(8, 36)))
    assert pruned.trained().scores.training["rmse"] < pruned.scores.training["rmse"] / 2
