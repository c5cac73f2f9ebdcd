"""The working of one pattern, from Python."""

from dataclasses import replace
from typing import Any

import numpy as np

from sinir.api.network import Network
from sinir.api.training import patterns_of, state_to_carry_on
from sinir.common.problems import SinirError, quoted
from sinir.project.explaining import next_presentation
from sinir.rules import Hopfield, Rule
from sinir.rules.lesson import Patterns
from sinir.training.run import Run
from sinir.working import Focus, Presentation, Working, working_of


def explain(
    network: Network,
    x: Any = None,
    t: Any = None,
    rule: Rule | None = None,
    *,
    neuron: int | None = None,
    recall: bool = False,
) -> Working:
    """The arithmetic of training on the pattern `x` with the target `t`, step by step. The network stays as it is.

    Without `x`, it is the next pattern of the network's own data. With the rule that it was trained with, momentum and
    other memories count. Of a large network, the part of the `neuron` with that id is written out. With `recall`, a
    Hopfield net stores nothing, and recalls from `x`.
    """
    project, graph = network.project, network.graph
    if isinstance(t, Rule) and rule is None:
        t, rule = None, t
    rule = rule or project.rule
    if not isinstance(rule, Rule):
        raise SinirError(f"The rule must be one from sinir.rules, such as Backprop(), not {quoted(rule)}.")
    if recall and (x is None or not isinstance(rule, Hopfield)):
        raise SinirError("A recall needs a Hopfield net, and a probe as x.")
    focus = Focus(None if neuron is None else int(graph.rows_of([neuron])[0]))
    if x is None:
        run = project.run if rule == project.rule else None
        return working_of(next_presentation(replace(project, rule=rule, run=run), focus))
    if recall:
        focus = replace(focus, probe=network.encoded(x, "X")[0])
        patterns = Patterns.of(
            np.ones((1, len(graph.inputs))), np.zeros((1, 0))
        )  # A run needs one, which is not shown.
    else:
        patterns = patterns_of(network, rule, [(x, None if t is None else np.atleast_1d(t))])
    options = replace(project.options, shuffle=False, patience=None)
    run_of_one = Run(graph, rule, patterns, options, state_to_carry_on(project, rule, patterns))
    return working_of(Presentation(run_of_one, focus))
