"""ONNX under onnxruntime, FANN under libfann, code books and equations, against the engine."""

import math
import re
from dataclasses import replace

import numpy as np
import onnx
import onnxruntime
import pytest
from numpy.testing import assert_allclose

import sinir
from sinir.data.dataset import Dataset
from sinir.data.encoding import Code, Encoding, labels_of
from sinir.data.table import Table
from sinir.exchange.computation import Computation, is_label
from sinir.exchange.exporting import FORMATS
from sinir.exchange.importing import read_project
from sinir.project.project import Project
from tests.exchange.cases import assert_answers, cases
from tests.exchange.libfann import Libfann
from tests.oracle import BY_FORMULA
from tests.random_graphs import network_of, random_graph, random_rows

IN_FANN = [
    "linear",
    "logistic",
    "tanh",
    "step",
    "sign",
    "saturating",
    "gaussian",
    "sine",
    "cosine",
    "elliott",
    "piecewise",
]


def test_onnx():
    for name, case in cases().items():
        if case.project.graph.is_recurrent or case.project.rule.name.startswith(("hopfield", "art")):
            with pytest.raises(sinir.SinirError, match="feed-forward and prototype"):
                FORMATS["onnx"].content(case.project)
            continue
        content, computation = FORMATS["onnx"].content(case.project), Computation(case.project)
        onnx.checker.check_model(model := onnx.load_from_string(content), full_check=True)
        assert (model.ir_version, model.opset_import[0].version) == (8, 17)
        columns = list(zip(computation.inputs, Table.of(case.columns).columns.values(), strict=True))
        feeds = {
            "numbers": np.array([code.numbers(cells) for code, cells in columns if not code.classes], np.float32).T,
            "texts": np.array([[cell or "" for cell in cells] for code, cells in columns if code.classes], object).T,
        }
        session = onnxruntime.InferenceSession(content)
        results = session.run(None, {each.name: feeds[each.name] for each in session.get_inputs()})
        results = {each.name: result for each, result in zip(session.get_outputs(), results, strict=True)}
        pending = {end: iter(result.T.tolist()) for end, result in results.items()}
        answers = [next(pending["labels" if is_label(code) else "outputs"]) for code in computation.answers]
        assert_answers(list(zip(*answers, strict=True)), case.answers, 1e-5)
        if case.activations is not None:
            assert_allclose(results["activations"], case.activations, rtol=1e-5, atol=1e-5, err_msg=name)


def test_the_onnx_snippet_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "network.onnx").write_bytes(FORMATS["onnx"].content(cases()["table"].project))
    exec(FORMATS["onnx"].usage(cases()["table"].project), {})
    assert capsys.readouterr().out.startswith("[[")


def summing(seed):
    graph = random_graph(seed, IN_FANN)
    every = np.arange(len(graph.neurons))
    neurons = graph.neurons.changed(every, combine="sum", group=0, band=0.0, points="-1 0.5; 2 -1")
    neurons = neurons.changed(graph.outputs[:1], activation=IN_FANN[seed % len(IN_FANN)])
    return network_of(replace(graph, neurons=neurons))


def scaled(net, scale):
    inputs = tuple(Code(f"x{at}", scale ** (at + 1), 0.3) for at in range(len(net.graph.inputs)))
    targets = tuple(Code(f"y{at}", 0.0001, -0.2) for at in range(len(net.graph.outputs)))
    return sinir.Network.of(replace(net.project, encoding=Encoding(inputs, targets)))


@pytest.mark.parametrize("seed", range(33))
def test_libfann_agrees_on_any_wiring_and_sinir_reads_it_back(tmp_path, seed):
    net = scaled(summing(seed), 0.9) if seed % 2 else summing(seed)
    rows = random_rows(seed, net.graph, 20)[0] * np.repeat([1, 1000], 10)[:, None]
    (path := tmp_path / "net").write_bytes(FORMATS["fann"].content(net.project))
    assert_allclose(Libfann().run(path, rows), net.predict(rows), rtol=1e-8, atol=1e-8)
    assert_allclose(sinir.load(path).predict(rows), net.predict(rows), rtol=1e-6, atol=1e-3 if seed % 2 else 1e-6)


