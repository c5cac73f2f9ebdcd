import numpy as np
import pandas as pd
import pytest

import sinir
from sinir.rules import Adam
from tests.made_up_tables import pets


def test_scaling_travels_with_the_network(tmp_path):
    frame = pd.DataFrame({"x": [100, 200, 300], "same": 0.1, "y": [1000, 2000, 3000]})
    for net in (sinir.adaline(1), sinir.network_for(frame, "y")):
        sinir.train(net, frame, "y")
        net.save(tmp_path / "net")
        assert sinir.load(tmp_path / "net").predict({"same": 0.2, "X": 250}) == pytest.approx([2500], rel=0.05)
    assert "'same' is left out" in net.notes[0]


@pytest.mark.parametrize("labels", [["0", "1", "X", "007"], [2, 10, 7, -1]])
def test_labels_keep_their_type_and_spelling(labels, tmp_path):
    net = sinir.network_for({"x": [0, 1, 2, 3], "y": labels}, task="classify")
    sinir.train(net)
    net.save(tmp_path / "net")
    assert sinir.load(tmp_path / "net").predict({"x": [0, 1, 2, 3]}).tolist() == labels


def test_a_network_is_fitted_to_its_table_and_the_target_may_be_given_apart():
    frame, nets = pd.DataFrame(pets().columns), [sinir.mlp([1, 6, 1]) for _ in range(3)]
    sinir.train(nets[0], pets(), "kind", Adam(rate=0.05), 100)
    sinir.train(nets[1], frame.drop(columns="kind"), frame["kind"], Adam(rate=0.05), 100)
    sinir.train(nets[2], frame.drop(columns="kind"), frame["kind"].tolist(), Adam(rate=0.05), 100)
    assert [len(layer.ids) for layer in nets[0].layers] == [3, 6, 3] and nets[0].judge().score == 1
    assert all(np.array_equal(net.graph.parameters, nets[0].graph.parameters) for net in nets)


def test_several_targets_of_both_kinds():
    table = pets(90)
    table.columns["twice"] = 2 * table.columns["mass"]
    net = sinir.network_for(table, ["kind", "twice"])
    sinir.train(net)
    kind, twice = net.predict({"mass": 30, "length": 50, "coat": "long"})[0]
    assert (kind, twice) == ("dog", pytest.approx(60, abs=5))


def test_training_on_keeps_the_encoding_that_the_weights_were_learnt_under(tmp_path):
    net = sinir.network_for(pets(), "mass", ignore="coat")
    sinir.train(net)
    net.save(tmp_path / "net")
    loaded = sinir.load(tmp_path / "net")
    run = sinir.train(loaded, pets(30), epochs=1)
    assert loaded.project.encoding == net.project.encoding and run.errors[0] < 0.05


def test_rows_are_saved_only_if_asked(tmp_path):
    net = sinir.network_for(pets())
    for with_rows in (False, True):
        net.save(tmp_path / "net", with_rows=with_rows)
        assert (str(pets().columns["mass"][0]) in (tmp_path / "net").read_text()) == with_rows


def test_a_new_category_is_reported_and_another_spelling_is_not_new():
    net = sinir.network_for(pets(), "mass")
    rows = {"length": [50] * 4, "coat": ["long", " LONG", "curly", None], "kind": ["cat"] * 4, "extra": [{}] * 4}
    with pytest.warns(UserWarning) as warned:
        answers = net.predict(rows)
    assert answers[0] == answers[1] != answers[2] == answers[3]
    assert "did not see in 1 row: 'curly'" in str(warned[-1].message)


def test_saving_over_the_file_that_has_the_rows_must_say_what_becomes_of_them(tmp_path):
    sinir.network_for({"x": [1, 5, 3], "y": [2.5, 1, 7]}).save(file := tmp_path / "typed.json", with_rows=True)
    with pytest.raises(sinir.SinirError, match="would lose its rows"):
        sinir.load(file).save(file)
    sinir.load(file).save(file, with_rows=False)
    assert sinir.load(file).project.data is None


def test_a_score_says_when_the_network_may_have_learnt_from_its_test_rows():
    table = {"a": np.arange(40.0) % 7, "b": np.arange(40.0) ** 0.5, "y": np.arange(40.0) / 3}
    net = sinir.network_for(table, "y")
    sinir.train(net, epochs=1)
    sinir.train(net, {name: table[name] for name in ("y", "b", "a")}, epochs=1)
    assert net.judge().caution is None and net.project.data.input_names == ["a", "b"]
    sinir.train(net, {name: cells[::-1] for name, cells in table.items()}, epochs=1)
    assert "may have learnt from these rows" in net.judge().caution
