"""The pictures of Hopfield's networks."""

from typing import Any, cast

import numpy as np

from sinir.common.arrays import Floats
from sinir.live.frames import rounded
from sinir.live.pictures.pad import pad, samples
from sinir.live.pictures.plane import paintable, points
from sinir.live.pictures.scene import Picture, Scene, as_bytes
from sinir.rules import Hopfield, HopfieldTank
from sinir.rules.symmetric.hopfield_tank import activities, tour

FIRST_NOISE = 0.12  # On the pattern that is offered before the viewer has painted one.
MOST_UPDATES = 5000


def probe_of(scene: Scene) -> Floats:
    low, high = scene.input_range
    if scene.painted is not None:
        return scene.painted
    flipped = np.random.RandomState(1).permutation(scene.width) < FIRST_NOISE * scene.width
    noisy: Floats = np.where(flipped, low + high - scene.patterns.inputs[0], scene.patterns.inputs[0])
    return noisy


def _recall(scene: Scene) -> dict[str, Any]:
    probe = probe_of(scene)
    recall = cast(Hopfield, scene.rule).recall(scene.graph, probe)
    return {
        "pad": pad(scene, probe),
        "ids": scene.graph.neurons.id,
        "units": recall.units[:MOST_UPDATES],
        "states": rounded(recall.states[:MOST_UPDATES]),
        "energies": rounded(np.append(recall.first_energy, recall.energies[:MOST_UPDATES])),
        "matches": [
            int(place) for place in np.flatnonzero((scene.patterns.inputs[samples(scene)] == recall.settled).all(1))
        ],
    }


def _memories(scene: Scene) -> dict[str, Any]:
    """What each pattern turns into when it is the probe."""
    stored = scene.patterns.inputs[samples(scene)]
    settled = scene.project.predictions[samples(scene)]
    return {"pad": pad(scene, stored[0]), "settled": list(rounded(settled)), "errors": (settled != stored).sum(axis=1)}


def _tour(scene: Scene) -> dict[str, Any]:
    """How strongly each two cities follow one another, and the tour once there is one."""
    at_stop = activities(scene.graph)
    follows = at_stop @ np.roll(at_stop, -1, axis=1).T
    return {
        **points(scene, scene.projection.project(scene.patterns.inputs)),
        "axes": scene.projection.axes(),
        "roads": as_bytes(follows + follows.T),
        "tour": tour(scene.graph),
        "paintable": paintable(scene, scene.encoding.inputs),
    }


def _is_memory(scene: Scene) -> bool:
    return isinstance(scene.rule, Hopfield) and scene.answers


RECALL = Picture("recall", "Recall", _is_memory, _recall)
MEMORIES = Picture("memories", "Memories", _is_memory, _memories)
TOUR = Picture(
    "tour", "Tour", lambda scene: isinstance(scene.rule, HopfieldTank) and scene.answers and scene.width >= 2, _tour
)
