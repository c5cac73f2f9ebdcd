"""Rules with a learning rate, and how it and other amounts shrink during a run."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sinir.common.arrays import Floats
from sinir.common.problems import SinirError
from sinir.common.settings import setting
from sinir.rules.lesson import Lesson
from sinir.rules.rule import Rule


def rate_setting(default: float, high: float = 1e6) -> Any:
    return setting(default, "Rate", "How far each update moves the weights (η).", float, high=high, common=True)


def decay_setting(default: str) -> Any:
    return setting(default, "Decay", "How the rate shrinks during the run.", words=("none", "linear", "exponential"))


@dataclass(frozen=True, kw_only=True)
class RuleWithRate(Rule):
    rate: float = rate_setting(0.1)
    decay: str = decay_setting("none")
    final_rate: float | None = setting(
        None, "Final rate", "Where the decay ends. Blank: a tenth of the rate.", float, high=1e6, only_with="decay"
    )
    decay_length: float | None = setting(
        None, "Decay length", "In epochs. Blank: the length of the run.", float, low=1e-9, only_with="decay"
    )
    decay_per: str = setting(
        "pattern", "Decay step", "How often the decay moves on.", words=("pattern", "epoch"), only_with="decay"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.decay == "exponential" and self.final_rate == 0:
            raise SinirError("An exponential decay never reaches 0. Give it a final rate above 0.")

    def rates(self, lesson: Lesson) -> Floats:
        return self.decayed(self.rate, self.rate / 10 if self.final_rate is None else self.final_rate, lesson)

    def decayed(self, start: float, final: float, lesson: Lesson) -> Floats:
        """An amount's value at each presentation, on its way from `start` to `final`."""
        if self.decay == "none" or start == 0:
            amounts = np.empty(len(lesson.rows))
            amounts.fill(start)  # For a short lesson, `np.full` takes three times as long.
            return amounts
        time = np.floor(lesson.time) if self.decay_per == "epoch" else lesson.time
        progress = np.minimum(time / (self.decay_length or lesson.run_length), 1)
        return start + (final - start) * progress if self.decay == "linear" else start * (final / start) ** progress
