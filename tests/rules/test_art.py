import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sinir
from sinir.data.dataset import Dataset
from sinir.data.sets.prototypes import Spectra
from sinir.rules import ART1, ART2
from tests import prototype_oracle as oracle

seeds = st.integers(0, 2**31)
may_fill_up = pytest.mark.filterwarnings("ignore:F2 is full")


def spectra(**settings):
    data = Dataset.built_in(Spectra(**settings))
    return np.column_stack([data.table.column(name) for name in data.input_names]), data.table.column("class")


@may_fill_up
@given(seeds, st.sampled_from([0.2, 0.5, 0.75, 1]))
def test_art1_and_its_searches_follow_the_equations(seed, vigilance):
    random = np.random.RandomState(seed)
    inputs, units = random.randint(1, [12, 20])
    rows, net, rule = random.randint(2, size=(15, inputs)), sinir.art1(inputs, units), ART1(vigilance=vigilance)
    up, down, searches = oracle.art1(rows, units, vigilance)
    for row, search in zip(rows[:8], searches, strict=False):
        assert [(attempt.unit, attempt.resonates) for attempt in rule.search(net.graph, row)] == search
        sinir.train(net, [row], rule=rule, epochs=1)
    sinir.train(net, rows[8:], rule=rule, epochs=1, shuffle=False)
    assert_allclose(net.layers[1].weights, up)
    assert np.array_equal(rule.templates(net.graph), down)


@may_fill_up
@given(seeds, st.sampled_from([0.9, 0.97, 0.995]))
def test_slow_art2_follows_the_equations(seed, vigilance):
    random = np.random.RandomState(seed)
    inputs, units = random.randint(2, [9, 20])
    rows, net = random.uniform(-1, 3, (60, inputs)), sinir.art2(inputs, units)
    net.layers[1].weights = start = net.layers[1].weights
    rule = ART2(vigilance=vigilance, learning="slow", theta=0.2)
    sinir.train(net, rows, rule=rule, epochs=1, shuffle=False)
    assert_allclose([net.layers[1].weights, rule.templates(net.graph)], oracle.art2(rows, start, vigilance, 0.2, 1))


def test_fast_art2_ends_where_thousands_of_steps_do():
    rows, net, rule = 10 * spectra(rows=10)[0][:6], sinir.art2(12, 6), ART2()
    expected = oracle.art2(rows, net.layers[1].weights, rule.vigilance, 12**-0.5, 4000)
    sinir.train(net, rows, rule=rule, epochs=1, shuffle=False)
    assert_allclose([net.layers[1].weights, rule.templates(net.graph)], expected, atol=1e-3)


@pytest.mark.parametrize("learning", ["fast", "slow"])
@pytest.mark.parametrize("size", [1e-3, 1, 1e3])
def test_art2_finds_the_classes_at_any_scale(learning, size):
    rows, classes = spectra(rows=80)
    sinir.train(net := sinir.art2(12, 10), size * rows, rule=ART2(learning=learning))
    winners = net.predict(size * rows)
    assert len(set(zip(winners, classes, strict=True))) == len(set(winners) - {-1}) == 4


@pytest.mark.parametrize(("build", "rule"), [(sinir.art1, ART1(vigilance=0.9)), (sinir.art2, ART2(vigilance=0.99))])
def test_predicting_learns_nothing(build, rule):
    run = sinir.train(net := build(4, 5), [[1, 1, 0, 0], [0, 0, 1, 1]], rule=rule, shuffle=False)
    before = net.graph.parameters
    assert net.predict([[1, 1, 1, 1], [1, 1, 1, 1], [0, 0, 1, 1], [0, 0, 0, 0]]).tolist() == [-1, -1, 1, -1]
    assert np.array_equal(net.graph.parameters, before)
    assert (run.stop, run.epochs, run.remarks) == ("settled", 2, ())
    tried = rule.search(net.graph, np.ones(4), learning=False)
    assert [(attempt.unit, attempt.resonates) for attempt in tried] == [(0, False), (1, False)]
    assert rule.search(net.graph, np.ones(4))[-1].is_free


@pytest.mark.parametrize("inputs", [1, 4])
def test_a_pattern_of_all_ones_takes_a_unit(inputs):
    net = sinir.art1(inputs, 2)
    assert net.predict([[1] * inputs]) == -1
    sinir.train(net, [[1] * inputs])
    assert net.predict([[1] * inputs]) == 0


@pytest.mark.parametrize("build", [sinir.art1, sinir.art2])
def test_a_full_f2_is_reported_and_forgets_nothing(build):
    with pytest.warns(UserWarning, match="F2 is full.* 1 pattern"):
        run = sinir.train(net := build(3, 2), np.eye(3), shuffle=False)
    assert len(run.remarks) == 1
    assert net.predict(np.eye(3)).tolist() == [0, 1, -1]


def test_art1_names_the_input_that_is_not_binary():
    with pytest.raises(sinir.SinirError, match=r"input neuron x2 has the value 0\.5"):
        sinir.art1(2, 2).predict([[1, 0], [1, 0.5]])
