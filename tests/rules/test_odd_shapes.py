"""The competing and symmetric rules at sizes that end inside a vector, a tile or a word, with some links frozen."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sinir
from sinir.network import crew
from sinir.rules import ART1, ART2, LVQ, Competitive, Counterpropagation, Hopfield, Kohonen
from tests import prototype_oracle as oracle

pytestmark = pytest.mark.filterwarnings("ignore:F2 is full", "ignore:No prototype has")
seeds = st.integers(0, 2**31)
ROWS = 45
PROTOTYPE_RULES = [
    Kohonen(decay_length=2),
    Kohonen(decay_length=2, neighbourhood="bubble"),
    Kohonen(decay_length=2, batch=19),
    Kohonen(decay_length=2, batch="all"),
    Competitive(),
    Competitive(winner="dot", unit_length=True),
    LVQ(variant="lvq3"),
    Counterpropagation(),
]


def frozen_in_part(net, random):
    links = net.graph.links
    links = links.changed(np.arange(len(links)), frozen=random.uniform(size=len(links)) < random.choice([0, 0.1]))
    return sinir.Network.of(replace(net.project, graph=replace(net.graph, links=links)))


def drawn(rule, seed):
    """A network with its weights set, rows and targets."""
    random = np.random.RandomState(seed)
    inputs, across, down = random.randint(2, [150 if isinstance(rule, ART1) else 20, 10, 10]).tolist()
    rows, targets, units = random.uniform(size=(ROWS, inputs)), None, across * down
    if isinstance(rule, Hopfield):
        return frozen_in_part(sinir.hopfield(inputs), random), np.sign(rows - 0.5), None
    if isinstance(rule, ART1 | ART2):
        return frozen_in_part(getattr(sinir, rule.name)(inputs, units), random), rows.round(), None
    if isinstance(rule, LVQ):
        net, targets = sinir.lvq(inputs, [unit % 2 for unit in range(units)]), np.arange(ROWS) % 2
    elif isinstance(rule, Counterpropagation):
        net, targets = sinir.counterprop(inputs, units, across), random.uniform(size=(ROWS, across))
    else:
        net = sinir.som(inputs, (across, down), "hexagonal")
    net.layers[1].weights = random.uniform(size=(units, inputs))
    return frozen_in_part(net, random), rows, targets


def trained(net, rows, targets, rule, pieces, **options):
    net = sinir.Network.of(net.project)
    validation = rows[:3], None if targets is None else targets[:3]
    errors = [
        sinir.train(net, rows, targets, rule, presentations=count, validation=validation, **options).errors
        for count in pieces
    ]
    return net.graph.parameters, np.concatenate(errors)


@pytest.mark.parametrize("rule", [*PROTOTYPE_RULES, ART1(), ART2(learning="slow"), Hopfield(scaled=True)])
@settings(max_examples=6)
@given(seeds, st.integers(1, ROWS - 2), st.sampled_from(["float64", "float32"]))
def test_a_cut_changes_no_bit_and_frozen_links_stay(rule, seed, cut, precision):
    net, rows, targets = drawn(rule, seed)
    whole, errors = trained(net, rows, targets, rule, [ROWS + 9], precision=precision)
    parts, same = trained(net, rows, targets, rule, [cut, 1, ROWS + 8 - cut], precision=precision)
    assert whole.tobytes() == parts.tobytes()
    assert errors.tolist() == same.tolist()
    assert np.array_equal(whole[~net.graph.trainable], net.graph.parameters[~net.graph.trainable])


@settings(max_examples=10)
@given(seeds, st.sampled_from([70, "all"]))
def test_threads_change_no_bit(seed, batch):
    rule = Kohonen(batch=batch)
    net, rows, _ = drawn(rule, seed)
    rows = np.random.RandomState(seed).uniform(size=(500, rows.shape[1]))

    def outcome(members):
        with pytest.MonkeyPatch.context() as patch:
            for name in ("LEAST_WORK", "LEAST_ROUND", "ALONE_SECONDS", "_alone_until"):
                patch.setattr(crew, name, 0)
            patch.setattr(crew, "MOST_MEMBERS", members)
            return [each.tolist() for each in (*trained(net, rows, None, rule, [5000]), net.predict(rows))]

    assert outcome(3) == outcome(1)


@pytest.mark.parametrize("rule", PROTOTYPE_RULES)
@pytest.mark.parametrize("seed", range(3))
def test_float32_follows_float64(rule, seed):
    case = drawn(rule, seed)
    double, single = (trained(*case, rule, [ROWS], precision=each)[0] for each in ("float64", "float32"))
    assert not np.array_equal(single, double)
    assert_allclose(single, double, atol=1e-5)


def test_float32_refuses_rows_whose_squares_overflow():
    with pytest.raises(sinir.SinirError, match="too large for float32"):
        sinir.train(sinir.lvq(1, [0, 1]), [-1e20, 1e20], [0, 1], precision="float32")


@given(seeds)
def test_many_rows_and_single_rows_find_the_first_of_the_nearest(seed):
    random = np.random.RandomState(seed)
    inputs, units, count = random.randint(1, [6, 80, 90]).tolist()
    net, rows = sinir.competitive(inputs, units), random.randint(3, size=(count, inputs))
    for _ in range(2):  # The second time, nothing that was kept for the first weights may be used.
        net.layers[1].weights = weights = random.randint(3, size=(units, inputs))
        expected = [oracle.distances(weights, row).argmin() for row in rows]
        assert net.predict(rows).tolist() == expected
        assert net.predict(rows[:1]).tolist() == expected[:1]


@given(seeds, st.booleans())
def test_art1_follows_its_equations_over_several_words_and_from_uneven_weights(seed, is_uneven):
    random = np.random.RandomState(seed)
    inputs, units = random.randint([60, 1], [200, 30]).tolist()
    net, rows = sinir.art1(inputs, units), random.randint(2, size=(20, inputs))
    if is_uneven:
        net.layers[1].weights = random.uniform(size=(units, inputs)) / inputs
    up, down, _ = oracle.art1(rows, units, 0.3, net.layers[1].weights)
    sinir.train(net, rows, rule=ART1(vigilance=0.3), epochs=1, shuffle=False)
    assert_allclose([net.layers[1].weights, ART1().templates(net.graph)], [up, down])


def test_each_of_many_probes_settles_as_it_does_alone():
    random, net = np.random.RandomState(0), sinir.hopfield(37)
    sinir.train(net, random.choice([-1, 1], (4, 37)))
    probes = random.choice([-1, 1], (300, 37))
    assert net.predict(probes).tolist() == [net.predict(probe)[0].tolist() for probe in probes]


def test_too_many_hopfield_units_are_refused():
    net = sinir.Network()
    net.add_layer(4001, "input", "sign")
    with pytest.raises(sinir.SinirError, match="can have 4,000 units"):
        sinir.train(net, np.ones((1, 4001)), rule=Hopfield())


@pytest.mark.parametrize("rule", [Kohonen(), Competitive(winner="dot", unit_length=True), ART1(), ART2(), Hopfield()])
def test_rows_given_in_float32_are_learnt_and_answered_like_the_same_in_float64(rule):
    net, rows, _ = drawn(rule, 0)
    single, double = rows.astype(np.float32), rows.astype(np.float32).astype(float)
    assert np.array_equal(*(trained(net, each, None, rule, [ROWS])[0] for each in (single, double)))
    sinir.train(net, double, None, rule, 1)
    assert np.array_equal(net.predict(single), net.predict(double))
