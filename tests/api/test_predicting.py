"""Arrays take a shortcut through `predict`, which must give what the long way gives."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import sinir
from sinir.data.table import Table
from sinir.network.activations import ACTIVATIONS
from tests import oracle
from tests.random_graphs import network_of, random_graph, random_rows

ROWS = np.random.RandomState(0).uniform(size=(40, 9))
BUILDERS = {"layered": lambda: sinir.mlp([9, 33, 2]), "map": lambda: sinir.som(9, (3, 5))}
for_each_kind = pytest.mark.parametrize("build", BUILDERS.values(), ids=BUILDERS)


def asked_before(net):
    for row in ROWS[:3]:
        net.predict(row)
    return net


@settings(max_examples=25)
@given(st.integers(0, 2**31), st.booleans())
def test_row_by_row_agrees_with_the_oracle(seed, delayed):
    graph = random_graph(seed, list(ACTIVATIONS), delayed)
    net, inputs = network_of(graph), random_rows(seed, graph, 6)[0]
    for row in inputs:
        assert_allclose(net.predict(row), oracle.predict(graph, row[None]), rtol=1e-11, atol=1e-12)


@for_each_kind
def test_any_layout_of_an_array_gives_what_the_rule_gives(build):
    net, scattered = asked_before(build()), np.asfortranarray(ROWS)
    scattered.flags.writeable = False
    for rows in (ROWS, scattered, ROWS[::-2], ROWS.astype(">f8"), ROWS.astype(np.float32)):
        for part in (rows, rows[3], rows[3:4]):
            expected = net.project.rule.predict(net.graph, np.array(part, float, ndmin=2))
            for given_as in (part, part.tolist()):
                assert_array_equal(net.predict(given_as), expected, strict=True)


@for_each_kind
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_value_that_is_not_finite_is_named_wherever_it_is(build, bad):
    net = asked_before(build())
    for row, column in [(0, 0), (17, 4), (39, 8)]:
        rows = ROWS.copy()
        rows[row, column] = bad
        with pytest.raises(sinir.SinirError, match=rf"X\[{row}, {column}\] is {bad}"):
            net.predict(rows)
        with pytest.raises(sinir.SinirError, match=rf"X\[{column}\] is {bad}"):
            net.predict(rows[row])
    assert_array_equal(net.predict(ROWS[0]), net.predict(ROWS)[:1])


def test_answers_follow_new_weights_and_survive_copying():
    net = asked_before(BUILDERS["layered"]())
    net.layers[2].weights, net.layers[2].biases = np.zeros((2, 33)), [0, 0]
    for each in (asked_before(net), pickle.loads(pickle.dumps(net)), copy.deepcopy(net)):
        assert asked_before(each).predict(ROWS[0]).tolist() == [[0.5, 0.5]]


@for_each_kind
def test_threads_can_share_a_network(build):
    net, rows = build(), np.tile(ROWS, (50, 1))
    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(np.concatenate([*pool.map(net.predict, rows)]), net.predict(rows))


@for_each_kind
def test_float32_follows_float64_and_refuses_what_it_cannot_hold(build):
    net = build()
    for rows in (ROWS, ROWS.astype(np.float32)):
        assert_allclose(net.predict(rows, "float32"), net.predict(rows), rtol=1e-5)
        with pytest.raises(sinir.SinirError, match="too large for float32"):
            net.predict(rows * 1e30, "float32")
    for rows in (ROWS, ROWS.astype(np.float16)):
        with pytest.raises(sinir.SinirError, match="float16"):
            net.predict(rows, "float16")


def test_what_lies_under_a_mask_is_never_taken_for_a_value():
    net = BUILDERS["layered"]()
    with pytest.raises(sinir.SinirError, match=r"X\[2, 5\] is masked"):
        net.predict(np.ma.masked_equal(ROWS, ROWS[2, 5]))
    assert_array_equal(net.predict(np.ma.array(ROWS)), net.predict(ROWS))
    column = np.ma.masked_equal([1, -999], -999)
    assert_array_equal(Table.of({"x": column}).column("x"), [1, np.nan])
    with pytest.raises(sinir.SinirError, match="classes has None"):
        sinir.lvq(2, column)
