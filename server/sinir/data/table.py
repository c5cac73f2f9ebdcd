"""Named columns of numbers, text or dates."""

import math
import re
from collections.abc import Collection, Mapping, Sized
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Ints, per_array
from sinir.common.columns import Column, read_only
from sinir.common.limits import LIMITS
from sinir.common.problems import SinirError, counted, quoted

MOST_CELLS = LIMITS.cells
TYPES = ("number", "text", "date")


@dataclass(frozen=True, eq=False)
class Table:
    """Numbers are floats, with NaN for a missing cell. Text and dates (in ISO 8601) are strings, with None for one."""

    columns: dict[str, NDArray[Any]]
    dates: frozenset[str] = frozenset()
    targets: tuple[str, ...] = ()  # A suggestion: the columns that the file's format names as outputs.
    ignored: tuple[str, ...] = ()  # A suggestion: those that it names as neither inputs nor outputs.
    notes: tuple[str, ...] = ()  # What was skipped, merged or assumed in reading it.
    missing: tuple[str, ...] = ()  # The user's own marks for a missing cell, which rows to predict may have too.

    @classmethod
    def of(cls, columns: "Mapping[str, Any] | Any") -> "Table":
        """A table from a DataFrame, or from named lists or arrays. A column that holds any text is text throughout."""
        given = {str(name): values for name, values in columns.items()}
        if len(given) < len(columns.keys()):
            raise SinirError("A table's columns must have different names.")
        check_shape(given.values())
        typed = {name: _typed(name, values) for name, values in given.items()}
        arrays = {name: read_only(array) for name, (_, array) in typed.items()}
        return cls(arrays, frozenset(name for name, (kind, _) in typed.items() if kind == "date"))

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __repr__(self) -> str:
        columns = ", ".join(f"{quoted(name)} ({kind})" for name, kind in islice(self.types.items(), 30))
        return f"<Table of {counted(len(self), 'row')} and {counted(len(self.columns), 'column')}: {columns}>"

    @property
    def types(self) -> dict[str, str]:
        return {
            name: "date" if name in self.dates else "text" if is_text(values) else "number"
            for name, values in self.columns.items()
        }

    def column(self, name: str) -> NDArray[Any]:
        if name not in self.columns:
            raise SinirError(f"The table has no column {quoted(name)}.")
        return self.columns[name]

    def summary(self) -> dict[str, Any]:
        columns = [
            {"name": name, "type": kind, "missing": int(is_missing(self.columns[name]).sum())}
            for name, kind in self.types.items()
        ]
        return {"rows": len(self), "columns": columns, "targets": list(self.targets), "notes": list(self.notes)}


def is_text(values: NDArray[Any]) -> bool:
    return bool(values.dtype == np.object_)


def is_missing(values: NDArray[Any]) -> NDArray[np.bool_]:
    missing: NDArray[np.bool_] = np.equal(values, np.array(None)) if is_text(values) else np.isnan(values)
    return missing


@per_array
def distinct(values: NDArray[Any]) -> tuple[list[str], Ints]:
    """A column's different values in order, as text, and each cell's index among them: −1 for a missing cell."""
    if not is_text(values):
        numbers, indices = np.unique(values, return_inverse=True)
        return list(map(number_text, numbers[~np.isnan(numbers)].tolist())), np.where(np.isnan(values), -1, indices)
    cells = values.tolist()
    labels = sorted(set(cells) - {None})
    index = {None: -1} | {label: place for place, label in enumerate(labels)}
    return labels, np.fromiter(map(index.__getitem__, cells), np.int64, len(cells))


def number_text(number: float) -> str:
    """The shortest spelling that reads back as the same number: 1, and not 1.0."""
    return repr(number + 0.0).removesuffix(".0")


def is_number_text(text: str) -> bool:
    """Whether it is a number as programs spell one."""
    return bool(re.fullmatch(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", text, re.ASCII))


def check_shape(columns: Collection[Sized]) -> None:
    lengths = set(map(len, columns))
    if len(lengths) != 1 or 0 in lengths:
        raise SinirError("A table needs one or more columns, all with the same number of rows, and one row at least.")
    check_cells(len(columns) * lengths.pop())


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise SinirError(f"A table can have at most {MOST_CELLS:,} cells.")


def iso_date(moment: date) -> str:
    """Midnight is left off, since spreadsheets and pandas hold a plain date that way."""
    is_plain = isinstance(moment, datetime) and moment.timetz() == time()
    return moment.isoformat()[: 10 if is_plain else None]


def _typed(name: str, values: Any) -> tuple[str, NDArray[Any]]:
    subject = f"Each value in the column {quoted(name)}"
    if hasattr(values, "isna"):  # pandas has several marks for a missing cell, and knows them best.
        values = values.to_numpy() if _holds_numbers(values) else np.where(values.isna(), None, values.astype(object))
    if _holds_numbers(values) and values.ndim == 1 and not (np.ma.is_masked(values) or np.isinf(values).any()):
        return "number", np.array(values, np.float64)
    if isinstance(values, np.ndarray):
        values = (values.astype("datetime64[us]") if values.dtype.kind == "M" else values).tolist()
    if set(map(type, values)) - {type(None)} == {str}:
        return "text", np.array(list(values), object)
    items = [item.item() if isinstance(item, np.generic) else item for item in values]
    items = [None if isinstance(item, float) and math.isnan(item) else item for item in items]
    present = [item for item in items if item is not None]
    if present and all(isinstance(item, date) for item in present):
        return "date", np.array([item and iso_date(item) for item in items], object)
    if any(isinstance(item, str | bool) for item in present):
        for odd in (item for item in present if not isinstance(item, str | int | float)):
            raise SinirError(f"{subject} must be text, not {quoted(odd)}.")
        return "text", np.array([None if item is None else str(item) for item in items], object)
    numbers = np.full(len(items), np.nan)
    numbers[[item is not None for item in items]] = Column(float).read(present, subject)
    return "number", numbers


def _holds_numbers(values: Any) -> bool:
    return isinstance(getattr(values, "dtype", None), np.dtype) and values.dtype.kind in "iuf"
