"""artlib's C++ back end."""

import numpy as np

from tests.bench.contest import Entrant


def art1(job, stopwatch, precision, threads):
    """It takes a share of all the inputs as its match. With each pixel's complement beside it, half of them are 1."""
    from artlib.optimized.backends.cpp.ART1 import ART1

    peer, inputs = ART1(job.rule.vigilance / 2, job.rule.L), job.inputs.astype(np.int16)
    with stopwatch:
        peer.fit(inputs)
        for _ in range(job.repeats - 1):
            peer.partial_fit(inputs)
    templates = np.ones((len(job.net.layers[1]), inputs.shape[1]))
    templates[: len(peer.W)] = np.array(peer.W)[:, inputs.shape[1] :]
    return templates


ART1 = [Entrant("artlib", art1)]
