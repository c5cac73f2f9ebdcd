"""eˣ for vectors, to within a few units in the last place."""

from sinir.network.compiling import inline
from sinir.network.vectors import Vector, is_float32, multiply_add, power_of_two


@inline
def exp_as_ratio(x: Vector) -> tuple[Vector, Vector, Vector]:
    """2ᵏ, P(r) and P(−r), so that the logistic and tanh need one division only. It saturates far out.

    x = k·ln 2 + r, and eʳ = P(r) / P(−r) by Padé's approximant of degree 6, or 3 in float32.
    """
    limit = 80.0 if is_float32(x) else 700.0
    x = min(max(x, -limit), limit)
    k = round(x * 1.4426950408889634)
    r = (x - k * 0.693145751953125) - k * 1.4286068203094173e-06  # The first product is exact.
    r2 = r * r
    if is_float32(x):
        even, odd = 1.0 + r2 * (1 / 10), 1 / 2 + r2 * (1 / 120)
    else:
        even = (1.0 + r2 * (5 / 44)) + (r2 * r2) * (1 / 792 + r2 * (1 / 665280))
        odd = (1 / 2 + r2 * (1 / 66)) + (r2 * r2) * (1 / 15840)
    return power_of_two(k), multiply_add(odd, r, even), multiply_add(odd, -r, even)


@inline
def exp(x: Vector) -> Vector:
    power, above, below = exp_as_ratio(x)
    return power * above / below
