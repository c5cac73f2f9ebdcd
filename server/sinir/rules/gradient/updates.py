"""The ways to turn a batch's gradient into a change of the weights, for one vector of them at a time.

Each takes the descent g = −∂E/∂w and the two numbers that it keeps for a weight. It gives the change, and those two.
"""

import math

from sinir.network.compiling import inline
from sinir.network.vectors import Vector, is_float32, where

PLAIN, MOMENTUM, RPROP, ADAM = range(4)  # PLAIN needs no update: each pattern's η·δ·x goes straight into the weights.

Constants = tuple[float, float, float, float, float]
Update = tuple[Vector, Vector, Vector]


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
def adam_rate(rate: float, updates: float, constants: Constants) -> float:
    """Makes up for the averages' start at zero."""
    return rate * math.sqrt(1 - math.pow(constants[1], updates)) / (1 - math.pow(constants[0], updates))


@inline
def adam_update(descent: Vector, mean: Vector, mean_square: Vector, rate: float, constants: Constants) -> Update:
    beta1, beta2 = constants[0], constants[1]
    epsilon = max(constants[2], math.sqrt(_negligible(mean)))  # It stands in for a mean square that was flushed.
    mean = _flushed(beta1 * mean + (1 - beta1) * descent)
    mean_square = _flushed(beta2 * mean_square + (1 - beta2) * descent * descent)
    return rate * mean / (math.sqrt(mean_square) + epsilon), mean, mean_square
