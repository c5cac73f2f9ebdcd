"""Batches and predictions that go a tile of patterns at a time, on one core or several."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import sinir
from sinir.network import crew
from sinir.rules import Adam, Backprop
from tests.random_graphs import network_of, random_rows

seeds = st.integers(0, 2**31)
few = settings(max_examples=20)


def layered(seed):
    """Odd sizes with lone neurons among them, and perhaps a skip, a softmax, and missing and frozen links."""
    random = np.random.RandomState(seed)
    sizes = random.choice([1, 1, 2, 5, 8, 13, 35, 70], random.randint(2, 5)).tolist()
    net = sinir.mlp(sizes, "tanh", random.choice(["linear", "softmax"] if sizes[-1] > 1 else ["linear"]), seed=seed)
    if len(sizes) > 2 and random.uniform() < 0.3:
        net.connect(net.layers[0], net.layers[-1])
    graph, count = net.graph, len(net.graph.links)
    links = graph.links.changed(np.arange(count), frozen=random.uniform(size=count) < random.choice([0, 0.3]))
    is_first = np.isin(links.source, [layer.ids[0] for layer in net.layers])
    return replace(graph, links=links.take(is_first | (random.uniform(size=count) < random.choice([0.5, 1]))))


@few
@given(seeds, st.integers(1, 40))
def test_a_batch_moves_by_the_mean_of_its_patterns_own_steps(seed, rows):
    graph = layered(seed)
    inputs, targets = random_rows(seed, graph, rows)
    nets = [network_of(graph) for _ in range(rows + 1)]
    for net, x, t in zip(nets, inputs, targets, strict=False):
        sinir.train(net, [x], [t], Backprop(rate=0.5), epochs=1)
    sinir.train(nets[-1], inputs, targets, Backprop(rate=0.5, batch="all"), epochs=1)
    assert_allclose(nets[-1].graph.parameters, np.mean([net.graph.parameters for net in nets[:-1]], 0), atol=1e-12)
    assert np.array_equal(nets[-1].graph.parameters[~graph.trainable], graph.parameters[~graph.trainable])


@few
@given(seeds)
def test_a_row_gets_the_same_answer_alone_and_among_others(seed):
    net = network_of(layered(seed))
    inputs, _ = random_rows(seed, net.graph, 19)
    assert net.predict(inputs).tolist() == [net.predict([row])[0].tolist() for row in inputs]


@few
@given(seeds, st.sampled_from([2, 37, "all"]), st.lists(st.integers(1, 90), max_size=4))
def test_neither_cuts_nor_threads_change_a_bit(seed, batch, cuts):
    graph = layered(seed)
    inputs, targets = random_rows(seed, graph, 300)

    def trained(members, lengths):
        with pytest.MonkeyPatch.context() as patch:
            for name in ("LEAST_WORK", "LEAST_ROUND", "ALONE_SECONDS", "_alone_until"):
                patch.setattr(crew, name, 0)
            patch.setattr(crew, "MOST_MEMBERS", members)
            net, rule, validation = network_of(graph), Adam(batch=batch), (inputs[:21], targets[:21])
            for length in lengths:
                sinir.train(net, inputs, targets, rule, presentations=length, validation=validation)
            errors = net.project.run.history.errors[:2]
            return net.graph.parameters.tolist(), errors.tolist(), net.predict(inputs).tolist()

    assert trained(3, [900]) == trained(1, [*cuts, 900 - sum(cuts)])
