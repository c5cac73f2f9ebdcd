"""What the rules share that correct each output's own weights: Δw = η·miss·x."""

from collections.abc import Iterator

import numpy as np

from sinir.common.arrays import Floats
from sinir.common.problems import Fix, Problem
from sinir.network.activations import activate
from sinir.network.compiling import inline
from sinir.network.graph import Graph
from sinir.network.passes import Signals
from sinir.network.plan import ONE, Plan
from sinir.network.records import entry
from sinir.network.sums import add_outer_product, add_to_column, sum_down_column
from sinir.network.vectors import item, load, store
from sinir.rules.fit import set_neurons, supervised_problems, use_rule
from sinir.rules.lesson import Lesson, Patterns
from sinir.rules.presenting import fetch_ahead, show, squared_miss


def single_layer_problems(graph: Graph, patterns: Patterns, title: str, *activations: str) -> Iterator[Problem]:
    """Hidden neurons are fine as long as they are fixed, like Rosenblatt's association units."""
    yield from supervised_problems(graph, patterns, title)
    neurons, outputs = graph.neurons, graph.outputs
    into_hidden = (neurons.role != "output")[graph.target_rows] & ~graph.links.frozen
    if into_hidden.any():
        hidden = np.unique(graph.target_rows[into_hidden])
        links = {name: getattr(graph.links, name)[into_hidden].tolist() for name in ("source", "target", "kind")}
        freeze = Fix("Freeze those links", [{"do": "set_links", "links": links, "values": {"frozen": True}}])
        message = f"{title} trains only links into outputs. It has no targets for {graph.names(hidden)}."
        fixes = (use_rule("Use backpropagation", "backprop"), freeze)
        yield Problem(message, graph.ids(hidden), graph.links.named(into_hidden), fixes)
    unfit = ~np.isin(neurons.activation[outputs], activations) | (neurons.combine[outputs] != "sum")
    if len(rows := outputs[unfit]):
        message = f"{title} needs outputs that sum their inputs, with a {' or '.join(activations)} activation."
        fix = set_neurons(f"Make them {activations[0]} units", graph, rows, activation=activations[0], combine="sum")
        yield Problem(f"{message} Change {graph.names(rows)}.", graph.ids(rows), fixes=(fix,))
    if len(rows := outputs[graph.competition[outputs] != "none"]):
        groups = sorted(set(neurons.group[rows].tolist()))
        fix = Fix("End the competition", [{"do": "set_groups", "ids": groups, "values": {"competition": "none"}}])
        yield Problem(f"{title} trains each output alone, so they cannot compete.", graph.ids(rows), fixes=(fix,))


@inline
def answer(plan: Plan, weights: Floats, signals: Signals, lesson: Lesson, step: int) -> None:
    """`show`, but a lone neuron reads the pattern where it lies. Copying it would be half of the work."""
    if not plan.is_lone:
        show(plan, weights, signals, lesson, step)
        return
    fetch_ahead(lesson, step)
    block = entry(plan.blocks, 0)
    sum_down_column(block, weights, lesson.inputs, _start_of_row(lesson, step), False, signals.net)
    net = load(signals.net, block.first_slot)
    y = activate(block.activation, net, plan.extras, block.first_extra, block.end_extra)[0]
    store(signals.out, block.first_slot, y)
    lesson.errors[np.uint64(step)] = squared_miss(lesson, step, 0, item(signals.out, block.first_slot, 0))


@inline
def correct(plan: Plan, weights: Floats, signals: Signals, lesson: Lesson, step: int, rate: float) -> None:
    """Moves the weights by η·δ·x, where the rule has put each output's miss into δ."""
    if plan.is_lone:
        block, one = entry(plan.blocks, 0), item(signals.out, ONE, 0)
        factor = rate * item(signals.delta, block.first_slot, 0)
        add_to_column(plan, block, lesson.inputs, _start_of_row(lesson, step), False, one, weights, factor)
        return
    for index in range(len(plan.blocks)):
        add_outer_product(plan, entry(plan.blocks, index), signals.out, signals.delta, weights, rate)


@inline
def _start_of_row(lesson: Lesson, step: int) -> int:
    return int(item(lesson.rows, 0, step) * lesson.inputs.shape[1])
