"""Baselines in numpy, for the models that no ready-made peer has. Each is vectorised as far as its rule allows."""

import numpy as np

from tests.bench.contest import Entrant, variants


def _logistic(net):
    return 1 / (1 + np.exp(-net))


def elman(job, stopwatch, precision, threads):
    ((w1, b1), (w2, b2)), rate = job.layers(), job.rule.rate

    def steps():
        hidden = np.zeros(len(b1))
        for row in job.inputs:
            x = np.concatenate([row, hidden])
            hidden = _logistic(x @ w1 + b1)
            yield x, hidden, _logistic(hidden @ w2 + b2)

    with stopwatch:
        for _ in range(job.repeats):
            for (x, hidden, y), target in zip(steps(), job.targets, strict=True):
                outer = rate * (target - y) * y * (1 - y)
                inner = w2 @ outer * hidden * (1 - hidden)
                w2 += hidden[:, None] * outer
                b2 += outer
                w1 += x[:, None] * inner
                b1 += inner
    return job.squared_error([y for _, _, y in steps()])


def counterprop(job, stopwatch, precision, threads):
    cells, answers = job.net.layers[1].weights.copy(), job.net.layers[2].weights.T.copy()
    with stopwatch:
        for _ in range(job.repeats):
            for x, target in zip(job.inputs, job.targets, strict=True):
                gaps = x - cells
                winner = np.vecdot(gaps, gaps).argmin()
                cells[winner] += job.rule.rate * gaps[winner]
                answers[winner] += job.rule.output_rate * (target - answers[winner])
    return job.squared_error(answers[job.nearest(cells)])


def art2(job, stopwatch, precision, threads):
    rule, up = job.rule, job.net.layers[1].weights.copy()
    down, theta, step = np.zeros_like(up), rule.noise_level(up.shape[1]), rule.rate * rule.d

    def unit(rows):
        return rows / np.sqrt(np.vecdot(rows, rows))[:, None]

    def quiet(rows):
        return rows * (rows >= theta)

    with stopwatch:
        first = unit(quiet(unit(job.inputs)))
        settled = unit(quiet(unit(job.inputs + rule.a * first)) + rule.b * quiet(first))
        for _ in range(job.repeats):
            for u in settled:
                along = rule.d * (down @ u)
                p = np.sqrt(1 + 2 * along + rule.d**2 * np.vecdot(down, down))
                passes = np.sqrt(1 + 2 * rule.c * (1 + along) + (rule.c * p) ** 2) >= rule.vigilance * (1 + rule.c * p)
                if passes[winner := np.where(passes, (up @ u).round(9), -np.inf).argmax()]:
                    for weights in (up, down):
                        weights[winner] = step * u + (1 + step * (rule.d - 1)) * weights[winner]
    return down


def store(job, stopwatch, precision, threads):
    patterns = job.rows(precision)[0]
    with stopwatch:
        weights = patterns.T @ patterns
        np.fill_diagonal(weights, 0)
    return weights[np.triu_indices(len(weights), 1)]


def recall(job, stopwatch, precision, threads):
    """One unit at a time, in all the probes that still change."""
    graph, states = job.net.graph, job.rows(precision)[0].T.copy()
    weights, order = np.zeros((len(states),) * 2, precision), job.net.project.rule.visits(len(states))
    weights[graph.source_rows, graph.target_rows] = weights[graph.target_rows, graph.source_rows] = graph.links.weight
    with stopwatch:
        moving = np.arange(states.shape[1])
        while len(moving):
            before = states.take(moving, axis=1)
            after = before.copy()
            for unit in order:
                net = weights[unit] @ after
                np.copyto(after[unit], np.sign(net), where=net != 0)
            states[:, moving], moving = after, moving[(after != before).any(axis=0)]
    return states.T


ELMAN, COUNTERPROP, ART2 = ([Entrant("numpy", each)] for each in (elman, counterprop, art2))
STORE, RECALL = (variants("numpy", each, threads=(1, 2)) for each in (store, recall))
