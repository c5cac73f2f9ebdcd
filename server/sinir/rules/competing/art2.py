"""Carpenter and Grossberg's ART2, for real values. It sorts patterns by their direction, after suppressing noise."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sinir.common.arrays import Flags, Floats, Ints
from sinir.common.problems import Problem
from sinir.common.settings import setting
from sinir.network.activations import TOLERANCE
from sinir.network.compiling import inline, kernel
from sinir.network.graph import Graph
from sinir.network.plan import aligned_zeros
from sinir.network.vectors import LANES, WIDE, filled_like, load, load_wide, store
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

FADED = 1e-100  # The square of a much smaller weight is subnormal, which many CPUs compute very slowly.
RESONANT_CYCLES = 20  # Enough for F1 to show which features last under a template.


class _Terms(NamedTuple):
    vigilance: float
    a: float
    b: float
    c: float
    d: float
    theta: float
    rate: float
    is_fast: bool


class _F1(NamedTuple):
    u: Floats
    x: Floats
    q: Floats
    kept: Floats  # In fast learning, 1 for each feature that the template will have.


class _Matrix(NamedTuple):
    """A copy of the weights. A row has one input's bottom-up weights, and then its top-down ones."""

    weights: Floats  # (inputs, 2 · width)
    width: int
    squares: Floats  # Each template's ‖t‖².
    # For the latest pattern:
    sums: Floats  # Each unit's b·u, and then its t·u.
    active: Ints  # The entries of u that are not 0.


@dataclass(frozen=True, kw_only=True)
class ART2(ResonanceRule):
    name = "art2"
    title = "ART2"
    summary = "Clusters real-valued patterns by their shape, whatever their size. A new kind gets a new unit."

    vigilance: float = vigilance_setting(0.95)
    learning: str = setting(
        "fast",
        "Learning",
        "The winner's weights go all the way to their equilibrium (fast), or take one step (slow).",
        words=("fast", "slow"),
        common=True,
    )
    rate: float = setting(0.6, "Rate", "The size of a step in slow learning (η).", high=1)
    theta: float | None = setting(
        None, "Noise level", "F1 zeroes what is smaller than this (θ). Blank: 1/√inputs.", float, high=1, common=True
    )
    a: float = setting(10.0, "a", "How strongly u feeds back into w.", high=1e6)
    b: float = setting(10.0, "b", "How strongly q feeds back into v.", high=1e6)
    c: float = setting(0.1, "c", "The weight of p in the reset test.", high=1e6)
    d: float = setting(0.9, "d", "The winner's output.", low=0.001, high=0.999)

    def cautions(self) -> dict[str, str]:
        if self.c * self.d / (1 - self.d) <= 1 + TOLERANCE:
            return {}
        return {"c": "With c·d/(1 − d) above 1, learning can make a unit match its own pattern worse."}

    def faults(self, graph: Graph, patterns: Patterns | None) -> Iterator[Fault]:
        yield from super().faults(graph, patterns)
        frozen = np.append(graph.links.frozen, True)[self.links(graph)[1]]
        from_art1 = (self.templates(graph) == 1).all(axis=1) & ~frozen.all(axis=1)
        if from_art1.any() and len(graph.inputs) > 1:
            units = graph.outputs[from_art1]
            message = f"The top-down weights of {graph.names(units)} are all 1, as in ART1. ART2 starts them at 0."
            yield Fault(Problem(message, graph.ids(units)), [NEW_WEIGHTS])

    def first_weights(self, inputs: int) -> tuple[float, float]:
        # Above this limit, a free unit would beat a perfect match. Well below it, the vigilance alone opens a new one;
        # but a slow template is too faint at first to cause a reset, so there the free units must compete.
        limit = 1 / ((1 - self.d) * math.sqrt(inputs))
        return limit / 2 if self.learning == "fast" else limit, 0.0

    def free_units(self, graph: Graph) -> Flags:
        free: Flags = (self.templates(graph) == 0).all(axis=1)
        return free

    def noise_level(self, inputs: int) -> float:
        return (1 / math.sqrt(inputs) if self.theta is None else self.theta) - TOLERANCE

    def resonate(self, wires: Wires, field: Field, task: Task) -> None:
        inputs, width = wires.places.shape[2], len(field.match)
        theta = self.noise_level(inputs)
        terms = _Terms(self.vigilance, self.a, self.b, self.c, self.d, theta, self.rate, self.learning == "fast")
        rows = aligned_zeros(inputs + 1, 2 * width)
        matrix = _Matrix(rows[1:], width, np.zeros(width), rows[0], np.zeros(inputs, np.int64))
        _resonate(wires, field, task, terms, _F1(*np.zeros((4, inputs))), matrix)


