import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sinir
from sinir.rules import Delta, Hebb, Perceptron

MISSES = {
    Perceptron(rate=0.3): lambda target, net: target - np.where(net >= 0, 1, -1),
    Delta(rate=0.01): lambda target, net: target - net,
    Hebb(rate=0.3): lambda target, net: target,
}


@pytest.mark.parametrize("rule", MISSES, ids=lambda rule: rule.name)
@settings(max_examples=20)
@given(st.integers(1, 40), st.integers(1, 2))
def test_each_pattern_moves_the_weights_by_its_miss(rule, inputs, outputs):
    random = np.random.RandomState(inputs)
    rows, targets = random.normal(size=(12, inputs)), random.choice([-1.0, 1], (12, outputs))
    net, weights = sinir.perceptron(inputs, outputs, "sign"), random.normal(size=(outputs, inputs + 1))
    net.layers[1].weights, net.layers[1].biases = weights[:, 1:], weights[:, 0]
    errors = []
    for x, target in zip(np.insert(rows, 0, 1, axis=1), targets, strict=True):
        errors.append((target - np.where(weights @ x >= 0, 1, -1)) ** 2)
        weights += rule.rate * np.outer(MISSES[rule](target, weights @ x), x)
    assert_allclose(sinir.train(net, rows, targets, rule, 1, shuffle=False).errors, [np.mean(errors)])
    assert_allclose(np.column_stack([net.layers[1].biases, net.layers[1].weights]), weights, atol=1e-12)
