"""Hopfield's associative memory: patterns are stored as outer products, and recalled one unit at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Floats, Ints
from sinir.common.problems import Problem, SinirError, counted
from sinir.common.settings import setting
from sinir.network.activations import TOLERANCE
from sinir.network.compiling import inline, kernel
from sinir.network.crew import claim, claim_next, crew_size, meet, together
from sinir.network.editing import zeroed
from sinir.network.graph import Graph
from sinir.network.machine import Machine
from sinir.network.plan import aligned_zeros
from sinir.network.records import by_reference
from sinir.network.striding import fill, strides
from sinir.network.symmetric import hopfield
from sinir.network.tiles import PART, Offsets, add_products
from sinir.network.vectors import (
    LANES,
    WIDE,
    Loader,
    Vector,
    filled_like,
    item,
    load,
    load_first,
    load_wide,
    store,
    total,
    where,
)
from sinir.rules.fit import count_problems, of_the_wiring, set_neurons, symmetric_problems
from sinir.rules.lesson import LEARN, Lesson, Patterns
from sinir.rules.rule import Memories, Rule

MOST_SWEEPS = 10_000
MOST_UNITS = 4000  # Their weights are held as a whole matrix.
STORED_TOGETHER = 64  # Patterns.
PROBE_NOISE = 0.1  # The share of its units that `measures` flips in each pattern.


@dataclass(frozen=True, eq=False)
class Recall:
    """A recall, with an entry for each update in turn. It ends with a whole sweep that changes nothing."""

    units: Ints  # Counted from 0, like a pattern's columns.
    net_inputs: Floats
    states: Floats  # That unit's, after the update.
    energies: Floats  # The whole net's, after the update.
    first_energy: float  # The probe's.
    settled: Floats  # Every unit's state at the end.


@by_reference
class _Units(NamedTuple):
    weights: Floats  # A row for each unit, padded to whole vectors. 0 for no link.
    biases: Floats
    thresholds: Floats
    off: float  # −1 or 0.
    ties_turn_on: bool
    probe_gain: float  # 1 if the probe stays on.


@by_reference
class _Recalls(NamedTuple):
    probes: Floats
    states: Floats
    updates: Ints  # How many each probe took, or −1 if it never settled.
    order: Ints
    trace: Floats  # As far as it reaches: each update's unit, net input, new state and fall in energy.


@dataclass(frozen=True, kw_only=True)
class Hopfield(Rule):
    name = "hopfield"
    title = "Hopfield"
    summary = "Stores each pattern in one step, as a hollow in the energy that similar patterns roll down into."
    error_name = "Share of unstable units"
    needs_targets = False
    default_epochs = 1

    scaled: bool = setting(False, "Divide by the units", "Divide the weights by the number of units.")
    order: str = setting(
        "random", "Update order", "The order in which a recall visits the units.", words=("random", "in_turn")
    )
    order_seed: int = setting(0, "Order seed", "Decides the random order.", high=2**32 - 1)
    tie: str = setting(
        "keep", "At the threshold", "A unit exactly there keeps its state, or turns on.", words=("keep", "on")
    )
    external_input: bool = setting(False, "Keep the probe on", "Add the probe to each unit's net input in a recall.")

    def problems(self, graph: Graph, patterns: Patterns) -> Iterator[Problem]:
        if problems := list(_wiring_problems(graph)):
            yield from problems
            return
        yield from count_problems(graph, graph.inputs, "input", patterns.inputs.shape[1])
        off = off_state(graph)
        if np.count_nonzero(is_stray := (patterns.inputs != 1) & (patterns.inputs != off)):
            stray = np.argwhere(is_stray)
            column, value = stray[0, 1], patterns.inputs[tuple(stray[0])]
            other, label, activation = (0, "Use 0/1 units", "step") if off else (-1, "Use ±1 units", "sign")
            would_fit = np.isin(patterns.inputs, (other, 1)).all()
            yield Problem(
                f"These units are {off:g} or 1, but input {column + 1:,} has the value {value:g}."
                + (f' Give them the activation "{activation}".' if would_fit else ""),
                graph.ids(graph.inputs[column : column + 1]),
                fixes=(set_neurons(label, graph, graph.inputs, activation=activation),) if would_fit else (),
            )

    def wiring_for(self, graph: Graph, rows: int, inputs: int, picture_width: int | None) -> Graph:
        if len(graph.neurons) == inputs:
            return graph
        return hopfield(inputs, "sign" if off_state(graph) else "step", picture_width)

    def starting_weights(self, graph: Graph, patterns: Patterns | None, random: np.random.RandomState) -> Graph:
        return zeroed(graph)

    def present(self, machine: Machine, memory: Memories, lesson: Lesson) -> None:
        amount, places = 1 / len(machine.graph.neurons) if self.scaled else 1.0, _places(machine)
        row, free = aligned_zeros(1, places.shape[1] + WIDE), aligned_zeros(places.shape[1])
        _store(self._units(machine.graph, row), machine.weights, machine.plan.trainable, places, lesson, amount, free)

    def predict(self, graph: Graph, inputs: Floats) -> NDArray[Any]:
        """The state that each probe settles in."""
        return self._settled(graph, inputs, None, np.empty((0, 4)))[0]

    def recall(self, graph: Graph, probe: Any, order: Sequence[int] | None = None) -> Recall:
        """Every update on the way from one probe. `order` lists units to visit, over and over, in place of its own."""
        probes = np.array(probe, np.float64).reshape(1, -1)
        trace = np.empty((self._settled(graph, probes, order, np.empty((0, 4)))[1], 4))
        settled, _ = self._settled(graph, probes, order, trace)
        visited, net_inputs, states, falls = trace.T
        # E = −Σ s·(net − θ), in which each link is counted from both ends, and so is halved.
        (units, _), s = self._ready(graph), probes[0]
        linked = units.weights[:, : len(s)] @ s
        energy = float(0.0 - s @ (linked / 2 + units.biases + units.probe_gain * s - units.thresholds))
        return Recall(visited.astype(np.int64), net_inputs, states, energy - falls.cumsum(), energy, settled[0])

    def measures(self, graph: Graph, inputs: Floats) -> dict[str, float]:
        """The shares of the patterns that come back exactly: from a noisy copy, and from the pattern itself."""
        ranks = np.random.RandomState(0).uniform(size=inputs.shape).argsort(axis=1)
        noisy = np.where(ranks < round(PROBE_NOISE * inputs.shape[1]), 1 + off_state(graph) - inputs, inputs)
        probes = {"recalled": noisy, "stable": inputs}
        return {name: (self.predict(graph, each) == inputs).all(axis=1).mean() for name, each in probes.items()}

    def visits(self, count: int) -> Ints:
        """The units, in the order of a sweep."""
        return np.random.RandomState(self.order_seed).permutation(count) if self.order == "random" else np.arange(count)

    def _units(self, graph: Graph, weights: Floats) -> _Units:
        biases, thresholds = graph.neurons.bias.copy(), graph.neurons.threshold.copy()
        return _Units(weights, biases, thresholds, off_state(graph), self.tie == "on", float(self.external_input))

    def _ready(self, graph: Graph) -> tuple[_Units, Ints]:
        """With its own order of visits."""
        return self.once(
            graph,
            _wiring_problems(graph),
            lambda graph: (self._units(graph, _matrix(graph)), self.visits(len(graph.neurons))),
        )

    def _settled(self, graph: Graph, probes: Floats, order: Sequence[int] | None, trace: Floats) -> tuple[Floats, int]:
        (units, own), count = self._ready(graph), len(graph.neurons)
        if probes.shape[1] != count:
            raise SinirError(f"The network has {counted(count, 'unit')}, but a probe has {probes.shape[1]:,} values.")
        if not units.off <= probes.min(initial=1) <= probes.max(initial=1) <= 1:
            raise SinirError(f"These units are {units.off:g} or 1, so a probe's values must lie between those.")
        visits = own if order is None else np.asarray(order)
        if order is not None and (visits.ndim != 1 or visits.dtype.kind not in "iu" or not np.isin(visits, own).all()):
            raise SinirError(f"An update order must be a list of units, numbered from 0 to {count - 1:,}.")
        probes = np.require(probes, np.float64, ["C", "W"])
        members = crew_size(work := len(probes) * units.weights.size, work)
        room, starts = aligned_zeros(members, PART * units.weights.shape[1]), np.arange(PART, dtype=np.uint64) * count
        recalls = _Recalls(probes, probes.copy(), np.empty(len(probes), np.int64), visits.astype(np.int64), trace)
        offsets = starts, np.arange(count, dtype=np.uint64)
        together(members, 4 * PART * units.weights.size, _settle_all, units, recalls, room, *offsets)
        if (recalls.updates < 0).any():
            raise SinirError(f"The recall had not settled after {MOST_SWEEPS:,} sweeps.")
        return recalls.states, int(recalls.updates.sum())


def _places(machine: Machine) -> Ints:
    """Where each entry of the matrix is among the machine's weights. For no link it is the last, which is padding."""
    graph = machine.graph
    if "matrix" not in graph.wiring:
        count = len(graph.neurons)
        graph.wiring["matrix"] = places = np.full((count, -(-count // LANES) * LANES), len(machine.weights) - 1)
        of_links = machine.layout.places[: len(graph.links)]
        places[graph.source_rows, graph.target_rows] = places[graph.target_rows, graph.source_rows] = of_links
    matrix: Ints = graph.wiring["matrix"]
    return matrix


def _matrix(graph: Graph) -> Floats:
    places = _places(machine := Machine(graph))
    return machine.weights.take(places, out=aligned_zeros(*places.shape), mode="wrap")


def off_state(graph: Graph) -> float:
    return 0.0 if "step" in graph.neurons.activation[:1] else -1.0


@of_the_wiring
def _wiring_problems(graph: Graph) -> Iterator[Problem]:
    if problems := list(symmetric_problems(graph, "A Hopfield net")):
        yield from problems
        return
    if len(graph.neurons) > MOST_UNITS:
        yield Problem(f"A Hopfield net can have {MOST_UNITS:,} units. This one has {len(graph.neurons):,}.")
    neurons, activation = graph.neurons, "sign" if off_state(graph) else "step"
    if len(rows := np.flatnonzero(neurons.role != "input")):
        message = f"A probe sets every unit of a Hopfield net, so {graph.names(rows)} must be among the inputs."
        yield Problem(message, graph.ids(rows), fixes=(set_neurons("Make them inputs", graph, rows, role="input"),))
    if len(rows := np.flatnonzero(neurons.activation != activation)):
        message = f"Hopfield units are all sign units (±1) or all step units (0 or 1). Change {graph.names(rows)}."
        fix = set_neurons(f"Make them {activation} units", graph, rows, activation=activation)
        yield Problem(message, graph.ids(rows), fixes=(fix,))


@inline
def _update(units: _Units, linked: float, probe: float, state: float, unit: int) -> tuple[float, float]:
    """The unit's net input, and the state that it calls for. `linked` is Σ w·s."""
    net = linked + item(units.biases, 0, unit) + units.probe_gain * probe
    above = net - item(units.thresholds, 0, unit)
    if abs(above) <= TOLERANCE:
        return net, 1.0 if units.ties_turn_on else state
    return net, 1.0 if above > 0 else units.off


@inline
def _pass_on(units: _Units, unit: int, change: float, linked: Floats) -> None:
    """Adds a change in one unit's state to every unit's Σ w·s."""
    for lane in range(0, len(linked), LANES):
        store(linked, lane, load(linked, lane) + change * load(units.weights, unit * len(linked) + lane))


@kernel
def _store(
    units: _Units, weights: Floats, trainable: Floats, places: Ints, lesson: Lesson, amount: float, free: Floats
) -> None:
    """A pattern's error is the share of its units that would leave it, once it is stored.

    One unit's weights at a time meet many patterns, in `units.weights`. A link is put back from its later end.
    """
    count, row = len(places), units.weights
    for first in strides(0, len(lesson.rows), STORED_TOGETHER):
        end = min(first + STORED_TOGETHER, len(lesson.rows))
        for unit in range(count):
            for other in range(count):
                place = item(places, unit * len(free), other)
                row[0, other], free[other] = item(weights, 0, place), item(trainable, 0, place)
            for step in range(first, end):
                pattern = lesson.inputs[item(lesson.rows, 0, step)]
                own = (amount if pattern[unit] == 1 else -amount) if item(lesson.cues, 0, step) & LEARN else 0.0
                new = _update(units, _learn_row(row, free, pattern, own), pattern[unit], pattern[unit], unit)[1]
                unstable = (lesson.errors[step] if unit else 0.0) + (new != pattern[unit])
                lesson.errors[step] = unstable / count if unit + 1 == count else unstable
            for other in range(unit):
                weights[np.uint64(item(places, unit * len(free), other))] = row[0, other]


@inline
def _learn_row(row: Floats, free: Floats, pattern: Floats, own: float) -> float:
    """Adds `own` times the pattern's signs to the free weights, and gives Σ w·s."""
    sums, whole = filled_like(load_wide(row, 0), 0.0), len(pattern) & -WIDE
    for lane in strides(0, whole, WIDE):
        sums += _learn_lanes(load_wide, row, free, lane, load_wide(pattern, lane), own)
    rest = filled_like(row, 0.0)
    for lane in strides(whole, len(pattern), LANES):
        rest += _learn_lanes(load, row, free, lane, load_first(pattern, lane, min(len(pattern) - lane, LANES)), own)
    return float(total(sums) + total(rest))


@inline
def _learn_lanes(fetch: Loader, row: Floats, free: Floats, lane: int, states: Vector, own: float) -> Vector:
    learnt = fetch(row, lane) + where(states > 0.0, own, -own) * fetch(free, lane)
    store(row, lane, learnt)
    return learnt * states


@kernel
def _settle_all(
    board: Ints, member: int, units: _Units, recalls: _Recalls, room: Floats, starts: Offsets, columns: Offsets
) -> None:
    """A tile of probes gets its Σ w·s as one product. `starts` and `columns` find the numbers in such a tile."""
    sums, width, parts = room[member], units.weights.shape[1], -(-len(recalls.probes) // PART)
    part = claim(board, member, 0, parts)
    while part >= 0:
        probes = recalls.probes[part * PART : (part + 1) * PART]
        fill(sums, 0.0)
        add_products((sums, 0, width), probes, starts[: len(probes)], columns, (units.weights, 0, width), width)
        for index in range(len(probes)):
            row = part * PART + index
            recalls.updates[row] = _settle(units, recalls, row, sums[index * width : (index + 1) * width])
        part = claim_next(board, member, 0, parts)
    meet(board, member, parts)


@inline
def _settle(units: _Units, recalls: _Recalls, row: int, linked: Floats) -> int:
    """`linked` is Σ w·s, which changes only when a unit turns."""
    probe, state, updates = recalls.probes[row], recalls.states[row], 0
    for _ in range(MOST_SWEEPS):
        changed = False
        for unit in recalls.order:
            old = item(state, 0, unit)
            net, new = _update(units, item(linked, 0, unit), item(probe, 0, unit), old, unit)
            if updates < len(recalls.trace):
                entry, fall = recalls.trace[updates], (net - units.thresholds[unit]) * (new - old)
                entry[0], entry[1], entry[2], entry[3] = unit, net, new, fall
            updates += 1
            if new != old:
                _pass_on(units, unit, new - old, linked)
                state[unit], changed = new, True
        if not changed:
            return updates
    return -1
