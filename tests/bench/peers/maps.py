"""MiniSom and somoclu."""

import numpy as np

from tests.bench.contest import AbsentError, Entrant, variants


def _minisom(job, **settings):
    from minisom import MiniSom

    peer = MiniSom(20, 20, job.inputs.shape[1], random_seed=0, **settings)
    peer.get_weights()[...] = job.net.layers[1].weights.reshape(20, 20, -1)
    return peer


def minisom(job, stopwatch, precision, threads):
    peer = _minisom(
        job,
        sigma=job.rule.radius,
        sigma_decay_function="linear_decay_to_one",
        learning_rate=job.rule.rate,
        decay_function=lambda rate, step, steps: rate * (1 - 0.9 * step / steps),
    )
    with stopwatch:
        peer.train(job.inputs, job.repeats * len(job.inputs), random_order=True)
    return job.quantisation_error(peer.get_weights().reshape(400, -1))


def winner(job, stopwatch, precision, threads):
    peer, [row] = _minisom(job), job.inputs
    with stopwatch:
        for _ in range(job.repeats):
            cell = peer.winner(row)
    return np.array([np.ravel_multi_index(cell, (20, 20))])


def somoclu(job, stopwatch, precision, threads):
    import somoclu

    if not hasattr(somoclu.train, "wrap_train"):
        raise AbsentError("somoclu was built without its C++ core")
    inputs, start = job.rows(precision)[0], job.net.layers[1].weights.astype(precision)
    peer = somoclu.Somoclu(20, 20, initialcodebook=start, compactsupport=False, std_coeff=1)
    with stopwatch:
        peer.train(inputs, job.repeats, job.rule.radius, job.rule.final_radius, scale0=1, scaleN=1)
    return job.quantisation_error(peer.codebook.reshape(400, -1))


MINISOM, WINNER = [Entrant("MiniSom", minisom)], [Entrant("MiniSom", winner)]
SOMOCLU = variants("somoclu", somoclu, ["float32"], threads=(1, 2))
