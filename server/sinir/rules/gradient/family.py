"""What the rules share that follow the gradient of the error."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sinir.common.arrays import Floats
from sinir.common.problems import Fix, Problem
from sinir.common.settings import setting
from sinir.network.activations import ACTIVATIONS
from sinir.network.compiling import inline
from sinir.network.graph import Graph
from sinir.network.passes import STEEPNESS, Signals
from sinir.network.plan import Plan
from sinir.network.striding import strides
from sinir.network.vectors import item, lanes, load, load_first, only_first, store
from sinir.rules.fit import downstream, of_the_wiring, set_neurons, supervised_problems
from sinir.rules.lesson import Patterns


def batch_setting(default: int | str) -> Any:
    help = 'Patterns in each update, whose changes are averaged: a number, or "all".'
    return setting(default, "Batch", help, int, low=1, words=("all",), common=True)


def loss_setting() -> Any:
    help = "What the gradient lowers. Cross-entropy needs logistic or softmax outputs."
    return setting("squared", "Loss", help, words=("squared", "cross_entropy"))


def weight_decay_setting() -> Any:
    return setting(0.0, "Weight decay", "Adds λw to each link's gradient, which keeps weights small.", high=1)


def through_time_setting() -> Any:
    help = (
        "How many earlier steps the error is passed back to, along delayed links. At 0, the context is just an input."
    )
    return setting(0, "Steps back in time", help, high=200)


def gradient_problems(graph: Graph, patterns: Patterns, title: str, loss: str) -> Iterator[Problem]:
    yield from supervised_problems(graph, patterns, title)
    yield from _slope_problems(graph, title)
    if loss == "cross_entropy":
        yield from _cross_entropy_problems(graph, patterns)


@of_the_wiring
def _slope_problems(graph: Graph, title: str) -> Iterator[Problem]:
    neurons = graph.neurons
    learning = np.concatenate([graph.target_rows, np.arange(len(neurons))])[graph.trainable]
    in_the_way = downstream(graph, learning)
    is_flat = np.array([not ACTIVATIONS[name].differentiable for name in neurons.activation], dtype=bool)
    is_flat = (is_flat & (graph.competition == "none")) | (neurons.combine == "veto")
    if len(rows := np.flatnonzero(in_the_way & is_flat)):
        message = f"{title} needs a slope to follow, and {graph.names(rows)} can only jump from one value to another."
        fix = set_neurons("Use the logistic function", graph, rows, activation="logistic", combine="sum")
        yield Problem(message, graph.ids(rows), fixes=(fix,))
    if len(rows := np.flatnonzero(in_the_way & (graph.competition == "winner"))):
        groups = sorted(set(neurons.group[rows].tolist()))
        fix = Fix("Use softmax", [{"do": "set_groups", "ids": groups, "values": {"competition": "softmax"}}])
        yield Problem(f"{title} needs a slope to follow, and winner-takes-all has none.", graph.ids(rows), (), (fix,))


def _cross_entropy_problems(graph: Graph, patterns: Patterns) -> Iterator[Problem]:
    neurons, outputs = graph.neurons, graph.outputs
    fixes = (Fix("Use squared error", [{"do": "set_rule", "settings": {"loss": "squared"}}]),)
    is_logistic = (neurons.activation == "logistic") & (neurons.scale == 1) & (neurons.offset == 0)
    is_softmax = graph.competition == "softmax"
    if len(rows := outputs[~(is_logistic | is_softmax)[outputs]]):
        message = f"Cross-entropy needs probabilities, so {graph.names(rows)} must be logistic or softmax."
        yield Problem(message, graph.ids(rows), fixes=fixes)
    for group in set(neurons.group[outputs[is_softmax[outputs]]]) if len(outputs) == patterns.targets.shape[1] else ():
        inside, members = neurons.group[outputs] == group, graph.members(group)
        if inside.sum() < len(members) or not np.allclose(patterns.targets @ inside, 1):
            message = "Cross-entropy needs a softmax layer to be all outputs, with targets that add up to 1."
            yield Problem(message, graph.ids(members), fixes=fixes)


@inline
def blame_outputs(plan: Plan, signals: Signals, targets: Floats, row: int, cross_entropy: bool, at: int) -> None:
    """Starts the backward pass. Under cross-entropy the slope cancels, which leaves δ = t − y."""
    for stretch in strides(0, len(plan.stretches), 3):
        first, column, count = (
            item(plan.stretches, stretch, 0),
            item(plan.stretches, stretch, 1),
            item(plan.stretches, stretch, 2),
        )
        for done in strides(0, count, lanes(targets)):
            slot, left = first + done, min(count - done, lanes(targets))
            wanted = load_first(targets, row * len(plan.outputs) + column + done, left)
            misses = only_first(wanted - load(signals.out, at + slot), left)
            if cross_entropy:
                store(signals.direct, at + slot, misses * load(plan.shaping, STEEPNESS * plan.slots + slot))
            else:
                store(signals.error, at + slot, misses)
