"""A small network as equations with their numbers, to follow by hand or to type into a spreadsheet."""

from collections.abc import Iterator

import numpy as np

from sinir.common.arrays import Ints
from sinir.common.problems import SinirError, counted
from sinir.exchange.code.searches import symmetric_weights
from sinir.exchange.computation import Computation, Stage, is_label, placed, printable
from sinir.network.activations import ACTIVATIONS
from sinir.rules import ART2, Hopfield
from sinir.rules.competing.resonance import ResonanceRule
from sinir.rules.symmetric.hopfield import off_state

MOST_NEURONS, MOST_LINKS = 100, 600
_MEANINGS = {
    "logistic": "logistic(z) = 1 / (1 + exp(-z))",
    **{name: f"{name}(z) = {each.formula}" for name, each in ACTIVATIONS.items() if each.formula},
    "leaky_relu": "leaky_relu(z, leak) = z if z > 0, else leak * z",
    "step": "step(z) = 1 if z >= 0, else 0",
    "sign": "sign(z, band) = 0 if band > 0 and |z| <= band, else 1 if z >= 0, else -1",
    "piecewise": "piecewise(z, x, y, x, y, ...) joins those corners with straight lines, and is flat beyond them",
    "veto": "veto(sum, ...) = -1e30 if one of the others is above 0, else the sum",
}


def write(computation: Computation) -> bytes:
    graph, rule = computation.graph, computation.rule
    if len(graph.neurons) > MOST_NEURONS or len(graph.links) > MOST_LINKS:
        raise SinirError(
            f"Equations are for up to {MOST_NEURONS} neurons and {MOST_LINKS} links, and this network has "
            f"{counted(len(graph.neurons), 'neuron')} and {counted(len(graph.links), 'link')}."
        )
    if isinstance(rule, ResonanceRule):
        part = "settles F1 and then searches" if isinstance(rule, ART2) else "searches"
        raise SinirError(f"{rule.title} {part} its units, which equations cannot show. Export it as code.")
    names = np.array([graph.symbol(row) for row in range(len(graph.neurons))], object)
    parts = [[f"# {printable(computation.project.title)}"], list(_inputs(computation))]
    if isinstance(rule, Hopfield):
        parts.append(list(_recall(computation, rule, names.tolist())))
    else:
        values = np.empty(len(names) + len(computation.carried), object)
        values[computation.places] = names
        values[len(graph.inputs) :][: len(computation.carried)] = [
            f"{name}_before" for name in names[computation.carried]
        ]
        states = zip(names[computation.carried], graph.neurons.initial_state[computation.carried], strict=True)
        parts.append(
            [f"# {name}_before is the last step's {name}, and {state:.10g} at first." for name, state in states]
        )
        parts += [list(_stage(computation, stage, values.tolist())) for stage in computation.stages]
        used = {name for stage in computation.stages for name in (stage.activation, stage.combine)}
        parts += [list(_answers(computation)), [f"# {text}" for name, text in _MEANINGS.items() if name in used]]
    return ("\n\n".join("\n".join(part) for part in parts if part) + "\n").encode()


def _sum(terms: list[tuple[float, str]], constant: float = 0.0) -> str:
    texts = [name if factor == 1 else f"{factor:.10g}*{name}" for factor, name in terms]
    return " + ".join(texts + [f"{constant:.10g}"] * bool(constant or not texts)).replace("+ -", "- ")


def _scaled(text: str, factor: float, constant: float = 0.0) -> str:
    return _sum([(factor, text)], constant)


def _inputs(computation: Computation) -> Iterator[str]:
    for _, first, code in placed(computation.inputs):
        name = f'"{printable(code.name)}"'
        terms = [f'[{name} is "{printable(label)}"]' for label in code.classes[code.one_neuron :]] or [name]
        remark = "  # In days since 1970 began." * code.is_date
        for place, term in enumerate(terms, first + 1):
            yield f"x{place} = {_scaled(term, code.scale, code.offset)}{remark}"
        if computation.fills_missing:
            yield f"# Where {name} is missing, take {code.fill:.10g}."


