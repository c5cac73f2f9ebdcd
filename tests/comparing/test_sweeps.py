import statistics
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sinir
from sinir.comparing.momentum import momentum_plans
from sinir.comparing.plan import Plan, Variant
from sinir.comparing.summary import Result, Row
from sinir.comparing.trial import SAMPLED_EPOCHS, Trial, again, run_trial
from sinir.network import editing
from sinir.project.examples import EXAMPLES
from sinir.project.project import Project
from sinir.rules import Adam, Backprop, Rprop
from tests.made_up_tables import pets

X, y = [[1, 1], [0, 0], [0, 1], [1, 0]], [0, 0, 1, 1]


def example(name):
    return sinir.Network.of(EXAMPLES[name].project())


def untimed(sweep):
    return [{name: value for name, value in run.items() if "seconds" not in name} for run in sweep.records()]


def test_momentum_helps_from_most_seeds_and_plain_descent_from_none():
    plan = momentum_plans()[1]
    successes = np.reshape([run_trial(plan.project, each)["success"] for each in plan.variations], (100, 3)).sum(axis=0)
    assert successes[0] == 0
    assert all(60 <= count <= 80 for count in successes[1:])


def test_a_sweep_is_the_same_as_training_each_by_hand_on_any_number_of_threads():
    rules, net = [Backprop(rate=1, momentum=0.9), Rprop(), Adam(rate=0.05)], sinir.mlp([2, 3, 1])
    before = net.project
    one, three = (sinir.sweep(net, X, y, rules, seeds=5, goal=0.01, epochs=80, threads=count) for count in (1, 3))
    assert untimed(one) == untimed(three)
    assert net.project is before
    for rule, row in zip(rules, one.rows, strict=True):
        nets = [sinir.mlp([2, 3, 1], seed=seed) for seed in range(5)]
        runs = [sinir.train(each, X, y, rule, 80, goal=0.01) for each in nets]
        reached = [run.epochs for run in runs if run.stop == "goal"]
        assert (row.success_rate, row.epochs_to_goal) == (len(reached) / 5, statistics.median(reached))
        assert row.band().median[9] == statistics.median(run.errors[9] for run in runs)
        assert np.array_equal(one.network(row.runs[-1]).graph.parameters, nets[row.runs[-1].seed].graph.parameters)
    assert repr(one).splitlines()[3].split()[:2] == ["Rprop", f"{one['Rprop'].success_rate:.0%}"]


def test_missing_links_and_frozen_weights_stay_for_every_seed():
    project = EXAMPLES["circle"].project()
    graph = editing.remove_links(project.graph, project.graph.links.take(np.array([0, 3, 4])))
    graph = replace(graph, links=graph.links.changed(np.array([1]), frozen=True, weight=0.25))
    sweep = sinir.sweep(sinir.Network.of(replace(project, graph=graph)), rule=["rprop", "adam"], seeds=2, epochs=2)
    for run in (run for row in sweep.rows for run in row.runs):
        links = sweep.network(run).graph.links
        assert (links.key.tolist(), links.weight[1]) == (graph.links.key.tolist(), 0.25)


def test_without_seeds_all_start_from_the_networks_own_start():
    net = example("xor")
    start = net.graph.parameters
    sinir.train(net, epochs=5)
    sweep = sinir.sweep(net, rule=["backprop", "rprop"], rate=[0.1, 0.2], batch="all", epochs=1)
    assert [row.label for row in sweep.rows] == ["Backpropagation, rate 0.1", "Backpropagation, rate 0.2", "Rprop"]
    assert all(np.array_equal(sweep.network(row.runs[0]).project.run.start, start) for row in sweep.rows)