@kernel
def _resonate(wires: Wires, field: Field, task: Task, terms: _Terms, f1: _F1, matrix: _Matrix) -> None:
    for unit in range(wires.places.shape[1]):
        _copy_unit(wires, matrix, unit)
    for step in range(len(task.rows)):
        s = task.inputs[task.rows[step]]
        for column in range(len(s)):
            f1.u[column] = 0
        _settle(matrix, f1, s, NO_MATCH, 2, terms)
        active = _read_out(matrix, f1.u)
        for lane in range(0, matrix.width, LANES):
            store(field.activations, lane, load(matrix.sums, lane))
            # ‖u‖ = 1 and p = u + d·t, so t·u and ‖t‖ are all that ‖r‖ depends on.
            along, across = terms.d * load(matrix.sums, matrix.width + lane), terms.d**2 * load(matrix.squares, lane)
            p = math.sqrt(max(1.0 + 2.0 * along + across, 0.0))
            joined = 1.0 + 2.0 * terms.c * (1.0 + along) + terms.c**2 * p * p
            match = math.sqrt(max(joined, 0.0)) / (1.0 + terms.c * p)
            store(field.match, lane, match * load(field.eligible, lane) * min(active, 1))
        winner = task.winners[step] = resonating(field, matrix.width, terms.vigilance)
        task.errors[step], task.changed[step] = active > 0, False
        if winner == NO_MATCH:
            continue
        if matrix.squares[winner]:
            task.errors[step] = max(1 - matrix.sums[matrix.width + winner] / math.sqrt(matrix.squares[winner]), 0.0)
        if task.cues[step] & LEARN:
            task.changed[step] = _learn(wires, matrix, f1, s, winner, terms)
            _copy_unit(wires, matrix, winner)


@inline
def _copy_unit(wires: Wires, matrix: _Matrix, unit: int) -> None:
    squares = 0.0
    for column in range(len(matrix.weights)):
        matrix.weights[column, unit] = wires.weights[wires.places[0, unit, column]]
        matrix.weights[column, matrix.width + unit] = t = wires.weights[wires.places[1, unit, column]]
        squares += t * t
    matrix.squares[unit] = squares


@inline
def _read_out(matrix: _Matrix, u: Floats) -> int:
    """Fills in the sums. Returns the number of entries of u that are not 0, which alone count."""
    count, stride = 0, 2 * matrix.width
    for column in range(len(u)):
        matrix.active[count] = column
        count += u[column] != 0
    for lane in range(0, stride, WIDE):
        sums = filled_like(load_wide(matrix.sums, lane), 0.0)
        for index in range(count):
            row = matrix.active[index]
            sums += load_wide(matrix.weights, row * stride + lane) * u[np.uint64(row)]
        store(matrix.sums, lane, sums)
    return count


@inline
def _learn(wires: Wires, matrix: _Matrix, f1: _F1, s: Floats, winner: int, terms: _Terms) -> bool:
    """z ← η·d·u + (1 + η·d(d − 1))z, once or to its end at z = u/(1 − d)."""
    gain, kept = terms.rate * terms.d, 1 + terms.rate * terms.d * (terms.d - 1)
    if terms.is_fast:
        gain, kept = 1 / (1 - terms.d), 0.0
        _settle(matrix, f1, s, winner, RESONANT_CYCLES, terms)
        _find_equilibrium(f1, s, terms)
    changed = False
    for direction in range(2):
        for column in range(len(s)):
            place = wires.places[direction, winner, column]
            weight = gain * f1.u[column] + kept * wires.weights[place]
            changed |= assign(wires, place, weight if abs(weight) > FADED else 0.0)
    return changed


@inline
def _settle(matrix: _Matrix, f1: _F1, s: Floats, winner: int, cycles: int, terms: _Terms) -> None:
    """Takes u round F1: w = s + a·u, p = u + d·t and v = f(x) + b·f(q), where x, q and u are those at length 1."""
    for _ in range(cycles):
        for column in range(len(s)):
            template = 0.0 if winner == NO_MATCH else matrix.weights[column, matrix.width + winner]
            f1.x[column], f1.q[column] = s[column] + terms.a * f1.u[column], f1.u[column] + terms.d * template
        _normalise(f1.x)
        _normalise(f1.q)
        for column in range(len(s)):
            x, q = f1.x[column], f1.q[column]
            f1.u[column] = x * (abs(x) >= terms.theta) + terms.b * q * (abs(q) >= terms.theta)
        _normalise(f1.u)


@inline
def _find_equilibrium(f1: _F1, s: Floats, terms: _Terms) -> None:
    """Where u and the template come to rest, which takes thousands of steps to reach by the rule itself.

    At rest q = u, so u is s at length 1, on just those features whose x is not noise. Of the features that are active
    now, the weakest drops out until that holds.
    """
    for column in range(len(s)):
        f1.kept[column] = f1.u[column] != 0 and s[column] != 0
    for _ in range(2 * len(s) + 1):
        for column in range(len(s)):
            f1.u[column] = s[column] * f1.kept[column]
        _normalise(f1.u)
        for column in range(len(s)):
            f1.x[column] = s[column] + terms.a * f1.u[column]
        _normalise(f1.x)
        turning, weakest = -1, terms.theta
        for column in range(len(s)):
            if f1.kept[column] and abs(f1.x[column]) < weakest:
                turning, weakest = column, abs(f1.x[column])
            elif turning < 0 and not f1.kept[column] and s[column] != 0 and abs(f1.x[column]) >= terms.theta:
                turning = column
        if turning < 0:
            return
        f1.kept[turning] = 1 - f1.kept[turning]


@inline
def _normalise(vector: Floats) -> None:
    squares = 0.0
    for value in vector:
        squares += value * value
    shrink = 1 / math.sqrt(squares) if squares else 0.0
    for index in range(len(vector)):
        vector[index] *= shrink
