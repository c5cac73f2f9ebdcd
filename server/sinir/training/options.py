"""The settings of a run that do not belong to any one rule."""

from dataclasses import dataclass

from sinir.common.settings import Settings, setting
from sinir.network.plan import PRECISIONS


@dataclass(frozen=True, kw_only=True)
class Options(Settings):
    epochs: int = setting(1000, "Epochs", "Training stops after this many. Train again to go on.", low=1, common=True)
    goal: float | None = setting(None, "Error goal", "Training stops when the error falls to this.", float, common=True)
    presentations: int | None = setting(
        None, "Presentations", "The run's length in patterns, in place of epochs.", int, low=1, high=1e15
    )
    window: int | None = setting(
        None,
        "Error window",
        "Hold the goal against the mean error of this many latest patterns.",
        int,
        low=1,
        high=1000,
    )
    patience: int | None = setting(
        None,
        "Patience",
        "Stop, with the best weights, after this many epochs with no better validation error.",
        int,
        low=1,
    )
    shuffle: bool = setting(True, "Shuffle", "Present the patterns in a new order in each epoch.")
    precision: str = setting(
        "float64",
        "Precision",
        "float32 trains large networks faster, with about 7 digits in place of 16.",
        words=PRECISIONS,
    )
    seed: int = setting(0, "Seed", "Decides the order of the patterns, and new random weights.", high=2**32 - 1)

    def length(self, training_rows: int) -> int:
        """The run's length in presentations."""
        return self.presentations or self.epochs * training_rows