@pytest.mark.parametrize("name", ["temporal-xor", "som-iris", "lvq-iris", "counterprop", "clusters", "art1-letters"])
def test_the_size_of_every_kind_of_model_can_be_swept(name):
    sweep = sinir.sweep(example(name), hidden=[4, 9], epochs=1)
    for size, row in zip((4, 9), sweep.rows, strict=True):
        assert size in [len(layer.ids) for layer in sweep.network(row.runs[0]).layers[1:]]
        assert row.error > 0


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("mcculloch-pitts-and", {}, "do not learn"),
        ("hopfield-letters", {"seeds": 2}, "Every seed would give the same run"),
        ("perceptron-and", {"hidden": [1, 2]}, "no hidden layer"),
        ("lvq-iris", {"hidden": [2]}, "a prototype for each class"),
        ("lvq-iris", {"rule": ["lvq", "competitive"]}, "measure different things"),
        ("xor", {"rule": ["backprop", "perceptron"]}, "Perceptron cannot train here"),
        ("xor", {"rule": ["magic"]}, "no rule 'magic'"),
        ("xor", {"speed": [1, 2]}, "no setting 'speed'"),
        ("xor", {"rate": [0.1, -1]}, "Rate must be"),
        ("xor", {"rate": []}, "one value at least"),
        ("xor", {"final_rate": [0.1, 0.2]}, "no effect while the decay is none"),
        ("spirals", {"hidden": [1500]}, "links"),
        ("xor", {"seeds": 0}, "one seed at least"),
        ("xor", {"seeds": "many"}, "Seed must be"),
        ("xor", {"seeds": 10**12}, "5,000 at most"),
        ("xor", {"seeds": 2000, "rate": [1, 2, 3]}, "6,000 runs"),
        ("xor", {"hidden": range(1, 10**12)}, "50 at most"),
    ],
)
def test_what_makes_no_sense_is_refused_in_words(name, given, message):
    with pytest.raises(sinir.SinirError, match=message):
        sinir.sweep(example(name), **given)


@given(st.lists(st.tuples(st.lists(st.floats(0, 9), min_size=1, max_size=6), st.booleans()), min_size=1, max_size=7))
def test_a_band_holds_stopped_runs_at_their_last_error_and_diverged_ones_above_all(runs):
    plan = Plan("sweep", Project(), [Variant("", {})], range(len(runs)))

    def result(place, errors, diverged):
        outcome = {"stop": "diverged" if diverged else "goal", "to_goal": None, "parameters": 0}
        outcome |= {"total": {"epochs": len(errors), "seconds": 0}, "last": {"training": errors[-1]}}
        return Result.of(plan, place, outcome | {"curves": {"training": errors}})

    band = Row.of("", [result(place, *run) for place, run in enumerate(runs)]).band()
    for point, epoch in enumerate(band.epochs.astype(int)):
        now = [errors[epoch - 1] if epoch <= len(errors) else np.inf if lost else errors[-1] for errors, lost in runs]
        assert band.median[point] == pytest.approx(statistics.median(now))
        assert band.low[point] <= band.median[point] <= band.high[point]
    assert band.epochs.tolist() == SAMPLED_EPOCHS[: max(len(errors) for errors, _ in runs)].tolist()


def test_a_search_chooses_by_validation_rows_alone():
    net = sinir.network_for(pets(), "kind")
    found = sinir.search(net, tries=5, threads=2)
    best = found.network().project
    assert best.data.parts.test.tolist() == net.project.data.parts.test.tolist()
    rows = slice(best.patterns.training_rows, None)
    error = np.mean((best.predictions[rows] - best.patterns.targets[rows]) ** 2)
    assert error == found.rows[0].validation_error == min(run["validation_error"] for run in found.records())
    assert found.test_score == found.network().judge().score

    data = net.project.data
    mass = data.table.column("mass").copy()
    mass[data.parts.test] = 1e6
    spoilt = replace(data, table=replace(data.table, columns=data.table.columns | {"mass": mass}))
    other = sinir.search(sinir.Network.of(replace(net.project, data=spoilt)), tries=5, threads=1)
    assert untimed(other) == untimed(found)
    assert other.test_score < found.test_score


def test_a_search_that_cannot_choose_says_why():
    for name, message in {"xor": "too few", "som-square": "no targets"}.items():
        with pytest.raises(sinir.SinirError, match=message):
            sinir.search(example(name))
    with pytest.raises(sinir.SinirError, match=r"validation=\(X, y\)"):
        sinir.search(sinir.mlp([2, 2, 1]), X, y)
    assert len(sinir.search(sinir.mlp([2, 2, 1]), X, y, validation=(X, y), tries=3, epochs=5).rows) == 3


def test_a_trial_that_ran_out_of_time_can_be_made_again_exactly():
    project, variation = (
        EXAMPLES["circle"].project(),
        {"seconds": 0.01, "training": {"epochs": 10**8, "patience": 10**7}},
    )
    first = Trial(project, variation)
    while not first.stop:
        first.advance(0.001)
    second = Trial(project, again(variation, first.outcome()))
    while not second.stop:
        second.advance()
    assert first.stop == "time"
    assert np.array_equal(first.project.graph.parameters, second.project.graph.parameters)
