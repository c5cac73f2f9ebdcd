"""Does momentum help? XOR on a 2-2-1 net, with and without it: from one set of weights, and then from a hundred."""

import numpy as np

from sinir.comparing.plan import Plan, Variant
from sinir.comparing.variation import Variation
from sinir.data.dataset import Dataset
from sinir.data.sets.gates import Xor
from sinir.network.builders import layered
from sinir.project.project import Project
from sinir.rules import Backprop
from sinir.training.options import Options

SUCCESS = 0.01
SEEDS = 100
MOMENTA = {"No momentum": (0, 0), "α 0.9": (0.9, 0), "α 0.8, β 0.1": (0.8, 0.1)}


def momentum_plans() -> tuple[Plan, Plan]:
    def variants(more: Variation) -> list[Variant]:
        return [
            Variant(label, {"settings": {"momentum": alpha, "momentum2": beta}, "success": SUCCESS} | more)
            for label, (alpha, beta) in MOMENTA.items()
        ]

    start = xor_start()
    note = "XOR on a 2-2-1 logistic net, at rate 1."
    return (
        Plan("race", start, variants({}), note=note),
        Plan(
            "sweep",
            start,
            variants({"spread": 1, "is_scored": False}),
            range(SEEDS),
            note="Seeds draw weights within ±1.",
        ),
    )


def xor_start() -> Project:
    graph = layered([2, 2, 1], "logistic", "logistic")
    weights = [-0.88, -0.02, 0.05, 0.08, 0.07, -0.06]
    return Project(
        speed=100,
        graph=graph.with_parameters(np.concatenate([weights, graph.neurons.bias])),
        data=Dataset.built_in(Xor(true_first=True)),
        rule=Backprop(rate=1),
        options=Options(presentations=1000, goal=0.00001, window=4, shuffle=False),
    ).encoded_anew()
