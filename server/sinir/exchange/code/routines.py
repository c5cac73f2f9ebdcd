"""The routines that exported code may call. They are never run here: printer.py prints them in each language.

So they keep to its subset of Python: a variable's type is declared where it first appears, loops are over
`range(count)`, `/` is for floats alone, and a routine calls only those above it and what each language provides.
"""

from math import exp, isnan, sqrt

Numbers = list[float]  # Only read.
Buffer = list[float]
Indices = list[int]
Texts = list[str]
# Each language has its own tests for text: the `same` exactly, or `alike` but for letter case and surrounding spaces.
same = alike = str.__eq__


def filled(number: float, fill: float) -> float:
    return fill if isnan(number) else number


def unmarked(number: float, marks: Numbers, count: int, fill: float) -> float:
    "Some numbers mark a missing cell."
    for at in range(count):
        if number == marks[at]:
            return fill
    return filled(number, fill)


def class_index(text: str, classes: Texts, count: int) -> int:
    "-1 for a missing cell or a new class."
    for at in range(count):
        if same(text, classes[at]):
            return at
    for at in range(count):
        if alike(text, classes[at]):
            return at
    return -1


def membership(found: int, wanted: int, fill: float) -> float:
    if found < 0:
        return fill
    return 1.0 if found == wanted else 0.0


def weighted_sum(values: Numbers, sources: Indices, weights: Numbers, count: int) -> float:
    total: float = 0.0
    for link in range(count):
        total += weights[link] * values[sources[link]]
    return total


def weighted_mean(values: Numbers, sources: Indices, weights: Numbers, count: int) -> float:
    return weighted_sum(values, sources, weights, count) / count if count > 0 else 0.0


def weighted_min(values: Numbers, sources: Indices, weights: Numbers, count: int) -> float:
    least: float = 0.0
    for link in range(count):
        term: float = weights[link] * values[sources[link]]
        least = term if link == 0 else min(least, term)
    return least


def weighted_max(values: Numbers, sources: Indices, weights: Numbers, count: int) -> float:
    most: float = 0.0
    for link in range(count):
        term: float = weights[link] * values[sources[link]]
        most = term if link == 0 else max(most, term)
    return most


def weighted_product(values: Numbers, sources: Indices, weights: Numbers, count: int) -> float:
    product: float = 1.0
    for link in range(count):
        product *= weights[link] * values[sources[link]]
    return product


def weighted_veto(values: Numbers, sources: Indices, weights: Numbers, count: int) -> float:
    "The weighted sum, or -1e30 if an inhibitory link is active."
    for link in range(count):
        if weights[link] < 0.0 and values[sources[link]] > 0.0:
            return -1e30
    return weighted_sum(values, sources, weights, count)


def distance(values: Numbers, sources: Indices, weights: Numbers, count: int) -> float:
    squares: float = 0.0
    for link in range(count):
        gap: float = weights[link] - values[sources[link]]
        squares += gap * gap
    return sqrt(squares)


def logistic(z: float) -> float:
    return 1.0 / (1.0 + exp(min(-z, 700.0)))


def leaky_relu(z: float, leak: float) -> float:
    return z if z > 0.0 else leak * z


def step(z: float) -> float:
    return 1.0 if z >= -1e-12 else 0.0


def sign(z: float, band: float) -> float:
    if band > 0.0 and abs(z) <= band + 1e-12:
        return 0.0
    return 1.0 if z >= -1e-12 else -1.0


def piecewise(z: float, xs: Numbers, ys: Numbers, count: int) -> float:
    "Straight lines between the corners, and flat beyond them."
    y: float = ys[0]
    for at in range(count - 1):
        y += (ys[at + 1] - ys[at]) / (xs[at + 1] - xs[at]) * (min(max(z, xs[at]), xs[at + 1]) - xs[at])
    return y


def leader(values: Numbers, first: int, count: int, direction: float) -> int:
    "The first of the highest values, or with a direction of -1, of the lowest."
    best: int = 0
    for unit in range(count):
        if direction * values[first + unit] > direction * values[first + best]:
            best = unit
    return best


def winner_takes_all(values: Buffer, first: int, count: int, direction: float) -> None:
    best: int = leader(values, first, count, direction)
    for unit in range(count):
        values[first + unit] = 1.0 if unit == best else 0.0


def softmax(values: Buffer, first: int, count: int) -> None:
    highest: float = values[first + leader(values, first, count, 1.0)]
    total: float = 0.0
    for unit in range(count):
        values[first + unit] = exp(values[first + unit] - highest)
        total += values[first + unit]
    for unit in range(count):
        values[first + unit] /= total


def dot(some: Numbers, others: Numbers, count: int) -> float:
    total: float = 0.0
    for at in range(count):
        total += some[at] * others[at]
    return total


def recalled(above: float, present: float, off: float, ties_turn_on: int) -> float:
    "A Hopfield unit's next state, by how far its net input is above its threshold."
    if abs(above) <= 1e-12:
        return 1.0 if ties_turn_on else present
    return 1.0 if above > 0.0 else off


def normalise(vector: Buffer, count: int) -> None:
    length: float = sqrt(dot(vector, vector, count))
    for at in range(count):
        vector[at] = vector[at] / length if length > 0.0 else 0.0


def denoised(value: float, theta: float) -> float:
    return value if abs(value) >= theta else 0.0


def settle_f1(pattern: Numbers, u: Buffer, x: Buffer, count: int, a: float, b: float, theta: float) -> None:
    "Twice round ART2's F1, from u = 0."
    for _ in range(2):
        for at in range(count):
            x[at] = pattern[at] + a * u[at]
        normalise(x, count)
        for at in range(count):
            u[at] = denoised(x[at], theta) + b * denoised(u[at], theta)
        normalise(u, count)


def art1_match(pattern: Numbers, down: Numbers, count: int) -> float:
    return dot(pattern, down, count) / max(dot(pattern, pattern, count), 1.0)


def art2_match(u: Numbers, down: Numbers, count: int, c: float, d: float) -> float:
    "The length of r, where p = u + d * down."
    along: float = d * dot(u, down, count)
    p: float = sqrt(max(1.0 + 2.0 * along + d * d * dot(down, down, count), 0.0))
    joined: float = max(1.0 + 2.0 * c * (1.0 + along) + c * c * p * p, 0.0)
    return sqrt(joined) / (1.0 + c * p) if dot(u, u, count) > 0.0 else 0.0