def test_the_examples_that_fit_agree_with_libfann_in_float32(tmp_path):
    fitting = 0
    for name, case in cases().items():
        try:
            (path := tmp_path / "net").write_bytes(FORMATS["fann"].content(case.project))
        except sinir.SinirError:
            continue
        encoding = case.project.encoding
        if name.startswith("example") and len(labels_of(encoding.inputs)) == len(encoding.inputs):
            outputs, fitting = Libfann("floatfann").run(path, np.array(case.rows)), fitting + 1
            answers = Computation(case.project).answers
            scales, offsets = np.array([(code.scale, code.offset) for code in answers for _ in code.labels]).T
            assert_allclose(outputs * scales + offsets, case.activations, atol=1e-5, err_msg=name)
    assert fitting >= 10


def test_a_plain_network_stays_plain_in_fann():
    text = FORMATS["fann"].content(sinir.mlp([2, 3, 1]).project).decode()
    assert "connection_rate=1.0" in text and "layer_sizes=3 4 2 " in text and "(3, 5, 1.0)" in text


@pytest.mark.parametrize("net", [sinir.som(2, (3, 4), "hexagonal"), sinir.som(2, 5), sinir.lvq(2, ["a", "b", "a"])])
def test_a_code_book_is_in_raw_units_and_reads_back(net):
    net = sinir.Network.of(replace(net.project, encoding=Encoding((Code("a b", 0.5, 1), Code("c", 0.5, -1)), ())))
    back = sinir.Network.of(read_project(FORMATS["sompak"].content(net.project)))
    rows = np.random.RandomState(0).uniform([-2, 2], [0, 4], (50, 2))
    assert back.predict(rows).tolist() == net.predict(rows).tolist()
    assert len(set(net.predict(rows))) > 1


def test_a_map_has_som_paks_header():
    assert FORMATS["sompak"].content(sinir.som(5, (8, 12), "hexagonal").project).startswith(b"5 hexa 12 8 gaussian\n")


@pytest.mark.parametrize(
    ("name", "net", "reason"),
    [
        ("fann", sinir.mlp([2, 2, 2], output="softmax"), "no softmax"),
        ("fann", sinir.mlp([2, 2, 2], "relu"), "no ReLU"),
        ("fann", sinir.elman([2, 2, 2]), "no delayed links"),
        ("fann", sinir.hopfield(3), "no symmetric links"),
        ("sompak", sinir.mlp([2, 2]), "only prototypes"),
        ("sompak", sinir.som(2, 5, "ring"), "no rings"),
        ("sompak", scaled(sinir.som(2, 5), 0.5), "scaled differently"),
        ("sompak", sinir.lvq(2, ["two words"]), "single words"),
        ("equations", sinir.mlp([30, 30, 1]), "up to 100 neurons"),
        ("equations", sinir.art1(3, 2), "searches"),
        ("python", sinir.Network(), "nothing to export"),
    ],
)
def test_what_does_not_fit_is_named(name, net, reason):
    with pytest.raises(sinir.SinirError, match=reason):
        FORMATS[name].content(net.project)


BY_HAND = vars(math) | {
    "logistic": lambda z: 1 / (1 + math.exp(-z)),
    **BY_FORMULA,
    "leaky_relu": lambda z, leak: z if z > 0 else leak * z,
    "piecewise": lambda z, *corners: np.interp(z, corners[::2], corners[1::2]),
    "min": lambda *terms: min(terms),
    "max": lambda *terms: max(terms),
}


@pytest.mark.parametrize("seed", range(20))
def test_the_equations_work_out(seed):
    net = scaled(network_of(random_graph(seed)), 0.5)
    [row] = random_rows(seed, net.graph, 1)[0]
    text = FORMATS["equations"].content(net.project).decode()
    values = BY_HAND | {f"raw_x{at}": value for at, value in enumerate(row)}
    exec(re.sub(r'"(\w+)"', r"raw_\1", text).replace("^", "**"), values)
    assert_allclose([values[f"raw_y{at}"] for at in range(len(net.graph.outputs))], net.predict([row])[0], atol=1e-3)


def test_no_export_holds_the_rows_or_the_notes():
    data = Dataset(Table.of({"x": [0.5, 987.654, 2000], "y": [0.1, 0.2, 0.3]}), ("y",))
    project = Project(notes="secret", graph=sinir.mlp([1, 2, 1]).graph, data=data).encoded_anew()
    for each in FORMATS.values():
        if each.name != "sompak":
            assert not re.search(rb"987\.65|secret", each.content(project) + each.usage(project).encode())
