"""Carpenter and Grossberg's ART1, for binary patterns, with fast learning."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Flags, Floats, Ints
from sinir.common.problems import Fix, Problem
from sinir.common.settings import setting
from sinir.network.activations import TOLERANCE
from sinir.network.compiling import inline, kernel
from sinir.network.graph import Graph
from sinir.network.records import by_reference
from sinir.network.vectors import item, ones_in
from sinir.rules.competing.resonance import (
    NO_MATCH,
    Field,
    ResonanceRule,
    Task,
    Wires,
    assign,
    resonating,
    vigilance_setting,
)
from sinir.rules.competing.rewiring import NEW_WEIGHTS, Fault
from sinir.rules.lesson import LEARN, Patterns

WORD = 64  # Bits.


@by_reference
class _Packed(NamedTuple):
    """F2's weights in short. Learning leaves b = strength·t, and then b·s = strength·|s AND t|."""

    templates: NDArray[np.uint64]  # Their bits, with a row for each word and a column for each unit.
    sizes: Ints  # |t|
    strengths: Floats  # NaN where b is uneven, from being set by hand or frozen.
    # For the latest pattern:
    shared: Ints  # |s AND t|
    listed: Ints  # The units that the field's entries stand for.


@dataclass(frozen=True, kw_only=True)
class ART1(ResonanceRule):
    name = "art1"
    title = "ART1"
    summary = "Clusters binary patterns. A template keeps what its patterns share, and a new kind gets a new unit."

    vigilance: float = vigilance_setting(0.7)
    L: float = setting(2.0, "L", "The higher it is, the less a small template is favoured.", low=1.0001, high=1e6)

    def input_problems(self, graph: Graph, inputs: Floats) -> Iterator[Problem]:
        if (wrong := (inputs != 0) & (inputs != 1)).any():
            column = int(wrong.any(axis=0).argmax())
            rows = graph.inputs[wrong.any(axis=0)] if inputs.shape[1] == len(graph.inputs) else graph.inputs[:0]
            name = graph.name(rows[0]) if len(rows) else f"column {column + 1}"
            value = inputs[wrong[:, column].argmax(), column]
            fix = Fix("Use ART2", [{"do": "set_rule", "name": "art2"}, NEW_WEIGHTS])
            message = f"ART1 takes only 0 and 1, but {name} has the value {value:g}. ART2 takes real values."
            yield Problem(message, graph.ids(rows), fixes=(fix,))

    def faults(self, graph: Graph, patterns: Patterns | None) -> Iterator[Fault]:
        yield from super().faults(graph, patterns)
        links, templates = self.links(graph)[1], self.templates(graph)
        is_empty = ((templates == 0) & (links >= 0)).all(axis=1, keepdims=True)
        if (wrong := ((templates != 0) & (templates != 1)) | is_empty).any():
            units, rows = graph.outputs[wrong.any(axis=1)], links[wrong]
            message = f"The top-down weights of {graph.names(units)} must be 0 or 1 for ART1, and not all 0."
            named = {name: getattr(graph.links, name)[rows].tolist() for name in ("source", "target", "kind")}
            edit = {"do": "set_links", "links": named, "values": {"weight": 1.0}}
            yield Fault(Problem(message, graph.ids(units), graph.links.named(rows)), [edit], spoils_weights=True)

    def first_weights(self, inputs: int) -> tuple[float, float]:
        return 1 / (1 + inputs), 1.0

    def free_units(self, graph: Graph) -> Flags:
        """A unit that has learnt the pattern of all ones has the same template, but stronger bottom-up weights."""
        learnt = self.L / (self.L - 1 + len(graph.inputs))
        free: Flags = np.all(self.templates(graph) == 1, axis=1)
        free[free] = (graph.weights_at(self.links(graph)[0][free]) < learnt - TOLERANCE).any(axis=1)
        return free

    def resonate(self, wires: Wires, field: Field, task: Task) -> None:
        _, units, inputs = wires.places.shape
        bits, (sizes, shared, listed) = np.zeros((-(-inputs // WORD), units), np.uint64), np.zeros((3, units), np.int64)
        packed = _Packed(bits, sizes, np.zeros(units), shared, listed)
        _resonate(wires, field, task, self.vigilance, self.L, packed)


@kernel
def _resonate(wires: Wires, field: Field, task: Task, vigilance: float, L: float, packed: _Packed) -> None:
    for unit in range(wires.places.shape[1]):
        _pack_unit(wires, packed, unit)
    for step in range(len(task.rows)):
        s = task.inputs[task.rows[step]]
        ones = _count_shared(packed, s)
        count = _enlist(wires, field, packed, s, ones, 0 if task.is_watched else int(vigilance * ones))
        place = resonating(field, count, vigilance)
        winner = task.winners[step] = NO_MATCH if place == NO_MATCH else packed.listed[place]
        task.errors[step], task.changed[step] = ones > 0, False
        if winner == NO_MATCH:
            continue
        shared, size = packed.shared[winner], packed.sizes[winner]
        task.errors[step], strength = 1 - shared / (ones + size - shared), L / (L - 1 + shared)
        if task.cues[step] & LEARN and (shared != size or strength != packed.strengths[winner]):
            for column in range(len(s)):
                up, down = wires.places[0, winner, column], wires.places[1, winner, column]
                x = s[column] * wires.weights[down]
                task.changed[step] |= assign(wires, up, strength * x) | assign(wires, down, x)
            _pack_unit(wires, packed, winner)


@inline
def _pack_unit(wires: Wires, packed: _Packed, unit: int) -> None:
    up, down = wires.places[0, unit], wires.places[1, unit]
    size, strength, is_uneven = 0, 0.0, False
    for word in range(len(packed.templates)):
        bits = np.uint64(0)
        for column in range(word * WORD, min((word + 1) * WORD, len(up))):
            b, t = item(wires.weights, 0, item(up, 0, column)), item(wires.weights, 0, item(down, 0, column))
            strength = strength if size else b
            bits, size = bits | np.uint64(t != 0) << np.uint64(column % WORD), size + (t != 0)
            is_uneven |= b != strength * t
        packed.templates[word, unit] = bits
    packed.sizes[unit], packed.strengths[unit] = size, math.nan if is_uneven else strength


@inline
def _count_shared(packed: _Packed, s: Floats) -> int:
    """Fills in each unit's |s AND t|, and returns |s|."""
    ones, shared = 0, packed.shared
    for unit in range(len(shared)):
        shared[unit] = 0
    for word in range(len(packed.templates)):
        bits, templates = np.uint64(0), packed.templates[word]
        for bit in range(min(WORD, len(s) - word * WORD)):
            bits |= np.uint64(item(s, word * WORD, bit) != 0) << np.uint64(bit)
        ones += ones_in(bits)
        for unit in range(len(shared)):
            shared[unit] += ones_in(bits & templates[unit])
    return ones


@inline
def _enlist(wires: Wires, field: Field, packed: _Packed, s: Floats, ones: int, fewest: int) -> int:
    """Puts just the units into the field that share enough with s to have a chance, and returns their number."""
    count = 0
    for unit in range(len(packed.shared)):
        packed.listed[np.uint64(count)] = unit
        count += packed.shared[unit] >= fewest
    for place in range(count):
        unit = packed.listed[place]
        activation = packed.strengths[unit] * packed.shared[unit]
        if math.isnan(activation):
            activation = 0.0
            for column in range(len(s)):
                activation += s[column] * wires.weights[wires.places[0, unit, column]]
        field.activations[place] = activation
        field.match[place] = field.eligible[unit] * packed.shared[unit] / max(ones, 1)
    return count
