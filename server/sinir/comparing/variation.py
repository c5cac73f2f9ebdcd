"""A small change to a project, as JSON, that makes one trial of it."""

import math
from dataclasses import replace
from typing import Any, TypedDict
from weakref import WeakKeyDictionary

import numpy as np

from sinir.common.problems import SinirError
from sinir.network.graph import Graph
from sinir.network.grids import Grid, arranged
from sinir.project.fitting import with_group_resized
from sinir.project.project import Project
from sinir.rules import LVQ, RULES
from sinir.rules.competing.family import CompetingRule


class Variation(TypedDict, total=False):
    rule: str  # Another rule, by name. Its settings then start from their defaults.
    settings: dict[str, Any]  # Of the rule.
    training: dict[str, Any]  # Of `Options`.
    hidden: int  # The size of every hidden layer, or of the layer that competes.
    seed: int  # Draws new weights, and orders the patterns. Without it, the project's starting weights are used.
    spread: float  # With a seed: the weights are uniform within ± this, and not as the rule would draw them.
    success: float  # An error that counts as the goal, though the run goes on beyond it.
    is_scored: bool  # False spares the scores, which are a fifth of a tiny trial's time.
    seconds: float  # After this long, it stops where it is.
    cut_at: int  # The same, after this many presentations.


_resized: WeakKeyDictionary[Project, dict[int, Graph]] = WeakKeyDictionary()


def varied(project: Project, variation: Variation) -> Project:
    """The project at the start of the trial. Missing links stay missing, and frozen weights stay as they are."""
    name = variation.get("rule", project.rule.name)
    rule = project.rule if name == project.rule.name else RULES[name]()
    rule = rule.changed(variation.get("settings", {}))
    seed = variation.get("seed", project.options.seed)
    options = project.options.changed({**variation.get("training", {}), "seed": seed})
    graph = _with_size(project, variation["hidden"]) if "hidden" in variation else project.reset().graph
    start = replace(project, graph=graph, rule=rule, options=options, run=None, kept_runs=())
    if not variation.keys() & {"seed", "hidden"} or (isinstance(rule, CompetingRule) and start.problems):
        return start
    random = np.random.RandomState(seed)
    if spread := variation.get("spread"):
        drawn = random.uniform(-spread, spread, len(graph.trainable))
        return replace(start, graph=graph.with_parameters(np.where(graph.trainable, drawn, graph.parameters)))
    return replace(start, graph=rule.starting_weights(graph, start.patterns, random))


def sized_groups(project: Project) -> list[int]:
    """The layers that `hidden` sets the size of."""
    graph = project.graph
    is_sized = (
        graph.competition == "winner" if isinstance(project.rule, CompetingRule) else graph.neurons.role == "hidden"
    )
    return [group for group in graph.groups.id.tolist() if len(rows := graph.members(group)) and is_sized[rows].all()]


def _with_size(project: Project, size: int) -> Graph:
    """Trials of one size share a graph, and with it the work of laying it out."""
    known = _resized.setdefault(project, {})
    if size not in known:
        if not (groups := sized_groups(project)):
            raise SinirError("This network has no hidden layer to resize. Its size follows from its data.")
        resized = project.reset()
        groups = [group for group in groups if len(project.graph.members(group)) != size]
        for group in groups:
            resized = with_group_resized(resized, group, size)
        known[size] = _with_classes_shared(project, _squared(resized.graph, groups)) if groups else resized.graph
    return known[size]


def _squared(graph: Graph, groups: list[int]) -> Graph:
    """A map's grid becomes nearly a square or a cube, and one with full rows if it can."""
    for group in groups:
        grid = Grid.of(graph, group)
        if grid.layout in ("rectangular", "hexagonal"):
            slices = round(grid.size ** (1 / 3)) if grid.slices > 1 else 1
            side = math.ceil(math.sqrt(units := math.ceil(grid.size / slices)))
            shape = {"slices": slices, "columns": next((n for n in range(side, 2 * side) if units % n == 0), side)}
            groups_changed = graph.groups.changed(np.flatnonzero(graph.groups.id == group), **shape)
            graph = arranged(replace(graph, groups=groups_changed), group)
    return graph


def _with_classes_shared(project: Project, graph: Graph) -> Graph:
    if not isinstance(project.rule, LVQ):
        return graph
    classes = sorted(set(project.graph.neurons.class_label[project.graph.outputs]))
    if len(graph.outputs) < len(classes):
        raise SinirError(f"LVQ needs a prototype for each class, so {len(classes):,} at least.")
    labels = sorted(classes[unit % len(classes)] for unit in range(len(graph.outputs)))
    return replace(graph, neurons=graph.neurons.changed(graph.outputs, class_label=labels))
