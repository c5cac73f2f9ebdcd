"""The public face of the library, which `import sinir` hands on."""

from sinir.api.builders import (
    adaline,
    art1,
    art2,
    competitive,
    counterprop,
    elman,
    hebb,
    hopfield,
    hopfield_tank,
    jordan,
    lvq,
    mlp,
    perceptron,
    som,
)
from sinir.api.explaining import explain
from sinir.api.loading import load
from sinir.api.network import Network
from sinir.api.showing import show
from sinir.api.sweep_result import Sweep
from sinir.api.sweeping import search, sweep
from sinir.api.table_training import network_for
from sinir.api.tables import read_table
from sinir.api.training import DivergedError, TrainingRun, train
from sinir.api.watching import Epoch
from sinir.common.problems import SinirError

__all__ = [
    "DivergedError",
    "Epoch",
    "Network",
    "SinirError",
    "Sweep",
    "TrainingRun",
    "adaline",
    "art1",
    "art2",
    "competitive",
    "counterprop",
    "elman",
    "explain",
    "hebb",
    "hopfield",
    "hopfield_tank",
    "jordan",
    "load",
    "lvq",
    "mlp",
    "network_for",
    "perceptron",
    "read_table",
    "search",
    "show",
    "som",
    "sweep",
    "train",
]
