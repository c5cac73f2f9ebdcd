"""The forward pass: net inputs, activations, and the error of the answer."""

import operator
from collections.abc import Callable, Iterator
from functools import reduce

import numpy as np

from sinir.common.arrays import Ints
from sinir.network.activations import ACTIVATIONS, TOLERANCE
from sinir.working.formula import MOST_TERMS, Formula, call, exp, greatest, largest, least, number, root, summed, symbol
from sinir.working.presentation import Presentation
from sinir.working.steps import Line, Step

_FUNCTIONS: dict[str, Callable[[Formula], Formula]] = {
    "linear": lambda z: z,
    "logistic": lambda z: 1 / (1 + exp(-z)),
    "tanh": lambda z: call("tanh", np.tanh, z),
    "relu": lambda z: greatest(z, 0),
    "step": lambda z: call("step", lambda value: 1.0 * (value >= -TOLERANCE), z),
    "saturating": lambda z: least(greatest(z, 0), 1),
    "gaussian": lambda z: exp(-(z**2)),
    "sine": lambda z: call("sin", np.sin, z),
    "cosine": lambda z: call("cos", np.cos, z),
}
_MEANINGS = {
    "step": "step gives 1 from 0 on, and 0 below.",
    "sign": "sign gives 1 from 0 on, and −1 below; within an undecided band, it gives 0.",
}


def pattern_step(shown: Presentation, with_targets: bool = True) -> Step:
    graph, values = shown.graph, shown.inputs
    inputs = largest(abs(values) + np.where(graph.inputs == shown.focus.neuron, np.inf, 0))
    lines = [Line(shown.output(graph.inputs[place], values[place])) for place in inputs]
    if with_targets and shown.rule.needs_targets:
        lines += [Line(shown.target(row)) for row in graph.outputs[largest(abs(shown.targets))]]
    note = f"These are the largest of {len(values):,} inputs." if len(inputs) < len(values) else ""
    outputs = dict(zip(graph.inputs.tolist(), values.tolist(), strict=True))
    return Step("Pattern", "Present the pattern", lines, note, graph.inputs.tolist(), outputs=outputs)


def computed(shown: Presentation) -> Ints:
    """The neurons to write out, in the order of the forward pass."""
    graph = shown.graph
    rows = np.flatnonzero(graph.neurons.role != "input")
    rows = rows[np.argsort(graph.levels[rows], kind="stable")]
    return np.array(shown.shown(rows, graph.outputs[0] if len(graph.outputs) else None))


def answer_steps(shown: Presentation) -> Iterator[Step]:
    yield pattern_step(shown)
    graph, rows = shown.graph, computed(shown)
    for level in np.unique(graph.levels[rows]):
        here = rows[graph.levels[rows] == level]
        competing = here[graph.competition[here] != "none"]
        for row in here.tolist():
            yield _net_step(shown, row)
            if row not in competing:
                yield _output_step(shown, row)
        yield from (_output_step(shown, row) for row in competing.tolist())


def net(shown: Presentation, row: int) -> Formula:
    return shown.of("net", row, shown.nets[row])


def squared_distance(shown: Presentation, links: Ints) -> Formula:
    gaps = shown.carried[links] - shown.before[links]
    return summed(gaps**2, lambda place: (shown.signal(links[place]) - shown.weight(links[place])) ** 2)


def weighted_sum(shown: Presentation, links: Ints, letter: str = "w") -> Formula:
    products = shown.before[links] * shown.carried[links]
    return summed(products, lambda place: shown.weight(links[place], letter) * shown.signal(links[place]))


def _net_step(shown: Presentation, row: int) -> Step:
    links, combine, note = shown.links_into(row), shown.graph.neurons.combine[row], ""
    weights, signals, combined = shown.before[links], shown.carried[links], None
    if combine == "veto" and ((weights < 0) & (weights * signals < 0)).any():
        note = "An inhibitory link is active, and that vetoes the neuron whatever else reaches it."
    elif combine in ("sum", "veto") or (not len(links) and combine != "product"):
        combined = weighted_sum(shown, links)
    elif combine == "mean":
        combined = weighted_sum(shown, links) / len(links)
    elif combine == "distance":
        combined = root(squared_distance(shown, links))
    elif combine in ("min", "max"):
        extremes = links[largest(weights * signals * (1 if combine == "max" else -1))]
        combined = (greatest if combine == "max" else least)(
            *(shown.weight(each) * shown.signal(each) for each in extremes)
        )
    elif 0 < len(links) <= MOST_TERMS:
        combined = reduce(operator.mul, (shown.weight(each) * shown.signal(each) for each in links))
    formula = combined and combined + shown.weight(shown.bias_place(row))
    sources = shown.graph.source_rows[links[~shown.graph.links.of_kind("delayed")[links]]]
    known = dict(zip(sources.tolist(), shown.outputs[sources].tolist(), strict=True))
    title = f"Net input of {shown.name(row)}"
    return Step("Net input", title, [Line(net(shown, row), formula)], note, [row], links.tolist(), "forward", known)


def _argument(shown: Presentation, row: int) -> Formula:
    """z = steepness · (net − threshold), without what changes nothing."""
    neurons, z = shown.graph.neurons, net(shown, row)
    z = z - symbol("θ", neurons.threshold[row]) if neurons.threshold[row] else z
    return z if neurons.steepness[row] == 1 else symbol("k", neurons.steepness[row]) * z


def _output_step(shown: Presentation, row: int) -> Step:
    graph, neurons, z = shown.graph, shown.graph.neurons, _argument(shown, row)
    activation, output, formula, lines = neurons.activation[row], shown.outputs[row], None, []
    if graph.competition[row] == "softmax":
        rivals, note = graph.members(neurons.group[row]), "Softmax: the outputs of this layer add up to 1."
        powers = np.exp(neurons.steepness[rivals] * (shown.nets[rivals] - neurons.threshold[rivals]))
        lines = [Line.named("S", summed(powers, lambda place: exp(_argument(shown, rivals[place]))))]
        formula = exp(z) / lines[0].result
    elif graph.competition[row] == "winner":
        note = "In this layer the winner gives 1, and the others give 0."
    else:
        scale, offset = neurons.scale[row], neurons.offset[row]
        name, unscaled = "sign" if activation == "sign" else "f", (output - offset) / (scale or 1)
        formula = _FUNCTIONS.get(activation, lambda z: call(name, lambda _: unscaled, z))(z)
        formula = formula if scale == 1 else number(scale) * formula
        formula = formula + offset if offset else formula
        is_written_out = activation in _FUNCTIONS
        note = _MEANINGS.get(activation, "" if is_written_out else f"f is: {ACTIVATIONS[activation].title}.")
    lines.append(Line(shown.output(row), formula))
    return Step("Activation", f"Output of {shown.name(row)}", lines, note, [row], outputs={row: output})


def miss(shown: Presentation, row: int) -> Formula:
    return shown.target(row) - shown.output(row)


def error_step(shown: Presentation) -> Step:
    rows = shown.graph.outputs
    squares = summed((shown.targets - shown.outputs[rows]) ** 2, lambda place: miss(shown, rows[place]) ** 2)
    mean = shown.lesson.errors[0]
    line = Line(symbol("E", mean * len(rows) / 2), 0.5 * squares)
    note = f"This is the books' ½Σ(t − y)². The chart shows the mean of (t − y)², which here is {mean:.6g}."
    outputs = dict(enumerate(shown.outputs.tolist()))
    return Step("Error", "The error", [line], note, rows.tolist(), outputs=outputs)
