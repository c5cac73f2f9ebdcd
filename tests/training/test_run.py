from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sinir
from sinir.common.values import altered
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, to_bytes
from sinir.project.project import Project
from sinir.rules import Backprop, Delta
from sinir.rules.lesson import LEARN, Patterns
from sinir.training.history import EXACT_EPOCHS, History
from sinir.training.options import Options
from sinir.training.run import Run
from sinir.training.timetable import Timetable
from tests.random_graphs import random_graph, random_rows


def one_weight(weight=0):
    net = sinir.adaline(1, 1)
    net.layers[1].weights = [[weight]]
    net.layers[1].set(bias=0, bias_frozen=True)
    return net


@given(
    st.integers(0, 2**31),
    st.builds(
        Backprop,
        rate=st.just(0.01),
        momentum=st.sampled_from([0, 0.5]),
        momentum2=st.sampled_from([0, 0.1]),
        batch=st.sampled_from([1, 3, "all"]),
        decay=st.sampled_from(["none", "linear", "exponential"]),
    ),
    st.builds(Options, epochs=st.just(6), window=st.sampled_from([None, 3, 9]), shuffle=st.booleans()),
    st.lists(st.integers(0, 42), max_size=6),
    st.booleans(),
)
def test_any_slicing_with_saving_gives_the_same_run_bit_for_bit(seed, rule, options, pauses, delayed):
    graph = random_graph(seed, ["tanh", "logistic", "sine"], delayed)
    patterns = Patterns.of(*random_rows(seed, graph, 9), training_rows=7)

    def trained(stops):
        project = Project(graph=graph, rule=rule, options=options)
        for until in stops:
            run = Run(project.graph, rule, patterns, options, project.run)
            while not (run.has_reached(until) or run.stop):
                run.advance(until, seconds=0)
            project = from_bytes(to_bytes(project.after(run)))
        return to_bytes(project)

    assert trained([*sorted(pauses), 42]) == trained([42])


@pytest.mark.parametrize("reloaded", [False, True])
def test_momentum_carries_over_from_call_to_call(reloaded, tmp_path):
    net, weights = one_weight(), []
    for _ in range(3):
        sinir.train(net, [1], [1], Backprop(rate=0.1, momentum=0.9), epochs=1)
        weights.append(net.layers[1].weights[0, 0])
        if reloaded:
            net.save(tmp_path / "net.sinir.json")
            net = sinir.load(tmp_path / "net.sinir.json")
    np.testing.assert_allclose(weights, [0.1, 0.28, 0.514])


@pytest.mark.parametrize(
    ("settings", "rates"),
    [
        ({"decay": "linear", "final_rate": 0}, [0.8, 0.6, 0.4, 0.2]),
        ({"decay": "linear", "final_rate": 0, "decay_per": "epoch"}, [0.8, 0.8, 0.4, 0.4]),
        ({"decay": "exponential", "final_rate": 0.2, "decay_length": 1}, [0.8, 0.4, 0.2, 0.2]),
    ],
)
def test_decay(settings, rates):
    net = one_weight()
    sinir.train(net, [1, 1], [1, 1], Delta(rate=0.8, **settings), epochs=2)
    assert net.layers[1].weights[0, 0] == pytest.approx(1 - np.prod(1 - np.array(rates)))


@pytest.mark.parametrize("rule", [Delta(rate=1), Backprop(rate=1), Backprop(rate=1, momentum=0.5)])
def test_divergence_stops_with_finite_weights_and_names_the_rate(rule, tmp_path):
    net = sinir.adaline(1, 1)
    with pytest.raises(sinir.DivergedError, match=r"rate 1 is too high\. Try 0\.1") as caught:
        sinir.train(net, [10], [10], rule, epochs=10_000)
    assert 10 < caught.value.run.epochs < 200 and np.isfinite(caught.value.run.errors).all()
    net.save(tmp_path / "net.sinir.json")
    assert abs(sinir.load(tmp_path / "net.sinir.json").layers[1].weights[0, 0]) > 1e100


def test_an_overflow_in_the_very_last_update_is_caught():
    net = one_weight()
    with pytest.raises(sinir.DivergedError):
        sinir.train(net, [1, 1e300], [1e-300, 1e150], Delta(rate=1), epochs=1, shuffle=False)
    assert net.layers[1].weights[0, 0] == 1e-300


def test_patience_goes_back_to_the_best_weights():
    net = one_weight()
    run = sinir.train(net, [1], [1], Delta(rate=0.1), validation=([1], [0.5]), patience=3)
    path = 1 - 0.9 ** np.arange(1, 11)
    np.testing.assert_allclose(run.validation_errors, (path - 0.5) ** 2)
    assert (run.stop, net.layers[1].weights[0, 0]) == ("patience", pytest.approx(path[6]))


def test_each_epoch_is_a_fair_shuffle_of_the_training_rows_alone():
    patterns = Patterns.of(np.zeros((5, 1)), np.zeros((5, 1)), training_rows=3)
    lesson = Timetable(patterns, Options(), 1, in_order=False).lesson(0, 5 * 6000)
    rows = lesson.rows.reshape(-1, 5)
    orders, counts = np.unique(rows[:, :3], axis=0, return_counts=True)
    assert len(orders) == 6 and (np.sort(orders) == [0, 1, 2]).all() and abs(counts - 1000).max() < 120
    assert (rows[:, 3:] == [3, 4]).all() and np.array_equal(lesson.cues & LEARN != 0, lesson.rows < 3)
    other = Timetable(patterns, replace(Options(), seed=1), 1, in_order=False).lesson(0, 100)
    assert not np.array_equal(other.rows, lesson.rows[:100])


@settings(max_examples=15)
@given(st.lists(st.integers(1, 39_999), max_size=8))
def test_history_is_the_same_however_it_grew_and_keeps_the_extremes(cuts):
    errors = np.random.RandomState(0).randint(0, 10**4, (3, 40_000)).astype(float)
    errors[2] = np.nan
    whole, grown, done = History().extended(1, errors), History(), 0
    for part in np.split(errors, sorted(cuts), axis=1):
        grown, done = grown.extended(done + 1, part), done + part.shape[1]
    assert whole.shared_length(grown) == len(grown.epochs) == len(whole.epochs) < 5000
    assert whole.epochs[: EXACT_EPOCHS - 1].tolist() == list(range(1, EXACT_EPOCHS)) and whole.epochs[-1] == 40_000
    late = whole.errors[1, whole.epochs >= 32_768]
    assert (late.min(), late.max()) == (errors[1, 32_767:].min(), errors[1, 32_767:].max())


def test_progress_leaves_the_old_scores_behind_even_those_that_another_thread_is_adding(monkeypatch):
    project = replace(EXAMPLES["xor"].project())
    run, before = project.resumed(), project.all_predictions
    run.advance(400)

    def copied_and_then_scored(value, **changes):
        copy = altered(value, **changes)
        assert value.scores.training
        return copy

    monkeypatch.setattr("sinir.project.project.altered", copied_and_then_scored)
    trained = project.after(run)
    assert not np.allclose(trained.all_predictions, before) and trained.scores.training != project.scores.training
