"""Each line's result is the kernel's, and its formula is worked out apart from the kernel. They must agree."""

import html
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sinir
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.explaining import next_presentation
from sinir.project.file import to_bytes
from sinir.rules import RULES, Backprop, Hopfield, Perceptron
from sinir.working import Focus, working_of
from sinir.working.formula import symbol
from sinir.working.notation import Notation
from tests.random_graphs import network_of, random_graph

OTHER_SETTINGS = [
    ("xor", {"momentum2": 0.05, "weight_decay": 0.01, "batch": 2, "decay": "linear"}),
    ("xor", {"loss": "cross_entropy", "momentum": 0}),
    ("iris", {"loss": "squared"}),
    ("rprop-spirals", {"batch": 1}),
    ("rprop-spirals", {"batch": 1, "backtracking": False}),
    ("adam-digits", {"batch": 2}),
    ("temporal-xor", {"through_time": 3}),
    ("hebb-and", {"bias": False}),
    ("hopfield-letters", {"scaled": True, "external_input": True, "tie": "on"}),
    ("clusters", {"unit_length": True}),
    ("som-square", {"neighbourhood": "bubble", "radius": 1}),
    ("som-iris", {"batch": 3}),
    ("som-tour", {"batch": "all"}),
    *[("lvq-overlap", {"variant": variant, "window": 0.9}) for variant in ("olvq1", "lvq2", "lvq2.1")],
    ("counterprop", {"layers": "in_turn"}),
    ("art1-letters", {"vigilance": 0.95}),
    ("art2-spectra", {"learning": "slow"}),
]


def assert_adds_up(working):
    lines = [line for step in working.steps for line in step.lines if line.formula]
    assert lines
    for line in lines:
        np.testing.assert_allclose(line.formula.value, line.value, rtol=1e-7, atol=1e-11, err_msg=line.result.name)


def at(project, presented):
    run = project.resumed()
    while not run.has_reached(presented):
        run.advance(presented)
    return project.after(run)


@pytest.mark.parametrize(("name", "settings"), [*((name, {}) for name in EXAMPLES), *OTHER_SETTINGS], ids=str)
def test_the_sums_add_up_and_give_the_weights_of_training(name, settings):
    project = apply_edits(EXAMPLES[name].project(), [{"do": "set_rule", "settings": settings}])
    rows = project.patterns.training_rows
    for presented in sorted({0, 1, 2, 3, 4, 5, rows - 1, rows}):
        project = at(project, presented)
        shown = next_presentation(project, Focus())
        working, trained = working_of(shown), at(project, presented + 1).graph.parameters
        assert_adds_up(working)
        assert np.array_equal(shown.after, trained)
        stepped = project.graph.parameters
        for step in working.steps:
            stepped[list(step.changes)] = list(step.changes.values())
        is_written = stepped != project.graph.parameters if shown.is_large else slice(None)
        assert np.array_equal(stepped[is_written], trained[is_written])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 10**6))
def test_the_sums_add_up_for_any_wiring(seed):
    random = np.random.RandomState(seed)
    net = network_of(graph := random_graph(seed, delayed=bool(seed % 2)))
    x, t = (
        random.uniform(-1, 1, len(graph.inputs)),
        [np.mean(np.clip(graph.output_range(row), -1, 1)) for row in graph.outputs],
    )
    assert_adds_up(sinir.explain(net, [x], [t], Backprop(momentum=0.5)))


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_is_written_as_well_formed_documents(rule):
    example = next(each for each in EXAMPLES.values() if each.rule.name == rule)
    working = sinir.explain(sinir.Network.of(example.project()))
    for formula in re.findall("<math.*?</math>", working.to("html")):
        ElementTree.fromstring(formula)
    latex = working.to("latex")
    assert latex.isascii()
    assert (latex.count("{"), latex.count(r"\left")) == (latex.count("}"), latex.count(r"\right"))
    assert working.to("markdown").count("$$") == 2 * sum(len(step.lines) for step in working.steps)


def test_a_name_stays_text_in_every_document():
    name = r"<b>$\input{x}_%" + "\n# *a*"
    net = sinir.perceptron(1, 1)
    net.layers[1].set(label=name)
    working = sinir.explain(net, [1], [1], Perceptron())
    assert html.escape(name) in working.to("html")
    assert r"\<b\>\$\\input{x}\_% \# \*a\*" in working.to("markdown")
    assert r"\${\textbackslash}input\{x\}\_\% \#" in working.to("latex")


def test_explaining_changes_nothing_and_counts_the_momentum_so_far():
    net, rule = sinir.mlp([1, 1], output="linear"), Backprop(rate=0.1, momentum=0.9)
    net.layers[1].weights = [[0]]
    net.layers[1].set(bias=0, bias_frozen=True)
    sinir.train(net, [[1]], [[1]], rule, epochs=1)
    before = to_bytes(net.project)
    working = sinir.explain(net, [1], 1, rule)
    assert to_bytes(net.project) == before
    assert working.values["w′[x1→y1]"] == pytest.approx(0.28)
    assert "Δw[x1→y1] = η·δ[y1]·x1 + α·Δw(n−1) = 0.1·0.9·1 + 0.9·0.1 = 0.18" in str(working)


def test_a_sign_unit_that_is_wrong_moves_by_its_target():
    net = sinir.perceptron(2, 1)
    net.layers[1].set(activation="sign", bias=0.5)
    net.layers[1].weights = [[0, 0]]
    assert "Δw[x2→y1] = η·t1·x2 = 1·(−1)·3 = −3" in str(
        sinir.explain(net, [1, 3], -1, Perceptron(rate=1, update="target"))
    )


def test_a_large_network_shows_the_part_of_the_neuron_that_is_asked_for():
    net = sinir.mlp([30, 20, 2])
    working = sinir.explain(net, np.linspace(-1, 1, 30), [0, 1], Backprop(), neuron=net.layers[1].ids[4])
    assert_adds_up(working)
    assert {name for name in working.values if name.startswith(("net", "δ"))} == {"net[h5]", "δ[h5]"}


def test_a_recall_shows_each_update_and_an_energy_that_never_rises():
    net = sinir.hopfield(4)
    sinir.train(net, [[1, 1, 1, -1]], None, rule := Hopfield(order="in_turn"))
    working = sinir.explain(net, [-1, 0, 1, -1], rule, recall=True)
    assert_adds_up(working)
    energies = [line.value for step in working.steps for line in step.lines if line.result.name.startswith("E")]
    assert energies == [1, -3, *[-6] * 8]


@pytest.mark.parametrize(
    ("build", "text"),
    [
        (lambda a, b: a - (a - b), "2 − (2 − (−3))"),
        (lambda a, b: (a + b) * b**2, "(2 + (−3))·(−3)^2"),
        (lambda a, b: a / (a * b), "2 / (2·(−3))"),
        (lambda a, b: -(a + b), "−(2 + (−3))"),
        (lambda a, b: (a * 1e-7) ** 2, "(2·1e−7)^2"),
    ],
)
def test_brackets_stand_where_they_are_needed(build, text):
    assert Notation("text", 6).write(build(symbol("a", 2), symbol("b", -3)), as_numbers=True) == text
