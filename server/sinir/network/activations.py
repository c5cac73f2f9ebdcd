"""Activation functions, each beside its derivative.

A neuron's output is y = scale · f(z) + offset, where z = steepness · (net − threshold).
"""

import math
from dataclasses import dataclass

from sinir.common.arrays import Floats
from sinir.common.problems import SinirError, quoted
from sinir.network.compiling import inline
from sinir.network.exponential import exp, exp_as_ratio
from sinir.network.vectors import Vector, filled_like, multiply_add, where

TOLERANCE = 1e-12  # Lets sums done by hand in decimals land exactly on a threshold.
MOST_POINTS = 64


@dataclass(frozen=True)
class Activation:
    title: str
    low: float = -math.inf
    high: float = math.inf
    differentiable: bool = True
    extra: str | None = None  # The neuron's column that holds this function's own parameter.
    # f(z) for the exports: floats, + - * /, and abs, min, max, exp, log, sqrt, sin, cos and tanh.
    formula: str | None = None


ACTIVATIONS = {
    "linear": Activation("Linear"),
    "logistic": Activation("Logistic", 0, 1),
    "tanh": Activation("Tanh", -1, 1),
    "relu": Activation("ReLU", 0, formula="max(z, 0.0)"),
    "leaky_relu": Activation("Leaky ReLU", extra="leak"),
    "step": Activation("Step (0 or 1)", 0, 1, differentiable=False),
    "sign": Activation("Sign (±1)", -1, 1, differentiable=False, extra="band"),
    "saturating": Activation("Saturating linear", 0, 1, formula="min(max(z, 0.0), 1.0)"),
    "gaussian": Activation("Gaussian", 0, 1, formula="exp(-z * z)"),
    "sine": Activation("Sine", -1, 1),
    "cosine": Activation("Cosine", -1, 1),
    "elliott": Activation("Elliott", -1, 1, formula="z / (1.0 + abs(z))"),
    "piecewise": Activation("Piecewise linear", extra="points"),
}
LINEAR, LOGISTIC, TANH, RELU, LEAKY_RELU, STEP, SIGN, SATURATING, GAUSSIAN, SINE, COSINE, ELLIOTT, PIECEWISE = range(13)


@inline
def activate(activation: int, z: Vector, extras: Floats, first: int, end: int) -> tuple[Vector, Vector]:
    """f(z) and f′(z). The function's own parameters are `extras[first:end]`."""
    if activation in (LOGISTIC, TANH):
        return squash(z, activation == TANH)
    if activation == LINEAR:
        return z, filled_like(z, 1.0)
    if activation == RELU:
        return max(z, 0.0), z > 0.0
    if activation == LEAKY_RELU:
        slope = where(z > 0.0, 1.0, extras[first])
        return slope * z, slope
    if activation == STEP:
        return z >= -TOLERANCE, filled_like(z, 0.0)
    if activation == SIGN:
        band = extras[first]
        if band == 0:
            return where(z >= -TOLERANCE, 1.0, -1.0), filled_like(z, 0.0)
        return (z > band + TOLERANCE) - (z < -band - TOLERANCE), filled_like(z, 0.0)
    if activation == SATURATING:
        return min(max(z, 0.0), 1.0), (z >= 0.0) * (z <= 1.0)
    if activation == GAUSSIAN:
        y = exp(-z * z)
        return y, -2.0 * z * y
    if activation == SINE:
        return math.sin(z), math.cos(z)
    if activation == COSINE:
        return math.cos(z), -math.sin(z)
    if activation == ELLIOTT:
        shrink = 1.0 / (1.0 + abs(z))
        return z * shrink, shrink * shrink
    y, slope = filled_like(z, extras[first + 1]), filled_like(z, 0.0)
    for point in range(first, end - 2, 2):
        left, right = extras[point], extras[point + 2]
        rise = (extras[point + 3] - extras[point + 1]) / (right - left)
        y += rise * (min(max(z, left), right) - left)
        slope += rise * (z >= left) * (z < right)
    return y, slope


@inline
def squash(z: Vector, is_tanh: bool) -> tuple[Vector, Vector]:
    """`activate` for the logistic and tanh."""
    power, above, below = exp_as_ratio(z + z if is_tanh else z)
    y = (multiply_add(power, above, -below) if is_tanh else power * above) / multiply_add(power, above, below)
    return y, (1.0 + y if is_tanh else y) * (1.0 - y)


def parse_points(text: str) -> list[float]:
    """The corners of a piecewise linear function, "x y; x y; …", as x, y, x, y, …. It is flat beyond them."""
    try:
        points = [(float(x), float(y)) for x, y in (pair.split() for pair in text.replace(",", ".").split(";"))]
    except ValueError:
        raise SinirError(f'Write points as "x y; x y", not as {quoted(text)}.') from None
    xs = [x for x, _ in points]
    numbers = [number for point in points for number in point]
    if not 2 <= len(xs) <= MOST_POINTS or xs != sorted(set(xs)) or not all(map(math.isfinite, numbers)):
        raise SinirError(f"A piecewise linear function needs 2 to {MOST_POINTS} finite points with rising x.")
    return numbers
