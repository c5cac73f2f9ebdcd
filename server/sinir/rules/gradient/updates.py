"""The ways to turn a batch's gradient into a change of the weights, for one vector of them at a time.

Each takes the descent g = −∂E/∂w and the two numbers that it keeps for a weight. It gives the change, and those two.
"""

import math
from typing import NamedTuple

from sinir.common.arrays import Floats
from sinir.network.compiling import inline
from sinir.network.plan import Plan
from sinir.network.records import by_reference
from sinir.network.striding import strides
from sinir.network.vectors import Vector, filled_like, is_float32, lanes, load, store, where

PLAIN, MOMENTUM, RPROP, ADAM = range(4)  # PLAIN needs no update: each pattern's η·δ·x goes straight into the weights.

Constants = tuple[float, float, float, float, float]
Update = tuple[Vector, Vector, Vector]


@by_reference
class Kept(NamedTuple):
    descent: Floats  # −∂E/∂w, summed over the batch so far.
    summed: Floats  # The number of patterns in that sum.
    updates: Floats  # The number made so far.
    first: Floats  # The method's own.
    second: Floats


@by_reference
class Terms(NamedTuple):
    method: int
    constants: Constants
    weight_decay: float
    cross_entropy: bool
    any_frozen: bool  # Or missing.


@inline
def pace_of(terms: Terms, rate: float, summed: float, updates: float) -> tuple[float, float]:
    """An update's rate, and each pattern's share in it. Adam's rate makes up for its averages' start at zero."""
    if terms.method == ADAM:
        rate *= math.sqrt(1 - math.pow(terms.constants[1], updates)) / (1 - math.pow(terms.constants[0], updates))
    return rate, 1.0 / summed


@inline
def update(
    plan: Plan, weights: Floats, kept: Kept, terms: Terms, pace: tuple[float, float], start: int, end: int
) -> None:
    """Moves a stretch of the weights, and empties their sums for the next batch."""
    # With the method as a constant, each gets a loop of its own, which keeps its constants in registers.
    if terms.method == MOMENTUM:
        _update(MOMENTUM, plan, weights, kept, terms, pace, start, end)
    elif terms.method == ADAM:
        _update(ADAM, plan, weights, kept, terms, pace, start, end)
    else:
        _update(RPROP, plan, weights, kept, terms, pace, start, end)


@inline
def _update(
    method: int, plan: Plan, weights: Floats, kept: Kept, terms: Terms, pace: tuple[float, float], start: int, end: int
) -> None:
    rate, share = pace
    for at in strides(start, end, lanes(weights)):
        weight, first, second = load(weights, at), load(kept.first, at), load(kept.second, at)
        descent = share * load(kept.descent, at)
        if terms.weight_decay:
            descent -= terms.weight_decay * weight * load(plan.decaying, at)
        if method == MOMENTUM:
            change, first, second = momentum_update(descent, first, second, rate, terms.constants)
        elif method == ADAM:
            change, first, second = adam_update(descent, first, second, rate, terms.constants)
        else:
            change, first, second = rprop_update(descent, first, second, terms.constants)
        if terms.any_frozen:
            change, first = change * load(plan.trainable, at), first * load(plan.trainable, at)
        store(weights, at, weight + change)
        store(kept.first, at, first)
        store(kept.second, at, second)
        store(kept.descent, at, filled_like(weights, 0.0))


@inline
def _negligible(values: Vector) -> float:
    """What fades further would turn subnormal, which many CPUs compute very slowly."""
    return 1e-30 if is_float32(values) else 1e-280


@inline
def _flushed(values: Vector) -> Vector:
    return where(abs(values) < _negligible(values), 0.0, values)


@inline
def momentum_update(descent: Vector, last: Vector, before: Vector, rate: float, constants: Constants) -> Update:
    change = _flushed(rate * descent + constants[0] * last + constants[1] * before)
    return change, change, last


@inline
def rprop_update(descent: Vector, last_sign: Vector, step: Vector, constants: Constants) -> Update:
    increase, decrease, smallest, largest, backtracking = constants
    smallest = max(smallest, _negligible(step))
    sign = (descent > 0.0) - (descent < 0.0)
    agrees, flips = sign * last_sign > 0.0, sign * last_sign < 0.0
    new_step = where(agrees, min(step * increase, largest), where(flips, max(step * decrease, smallest), step))
    return where(flips, -backtracking * last_sign * step, sign * new_step), where(flips, 0.0, sign), new_step


@inline
def adam_update(descent: Vector, mean: Vector, mean_square: Vector, rate: float, constants: Constants) -> Update:
    beta1, beta2 = constants[0], constants[1]
    epsilon = max(constants[2], math.sqrt(_negligible(mean)))  # It stands in for a mean square that was flushed.
    mean = _flushed(beta1 * mean + (1 - beta1) * descent)
    mean_square = _flushed(beta2 * mean_square + (1 - beta2) * descent * descent)
    return rate * mean / (math.sqrt(mean_square) + epsilon), mean, mean_square