def _stage(computation: Computation, stage: Stage, values: list[str]) -> Iterator[str]:
    neurons, names = computation.graph.neurons, values[stage.first :][: len(stage.rows)]
    for name, row, weights, linked in zip(names, stage.rows, stage.weights, stage.linked, strict=True):
        net = _net(stage.combine, weights[linked].tolist(), stage.sources[linked], values)
        z = _scaled(net, 1, neurons.bias[row] - neurons.threshold[row])
        z = z if neurons.steepness[row] == 1 else _scaled(f"({z})", neurons.steepness[row])
        remark = f"  # {printable(neurons.label[row])}" if neurons.label[row] else ""
        if stage.competition != "none":
            yield f"z_{name} = {z}{remark}"
            continue
        function = {"linear": "", "sine": "sin", "cosine": "cos"}.get(stage.activation, stage.activation)
        y = f"{function}({', '.join([z, *(f'{extra:.10g}' for extra in stage.extras)])})"
        y = z if not function and neurons.scale[row] == 1 else y
        yield f"{name} = {_scaled(y, neurons.scale[row], neurons.offset[row])}{remark}"
    if stage.competition == "softmax":
        yield f"total = {' + '.join(f'exp(z_{name})' for name in names)}"
        yield from (f"{name} = exp(z_{name}) / total" for name in names)
    elif stage.competition == "winner":
        best = "least" if stage.combine == "distance" else "greatest"
        yield f"# Of {names[0]} to {names[-1]}, the first with the {best} z is 1, and the others are 0."


def _net(combine: str, weights: list[float], sources: Ints, values: list[str]) -> str:
    terms = [(weight, values[source]) for weight, source in zip(weights, sources, strict=True)]
    products = [_sum([term]) for term in terms]
    if combine == "product":
        return " * ".join(f"({product})" for product in products) or "1"
    if combine == "sum" or not terms:
        return _sum(terms)
    if combine == "distance":
        return f"sqrt({' + '.join(f'({_scaled(name, 1, -weight)})^2' for weight, name in terms)})"
    if combine == "veto":
        return f"veto({', '.join([_sum(terms), *(name for weight, name in terms if weight < 0)])})"
    return f"({_sum(terms)}) / {len(terms)}" if combine == "mean" else f"{combine}({', '.join(products)})"


def _answers(computation: Computation) -> Iterator[str]:
    for _, first, code in placed(computation.answers):
        name, y = f'"{printable(code.name)}"', f"y{first + 1}"
        classes = [f'"{printable(label)}"' if is_label(code) else label for label in code.classes]
        if not classes:
            yield f"{name} = {_scaled(y, 1 / code.scale, -code.offset / code.scale)}"
        elif code.one_neuron:
            test = f"{y} {'>' if code.scale > 0 else '<'} {code.offset + code.scale / 2:.10g}"
            yield f"{name} = {classes[1]} if {test} else {classes[0]}"
        else:
            pairs = ", ".join(f"y{place}: {label}" for place, label in enumerate(classes, first + 1))
            yield f"{name} = that of the {'greatest' if code.scale > 0 else 'least'} of {pairs}"


def _recall(computation: Computation, rule: Hopfield, names: list[str]) -> Iterator[str]:
    graph, tie = computation.graph, "becomes 1" if rule.tie == "on" else "stays as it is"
    weights, states = symmetric_weights(graph), [name.replace("x", "s") for name in names]
    yield "# Each s starts as its x. Go through these in turn, again and again, until none changes."
    yield f"# state(z) is 1 if z > 0, and {off_state(graph):g} if z < 0. At z = 0, the unit {tie}."
    for unit in rule.visits(len(names)):
        terms = [(weight, name) for weight, name in zip(weights[unit].tolist(), states, strict=True) if weight]
        terms += [(1.0, names[unit])] * rule.external_input
        yield f"{states[unit]} = state({_sum(terms, graph.neurons.bias[unit] - graph.neurons.threshold[unit])})"
