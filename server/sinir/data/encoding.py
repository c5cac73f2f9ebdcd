"""How a table's columns become the numbers that neurons take and give, and back."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Floats, Ints, per_array
from sinir.common.problems import SinirError, counted, quoted
from sinir.data.reading.labels import folded
from sinir.data.reading.numbers import parse_number
from sinir.data.table import MOST_CELLS, Table, distinct, is_text

MOST_CLASSES = 1000
UNKNOWN = -1
SECONDS_A_DAY = 86_400
SLIGHT = 0.1  # A change of scale, or of offset, that trained weights can live with.


@dataclass(frozen=True)
class Code:
    """One column. A neuron's value is `scale · value + offset`, where a row's own class is 1 and others are 0."""

    name: str
    scale: float = 1.0
    offset: float = 0.0
    classes: tuple[str, ...] = ()
    one_neuron: bool = False  # Two classes on one neuron, which is high for the second.
    fill: float = 0.0  # The value, for each of its neurons, of a missing cell or an unknown class.
    numbered: bool = False  # Its classes are numbers.
    is_date: bool = False  # The value is the days since 1970 began, in UTC.
    source: str = ""  # For a lag: the column whose earlier value it is,
    lag: int = 0  # and from how many rows before.

    @property
    def column(self) -> str:
        """The table's column that it comes from."""
        return self.source if self.lag else self.name

    @property
    def labels(self) -> list[str]:
        """A name for each of its neurons."""
        return list(self.classes) if self.classes and not self.one_neuron else [self.name]

    def class_indices(self, values: NDArray[Any]) -> Ints:
        """UNKNOWN for a missing cell or a new class. Another spelling of a class is that class."""
        labels, indices = distinct(values)
        exact = {label: place for place, label in enumerate(self.classes)}
        alike = {} if exact.keys() >= set(labels) else {_gist(label): place for label, place in exact.items()}
        places = [exact[label] if label in exact else alike.get(_gist(label), UNKNOWN) for label in labels]
        return np.array([*places, UNKNOWN], np.int64)[indices]

    def numbers(self, values: NDArray[Any]) -> Floats:
        """A column without classes, with NaN for a missing cell."""
        if not is_text(values):
            return values
        if self.is_date:
            return _days(values)
        for label in distinct(values)[0]:
            raise SinirError(f"The column {quoted(self.column)} must hold numbers, and has the text {quoted(label)}.")
        return np.full(len(values), np.nan)

    def encode(self, values: NDArray[Any]) -> Floats:
        if self.classes:
            indices = self.class_indices(values)[:, None]
            plain = np.where(
                indices == UNKNOWN, self.fill, indices == (1 if self.one_neuron else np.arange(len(self.classes)))
            )
        else:
            numbers = self.numbers(values)[:, None]
            plain = np.where(np.isnan(numbers), self.fill, numbers)
        return plain * self.scale + self.offset

    def unscaled(self, outputs: Floats) -> Floats:
        return (outputs - self.offset) / self.scale

    def strengths(self, outputs: Floats) -> Floats:
        """A column for each class. From logistic or softmax outputs, they are probabilities."""
        values = self.unscaled(outputs)
        return np.hstack([1 - values, values]) if self.one_neuron else values

    def winners(self, outputs: Floats) -> Ints:
        """The index of the class that each row of its neurons' outputs stands for."""
        winners: Ints = self.strengths(outputs).argmax(axis=1)
        return winners

    def decode(self, outputs: Floats) -> NDArray[Any]:
        return np.array(self.classes, object)[self.winners(outputs)] if self.classes else self.unscaled(outputs)[:, 0]

    def cells(self, inputs: Floats) -> NDArray[Any]:
        """The way back from `encode`. Where no class is on, the cell is None. A missing number is its fill."""
        if not self.classes:
            return self.decode(inputs)
        return np.where(np.isclose(self.strengths(inputs).max(axis=1), 1), self.decode(inputs), np.array(None))


@dataclass(frozen=True)
class Encoding:
    inputs: tuple[Code, ...]
    targets: tuple[Code, ...]
    columns: tuple[str, ...] = ()  # All of the table's, in order: what a file without a header is matched by.
    missing: tuple[str, ...] = ()  # The user's own marks for a missing cell, such as "-200".
    sequence: str | None = None  # The column whose value changes where a sequence starts.

    @property
    def lags(self) -> int:
        return max((code.lag for code in self.inputs), default=0)

    def is_close_to(self, other: "Encoding") -> bool:
        """Whether a row gets nearly the same numbers from both."""
        mine, others = (*self.inputs, *self.targets), (*other.inputs, *other.targets)
        return len(mine) == len(others) and all(
            (new.name, new.classes) == (old.name, old.classes)
            and abs(new.scale - old.scale) <= SLIGHT * abs(old.scale)
            and abs(new.offset - old.offset * new.scale / old.scale) <= SLIGHT
            for new, old in zip(mine, others, strict=True)
        )

    def decode(self, outputs: Floats) -> dict[str, NDArray[Any]]:
        return {
            code.name: code.decode(part) for code, part in zip(self.targets, parts(self.targets, outputs), strict=True)
        }


def labels_of(codes: tuple[Code, ...]) -> list[str]:
    return [label for code in codes for label in code.labels]


def parts(codes: tuple[Code, ...], numbers: Floats) -> list[Floats]:
    """Each code's own columns of an encoded array."""
    return np.split(numbers, np.cumsum([len(code.labels) for code in codes], dtype=np.int64), axis=1)[:-1]


def encode(codes: tuple[Code, ...], table: Table, rows: Ints | None = None) -> Floats:
    """All of the rows, or those given. The table has a column for each code's name, so its lags are made already."""
    count, width = len(table if rows is None else rows), len(labels_of(codes))
    if count * width > MOST_CELLS:
        raise SinirError(
            f"{counted(count, 'row')} for {counted(width, 'neuron')} would be more than {MOST_CELLS:,} numbers. "
            "Leave out the columns with the most categories."
        )
    numbers = np.empty((count, width), order="F")
    with np.errstate(over="ignore", invalid="ignore"):
        for code, part in zip(codes, parts(codes, numbers), strict=True):
            part[:] = code.encode(table.column(code.name))[slice(None) if rows is None else rows]
            if not np.isfinite(part).all():
                raise too_large(code.name)
    return np.ascontiguousarray(numbers)


def too_large(name: str) -> SinirError:
    return SinirError(f"The column {quoted(name)} has numbers that are too large to scale.")


def _gist(label: str) -> str | float:
    number = parse_number(label, ".")
    return number[0] if number and not number[1] else folded(label)


@per_array
def _days(dates: NDArray[Any]) -> Floats:
    def days(text: str) -> float:
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            raise SinirError(f"{quoted(text)} is not a date, such as 2024-01-31.") from None
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() / SECONDS_A_DAY

    labels, indices = distinct(dates)
    return np.array([*map(days, labels), np.nan])[indices]
