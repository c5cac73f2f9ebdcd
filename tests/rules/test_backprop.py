import numpy as np
import pytest
from sklearn.neural_network import MLPRegressor

import sinir
from sinir.rules import Backprop

XOR = [[1, 1], [0, 0], [0, 1], [1, 0]], [0, 0, 1, 1]


def experiment_net():
    net = sinir.mlp([2, 2, 1], activation="logistic", output="logistic")
    net.layers[1].weights, net.layers[2].weights = [[-0.88, -0.02], [0.05, 0.08]], [[0.07, -0.06]]
    net.layers[1].biases, net.layers[2].biases = [0, 0], [0]
    return net


@pytest.mark.parametrize(
    ("alpha", "beta", "final_error", "first_success"),
    [
        (0, 0, 0.26783, 4467),
        (0.9, 0, 0.0009, 440),
        (0.8, 0.1, 0.00092, 460),
        (0.5, 0.1, 0.17621, 1527),
        (1, 0.1, 0.5, None),
    ],
)
def test_the_momentum_experiment(alpha, beta, final_error, first_success):
    rule, watching = Backprop(rate=1, momentum=alpha, momentum2=beta), {"shuffle": False, "window": 4}
    run = sinir.train(experiment_net(), *XOR, rule, presentations=1000, goal=1e-5, **watching)
    assert (round(run.errors[-1], 5), round(run.window_errors[-1], 5), run.epochs) == (final_error, final_error, 250)
    run = sinir.train(experiment_net(), *XOR, rule, presentations=5000, goal=0.01, **watching)
    assert (run.stop, run.presentations) == (("goal", first_success) if first_success else ("finished", 5000))
    assert bool(rule.cautions()) == (first_success is None)


def test_momentum_is_what_lets_most_seeds_succeed():
    def successes(rule):
        nets = [experiment_net() for _ in range(100)]
        for seed, net in enumerate(nets):
            random = np.random.RandomState(seed)
            net.layers[1].weights, net.layers[2].weights = random.uniform(-1, 1, (2, 2)), random.uniform(-1, 1, (1, 2))
        runs = [sinir.train(net, *XOR, rule, presentations=1000, shuffle=False, window=4, goal=0.01) for net in nets]
        return sum(run.stop == "goal" for run in runs)

    assert successes(Backprop(rate=1)) == 0
    assert 55 <= successes(Backprop(rate=1, momentum=0.9)) <= 85


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("batch", [1, 4, 5, "all"])
def test_batches_momentum_and_weight_decay_agree_with_scikit_learn(batch):
    random = np.random.RandomState(0)
    inputs, targets = random.normal(size=(20, 3)), random.normal(size=(20, 2))
    size = 20 if batch == "all" else batch
    peer = MLPRegressor(
        hidden_layer_sizes=(4,), activation="tanh", solver="sgd", batch_size=size, alpha=0.01 * size, shuffle=False
    )
    peer.set_params(learning_rate_init=0.02, momentum=0.7, nesterovs_momentum=False, random_state=0)
    peer.partial_fit(inputs, targets)
    del peer._optimizer  # Its momentum so far.
    net = sinir.mlp([3, 4, 2], activation="tanh", output="linear")
    for layer, weights, biases in zip(net.layers[1:], peer.coefs_, peer.intercepts_, strict=True):
        layer.weights, layer.biases = weights.T, biases

    rule = Backprop(rate=0.02, momentum=0.7, batch=batch, weight_decay=0.01)
    sinir.train(net, inputs, targets, rule, epochs=5, shuffle=False)
    for _ in range(5):
        peer.partial_fit(inputs, targets)
    np.testing.assert_allclose(net.predict(inputs), peer.predict(inputs), atol=1e-12)


def test_a_short_last_batch_is_averaged_over_its_own_rows():
    net = sinir.mlp([1, 1], output="linear")
    net.layers[1].weights = [[0]]
    net.layers[1].set(bias=0, bias_frozen=True)
    sinir.train(net, [1, 1, 1], [1, 3, 6], Backprop(rate=0.5, batch=2), epochs=1, shuffle=False)
    assert net.layers[1].weights[0, 0] == 1 + 0.5 * (6 - 1)


@pytest.mark.parametrize(("inputs", "width"), [(1, 32), (5, 43), (90, 70)])
def test_a_wide_first_layer_learns_the_same_in_one_go_as_pattern_by_pattern(inputs, width):
    whole, stepped = (sinir.mlp([inputs, width, 2], output="linear") for _ in range(2))
    rows, targets = np.split(np.random.RandomState(0).normal(size=(7, inputs + 2)), [inputs], axis=1)
    data = {"X": rows[:5], "y": targets[:5], "validation": (rows[5:], targets[5:]), "rule": Backprop(rate=0.01)}
    sinir.train(whole, **data, presentations=12)
    for _ in range(12):
        sinir.train(stepped, **data, presentations=1)
    assert whole.graph.parameters.tolist() == stepped.graph.parameters.tolist()
