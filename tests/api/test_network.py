import subprocess
import sys

import numpy as np
import pytest

import sinir
from sinir.project.examples import EXAMPLES
from sinir.rules import Backprop, Perceptron

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def python(code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, check=True).stdout


def test_a_new_process_loads_the_same_network(tmp_path):
    net = sinir.mlp([2, 3, 1])
    assert sinir.train(net, *XOR, Backprop(rate=0.5), epochs=2000).errors[-1] < 0.01
    net.save(path := tmp_path / "xor.sinir.json")
    printed = python(f"import sinir, sys; print(sinir.load(sys.argv[1]).predict({XOR[0]}).tolist())", path)
    assert printed.strip() == str(net.predict(XOR[0]).tolist())


def test_the_library_loads_no_server_and_the_command_no_compiler():
    loaded = "print(sorted({'flask', 'sqlalchemy', 'numba'} & set(sys.modules)))"
    assert python(f"import sinir, sys; sinir.mlp([1, 1]); {loaded}").strip() == "['numba']"
    assert python(f"import sinir.cli.main, sys; {loaded}").strip() == "[]"


def hand_wired():
    net = sinir.Network()
    first, second = net.add_neuron("input"), net.add_neuron("input")
    output, both = net.add_neuron("output", activation="step", bias=-0.5), net.add_neuron(activation="step", bias=-1.5)
    net.connect([first, second], both, weight=1, frozen=True)
    net.connect([first, both], output, weight=[[1, -2]])
    return net, second, output


def test_layers_of_a_hand_wired_net_are_its_levels_with_zeros_for_missing_links():
    net, second, output = hand_wired()
    assert [len(layer) for layer in net.layers] == [2, 1, 1]
    assert net.layers[2].weights.tolist() == [[1, 0, -2]]
    with pytest.raises(sinir.SinirError, match=r"weights\[0, 1\] must be 0"):
        net.layers[2].weights = [[1, 1, -2]]
    net.connect(second, output, weight=1)
    assert net.predict(XOR[0]).ravel().tolist() == XOR[1]


def test_a_perceptron_learns_xor_over_a_fixed_hidden_neuron():
    net, second, output = hand_wired()
    net.connect(second, output, weight=-1)
    assert sinir.train(net, *XOR, Perceptron()).stop == "settled"
    assert net.predict(XOR[0]).ravel().tolist() == XOR[1]
    assert (net.layers[1].weights.tolist(), net.layers[1].biases.tolist()) == ([[1, 1]], [-1.5])


def test_writing_into_a_weight_matrix_is_an_error_and_not_lost_in_silence():
    with pytest.raises(ValueError, match="read-only"):
        sinir.mlp([2, 1]).layers[1].weights[0, 0] = 1


def test_a_seed_decides_the_weights():
    first, again, other = (sinir.mlp([2, 2, 1], seed=seed).graph.parameters for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


def test_a_network_with_its_own_data_trains_on_it_and_predicts_in_its_units():
    net = sinir.Network.of(EXAMPLES["iris"].project())
    sinir.train(net)
    flower = {"petal width": [0.2], "sepal length": [5.0], "petal length": [1.4], "sepal width": [3.5]}
    assert net.predict(flower).tolist() == ["setosa"]
    assert net.predict([5.0, 3.5, 1.4, 0.2]).argmax() == 0


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (
            lambda net: sinir.train(net, XOR[0], [1000, 9000, 0, 0]),
            "run from 0 to 9000, but it can only give values from 0 to 1",
        ),
        (lambda net: sinir.train(net, [[0, np.nan]], [0]), r"X\[0, 1\] is nan"),
        (lambda net: sinir.train(net, [[0, 1], [0]], [0, 1]), "same length"),
        (lambda net: sinir.train(net, [["0", "1"]], [0]), "numbers only"),
        (lambda net: sinir.train(net, XOR[0], [0, 1]), "X has 4 rows, but y has 2"),
        (lambda net: sinir.train(net, [[0, 1, 1]], [0]), "needs 3 input neurons, and the network has 2"),
        (lambda net: sinir.train(net, XOR[0], None), "learns from targets"),
        (lambda net: sinir.train(net, [], []), "one row at least"),
        (lambda net: sinir.train(net, *XOR, Perceptron()), "no targets for hidden neuron h1"),
        (lambda net: sinir.train(net, *XOR, epochs=0), "Epochs must be a whole number from 1"),
        (lambda net: sinir.train(net, *XOR, patience=3), "no validation rows"),
        (lambda net: sinir.train(net, *XOR, shufle=False), "no setting 'shufle'"),
        (lambda net: sinir.train(net, *XOR, Backprop(rate=float("nan"))), "Rate must be a number"),
        (lambda net: net.predict([[1, 2, 3]]), "2 inputs, but the data has 3 columns"),
        (lambda net: net.connect(5, 3), "hidden neuron h1 → output neuron y1|output neuron y1 → hidden neuron h1"),
        (lambda net: net.connect(3, 3), "cycle"),
        (lambda net: net.connect(1, 3), "already a link"),
        (lambda net: net.connect(1, 99), "no neuron with the id 99"),
        (lambda net: net.connect(3, 1), "an input takes its value from the data"),
        (lambda net: setattr(net.layers[1], "weights", [1, 2]), r"shape \(2, 2\)"),
        (lambda net: net.add_layer(10**9), "at most 50,000 neurons"),
        (lambda net: net.add_neuron(activation="sigmoidal"), "must be one of linear, logistic"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(mistake, message):
    net = sinir.mlp([2, 2, 1])
    before = net.project
    with pytest.raises(sinir.SinirError, match=message):
        mistake(net)
    assert net.project is before
