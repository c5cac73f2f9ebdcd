"""What might mend a run, with the likeliest and the smallest changes first. Each starts the run again."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sinir.common.arrays import Ints
from sinir.common.problems import Edit, Fix, counted
from sinir.network.editing import column_of, layers_of, next_id
from sinir.project.hints.signs import Signs
from sinir.project.project import Project
from sinir.project.table_defaults import follows_gradient, rounded
from sinir.rules import Adam, Backprop

LARGE_INPUT = 10
HIGH_RATE = 3
WORSE_THAN_GUESSING = 1.1  # As a share.
BARELY_MOVED = 0.05  # Of the length of the starting weights.
SEEDS = 4
RESET: Edit = {"do": "reset"}


def for_divergence(project: Project, signs: Signs) -> Iterator[Fix]:
    yield from _likely_causes(project, signs)
    yield from _other_rates(project, 0.1, 0.01, 1e-3, 1e-4, 1e-6)
    yield from _other_weights(project)


def for_stall(project: Project, signs: Signs) -> Iterator[Fix]:
    yield from _likely_causes(project, signs)
    start = Signs(project.reset().graph, signs.sample)
    moved = np.linalg.norm(signs.graph.parameters - start.graph.parameters) / np.linalg.norm(start.graph.parameters)
    if not start.is_stuck and moved < BARELY_MOVED:
        yield from _other_rates(project, 100, 1000, 10)
    elif not start.is_stuck and (signs.is_stuck or signs.share > WORSE_THAN_GUESSING):
        yield from _other_rates(project, 0.1, 0.01)
    if len(signs.dead):
        leaky = _set_neurons(project, np.flatnonzero(project.graph.neurons.activation == "relu"), "leaky_relu")
        yield Fix("Train again with leaky ReLU", [leaky, _new_weights(project)])
    yield from _other_weights(project)
    if isinstance(project.rule, Backprop) and not project.rule.momentum + project.rule.momentum2:
        for seed in range(SEEDS):
            edits = [_set(momentum=0.9), _new_weights(project, seed) if seed else RESET]
            yield Fix("Train again with momentum 0.9" + " and new weights" * bool(seed), edits)
    yield from _other_rates(project, 10, 100, 1000, 0.1, 0.01)
    yield from _more_neurons(project, signs) if len(signs.hidden) else with_hidden_layer(project, signs)
    if not project.options.presentations:
        epochs = min(10 * project.options.epochs, 10**9)
        yield Fix(f"Train again for {epochs:,} epochs", [{"do": "set_training", "settings": {"epochs": epochs}}, RESET])


def stopping_early(project: Project, best_epoch: int) -> Fix:
    """Without a `best_epoch` there are no validation rows yet."""
    patience = {"do": "set_training", "settings": {"patience": max(best_epoch, project.options.epochs // 20, 10)}}
    hold_out: list[Edit] = [] if best_epoch else [{"do": "set_data", "preparation": {"validation": 0.2}}]
    return Fix("Train again, and stop at the best validation error", [*hold_out, patience, RESET])


def coming_to_rest(project: Project) -> Fix | None:
    """For a perceptron on classes that overlap."""
    if project.rule.values()["decay"] != "none":
        return None
    return Fix("Train again with a rate that falls to 0", [_set(decay="linear", final_rate=0), RESET])


def spreading(project: Project) -> Fix:
    return Fix("Train again from rows that lie far apart", [_set(start="spread"), _new_weights(project)])


def with_hidden_layer(project: Project, signs: Signs) -> Iterator[Fix]:
    """Between the inputs and the outputs, in place of their direct links."""
    graph = project.graph
    inputs, outputs, group = list(graph.ids(graph.inputs)), list(graph.ids(graph.outputs)), next_id(graph.groups)
    smooth = [
        _set_neurons(project, rows, sloping)
        for jumping, sloping in (("step", "logistic"), ("sign", "tanh"))
        if len(rows := graph.outputs[graph.neurons.activation[graph.outputs] == jumping])
    ]
    learning, how = list[Edit](), ""
    if not follows_gradient(project.rule):
        rate = 0.3 if len(signs.inputs) < 20 else 0.02
        learning = [{"do": "set_rule", "name": "backprop"}, _set(rate=rate, momentum=0.5, batch=1)]
        learning += [{"do": "set_training", "settings": {"epochs": 400, "presentations": None}}]
        learning += [{"do": "set_pace", "speed": 60, "step": "epoch"}]
        how = ", and use backpropagation"
    for size, seed in ((4, 1), (4, 2), (8, 1), (16, 1)):
        hidden = (next_id(graph.neurons) + np.arange(size)).tolist()
        neurons = {"id": hidden, "group": group, "activation": "tanh", "y": column_of(size).tolist()}
        wiring: list[Edit] = [
            {"do": "adjust", "action": "remove", "bundles": [{"sources": inputs, "targets": outputs}]},
            {"do": "add_neurons", "neurons": neurons, "groups": {"id": [group], "name": "Hidden"}},
            {"do": "connect", "sources": inputs, "targets": hidden},
            {"do": "connect", "sources": hidden, "targets": outputs},
            {"do": "tidy"},
        ]
        yield Fix(f"Add {size} hidden neurons{how}", [*wiring, *smooth, *learning, _new_weights(project, seed)])


def _likely_causes(project: Project, signs: Signs) -> Iterator[Fix]:
    rule, graph = project.rule, project.graph
    if isinstance(rule, Backprop) and rule.cautions():
        for momentum in (0.9, 0.5):
            yield Fix(f"Train again with momentum {momentum}", [_set(momentum=momentum, momentum2=0), RESET])
    if project.data and project.data.preparation.scaling == "none" and abs(signs.inputs).max() > LARGE_INPUT:
        scaling = {"do": "set_data", "preparation": {"scaling": "standard"}}
        yield Fix("Train again with scaled inputs", [scaling, _new_weights(project)])
    if len(signs.hidden) and (graph.neurons.activation[signs.hidden] == "linear").all():
        yield Fix("Train again with tanh hidden neurons", [_set_neurons(project, signs.hidden, "tanh"), RESET])
    if rule.values().get("weight_decay", 0) > 0.01:
        yield Fix("Train again without weight decay", [_set(weight_decay=0), RESET])


def _other_rates(project: Project, *factors: float) -> Iterator[Fix]:
    settings = project.rule.values()
    for factor in factors if settings.get("rate") else ():
        rates = {name: rounded(settings[name] * factor) for name in ("rate", "final_rate") if settings[name]}
        if factor < 1 or rates["rate"] <= HIGH_RATE:
            yield Fix(f"Train again with the rate {rates['rate']:g}", [_set(**rates), RESET])


def _other_weights(project: Project) -> Iterator[Fix]:
    for seed in range(1, SEEDS + 1):
        yield Fix("Train again from new weights", [_new_weights(project, seed)])


def _more_neurons(project: Project, signs: Signs) -> Iterator[Fix]:
    """In the narrowest hidden layer. The new neurons are wired as its last one is."""
    graph = project.graph
    layer = min((rows for rows in layers_of(graph) if rows[-1] in signs.hidden), key=len)
    last, forward = layer[-1], graph.links.of_kind("forward")
    for more in (max(len(layer), 3), max(3 * len(layer), 10)):
        growth: list[Edit] = [{"do": "resize_group", "id": int(graph.neurons.group[last]), "by": more}]
        if not graph.neurons.group[last]:
            ids = (next_id(graph.neurons) + np.arange(more)).tolist()
            sources, targets = graph.links.source, graph.links.target
            growth = [
                {"do": "add_neurons", "neurons": {"id": ids, "activation": graph.neurons.activation[last]}},
                {"do": "connect", "sources": sources[forward & (graph.target_rows == last)].tolist(), "targets": ids},
                {"do": "connect", "sources": ids, "targets": targets[forward & (graph.source_rows == last)].tolist()},
                {"do": "tidy"},
            ]
        label = f"Train again with {counted(len(layer) + more, 'neuron')} in place of {len(layer):,}"
        yield Fix(label, [*growth, _new_weights(project)])
    if not isinstance(project.rule, Adam):
        adam = [{"do": "set_rule", "name": "adam"}, _set(rate=0.02)]
        yield Fix(f"{label}, by Adam", [*growth, *adam, _new_weights(project)])


def _set(**settings: Any) -> Edit:
    return {"do": "set_rule", "settings": settings}


def _set_neurons(project: Project, rows: Ints, activation: str) -> Edit:
    return {"do": "set_neurons", "ids": list(project.graph.ids(rows)), "values": {"activation": activation}}


def _new_weights(project: Project, seeds_on: int = 1) -> Edit:
    return {"do": "new_weights", "seed": (project.options.seed + seeds_on) % 2**32}
