"""The competing rules in plain numpy, straight from their equations. They share no code with the kernels."""

import numpy as np


def distances(weights, x):
    return np.linalg.norm(weights - x, axis=1)


def unit(vector):
    return vector / (np.linalg.norm(vector) or 1)


def grid_distances(shape, layout):
    if layout == "ring":
        gaps = abs(np.subtract.outer(np.arange(shape[0]), np.arange(shape[0])))
        return np.minimum(gaps, shape[0] - gaps)
    cells = np.array(list(np.ndindex(*shape)), float)
    if layout == "hexagonal" and len(shape) > 1:
        cells[:, -1] += 0.5 * (cells[:, -2] % 2)
        cells[:, -2] *= np.sqrt(3) / 2
    return np.linalg.norm(cells[:, None] - cells, axis=2)


def som(weights, rows, apart, rates, radii, neighbourhood, batch):
    """One epoch."""
    weights, size = weights.copy(), len(rows) if batch == "all" else batch
    for first in range(0, len(rows), size):
        chunk = rows[first : first + size]
        last = first + len(chunk) - 1
        reach = apart[[distances(weights, x).argmin() for x in chunk]]
        h = np.exp(-(reach**2) / 2 / radii[last] ** 2) if neighbourhood == "gaussian" else reach <= radii[last] + 1e-10
        h = np.where(h < 1e-16, 0.0, h)
        pull = np.einsum("pu,pui->ui", h, chunk[:, None] - weights)
        weights += pull * (1 / h.sum(axis=0).clip(1e-300)[:, None] if batch == "all" else rates[last] / len(chunk))
    return weights


def lvq(weights, classes, rows, labels, variant, rate, window, epsilon):
    weights, own = weights.copy(), np.full(len(weights), rate)
    for x, label in zip(rows, labels, strict=True):
        d = distances(weights, x)
        one, two = np.argsort(d, kind="stable")[:2]
        sign = {each: 1 if classes[each] == label else -1 for each in (one, two)}
        steps = {}
        if variant in ("lvq1", "olvq1"):
            steps = {one: sign[one] * own[one]}
            if variant == "olvq1":
                own[one] = min(own[one] / (1 + sign[one] * own[one]), rate)
        elif sign[one] != sign[two]:
            if d[one] / d[two] > (1 - window) / (1 + window) and (variant != "lvq2" or sign[one] < 0):
                steps = {each: sign[each] * rate for each in sign}
        elif variant == "lvq3" and sign[one] > 0:
            steps = dict.fromkeys(sign, epsilon * rate)
        for each, step in steps.items():
            weights[each] += step * (x - weights[each])
    return weights


def art1(rows, units, vigilance, start=None):
    """The weights, and the units that each pattern tried with whether the last resonated."""
    up, down, searches = np.full((units, rows.shape[1]), 1 / (1 + rows.shape[1])), np.ones((units, rows.shape[1])), []
    up = up if start is None else start.copy()
    for s in rows:
        searches.append([])
        for j in np.argsort(-np.round(up @ s, 9), kind="stable") if s.any() else ():
            x = s * down[j]
            searches[-1].append((j, x.sum() / s.sum() >= vigilance))
            if searches[-1][-1][1]:
                up[j], down[j] = 2 * x / (1 + x.sum()), x
                break
    return up, down, searches


def art2(rows, up, vigilance, theta, steps, a=10, b=10, c=0.1, d=0.9, rate=0.6):
    """`steps` is how often the learning rule is applied for each pattern, with F1 updated in between."""
    up, down = up.copy(), np.zeros_like(up)

    def cycle(s, u, template):
        x, q = unit(s + a * u), unit(u + d * template)
        return unit(x * (abs(x) >= theta) + b * q * (abs(q) >= theta))

    for s in rows:
        u = cycle(s, cycle(s, 0 * s, 0), 0)
        for j in np.argsort(-np.round(up @ u, 9), kind="stable"):
            p = u + d * down[j]
            if np.linalg.norm(u + c * p) / (1 + c * np.linalg.norm(p)) >= vigilance:
                for _ in range(steps):
                    for weights in (up, down):
                        weights[j] = rate * d * u + (1 + rate * d * (d - 1)) * weights[j]
                    u = cycle(s, u, down[j])
                break
    return up, down
