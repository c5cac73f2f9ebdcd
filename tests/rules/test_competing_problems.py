"""Competing rules on graphs that were wired for something else, and on data that changes."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sinir
from sinir.data.dataset import Dataset
from sinir.data.sets.gates import Xor
from sinir.network.builders import layered
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.project import Project
from sinir.rules import ART1, ART2, LVQ, Competitive, Counterpropagation, Kohonen
from tests.random_graphs import random_graph

RULES = [Competitive(), Competitive(winner="dot"), Kohonen(), LVQ(), Counterpropagation(), ART1(), ART2()]
every_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
ONE_OF_EACH = ["clusters", "som-iris", "lvq-iris", "counterprop", "art1-letters", "art2-spectra"]


def on_xor(graph, rule):
    return Project(graph=graph, data=Dataset.built_in(Xor()), rule=rule).encoded_anew()


def trained(project):
    run = project.resumed()
    run.advance(run.end_of_epochs(2))
    return project.after(run)


def mended(project):
    """Takes the first fix until none is needed, and checks on the way that each fix clears its own problem."""
    for _ in range(4):
        if not project.problems:
            return trained(project)
        for problem in project.problems:
            assert problem.fixes, problem.message
            for fix in problem.fixes:
                assert problem.message not in [left.message for left in apply_edits(project, fix.edits).problems]
        project = apply_edits(project, project.problems[0].fixes[0].edits)
    raise AssertionError(project.problems)


@every_rule
def test_one_click_mends_a_plain_net(rule):
    project = on_xor(layered([2, 2], "tanh", "logistic"), Project().rule).with_new_weights()
    project = replace(project, rule=rule)
    for fix in project.problems[0].fixes:
        assert np.isfinite(trained(apply_edits(project, fix.edits)).run.history.errors[0]).all()


@given(st.integers(0, 2**31), st.sampled_from(RULES))
def test_any_graph_can_be_mended(seed, rule):
    assert len(mended(on_xor(random_graph(seed, delayed=True), rule)).predictions) == 4


@every_rule
@pytest.mark.parametrize("example", ["clusters", "lvq-iris", "counterprop", "art1-letters", "art2-spectra"])
def test_one_model_can_become_another(example, rule):
    project = apply_edits(EXAMPLES[example].project(), [{"do": "set_data", "name": "xor"}])
    assert mended(replace(project, rule=rule)).rule == rule


@pytest.mark.parametrize(
    ("example", "edit", "message"),
    [
        ("clusters", {"do": "remove_links", "links": {"source": [2], "target": [4]}}, "x2 to output neuron y2."),
        ("clusters", {"do": "set_groups", "ids": [2], "values": {"competition": "none"}}, "winner takes all"),
        ("clusters", {"do": "set_neurons", "ids": [5], "values": {"bias": 1}}, "neuron y3 can have no bias"),
        ("clusters", {"do": "set_rule", "name": "lvq"}, "no column of class labels"),
        ("lvq-iris", {"do": "set_neurons", "ids": [6], "values": {"class_label": ""}}, "none for output neuron y2"),
        ("art2-spectra", {"do": "set_rule", "name": "art1"}, "ART1 takes only 0 and 1"),
        ("art2-spectra", {"do": "remove_links", "links": {"source": 13, "target": 1, "kind": "top_down"}}, "top-down"),
    ],
)
def test_a_problem_says_what_is_wrong_and_where(example, edit, message):
    project = apply_edits(EXAMPLES[example].project(), [edit])
    (problem,) = project.problems
    assert message in problem.message
    mended(project)


@pytest.mark.parametrize("example", ONE_OF_EACH)
def test_other_data_leaves_the_net_sound(example):
    project = trained(EXAMPLES[example].project())
    for name in ("xor", "letters", "and"):
        project = trained(apply_edits(project, [{"do": "set_data", "name": name, "settings": {"bipolar": False}}]))
        if example == "lvq-iris":
            assert set(project.graph.neurons.class_label[project.graph.outputs]) == set(project.patterns.classes)


def test_prototypes_stay_unless_the_data_moves_away():
    project = EXAMPLES["som-iris"].project()
    nearby = apply_edits(project, [{"do": "set_data", "preparation": {"split_seed": 1}}])
    assert np.array_equal(nearby.graph.parameters, project.graph.parameters)
    moved = apply_edits(project, [{"do": "set_data", "preparation": {"scaling": "none"}}])
    assert moved.rule.prototypes(moved.graph).min() >= moved.patterns.inputs.min()


def test_a_full_f2_offers_more_units():
    project = trained(on_xor(sinir.art1(2, 2).graph, ART1(vigilance=1)))
    (remark,) = project.rule.remarks(project.graph, project.patterns)
    project = trained(apply_edits(project, remark.fixes[0].edits))
    assert not list(project.rule.remarks(project.graph, project.patterns))


def test_a_map_can_be_wired_by_hand():
    net, built = sinir.Network(), sinir.som(2, (2, 3))
    grid = {"competition": "winner", "layout": "rectangular", "columns": 3, "combine": "distance"}
    net.connect(net.add_layer(2, "input"), net.add_layer(6, "output", **grid))
    built.layers[1].weights = net.layers[1].weights
    for each in (net, built):
        sinir.train(each, np.eye(2), rule=Kohonen())
    assert np.array_equal(net.layers[1].weights, built.layers[1].weights)


@every_rule
def test_predicting_with_a_wrong_graph_is_refused(rule):
    for graph in (layered([2, 2], "tanh", "logistic"), layered([3, 2], "tanh", "logistic"), Project().graph):
        with pytest.raises(sinir.SinirError):
            rule.predict(graph, np.eye(2))
