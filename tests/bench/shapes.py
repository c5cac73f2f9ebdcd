"""How the gradient rules fare on networks of unusual shapes, and at ten times the size."""

import tracemalloc
from dataclasses import replace
from time import process_time

import numpy as np

import sinir
from sinir.network import crew
from sinir.rules import Adam, Backprop
from tests.bench.figures import table

ROWS, WORK = 1000, 3e8  # The second is links times presentations, for one timing.
RULES = Backprop(rate=0.01), Adam()
HEADINGS = ("Network", "Links", "Per pattern", "Adam, batch 32", "Predicting", "Added memory")


def layers(sizes):
    return sinir.mlp([int(size) for size in sizes], "tanh", "linear")


def with_skips(sizes):
    net = layers(sizes)
    for place, layer in enumerate(net.layers[2:]):
        for earlier in net.layers[: place + 1]:
            net.connect(earlier, layer)
    return net


def pruned(sizes, random):
    project = layers(sizes).project
    links = project.graph.links
    graph = replace(project.graph, links=links.take(random.uniform(size=len(links)) < 0.5))
    return sinir.Network.of(replace(project, graph=graph))


def mixed(sizes, random):
    net = layers(sizes)
    for layer in net.layers[1:-1]:
        layer.set(activation=random.choice(["tanh", "logistic", "relu", "gaussian", "elliott"], len(layer)).tolist())
    return net


def cascade(inputs, hidden, outputs):
    net = sinir.Network()
    earlier = list(net.add_layer(inputs, "input").ids)
    for _ in range(hidden):
        net.connect(earlier, unit := net.add_neuron(activation="tanh"))
        earlier.append(unit)
    net.connect(earlier, net.add_layer(outputs, "output", "linear"))
    return net


def networks():
    """Each with the number of its rows."""
    random = np.random.RandomState(0)
    yield "64-32-10", layers([64, 32, 10]), ROWS
    yield "The same, ten times the rows", layers([64, 32, 10]), 10 * ROWS
    yield "The same, a hundred times the rows", layers([64, 32, 10]), 100 * ROWS
    for sizes in [64, 320, 10], [640, 360, 10], *(random.randint(3, 200, depth) for depth in (3, 4, 5)), [300, 2, 1]:
        yield "-".join(map(str, sizes)), layers(sizes), ROWS
    yield "20 layers of 6", layers([6] * 20), ROWS
    yield "64-32-32-10, every skip", with_skips([64, 32, 32, 10]), ROWS
    yield "64-64-10, half pruned", pruned([64, 64, 10], random), ROWS
    yield "64-64-10, five activations mixed", mixed([64, 64, 10], random), ROWS
    yield "A cascade of 30 on 64 inputs", cascade(64, 30, 10), ROWS
    yield "Elman 16-48-4", sinir.elman([16, 48, 4], "tanh"), ROWS


def least_time(work):
    def once():
        start = process_time()
        work()
        return process_time() - start

    return min(once() for _ in range(3))


def row(title, net, rows):
    random, links = np.random.RandomState(0), len(net.graph.links)
    inputs, targets = (random.uniform(size=(rows, len(ends))) for ends in (net.graph.inputs, net.graph.outputs))
    inputs -= 0.5
    epochs = max(round(WORK / links / rows), 1)

    def train(rule, epochs=epochs):
        sinir.train(sinir.Network.of(net.project), inputs, targets, rule, epochs)

    seconds = [least_time(lambda rule=rule: train(rule)) for rule in RULES]
    seconds.append(least_time(lambda: [net.predict(inputs).size for _ in range(epochs)]))
    tracemalloc.start()
    train(Adam(), 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    needed = inputs.nbytes + targets.nbytes + 4 * net.graph.parameters.nbytes  # Adam keeps three numbers for a weight.
    return (
        title,
        f"{links:,}",
        *(f"{each / epochs / rows / links * 1e9:.2f} ns" for each in seconds),
        f"{peak / needed:.1f}×",
    )


def main():
    crew.MOST_MEMBERS = 1
    table(HEADINGS, (row(*each) for each in networks()))


if __name__ == "__main__":
    main()
