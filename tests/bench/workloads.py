"""The rows of the table in models.py: each one's job, peers and targets."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from sklearn.datasets import load_digits, load_iris

import sinir
from sinir import rules
from tests.bench.contest import Entrant, Job
from tests.bench.peers import artlib, fann, jax, maps, onnx, plain, r, scikit, torch


@dataclass(frozen=True)
class Workload:
    title: str
    job: Callable[[], Job]
    peers: list[Entrant]
    targets: tuple[int, int] = (2, 2)  # Times the fastest peer's speed, in float64 and in float32.
    ceiling: list[Entrant] = field(default_factory=list)
    tolerance: float = 0.02  # How far the results may differ. More where the peer draws its own order, or is chaotic.
    like_for_like: bool = False  # Whether float64 is held against the float64 peers alone.


def seeded():
    return np.random.RandomState(0)


def mixed(data):
    order = seeded().permutation(len(data.target))
    return (data.data / data.data.max(axis=0).clip(min=1))[order], data.target[order]


def one_hot(inputs, labels):
    return inputs, np.eye(labels.max() + 1)[labels]


def xor():
    return np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([[0.0], [1], [1], [0]])


def iris():
    return one_hot(*mixed(load_iris()))


def digits():
    return one_hot(*mixed(load_digits()))


def wide():
    """Noisy copies of ten random pictures."""
    random = seeded()
    labels = random.randint(10, size=10_000)
    return one_hot(random.uniform(size=(10, 784))[labels] / 8 + random.uniform(-0.5, 0.5, (10_000, 784)), labels)


def layered(sizes, data, rule, epochs, output="logistic", goal=None):
    return lambda: Job(sinir.mlp(sizes, "logistic", output), *data(), rule, epochs, goal)


def sine():
    inputs = np.linspace(-np.pi, np.pi, 100)[:, None]
    return inputs, np.sin(inputs)


def one_layer(build, activation, rule, answer):
    random = seeded()
    inputs = random.normal(size=(100_000, 50))
    targets = answer(inputs @ random.normal(size=(50, 1)) / 7 + random.normal(0, 0.1, (100_000, 1)))
    return Job(build(50, 1, activation), inputs, targets, rule, 20)


def started(net, prototypes):
    net.layers[1].weights = prototypes
    return net


def feature_map(layout="rectangular", **settings):
    pixels, _ = digits()
    rule = rules.Kohonen(radius=9.5, final_radius=1, **settings)
    return Job(started(sinir.som(64, (20, 20), layout), pixels[:400]), pixels, None, rule, 20, shuffle=True)


def lvq():
    pixels, labels = mixed(load_digits())
    first = np.concatenate([np.flatnonzero(labels == digit)[:5] for digit in range(10)])
    net = started(sinir.lvq(64, labels[first].tolist()), pixels[first])
    return Job(net, pixels, labels, rules.LVQ(decay="linear", final_rate=0), 100, shuffle=True)


def counterprop():
    pixels, targets = digits()
    net = started(sinir.counterprop(64, 50, 10), pixels[:50])
    net.layers[2].weights = targets[:50].T
    return Job(net, pixels, targets, rules.Counterpropagation(), 10)


def art1():
    """Until it settles, which is after two epochs, with 327 clusters."""
    ink = digits()[0] > 0.5
    return Job(sinir.art1(128, 350), 1.0 * np.hstack([ink, ~ink]), None, rules.ART1(vigilance=0.7), 2)


def art2():
    net = started(sinir.art2(64, 100), np.full((100, 64), 1.25))
    return Job(net, digits()[0], None, rules.ART2(learning="slow"), 3)


def elman():
    series = 0.5 + 0.2 * np.sin(np.arange(2001) / 3) + 0.2 * np.sin(np.arange(2001) / 7.1)
    return Job(sinir.elman([1, 16, 1], "logistic"), series[:-1, None], series[1:, None], rules.Backprop(), 20)


def storing():
    return Job(sinir.hopfield(256), seeded().choice([-1.0, 1], (20, 256)), None, rules.Hopfield())


def recalling():
    job = storing()
    sinir.train(job.net, job.inputs)
    return Job(job.net, np.tile(job.inputs, (50, 1)) * seeded().choice([-1, 1], (1000, 256), p=[0.15, 0.85]))


def predicting(build, rows, calls=1):
    return lambda: Job(build(), np.resize(digits()[0], (rows, 64)), repeats=calls)


def digits_net():
    return sinir.mlp([64, 32, 10], "logistic")


def digits_map():
    return feature_map().net


STEPS, RPROP = rules.Backprop(rate=0.1), rules.Rprop(first_step=0.01, backtracking=False)
ADAM_32, ADAM_64 = (rules.Adam(batch=batch, loss="cross_entropy") for batch in (32, 64))
WORKLOADS = {
    "xor": Workload("XOR 2-2-1, per pattern", layered([2, 2, 1], xor, STEPS, 200_000), fann.TRAIN, (1, 1), jax.TRAIN),
    "xor-goal": Workload(
        "The same, whole run to an error of 0.001", layered([2, 2, 1], xor, STEPS, 10**6, goal=0.001), fann.TRAIN
    ),
    "iris": Workload("Iris 4-8-3, per pattern", layered([4, 8, 3], iris, STEPS, 2000), fann.TRAIN, (2, 2), jax.TRAIN),
    "digits-pattern": Workload(
        "Digits 64-32-10, per pattern", layered([64, 32, 10], digits, STEPS, 40), fann.TRAIN, (5, 8), jax.TRAIN
    ),
    "digits-rprop": Workload(
        "Digits, Rprop", layered([64, 32, 10], digits, RPROP, 100), torch.TRAIN + fann.TRAIN, (2, 3), jax.TRAIN, 0.3
    ),
    "digits-adam": Workload(
        "Digits, Adam, batch 32",
        layered([64, 32, 10], digits, ADAM_32, 40, "softmax"),
        scikit.ADAM + torch.TRAIN,
        (10, 15),
        jax.TRAIN,
    ),
    "wide-pattern": Workload(
        "784-128-10, per pattern", layered([784, 128, 10], wide, STEPS, 1), fann.TRAIN, (3, 8), jax.TRAIN
    ),
    "wide-adam": Workload(
        "784-128-10, Adam, batch 64",
        layered([784, 128, 10], wide, ADAM_64, 3, "softmax"),
        scikit.ADAM + torch.TRAIN,
        ceiling=jax.TRAIN,
        like_for_like=True,
    ),
    "som-gaussian": Workload(
        "SOM 20×20, online, Gaussian", feature_map, r.KOHONEN + maps.MINISOM, (6, 10), tolerance=0.05
    ),
    "som-bubble": Workload(
        "The same, hexagonal, bubble", lambda: feature_map("hexagonal", neighbourhood="bubble"), r.KOHONEN, (6, 10)
    ),
    "som-batch": Workload(
        "The same, batch, Gaussian",
        lambda: feature_map(batch="all", decay_per="epoch", decay_length=19),
        maps.SOMOCLU + r.KOHONEN,
        (10, 15),
    ),
    "lvq": Workload("LVQ1, 50 prototypes", lvq, r.LVQ1, (6, 8)),
    "perceptron": Workload(
        "Perceptron, 100,000 × 50",
        lambda: one_layer(sinir.perceptron, "sign", rules.Perceptron(rate=1, update="target"), np.sign),
        scikit.PERCEPTRON,
        (3, 4),
        tolerance=0.3,
    ),
    "adaline": Workload(
        "ADALINE, 100,000 × 50",
        lambda: one_layer(sinir.adaline, "linear", rules.Delta(rate=0.001), np.asarray),
        fann.TRAIN + scikit.ADALINE,
    ),
    "art1": Workload("ART1, binarised digits", art1, artlib.ART1, (50, 50)),
    "sine": Workload(
        "Sine 1-10-1, Levenberg-Marquardt, whole run to 0.001",
        layered([1, 10, 1], sine, rules.LevenbergMarquardt(), 1000, "linear", goal=0.001),
        r.NNET,
        (3, 3),
    ),
    "elman": Workload("Elman 1-16-1, 2,000 steps", elman, plain.ELMAN, ceiling=jax.ELMAN),
    "counterprop": Workload("Counterpropagation 64-50-10", counterprop, plain.COUNTERPROP),
    "art2": Workload("ART2, slow learning, 100 units", art2, plain.ART2),
    "hopfield-store": Workload("Hopfield, storing 20 patterns of 256", storing, plain.STORE),
    "hopfield-recall": Workload("Hopfield, recalling 1,000 probes", recalling, plain.RECALL),
    "predict-one": Workload("Predicting one row, 64-32-10", predicting(digits_net, 1, 2000), fann.RUN + onnx.RUN),
    "predict-many": Workload("Predicting 100,000 rows", predicting(digits_net, 100_000), fann.RUN + onnx.RUN),
    "winners-one": Workload("A map's winner for one row", predicting(digits_map, 1, 500), onnx.WINNERS + maps.WINNER),
    "winners-many": Workload(
        "A map's winners for 100,000 rows", predicting(digits_map, 100_000), onnx.WINNERS + scikit.WINNERS
    ),
}
