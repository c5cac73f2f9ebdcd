"""The working of Hopfield's networks: storing, recalling and the energy; and relaxing into a tour."""

from collections.abc import Iterator

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.network.graph import Graph
from sinir.rules import Hopfield, HopfieldTank
from sinir.rules.symmetric.hopfield import PROBE_NOISE, off_state
from sinir.working.answering import pattern_step
from sinir.working.explaining import steps_of
from sinir.working.formula import Formula, exp, summed, symbol
from sinir.working.presentation import Presentation
from sinir.working.steps import Line, Step
from sinir.working.updating import step_about, update_step

MOST_UPDATES = 40
MOST_STOPS = 3
_AT_A_TIE = {"on": "turns on", "keep": "stays"}


def _attached(graph: Graph, row: int) -> tuple[Ints, Ints]:
    """A unit's links, and the units at their far ends."""
    links = np.flatnonzero((graph.source_rows == row) | (graph.target_rows == row))
    return links, graph.source_rows[links] + graph.target_rows[links] - row


def _linked_sum(shown: Presentation, row: int, weights: Floats, states: Floats) -> Formula:
    links, others = _attached(shown.graph, row)

    def term(at: int) -> Formula:
        return symbol("w", weights[links[at]], shown.index(links[at])) * shown.output(others[at], states[others[at]])

    return summed(weights[links] * states[others], term)


@steps_of.register
def _hopfield(rule: Hopfield, shown: Presentation) -> Iterator[Step]:
    graph, pattern, off = shown.graph, shown.inputs, off_state(shown.graph)
    if shown.focus.probe is not None:
        yield from _recall(rule, shown, graph, shown.focus.probe, "")
        return

    def bipolar(row: int) -> Formula:
        return shown.output(row, pattern[row]) if off else 2 * shown.output(row, pattern[row]) - 1

    yield pattern_step(shown)
    attached = [_attached(graph, row)[0] for row in shown.shown(graph.inputs)]
    for link in shown.few(np.unique(np.concatenate(attached))):
        product = bipolar(graph.source_rows[link]) * bipolar(graph.target_rows[link])
        yield update_step(shown, link, product / symbol("N", len(pattern)) if rule.scaled else product)
    flipped = np.random.RandomState(0).permutation(len(pattern))[: max(round(PROBE_NOISE * len(pattern)), 1)]
    noisy = np.where(np.isin(np.arange(len(pattern)), flipped), 1 + off - pattern, pattern)
    yield from _recall(
        rule, shown, shown.graph_after, noisy, f"The stored pattern, with {len(flipped)} of its units flipped. "
    )


def _recall(rule: Hopfield, shown: Presentation, graph: Graph, probe: Floats, about: str) -> Iterator[Step]:
    recall, weights, states = rule.recall(graph, probe), graph.links.weight, np.array(probe, np.float64)
    sources, targets, neurons = graph.source_rows, graph.target_rows, graph.neurons

    def pair(link: int) -> Formula:
        ends = (shown.output(row, states[row]) for row in (sources[link], targets[link]))
        return symbol("w", weights[link], shown.index(link)) * next(ends) * next(ends)

    pairs = Line.named("P", summed(weights * states[sources] * states[targets], pair))
    formula = -pairs.result
    if own := float((neurons.bias + states * rule.external_input - neurons.threshold) @ states):
        formula, about = (
            formula - symbol("Σ", own, "own"),
            about + "Σ[own] sums each state times its own input, less its threshold. ",
        )
    energy = symbol("E", recall.first_energy)
    note, lit = about + "No update raises the energy.", dict(enumerate(states.tolist()))
    yield Step("Probe", "The probe and its energy", [pairs, Line(energy, formula)], note, outputs=lit)
    written = 0
    for row, net, state, after in zip(
        recall.units.tolist(), recall.net_inputs, recall.states, recall.energies, strict=True
    ):
        if written < MOST_UPDATES and (not shown.is_large or state != states[row] or row == shown.focus.neuron):
            total, old, written = shown.of("net", row, net), shown.output(row, states[row]), written + 1
            summing = _linked_sum(shown, row, weights, states)
            summing = summing + shown.of("b", row, neurons.bias[row]) if neurons.bias[row] else summing
            summing = summing + shown.of("probe", row, probe[row]) if rule.external_input else summing
            above = total - symbol("θ", neurons.threshold[row]) if neurons.threshold[row] else total
            lines = [
                Line(total, summing),
                Line(old.new(state)),
                Line(energy.new(after), energy - above * (old.new(state) - old)),
            ]
            verdict = "stays as it is" if state == old.value else f"turns {'on' if state == 1 else 'off'}"
            note = f"It turns on above its threshold, and off below. Right on it, it {_AT_A_TIE[rule.tie]}."
            links = _attached(graph, row)[0].tolist()
            yield Step("Update a unit", f"{shown.name(row)} {verdict}", lines, note, [row], links, outputs={row: state})
        states[row], energy = state, symbol("E", after)
    note = f"After {len(recall.units):,} updates, a whole sweep has changed nothing."
    yield Step("Settled", "The recall has settled", [Line(energy)], note, outputs=dict(enumerate(states.tolist())))


@steps_of.register
def _hopfield_tank(rule: HopfieldTank, shown: Presentation) -> Iterator[Step]:
    graph, cities = shown.graph, len(shown.patterns)
    penalty, temperature = (values[0] for values in rule.schedule(shown.lesson))
    units, states = np.arange(cities) + shown.row * cities, 1 / (1 + np.exp(-graph.neurons.bias))
    lines = [Line(symbol("A", penalty)), Line(symbol("T", temperature))]
    note = "Links within a city or a stop are −A. Between neighbouring stops, they are minus the scaled distance."
    yield Step(
        "City", f"Present city {shown.row + 1}", lines, note, units.tolist(), outputs=dict(enumerate(states.tolist()))
    )
    written = {*units[:MOST_STOPS].tolist(), shown.focus.neuron} if shown.is_large else set(units.tolist())
    for row in units.tolist():
        place, links = shown.bias_place(row), _attached(graph, row)[0].tolist()
        potential = shown.of("u", row, shown.before[place])
        output = 1 / (1 + exp(-potential.new(shown.after[place])))
        if row in written and graph.trainable[place]:
            net = Line.named(
                "net", symbol("I", rule.drive) + _linked_sum(shown, row, shown.after, states), shown.tag(row)
            )
            yield Step("Net input", f"Net input of {shown.name(row)}", [net], "", [row], links)
            relaxed = potential + symbol("Δt", rule.step) * (net.result / symbol("T", temperature) - potential)
            lines = [
                Line(potential.new(shown.after[place]), relaxed),
                Line(shown.output(row, 0).new(output.value), output),
            ]
            yield step_about(shown, place, "Relax", lines, "A unit's bias holds its potential u.")
        states[row] = output.value
