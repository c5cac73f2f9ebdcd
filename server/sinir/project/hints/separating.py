"""Proves that no straight boundary parts two sets of rows."""

import numpy as np

from sinir.common.arrays import Flags, Floats

MOST_COLUMNS = 100  # Beyond this the proof is slow, and a sample of rows can nearly always be parted.
TOLERANCE = 1e-9


def is_inseparable(inputs: Floats, is_on: Flags) -> bool:
    """Whether some mixture of the rows that are on equals a mixture of those that are off. If so, that point would
    have to lie on both sides of any boundary; and if not, a boundary exists (Gordan's theorem)."""
    if inputs.shape[1] > MOST_COLUMNS or is_on.all() or not is_on.any():
        return False
    spread = inputs.std(axis=0)
    points = (inputs - inputs.mean(axis=0)) / np.where(spread > 0, spread, 1)
    system = np.vstack([points.T * np.where(is_on, 1, -1), is_on, ~is_on])
    return _least_miss(system, np.append(np.zeros(inputs.shape[1]), [1, 1])) < TOLERANCE


def _least_miss(system: Floats, wanted: Floats) -> float:
    """The least ‖system·x − wanted‖ for x ≥ 0, by Lawson and Hanson's active set method."""
    x, used = np.zeros(system.shape[1]), np.zeros(system.shape[1], bool)
    for _ in range(4 * len(system)):
        pull = np.where(used, 0, (wanted - system @ x) @ system)
        if pull.max() < TOLERANCE**1.5:
            break
        used[pull.argmax()] = True
        while True:
            free = np.zeros(len(x))
            free[used] = np.linalg.lstsq(system[:, used], wanted)[0]
            if not len(below := np.flatnonzero(free < 0)):
                break
            reaches = x[below] / (x[below] - free[below])
            x += reaches.min() * (free - x)
            used[below[reaches.argmin()]] = False
        x = free
    return float(np.linalg.norm(system @ x - wanted))
