from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

import sinir
from sinir.live.adviser import Adviser
from sinir.live.session import State
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.hints import Trials, hint_for
from sinir.project.hints.separating import is_inseparable
from sinir.project.project import Project
from sinir.rules import Backprop, Delta
from tests.made_up_tables import pets

MODELS = ("mlp", "perceptron", "adaline", "elman", "jordan", "competitive")  # Those that can get a hint.
XOR = list(product([0, 1], repeat=2)), [0, 1, 1, 0]


def along(project, points=6):
    """The project at several points of its run, and at the end."""
    run = project.resumed()
    end = run.end_of_run()
    for point in range(1, points + 1):
        run.advance(end * point // points)
        yield replace(
            project, graph=run.graph, run=replace(run.state, stop=run.stop or (point == points and "finished"))
        )
        if run.stop:
            return


def ended(project):
    return next(along(project, 1))


def kinds_along(project):
    trials = Trials()
    return [hint and hint.kind for each in along(project) for hint in [hint_for(each, trials=trials)]]


def example(name, *edits):
    return apply_edits(EXAMPLES[name].project(), list(edits))


def rule(**settings):
    return {"do": "set_rule", "settings": settings}


def data(name=None, preparation=(), **settings):
    return {"do": "set_data", "settings": settings, "preparation": dict(preparation)} | ({"name": name} if name else {})


def hidden(**values):
    return {"do": "set_neurons", "ids": [3, 4, 5, 6, 7, 8], "values": values}


WATCHED = [name for name, each in EXAMPLES.items() if each.model in MODELS]


@pytest.mark.parametrize("name", [name for name in WATCHED if name != "perceptron-xor"])
def test_a_healthy_example_gets_no_hint_at_any_point(name):
    project = EXAMPLES[name].project()
    is_quick = project.rule.needs_targets and len(project.graph.links) < 50 and not project.graph.is_recurrent
    for seed in range(3 if is_quick else 1):
        assert not any(kinds_along(apply_edits(project, [{"do": "new_weights", "seed": seed}]))), seed


@pytest.mark.parametrize("seed", range(2))
def test_a_table_with_its_defaults_gets_no_hint_however_noisy(seed):
    random = np.random.RandomState(seed)
    a, b, noise = random.normal(size=(3, 600))
    for table in (pets(), {"a": a, "b": b, "y": a * b + noise}, {"a": a[:150], "b": b[:150], "y": (a > noise)[:150]}):
        assert not any(kinds_along(sinir.network_for(table, seed=seed).project))


FAILURES = {
    "a rate that overflows": ("diverged", "rate 9 is too high", "adaline-blobs", rule(rate=9)),
    "momentum that overflows": ("diverged", "α + β", "sine", rule(momentum=1.1)),
    "momentum that saturates": ("saturated", "100% of the rows", "xor", rule(momentum=1, momentum2=0.1)),
    "a rate that saturates": ("saturated", "output neuron y1 is", "circle", rule(rate=50)),
    "dead ReLUs": ("dead", "off in all 210 rows", "circle", hidden(activation="relu", bias=-5)),
    "a tiny rate": ("stalled", "the mean gives 0.25", "circle", rule(rate=0.0001)),
    "linear hidden neurons": ("stalled", "rows wrong", "circle", hidden(activation="linear")),
    "too few neurons": ("stalled", "rows wrong", "circle", {"do": "resize_group", "id": 2, "by": -4}),
    "a line for a curve": ("stalled", "stalled:", "sine", {"do": "use_template", "model": "adaline"}),
    "a perceptron on XOR": ("inseparable", "of 4 rows", "perceptron-xor"),
    "ADALINE on a disc": ("inseparable", "straight line", "adaline-blobs", data("circle")),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_named_and_its_fix_mends_it(failure):
    kind, words, *recipe = FAILURES[failure]
    project = ended(example(*recipe))
    hint = hint_for(project)
    assert hint.kind == kind and words in hint.message
    assert bool(hint.neurons) == (kind in ("saturated", "dead", "inseparable"))
    mended = ended(apply_edits(project, hint.fixes[0].edits))
    assert next(iter(mended.scores.unseen.values() or mended.scores.training.values())) > 0.9
    assert hint_for(mended) is None


@pytest.mark.parametrize("held_out", [{"validation": 0.5}, {"validation": 0, "test": 0.5}])
def test_overfitting_is_named_and_its_fix_does_better_on_unseen_rows(held_out):
    wider, longer = {"do": "resize_group", "id": 2, "by": 15}, {"do": "set_training", "settings": {"epochs": 200}}
    project = ended(example("levenberg-marquardt-sine", data(None, held_out, noise=0.5, rows=32), wider, longer))
    hint = hint_for(project)
    mended = ended(apply_edits(project, hint.fixes[0].edits))
    assert hint.kind == "overfit" and hint_for(mended) is None
    assert mended.scores.unseen["rmse"] < 0.8 * project.scores.unseen["rmse"]


def test_a_prototype_that_never_wins_is_marked_and_put_to_use():
    project = ended(example("clusters", {"do": "new_weights", "seed": 1}))
    hint = hint_for(project)
    assert set(hint.neurons) == set(project.graph.ids(np.delete(project.graph.outputs, project.predictions)))
    mended = ended(apply_edits(project, hint.fixes[0].edits))
    assert mended.goal.is_met(mended.scores) and not project.goal.is_met(project.scores)


def test_a_perceptron_on_overlapping_classes_is_brought_to_rest():
    project = ended(example("perceptron-and", data("overlap"), {"do": "set_training", "settings": {"epochs": 300}}))
    hint = hint_for(project)
    mended = ended(apply_edits(project, hint.fixes[0].edits))
    assert hint.kind == "inseparable" and mended.scores.training["accuracy"] > project.scores.training["accuracy"]


def hand_wired_xor(seed):
    roles = ["input", "input", "hidden", "hidden", "output"]
    neurons = {"id": [1, 2, 3, 4, 5], "role": roles, "activation": ["tanh"] * 4 + ["logistic"]}
    edits = [
        data("xor"),
        rule(rate=0.1, momentum=0.9),
        {"do": "set_training", "settings": {"epochs": 2000, "goal": 0.001}},
        {"do": "add_neurons", "neurons": neurons},
        {"do": "connect", "sources": [1, 2], "targets": [3, 4]},
        {"do": "connect", "sources": [3, 4], "targets": [5]},
        {"do": "new_weights", "seed": seed},
    ]
    return apply_edits(Project(), edits)


def test_every_hand_wired_xor_learns_or_is_one_fix_from_it():
    stuck = 0
    for project in map(ended, map(hand_wired_xor, range(40))):
        hint = hint_for(project)
        assert (hint is None) == (project.run.stop == "goal")
        if hint:
            stuck += 1
            assert ended(apply_edits(project, hint.fixes[0].edits)).run.stop == "goal"
    assert stuck > 5


def test_an_edit_gives_the_run_a_new_chance():
    project = ended(example("circle", rule(rate=0.0001)))
    assert hint_for(project) and not hint_for(apply_edits(project, [rule(rate=0.1)]))


def test_noise_is_not_promised_a_fix():
    random = np.random.RandomState(0)
    net = sinir.mlp([1, 2, 1], output="linear")
    hint = sinir.train(net, random.normal(size=500), random.normal(size=500), Backprop(rate=0.01), epochs=20).hint
    assert hint.kind == "stalled" and not hint.fixes


def test_python_gets_the_hint_and_applies_its_fix():
    net = sinir.mlp([2, 1])
    hint = sinir.train(net, *XOR, Backprop(rate=1), epochs=500).hint
    net.apply(hint.fixes[0])
    assert sinir.train(net, *XOR, epochs=500).hint is None
    assert net.predict(XOR[0]).round().ravel().tolist() == XOR[1]

    net = sinir.adaline(1, 1)
    with pytest.raises(sinir.DivergedError) as caught:
        sinir.train(net, [10, 20], [10, 20], Delta(rate=1))
    net.apply(caught.value.run.hint.fixes[0])
    assert sinir.train(net, [10, 20], [10, 20]).errors[-1] < 0.1


def test_a_net_too_large_for_trials_gets_the_likeliest_fix():
    random = np.random.RandomState(0)
    X, net = random.normal(size=(40, 200)), sinir.mlp([200, 150, 1], "relu")
    net.layers[1].biases = np.full(150, -50)
    hint = sinir.train(net, X, X[:, 0] > 0, Backprop(rate=0.01), epochs=20).hint
    assert hint.kind == "dead" and len(hint.neurons) == 150
    net.apply(hint.fixes[0])
    assert sinir.train(net, X, X[:, 0] > 0, epochs=20).errors[-1] < 0.05

    net = sinir.mlp([200, 150, 1])
    net.apply(sinir.train(net, X, X[:, 0] > 0, Backprop(rate=1e-4), epochs=10).hint.fixes[0])
    assert sinir.train(net, X, X[:, 0] > 0, epochs=20).errors[-1] < 0.05


def test_a_hint_comes_and_goes_only_after_two_looks_while_training_and_keeps_its_words():
    *_, stalled, later, _ = along(example("circle", rule(rate=0.0001)))
    healthy, now = ended(example("circle")), SimpleNamespace()
    adviser = Adviser(SimpleNamespace(later=lambda _, job: job(), crowding=1), lambda: now.state, lambda: None)

    def shown(project, playing=True):
        now.state = State(project, playing=playing)
        return adviser.latest(now.state)

    first = [shown(each) for each in (healthy, stalled, healthy, stalled, stalled, later, healthy, later)]
    assert first == [None] * 4 + [hint_for(stalled)] * 4
    assert shown(later, playing=False) == hint_for(later) != hint_for(stalled)
    assert shown(later.reset()) is None


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 6), st.integers(2, 25), st.booleans())
def test_the_proof_of_inseparability_agrees_with_linear_programming(seed, columns, rows, is_binary):
    random = np.random.RandomState(seed)
    inputs = random.randint(2, size=(rows, columns)) * 1.0 if is_binary else random.normal(size=(rows, columns))
    is_on = inputs[:, 0] + random.normal(size=rows) * random.uniform() > 0.5
    sides = np.column_stack([inputs, np.ones(rows)]) * np.where(is_on, -1, 1)[:, None]
    boundary = linprog(np.zeros(columns + 1), sides, -np.ones(rows), bounds=(None, None))
    assert is_inseparable(inputs, is_on) == (not boundary.success)
