import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sinir
from sinir.network.plan import PRECISIONS
from sinir.project.file import from_bytes, to_bytes
from sinir.rules import Adam, Backprop, Delta, Perceptron
from tests.random_graphs import network_of, random_graph, random_rows


@settings(max_examples=25)
@given(st.integers(0, 2**31))
def test_float32_follows_float64_and_can_be_saved_after_every_pattern(seed):
    graph = random_graph(seed, delayed=True)
    assume(graph.is_recurrent)  # One kernel to compile, and the one that leaves nothing out.
    inputs, targets = random_rows(seed, graph, 3)
    double, single, stepped = (network_of(graph) for _ in range(3))
    rule = Backprop(rate=0.01, momentum=0.5, through_time=2)
    sinir.train(double, inputs, targets, rule, epochs=1)
    sinir.train(single, inputs, targets, rule, epochs=1, precision="float32")
    for _ in range(3):
        sinir.train(stepped, inputs, targets, rule, presentations=1, precision="float32")
        stepped = sinir.Network.of(from_bytes(to_bytes(stepped.project)))
    learnt = single.graph.parameters
    assert_allclose(learnt, double.graph.parameters, rtol=1e-4, atol=1e-5)
    assert learnt.tolist() == stepped.graph.parameters.tolist()
    assert learnt.tolist() == np.where(graph.trainable, learnt.astype(np.float32), graph.parameters).tolist()


def test_rows_that_come_in_float32_give_the_same_weights():
    inputs, targets = (rows.astype(np.float32) for rows in random_rows(0, sinir.mlp([9, 3, 2]).graph, 20))
    learnt = []
    for precision in PRECISIONS:
        given, widened = sinir.mlp([9, 3, 2], output="linear"), sinir.mlp([9, 3, 2], output="linear")
        sinir.train(given, inputs, targets, Adam(batch=8), epochs=2, precision=precision)
        sinir.train(widened, inputs.astype(float), targets.astype(float), Adam(batch=8), epochs=2, precision=precision)
        assert given.graph.parameters.tolist() == widened.graph.parameters.tolist()
        learnt.append(given.graph.parameters)
    assert 0 < abs(learnt[0] - learnt[1]).max() < 1e-5


def test_an_epsilon_too_small_for_float32_does_not_divide_by_zero():
    net = sinir.mlp([2, 1])
    before = net.layers[1].weights
    sinir.train(net, [[1, 0]], [[1]], Adam(epsilon=1e-100), epochs=1, precision="float32")
    assert_allclose(net.layers[1].weights - before, [[0.001, 0]], atol=1e-6)


def test_a_perceptron_that_has_settled_answers_every_pattern():
    rows = np.array([[a, b, c] for a in (0, 1) for b in (0, 1) for c in (0, 1)])
    for least, seed in np.ndindex(3, 15):
        net, wanted = sinir.perceptron(3, 1, "step"), rows.sum(axis=1) > least
        net.layers[1].weights, net.layers[1].biases = [[0, 0, 0]], [0]
        assert sinir.train(net, rows, wanted, Perceptron(rate=0.1), seed=seed, precision="float32").stop == "settled"
        assert net.predict(rows)[:, 0].tolist() == wanted.tolist()


def test_numbers_too_large_for_float32_are_refused():
    with pytest.raises(sinir.SinirError, match=r"1e\+39, which is too large for float32"):
        sinir.train(sinir.adaline(1, 1), [-1e39], [1], Delta(), precision="float32")
