import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sinir
from sinir.project.file import from_bytes, to_bytes
from sinir.rules import Adam, Backprop, Delta
from tests.random_graphs import network_of, random_graph, random_rows


@settings(max_examples=25)
@given(st.integers(0, 2**31), st.booleans())
def test_float32_follows_float64_and_can_be_saved_after_every_pattern(seed, delayed):
    graph = random_graph(seed, delayed=delayed)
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


def test_an_epsilon_too_small_for_float32_does_not_divide_by_zero():
    net = sinir.mlp([2, 1])
    before = net.layers[1].weights
    sinir.train(net, [[1, 0]], [[1]], Adam(batch=1, epsilon=1e-100), epochs=1, precision="float32")
    assert_allclose(net.layers[1].weights - before, [[0.001, 0]], atol=1e-6)


def test_numbers_too_large_for_float32_are_refused():
    with pytest.raises(sinir.SinirError, match=r"1e\+39, which is too large for float32"):
        sinir.train(sinir.adaline(1, 1), [-1e39], [1], Delta(), precision="float32")
