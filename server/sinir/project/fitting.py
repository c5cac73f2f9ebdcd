"""Fits a network's inputs and outputs to its data, and keeps what lies between."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from sinir.common.arrays import Ints
from sinir.common.problems import SinirError
from sinir.data.encoding import labels_of
from sinir.network import editing
from sinir.network.context import with_context_matched
from sinir.network.graph import Graph, check_size
from sinir.network.grids import arranged
from sinir.project.project import Project
from sinir.rules import LVQ, Rule
from sinir.rules.competing.family import CompetingRule
from sinir.rules.competing.lvq import shared_out
from sinir.rules.competing.prototype import PrototypeRule
from sinir.rules.competing.resonance import ResonanceRule
from sinir.rules.lesson import Patterns


def fitted(project: Project) -> Project:
    refitted = _with_neurons_fitted(project)
    return refitted if len(refitted.graph.inputs) == len(project.graph.inputs) else with_inputs_pictured(refitted)


def with_inputs_pictured(project: Project) -> Project:
    """Inputs that are pixels are laid out as their picture, with tall hidden layers as blocks; others as a column."""
    graph, image = project.graph, project.data.image if project.data else None
    for row, group in enumerate(graph.groups.id) if not graph.links.of_kind("symmetric").any() else ():
        roles, layout = graph.neurons.role[graph.members(group)], None
        if "input" in roles:
            layout = {"layout": "rectangular", "columns": image[1]} if image else {"layout": "column", "columns": 1}
        elif image and "hidden" in roles and len(roles) > image[0] and graph.groups.layout[row] == "column":
            layout = {"layout": "rectangular", "columns": -(-len(roles) // image[0])}
        if layout:
            graph = arranged(replace(graph, groups=graph.groups.changed(np.array([row]), **layout)), group)
    return replace(project, graph=graph)


def with_group_resized(project: Project, group: int, size: int) -> Project:
    """New members compute, and are wired, as the last one is."""
    graph, rows = project.graph, project.graph.members(group)
    if not len(rows) or size < 1:
        raise SinirError("A layer must exist, and keep one neuron at least.")
    return with_new_parameters_drawn(
        project, with_context_matched(graph, arranged(_with_count(graph, rows, size), group))
    )


def _with_count(graph: Graph, rows: Ints, count: int) -> Graph:
    if len(rows) >= count:
        return editing.remove_neurons(graph, graph.neurons.id[rows[count:]])
    return _with_copies(graph, rows[-1], count - len(rows))


def _with_neurons_fitted(project: Project) -> Project:
    if project.data is None or project.data.problem:
        return project
    encoding = project.data.encoding_for(project.graph)
    width = project.data.image[1] if project.data.image else None
    if wiring := project.rule.wiring_for(project.graph, len(project.data.rows), len(labels_of(encoding.inputs)), width):
        return project if wiring is project.graph else replace(project, graph=wiring).encoded_anew().with_new_weights()
    graph = _resized(project.graph, "input", len(labels_of(encoding.inputs)))
    if isinstance(project.rule, LVQ):
        graph = _with_classes(graph, project.data.patterns(encoding).classes)
    elif project.rule.needs_targets and encoding.targets:
        graph = _resized(graph, "output", len(labels_of(encoding.targets)))
    if not isinstance(project.rule, CompetingRule):
        return with_new_parameters_drawn(project, with_context_matched(project.graph, graph))
    new = replace(project, graph=graph).encoded_anew()
    return new if graph is project.graph and _lies_among_data(new, project.rule) else new.with_new_weights()


def with_new_parameters_drawn(project: Project, graph: Graph) -> Project:
    """The project with this graph, in which the links and neurons that are new get their starting weights."""
    is_new = ~np.isin(graph.parameter_keys, project.graph.parameter_keys)
    random = np.random.RandomState([project.options.seed, *graph.parameter_keys[is_new][:4].view(np.uint32)])
    patterns = project.patterns if isinstance(project.rule, CompetingRule) else None
    drawn = project.rule.starting_weights(graph, patterns, random).parameters
    return replace(project, graph=graph.with_parameters(np.where(is_new, drawn, graph.parameters)))


def started_from(project: Project, rule: Rule, patterns: Patterns, seed: int, given: Collection[int] = ()) -> Graph:
    """The graph to train with `rule`. Prototypes that were drawn before there was any data now start from it.

    A layer keeps its weights if one of them has been changed, or one of its neurons' ids is among `given`.
    """
    graph = project.graph
    if project.run or not (isinstance(project.rule, CompetingRule) and isinstance(rule, CompetingRule)):
        return graph
    if isinstance(project.rule, ResonanceRule) and isinstance(rule, ResonanceRule):
        inputs = len(graph.inputs)
        if not inputs or rule.first_weights(inputs) == project.rule.first_weights(inputs):
            return graph
    blind = project.rule.starting_weights(graph, None, np.random.RandomState(project.options.seed))
    groups = graph.neurons.group
    changed = graph.target_rows[blind.links.weight != graph.links.weight]
    is_kept = np.isin(groups, groups[np.union1d(changed, np.flatnonzero(np.isin(graph.neurons.id, list(given))))])
    if is_kept[graph.target_rows].all() or any(rule.data_problems(graph, patterns)):
        return graph
    started = rule.starting_weights(graph, patterns, np.random.RandomState(seed))
    weights = np.where(is_kept[graph.target_rows], graph.links.weight, started.links.weight)
    return graph.with_parameters(np.concatenate([weights, graph.neurons.bias]))


def _lies_among_data(project: Project, rule: CompetingRule) -> bool:
    """Prototypes that were placed for other data may be too far from this data ever to win."""
    if not isinstance(rule, PrototypeRule) or project.patterns is None:
        return True
    low, high = project.patterns.inputs.min(axis=0), project.patterns.inputs.max(axis=0)
    margin, points = (high - low).max() / 2, rule.prototypes(project.graph)
    return bool(np.all((low - margin <= points) & (points <= high + margin)))


def _with_classes(graph: Graph, classes: tuple[str, ...]) -> Graph:
    """A prototype for every class at least, and none for a class that the data lacks."""
    old = graph.neurons.class_label[graph.outputs].tolist()
    if not classes or set(old) == set(classes):
        return graph
    labels = shared_out(old, classes)
    labels += [label for label in classes if label not in set(labels)]
    graph = _resized(graph, "output", len(labels))
    groups = graph.groups.changed(np.arange(len(graph.groups)), label_type="text")
    return replace(graph, neurons=graph.neurons.changed(graph.outputs, class_label=labels), groups=groups)


def _resized(graph: Graph, role: str, count: int) -> Graph:
    rows = np.flatnonzero(graph.neurons.role == role)
    if len(rows) == count:
        return graph
    if not len(rows):
        x = graph.neurons.x
        side = x.min(initial=0) - editing.LAYER_GAP if role == "input" else x.max(initial=0) + editing.LAYER_GAP
        activation = "linear" if role == "input" else "logistic"
        return editing.add_layer(graph, count, {"name": role.title()}, role=role, activation=activation, x=side)[0]
    middle = graph.neurons.y[rows].mean()
    graph = _with_count(graph, rows, count)
    if role == "output" and count == 1:  # A softmax over one neuron is always 1.
        graph = _without_softmax(graph)
    rows = np.flatnonzero(graph.neurons.role == role)
    place = {"x": graph.neurons.x[rows[0]], "y": middle + editing.column_of(count)}
    return replace(graph, neurons=graph.neurons.changed(rows, **place))


def _with_copies(graph: Graph, row: int, count: int) -> Graph:
    """More neurons like this one, with links to and from the same others."""
    like = {name: values[row] for name, values in graph.neurons.arrays().items() if name not in ("id", "label")}
    original, attached = graph.neurons.id[row], np.flatnonzero((graph.source_rows == row) | (graph.target_rows == row))
    check_size(len(graph.neurons) + count, len(graph.links) + count * len(attached))
    graph, ids = editing.add_neurons(graph, count, **like)
    links, owners = graph.links.take(np.tile(attached, count)), np.repeat(ids, len(attached))
    source, target = (np.where(end == original, owners, end) for end in (links.source, links.target))
    return editing.add_links(graph, links.changed(np.arange(len(links)), source=source, target=target))


def _without_softmax(graph: Graph) -> Graph:
    rows = graph.outputs[graph.competition[graph.outputs] == "softmax"]
    groups = graph.groups.changed(
        np.flatnonzero(np.isin(graph.groups.id, graph.neurons.group[rows])), competition="none"
    )
    return replace(graph, groups=groups, neurons=graph.neurons.changed(rows, activation="logistic"))
