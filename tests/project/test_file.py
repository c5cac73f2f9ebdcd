import json
from copy import deepcopy
from dataclasses import replace
from functools import cache, reduce
from operator import getitem

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sinir
from sinir.live.frames import pack
from sinir.live.pictures import results
from sinir.live.view import View
from sinir.network.activations import ACTIVATIONS
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.fields import as_json
from sinir.project.file import from_bytes, from_document, to_bytes, to_document
from sinir.project.project import Project
from sinir.rules import Backprop
from tests.random_graphs import random_graph


@cache
def trained_document(name):
    project = EXAMPLES[name].project()
    run = project.resumed()
    run.advance(min(2 * project.patterns.training_rows + 1, run.end_of_run()))
    return json.loads(to_bytes(project.after(run)))


def changed(path, value, name="xor"):
    document = deepcopy(trained_document(name))
    reduce(getitem, path[:-1], document)[path[-1]] = value
    return document


@given(st.integers(0, 2**31))
def test_any_graph_comes_back_as_it_was(seed):
    graph = random_graph(seed, list(ACTIVATIONS), delayed=True)
    loaded = from_bytes(to_bytes(Project(graph=graph))).graph
    for table in ("neurons", "links", "groups"):
        for name, values in getattr(graph, table).arrays().items():
            assert getattr(getattr(loaded, table), name).tolist() == values.tolist()


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["version"], 2, "from a newer Sinir"),
        (["format"], "keras", "not a Sinir project"),
        (["network", "links", "target", 0], 77, "no neuron with the id 77"),
        (["network", "links", "source", 0], -1, "source must be from 0"),
        (
            ["network", "links", "source", 0],
            5,
            "hidden neuron h1 → output neuron y1|output neuron y1 → hidden neuron h1",
        ),
        (["network", "links", "weight"], [1, 2], "6 links, but 2 values for their weight"),
        (["network", "links", "weight", 1], float("nan"), "weight must be a finite number, not nan"),
        (["network", "links", "weight", 1], 10**400, "weight is too large"),
        (["network", "links", "weight", 1], "1.5", "weight must be a finite number, not '1.5'"),
        (["network", "neurons", "bias", 2], True, "bias must be a finite number, not True"),
        (["network", "neurons", "id", 1], 1, "Two neurons have the id 1"),
        (["network", "neurons", "group"], 9, "no group with the id 9"),
        (["network", "neurons", "colour"], "red", "no property 'colour'"),
        (["rule", "name"], "magic", "'name' in 'rule' is wrong"),
        (["rule", "settings", "rate"], float("inf"), "Rate must be a number"),
        (["run", "start"], [0], "starting weights should be 11 numbers"),
        (["run", "memory", "last_change"], [0], "should be 11 numbers"),
        (["run", "position"], 4, "beyond the end of its epoch"),
        (["run", "history", "training", 0], float("inf"), "finite number"),
        (["encoding", "inputs", 0, "name"], "height", "no column 'height'"),
        (["data"], 3, "'data' must be a JSON object"),
    ],
)
def test_a_fault_is_named(path, value, message):
    with pytest.raises(sinir.SinirError, match=message):
        from_bytes(json.dumps(changed(path, value)).encode())


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe\xfa", b"[" * 100_000, b'{"format": "sinir", "vers', b"[1]", b"9" * 5000]
)
def test_what_is_no_project_is_refused(content):
    with pytest.raises(sinir.SinirError, match="Sinir project"):
        from_bytes(content)


def test_a_file_that_an_editor_saved_again_opens():
    text = json.dumps(trained_document("xor"), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert json.loads(to_bytes(from_bytes(text.encode(encoding)))) == trained_document("xor")


def paths_in(value, path=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    return [path] * bool(path) + [inner for key, part in parts for inner in paths_in(part, (*path, key))]


ODD_VALUES = [None, True, -1, 0, 1, 3, 2**70, 1e308, -1e-320, 0.5, "", "input", "\ud800", [], [[]], [0, 0], [1e308], {}]


@settings(max_examples=500)
@given(st.data())
def test_a_mangled_file_is_refused_or_works(data):
    name = data.draw(st.sampled_from(["xor", "iris", "sine", "perceptron-and"]))
    document = changed(
        data.draw(st.sampled_from(paths_in(trained_document(name)))), data.draw(st.sampled_from(ODD_VALUES)), name
    )
    try:
        project = from_document(document)
    except sinir.SinirError:
        return
    project.title.encode()  # The database takes UTF-8.
    pack(results(project, View()))
    if not project.problems:
        run = project.resumed()
        run.advance(run.presented + 3)
        project = project.after(run)
    assert to_bytes(from_bytes(to_bytes(project))) == to_bytes(project)


def own_rows(columns, scaling="standard", output="logistic", sizes=(1, 4, 1)):
    data = {"columns": [{"name": name, "values": values} for name, values in columns.items()], "targets": ["y"]}
    document = {
        **to_document(sinir.mlp(sizes, output=output).project),
        "data": {**data, "preparation": {"scaling": scaling}},
    }
    net = sinir.Network.of(apply_edits(from_document(document), [{"do": "fit_to_data"}]))
    sinir.train(net, rule=Backprop(rate=0.2), epochs=4000)
    return sinir.Network.of(from_bytes(to_bytes(replace(net.project, data=None))))


def test_scaling_travels_with_the_network_and_targets_fit_the_output():
    rows = {"x": [100, 200, 300], "y": [1000, 2000, 3000]}
    net = own_rows(rows, output="linear", sizes=[1, 1])
    assert net.predict({"x": [250]})[0] == net.predict([250])[0, 0] == pytest.approx(2500)
    assert own_rows(rows, output="logistic").predict(rows) == pytest.approx(rows["y"], rel=0.01)


@pytest.mark.parametrize("scaling", ["standard", "range"])
def test_a_constant_column_does_no_harm(scaling):
    net = own_rows({"x": [0, 1, 2], "constant": [0.1] * 3, "y": [0, 1, 2]}, scaling)
    assert net.predict({"constant": [0.2], "x": [1]})[0] == pytest.approx(1, abs=0.25)


def test_labels_keep_their_spelling():
    labels = ["0", "1", "X", "007"]
    net = own_rows({"x": [0, 1, 2, 3], "y": labels})
    assert net.predict({"x": np.arange(4)}).tolist() == labels


@settings(max_examples=50)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1))
def test_arrays_are_written_exactly(numbers):
    rows = np.array([numbers, numbers]).T  # Not contiguous.
    read = json.loads(as_json({"runs": [{"rows": rows}]}))["runs"][0]["rows"]
    assert np.array(read).tobytes() == rows.tobytes()


def test_a_nan_is_never_written():
    with pytest.raises(ValueError, match="Out of range"):
        as_json({"weights": np.array([1, np.nan])})
