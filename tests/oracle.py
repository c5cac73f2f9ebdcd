"""A slow, plain forward pass, one neuron and one link at a time, that shares no code with the kernels."""

import math
from functools import cache

import numpy as np

from sinir.network.activations import ACTIVATIONS

# A new activation's kernel is held against the formula that it declares for the exports.
BY_FORMULA = {
    name: eval(f"lambda z, n=None: {each.formula}", vars(math).copy())
    for name, each in ACTIVATIONS.items()
    if each.formula
}
FUNCTIONS = BY_FORMULA | {
    "linear": lambda z, n: z,
    "logistic": lambda z, n: 0.5 + 0.5 * math.tanh(z / 2),
    "tanh": lambda z, n: math.tanh(z),
    "relu": lambda z, n: max(z, 0),
    "leaky_relu": lambda z, n: z if z > 0 else n["leak"] * z,
    "step": lambda z, n: float(z >= 0),
    "sign": lambda z, n: (1.0 if z >= 0 else -1.0) if abs(z) > n["band"] or not n["band"] else 0.0,
    "saturating": lambda z, n: min(max(z, 0), 1),
    "gaussian": lambda z, n: math.exp(-z * z),
    "sine": lambda z, n: math.sin(z),
    "cosine": lambda z, n: math.cos(z),
    "elliott": lambda z, n: z / (1 + abs(z)),
    "piecewise": lambda z, n: np.interp(z, *np.array([pair.split() for pair in n["points"].split(";")], float).T),
}
COMBINATIONS = {
    "sum": lambda pairs: sum(w * x for w, x in pairs),
    "mean": lambda pairs: sum(w * x for w, x in pairs) / max(len(pairs), 1),
    "min": lambda pairs: min((w * x for w, x in pairs), default=0),
    "max": lambda pairs: max((w * x for w, x in pairs), default=0),
    "product": lambda pairs: math.prod(w * x for w, x in pairs),
    "distance": lambda pairs: math.sqrt(sum((w - x) ** 2 for w, x in pairs)),
    "veto": lambda pairs: -math.inf if any(w < 0 < x for w, x in pairs) else sum(w * x for w, x in pairs),
}


def records(table):
    columns = table.arrays()
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def step(graph, pattern, previous):
    """Every neuron's output by id, given those of the step before."""
    neurons = {neuron["id"]: neuron for neuron in records(graph.neurons)}
    links = records(graph.links)
    competition = dict(zip(graph.groups.id, graph.groups.competition, strict=True))
    given = dict(zip([key for key, neuron in neurons.items() if neuron["role"] == "input"], pattern, strict=True))

    @cache
    def z(key):
        pairs = [
            (link["weight"], output(link["source"]) if link["kind"] == "forward" else previous[link["source"]])
            for link in links
            if link["target"] == key
        ]
        neuron = neurons[key]
        return neuron["steepness"] * (COMBINATIONS[neuron["combine"]](pairs) + neuron["bias"] - neuron["threshold"])

    @cache
    def output(key):
        neuron = neurons[key]
        if key in given:
            return given[key]
        rivals = [other for other in neurons if neurons[other]["group"] == neuron["group"]]
        match competition.get(neuron["group"], "none"):
            case "softmax":
                return math.exp(z(key)) / sum(math.exp(z(other)) for other in rivals)
            case "winner":
                return float(key == (min if neuron["combine"] == "distance" else max)(rivals, key=z))
        return neuron["scale"] * FUNCTIONS[neuron["activation"]](z(key), neuron) + neuron["offset"]

    return {key: output(key) for key in neurons}


def predict(graph, patterns):
    state, rows = dict(zip(graph.neurons.id, graph.neurons.initial_state, strict=True)), []
    for pattern in patterns:
        state = step(graph, pattern, state)
        rows.append([state[key] for key in graph.neurons.id[graph.neurons.role == "output"]])
    return np.array(rows)


def numeric_gradient(graph, loss, nudge=1e-6):
    """∂loss(graph)/∂p for every parameter, by central differences."""

    def at(parameters):
        return loss(graph.with_parameters(parameters))

    nudges = np.eye(len(graph.parameters)) * nudge
    return np.array([(at(graph.parameters + each) - at(graph.parameters - each)) / (2 * nudge) for each in nudges])
