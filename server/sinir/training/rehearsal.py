"""Has the kernels compiled, or loaded, that every run needs whatever its rule."""

import numpy as np

from sinir.rules.lesson import Patterns
from sinir.training.history import EXACT_EPOCHS, History
from sinir.training.options import Options
from sinir.training.tally import Tally
from sinir.training.timetable import Timetable


def compile_bookkeeping() -> None:
    lesson = Timetable(Patterns.of(np.zeros((1, 1)), np.zeros((1, 1))), Options(), 1, in_order=True).lesson(0, 1)
    lesson.errors[:] = 0
    History().extended(EXACT_EPOCHS + 1, Tally().after(lesson, 0, None, None)[1])
