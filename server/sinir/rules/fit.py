"""Checks that several rules make of a graph and its data."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import TypeVar, cast

import numpy as np

from sinir.common.arrays import Flags, Ints
from sinir.common.problems import Fix, Problem, counted
from sinir.network.graph import Graph
from sinir.rules.lesson import Patterns

Check = TypeVar("Check", bound=Callable[..., Iterator[Problem]])
FIT_TO_DATA = Fix("Fit the network to the data", [{"do": "fit_to_data"}])


def of_the_wiring(check: Check) -> Check:
    """For a check of a graph, and then of words, that looks at no weight. A wiring that passed is not checked again."""

    @wraps(check)
    def remembering(graph: Graph, *words: str) -> Iterator[Problem]:
        if (key := " ".join(["passed", check.__qualname__, *words])) not in graph.wiring:
            if not (problems := list(check(graph, *words))):
                graph.wiring[key] = True
            yield from problems

    return cast(Check, remembering)


def set_neurons(label: str, graph: Graph, rows: Ints, **values: object) -> Fix:
    return Fix(label, [{"do": "set_neurons", "ids": list(graph.ids(rows)), "values": values}])


def remove_links(label: str, graph: Graph, rows: Flags) -> Fix:
    links = {name: getattr(graph.links, name)[rows].tolist() for name in ("source", "target", "kind")}
    return Fix(label, [{"do": "remove_links", "links": links}])


def use_rule(label: str, name: str) -> Fix:
    return Fix(label, [{"do": "set_rule", "name": name}])


def count_problems(graph: Graph, rows: Ints, role: str, wanted: int) -> Iterator[Problem]:
    """The network must have as many inputs, or outputs, as the data."""
    if len(rows) == wanted:
        return
    message = f"The data needs {counted(wanted, role + ' neuron')}, and the network has {len(rows) or 'none'}."
    near, far = (graph.source_rows, graph.target_rows) if role == "input" else (graph.target_rows, graph.source_rows)
    loose_ends = np.setdiff1d(np.intersect1d(np.flatnonzero(graph.neurons.role == "hidden"), near), far)
    if len(rows) + len(loose_ends) == wanted:
        label = f"Make {'it an ' + role if len(loose_ends) == 1 else 'these ' + role + 's'}"
        yield Problem(message, graph.ids(loose_ends), fixes=(set_neurons(label, graph, loose_ends, role=role),))
    else:
        yield Problem(message, graph.ids(rows), fixes=(FIT_TO_DATA,))


@of_the_wiring
def link_kind_problems(graph: Graph, title: str, *kinds: str) -> Iterator[Problem]:
    foreign = ~np.logical_or.reduce([graph.links.of_kind(kind) for kind in kinds])
    if foreign.any():
        names = " or ".join(sorted(set(graph.links.kind[foreign]))).replace("_", "-")
        fix = remove_links("Remove them", graph, foreign)
        yield Problem(f"{title} cannot use {names} links.", links=graph.links.named(foreign), fixes=(fix,))


def symmetric_problems(graph: Graph, title: str) -> Iterator[Problem]:
    """What makes sure that updating one unit never raises the energy."""
    yield from link_kind_problems(graph, title, "symmetric")
    if (loops := (graph.links.source == graph.links.target) & graph.links.of_kind("symmetric")).any():
        rows, fix = graph.source_rows[loops], remove_links("Remove those links", graph, loops)
        message = f"{title} may never settle with a link from a unit to itself, as at {graph.names(rows)}."
        yield Problem(message, graph.ids(rows), graph.links.named(loops), (fix,))


def supervised_problems(graph: Graph, patterns: Patterns, title: str) -> Iterator[Problem]:
    """What any rule needs that compares the forward pass with targets."""
    if not patterns.targets.shape[1]:
        yield Problem(f"{title} learns from targets, and this data has none.")
        return
    counts = [
        *count_problems(graph, graph.inputs, "input", patterns.inputs.shape[1]),
        *count_problems(graph, graph.outputs, "output", patterns.targets.shape[1]),
    ]
    yield from counts
    yield from link_kind_problems(graph, title, "forward", "delayed")
    if graph.is_recurrent and not patterns.ordered and patterns.training_rows < len(patterns):
        fix = Fix("Keep the rows in order", [{"do": "set_data", "preparation": {"ordered": True}}])
        message = "Delayed links need the rows in order, but the validation rows were drawn from among them at random."
        yield Problem(message, links=graph.links.named(graph.links.of_kind("delayed")), fixes=(fix,))
    if not counts:
        yield from _unreached_problems(graph)
        yield from _target_range_problems(graph, patterns)


def downstream(graph: Graph, rows: Ints) -> Flags:
    """The given neurons, and all that their signals reach."""
    reached = np.zeros(len(graph.neurons), bool)
    reached[rows] = True
    while len(new := graph.target_rows[reached[graph.source_rows] & ~reached[graph.target_rows]]):
        reached[new] = True
    return reached


@of_the_wiring
def _unreached_problems(graph: Graph) -> Iterator[Problem]:
    if len(cut_off := graph.outputs[~downstream(graph, graph.inputs)[graph.outputs]]):
        message = (
            f"No path leads from an input to {graph.names(cut_off)}. Wire it up, so that it has something to go by."
        )
        yield Problem(message, graph.ids(cut_off))


def _target_range_problems(graph: Graph, patterns: Patterns) -> Iterator[Problem]:
    learnt = patterns.targets[: patterns.training_rows]
    columns = np.ascontiguousarray(learnt.T)  # Reducing along a short last axis is slow.
    for row, least, most in zip(graph.outputs, columns.min(axis=1), columns.max(axis=1), strict=True):
        low, high = graph.output_range(row)
        if least < low - 1e-9 or most > high + 1e-9:
            yield Problem(
                f"The targets for {graph.name(row)} run from {least:g} to {most:g}, but it can only give values "
                f"from {low:g} to {high:g}. Scale the targets, or give it another activation, such as linear.",
                graph.ids(np.array([row])),
                fixes=(set_neurons("Make the outputs linear", graph, graph.outputs, activation="linear"),),
            )
            return
