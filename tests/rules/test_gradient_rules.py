"""Rprop, Adam, Levenberg-Marquardt and backpropagation through time, against plain numpy."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.neural_network import MLPRegressor

import sinir
from sinir.network.machine import Machine
from sinir.project.file import from_bytes, to_bytes
from sinir.rules import Adam, Backprop, LevenbergMarquardt, Rprop
from sinir.rules.gradient import levenberg_marquardt
from sinir.rules.lesson import Patterns
from sinir.training.options import Options
from sinir.training.timetable import Timetable
from tests import oracle
from tests.random_graphs import network_of, random_graph, random_rows

seeds = st.integers(0, 2**31)
few = settings(max_examples=15)


def gradient(graph, inputs, targets):
    def loss(graph):
        return np.sum((targets - oracle.predict(graph, inputs)) ** 2) / 2 / len(inputs)

    return oracle.numeric_gradient(graph, loss) * graph.trainable


@pytest.mark.parametrize("backtracking", [True, False])
def test_rprop(backtracking):
    net = sinir.mlp([2, 2, 2], seed=1)
    net.layers[1].set(bias_frozen=[True, False])
    graph, (inputs, targets) = net.graph, random_rows(0, net.graph, 5)
    weights, (last, changes), steps = graph.parameters, np.zeros((2, len(graph.parameters))), {}
    limits = set()  # Those that some step has reached.
    for _ in range(15):
        for i, slope in enumerate(gradient(graph.with_parameters(weights), inputs, targets)):
            step = steps.get(i, 0.1)
            if slope * last[i] < 0:
                steps[i], changes[i], last[i] = max(step * 0.5, 0.04), -changes[i] * backtracking, 0
            else:
                steps[i] = min(step * 1.2, 0.2) if slope * last[i] > 0 else step
                changes[i], last[i] = -np.sign(slope) * steps[i], slope
        weights, limits = weights + changes, limits | {0.04, 0.2} & set(steps.values())
    assert limits == {0.04, 0.2}
    sinir.train(net, inputs, targets, Rprop(backtracking=backtracking, smallest_step=0.04, largest_step=0.2), epochs=15)
    assert_allclose(net.graph.parameters, weights, atol=1e-12)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_adam_agrees_with_scikit_learn():
    net = sinir.mlp([3, 5, 2], activation="tanh", output="linear")
    inputs, targets = random_rows(0, net.graph, 40)
    peer = MLPRegressor(hidden_layer_sizes=[5], activation="tanh", batch_size=8, shuffle=False, alpha=0.08)
    peer.set_params(learning_rate_init=0.01, warm_start=True, max_iter=1, n_iter_no_change=99).fit(inputs, targets)
    for layer, weights, biases in zip(net.layers[1:], peer.coefs_, peer.intercepts_, strict=True):
        layer.weights, layer.biases = weights.T, biases
    peer.set_params(max_iter=20).fit(inputs, targets)  # Each fit starts a new optimiser.
    sinir.train(net, inputs, targets, Adam(rate=0.01, batch=8, weight_decay=0.08 / 8), epochs=20, shuffle=False)
    for layer, weights, biases in zip(net.layers[1:], peer.coefs_, peer.intercepts_, strict=True):
        assert_allclose(layer.weights, weights.T, atol=1e-10)
        assert_allclose(layer.biases, biases, atol=1e-10)


@few
@given(seeds, st.booleans())
def test_a_levenberg_marquardt_step_solves_the_damped_equations(seed, delayed):
    graph = random_graph(seed, delayed=delayed)
    inputs, targets = random_rows(seed, graph, 3)
    free, start = graph.trainable, graph.parameters
    decay = 3 * 0.01 * (np.arange(len(start)) < len(graph.links))[free]

    def misses(graph):
        return (targets - oracle.predict(graph, inputs)).ravel()

    def cost(weights):
        return np.sum(misses(graph.with_parameters(weights)) ** 2) + decay @ weights[free] ** 2

    jacobian, wanted = -oracle.numeric_gradient(graph, misses)[free].T, start.copy()
    for damping in 10.0 ** np.arange(11):
        matrix = jacobian.T @ jacobian + np.diag(decay + damping)
        wanted[free] = start[free] + np.linalg.solve(matrix, misses(graph) @ jacobian - decay * start[free])
        if cost(wanted) < cost(start):
            break
    net = network_of(graph)
    run = sinir.train(net, inputs, targets, LevenbergMarquardt(weight_decay=0.01, through_time=2), epochs=1)
    assert_allclose(net.graph.parameters, wanted, atol=1e-6)
    assert_allclose(run.errors, np.mean(misses(graph) ** 2))


@pytest.mark.parametrize(("columns", "outputs"), [(3, 2), (6, 1), (7, 1), (31, 2), (64, 1), (42, 3), (100, 6)])
def test_levenberg_marquardt_finds_least_squares_and_settles(columns, outputs):
    net, rows = sinir.adaline(columns, outputs), 3 * columns + 22
    inputs, targets = random_rows(0, net.graph, rows)
    run = sinir.train(net, inputs, targets, LevenbergMarquardt())
    best = np.linalg.lstsq(np.column_stack([inputs, np.ones(rows)]), targets)[0].T
    assert_allclose(np.column_stack([net.layers[1].weights, net.layers[1].biases]), best, atol=1e-7)
    assert run.stop == "settled"
    assert (np.diff(run.errors) < 1e-15).all()


def test_a_large_levenberg_marquardt_step_is_numpys_on_any_number_of_threads(monkeypatch):
    inputs, targets = random_rows(0, sinir.adaline(700, 1).graph, 150)
    jacobian, reached = np.column_stack([inputs, np.ones(150)]), []
    for members in (1, 3):
        monkeypatch.setattr(levenberg_marquardt, "crew_size", lambda *_, members=members: members)
        net = sinir.adaline(700, 1)
        start = np.append(net.layers[1].weights, net.layers[1].biases)
        sinir.train(net, inputs, targets, LevenbergMarquardt(), epochs=1)
        reached.append(np.append(net.layers[1].weights, net.layers[1].biases))
    step = np.linalg.solve(jacobian.T @ jacobian + np.eye(701), (targets[:, 0] - jacobian @ start) @ jacobian)
    assert_allclose(reached[0], start + step, atol=1e-10)
    assert np.array_equal(*reached)


@pytest.mark.parametrize("settings", [{"goal": 0.01}, {"goal": 0.01, "window": 7}, {}])
def test_levenberg_marquardt_ends_the_same_an_epoch_at_a_time(settings):
    inputs, ends = np.linspace(-3, 3, 20)[:, None], []
    for callback in (None, lambda epoch: False):
        net, rule = sinir.mlp([1, 4, 1], "tanh", "linear"), LevenbergMarquardt()
        run = sinir.train(net, inputs, np.sin(inputs), rule, 30, callback=callback, **settings)
        ends.append((run.stop, run.errors.tolist(), net.graph.parameters.tolist()))
    assert ends[0] == ends[1]
    assert ends[0][0] == ("goal" if settings else "finished")


@few
@given(seeds)
def test_going_back_to_the_start_gives_the_gradient_of_the_whole_sequence(seed):
    graph = random_graph(seed, delayed=True)
    inputs, targets = random_rows(seed, graph, 4)
    net = network_of(graph)
    sinir.train(net, inputs, targets, Backprop(rate=1, batch="all", through_time=5), epochs=1)
    assert_allclose(graph.parameters - net.graph.parameters, gradient(graph, inputs, targets), atol=1e-6, rtol=1e-5)


@pytest.mark.parametrize("steps_back", [0, 1, 2])
@pytest.mark.parametrize("loss", ["squared", "cross_entropy"])
@pytest.mark.parametrize("builder", [sinir.elman, sinir.jordan])
def test_the_gradient_is_cut_off_after_the_steps_asked_for(builder, loss, steps_back):
    net = builder([1, 2, 1], self_decay=0.5)
    graph, (inputs, targets) = net.graph, random_rows(0, net.graph, 5)
    states, output = [dict.fromkeys(graph.neurons.id, 0.0)], graph.neurons.id[graph.outputs[0]]
    for pattern in inputs:
        states.append(oracle.step(graph, pattern, states[-1]))

    def truncated_loss(nudged):
        total = 0
        for now, t in enumerate(targets[:, 0]):
            state = states[first := max(now - steps_back, 0)]
            for pattern in inputs[first : now + 1]:
                state = oracle.step(nudged, pattern, state)
            y = state[output]
            total += (t - y) ** 2 / 2 if loss == "squared" else -t * np.log(y) - (1 - t) * np.log(1 - y)
        return total / len(inputs)

    sinir.train(net, inputs, targets, Backprop(rate=1, batch="all", loss=loss, through_time=steps_back), epochs=1)
    wanted = oracle.numeric_gradient(graph, truncated_loss) * graph.trainable
    assert_allclose(graph.parameters - net.graph.parameters, wanted, atol=1e-8)


@pytest.mark.parametrize(
    "rule",
    [
        Backprop(through_time=3),
        Adam(batch=3, through_time=2),
        Rprop(through_time=4),
        LevenbergMarquardt(through_time=2),
    ],
    ids=lambda rule: rule.name,
)
def test_a_run_through_time_can_be_saved_after_every_pattern(rule):
    whole, stepped = sinir.elman([2, 3, 2]), sinir.elman([2, 3, 2])
    inputs, targets = (rows.reshape(2, 7, 2) for rows in random_rows(0, whole.graph, 14))
    validation = inputs[0], targets[1]
    sinir.train(whole, inputs, targets, rule, epochs=2, validation=validation)
    for _ in range(28):
        sinir.train(stepped, inputs, targets, rule, presentations=1, validation=validation)
        stepped = sinir.Network.of(from_bytes(to_bytes(stepped.project)))
    assert stepped.graph.parameters.tolist() == whole.graph.parameters.tolist()
    assert stepped.project.run.history.errors[:2].tolist() == whole.project.run.history.errors[:2].tolist()


def test_levenberg_marquardt_ends_a_lesson_after_a_costly_update_even_if_few_weights_learn():
    graph, rule = sinir.mlp([100, 200, 5], "tanh", "linear").graph, LevenbergMarquardt(damping=1e6, factor=1.1)
    neurons = replace(graph.neurons, bias_frozen=graph.neurons.role != "output")
    graph = replace(graph, neurons=neurons, links=graph.links.changed(np.arange(len(graph.links)), frozen=True))
    lesson = Timetable(Patterns.of(*random_rows(0, graph, 100)), Options(), 100, in_order=True).lesson(0, 1000)
    assert rule.present(Machine(graph), {"damping": np.array([rule.damping])}, lesson) == 100
    assert lesson.changed[99]
