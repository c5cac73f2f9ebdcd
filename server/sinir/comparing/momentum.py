"""Does momentum help? XOR on a 2-2-1 net, with and without it: from one set of weights, and then from a hundred."""

import numpy as np

from sinir.data.dataset import Dataset
from sinir.data.sets.gates import Xor
from sinir.network.builders import layered
from sinir.project.project import Project
from sinir.rules import Backprop
from sinir.training.options import Options

SUCCESS = 0.01


def xor_start() -> Project:
    graph = layered([2, 2, 1], "logistic", "logistic")
    weights = [-0.88, -0.02, 0.05, 0.08, 0.07, -0.06]
    return Project(
        graph=graph.with_parameters(np.concatenate([weights, graph.neurons.bias])),
        data=Dataset.built_in(Xor(true_first=True)),
        rule=Backprop(rate=1),
        options=Options(presentations=1000, goal=0.00001, window=4, shuffle=False),
    ).encoded_anew()
