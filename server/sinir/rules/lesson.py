"""What a rule learns from: the patterns, and a stretch of presentations of them."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Flags, Floats, Ints, for_kernels, precision_in
from sinir.network.records import by_reference

# Cues, as bits. A presentation without LEARN is a validation row: it is only measured.
LEARN, ENDS_BATCH, STARTS_SEQUENCE, ENDS_EPOCH = 1, 2, 4, 8
NO_LABEL = -1
NO_GOAL = -np.inf


@dataclass(frozen=True, eq=False)
class Patterns:
    """Encoded rows: those to train on first, then those to validate with."""

    inputs: Floats  # (rows, inputs); float32 only if they came so, for a run in float32.
    targets: Floats  # (rows, outputs); no columns for data without targets.
    training_rows: int
    labels: Ints  # Each row's index into `classes`, or NO_LABEL.
    classes: tuple[str, ...]
    starts: Flags  # Rows at which a recurrent net's context is reset. The first always is one.
    ordered: bool = True  # Whether each row follows the one before it in time.

    @classmethod
    def of(
        cls,
        inputs: Floats,
        targets: Floats,
        training_rows: int | None = None,
        labels: Ints | None = None,
        classes: tuple[str, ...] = (),
        starts: Flags | None = None,
        ordered: bool = True,
    ) -> "Patterns":
        count = len(inputs)
        return cls(
            for_kernels(inputs, precision_in(inputs)),
            for_kernels(targets),
            count if training_rows is None else training_rows,
            np.full(count, NO_LABEL) if labels is None else labels.astype(np.int64),
            classes,
            np.arange(count) == 0 if starts is None else starts,
            ordered,
        )

    def __len__(self) -> int:
        return len(self.inputs)

    def in_precision(self, precision: str) -> "Patterns":
        inputs, targets = (rows.astype(precision, copy=False) for rows in (self.inputs, self.targets))
        return replace(self, inputs=inputs, targets=targets)

    def take(self, rows: slice | Ints) -> "Patterns":
        arrays = {name: getattr(self, name)[rows] for name in ("inputs", "targets", "labels", "starts")}
        return replace(self, **arrays)


@by_reference
class Lesson(NamedTuple):
    """Consecutive presentations. It may begin and end anywhere in an epoch or a batch."""

    inputs: Floats  # In the precision of the machine, like the targets.
    targets: Floats
    labels: Ints
    starts: Flags
    training_rows: int
    run_length: float  # In epochs.
    goal: float  # An epoch's mean error after which the rest may be wasted, or NO_GOAL.
    # From here on, one entry for each presentation:
    rows: Ints
    cues: NDArray[np.uint8]
    time: Floats  # Epochs gone by: 2.25 is a quarter of the way through the third.
    errors: Floats  # For the rule to fill in, before it updates.
    changed: Flags  # For a rule that can settle to fill in: whether a weight moved.

    def cut_to(self, count: int) -> "Lesson":
        return self._replace(
            **{name: getattr(self, name)[:count] for name in self._fields[self._fields.index("rows") :]}
        )
