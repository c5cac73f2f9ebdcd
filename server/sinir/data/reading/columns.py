"""Gives each column its type and its values, and asks where cells could be read in two ways."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from fastnumbers import try_array
from numpy.typing import NDArray

from sinir.common.arrays import Floats
from sinir.common.problems import counted, quoted
from sinir.data.reading.cells import MISSING, MISSING_IN_TEXT, is_value
from sinir.data.reading.choices import AUTO, DECIMAL_MARKS, Choices
from sinir.data.reading.dates import has_unknown_month, is_date, parse_date
from sinir.data.reading.grid import JOINT
from sinir.data.reading.labels import merged_spellings
from sinir.data.reading.numbers import is_number, parse_number, reads_either_way, with_bare_points
from sinir.data.reading.questions import Answer, UnclearError

_SAMPLE = 100
_FEW_CLASSES = 10
_CODE = re.compile(r"\0 *(?:0\d+|\d{17,}) *(?=\0)")  # As a number, it would lose its first zeros or its last digits.
_HUNDREDS = re.compile(r"\0 *-?\d{3} *(?=\0)")  # Beside 950, 1.234 may well be 1234.
_DOTTED_DATE = re.compile(r"\d+\.")
_UNKNOWN_MONTH = "has a month's name that Sinir does not know. Write such dates like 2024-01-31"
_DECIMAL_WORDS = {mark: word for word, mark in DECIMAL_MARKS.items()}


class TwoWaysError(UnclearError):
    """A doubt that the table's other columns may settle."""


@dataclass(frozen=True)
class Typed:
    type: str
    values: NDArray[Any]
    shows: dict[str, Any] = field(default_factory=dict)  # The choices that its cells prove.
    unit: str = ""
    notes: tuple[str, ...] = ()


@dataclass
class ColumnReader:
    name: str
    joined: str
    row_numbers: list[int]
    choices: Choices
    declared: str | None  # The type that the file's format gives it.
    plain_points: bool

    @cached_property
    def cells(self) -> list[str]:
        return self.joined.split(JOINT)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(map(str.strip, self.cells))

    @cached_property
    def gaps(self) -> frozenset[str]:
        return MISSING.union(self.choices.missing)

    @cached_property
    def spellings(self) -> list[str]:
        return [cell for cell in self.counts if cell not in self.gaps]

    @property
    def wanted(self) -> str | None:
        return self.choices.types.get(self.name, self.declared)

    def read(self) -> Typed:
        if self.wanted:
            return {"number": self._numbers, "date": self._dates, "text": self._text}[self.wanted]()
        filled = filter(
            lambda cell: cell not in self.gaps, map(str.strip, self.cells[:: len(self.cells) // _SAMPLE + 1])
        )
        sample = list(filled) or self.spellings[:_SAMPLE]
        if not sample and (
            self.counts.keys() - MISSING_IN_TEXT - {*self.choices.missing} or not self.choices.usual_missing
        ):
            return self._text()
        if sample and all(map(has_unknown_month, sample[:20])):
            return self._text(f"The column {quoted(self.name)} is text, as {quoted(sample[0])} {_UNKNOWN_MONTH}.")
        if 2 * sum(map(is_value, sample[:_SAMPLE])) < len(sample):
            return self._text()
        if 2 * sum(map(is_date, sample[:20])) > len(sample[:20]):
            return self._dates()
        if "." not in self.joined and "," not in self.joined and _CODE.search(f"{JOINT}{self.joined}{JOINT}"):
            return self._text()
        return self._numbers()

    def _numbers(self) -> Typed:
        chosen, unit, odd = DECIMAL_MARKS.get(self.choices.decimal), "", dict[str, tuple[float, str]]()
        for mark in chosen or (",." if "," in self.joined else ".,"):
            if (values := self._plain_numbers(mark)) is not None:
                break
        if values is None:
            mark = chosen or self._likelier_mark()
            parsed = {cell: number for cell in self.spellings if (number := parse_number(cell, mark))}
            other, rest = "," if mark == "." else ".", (cell for cell in self.spellings if cell not in parsed)
            odd = {cell: number for cell in rest if (number := parse_number(cell, other))}  # It has just one meaning.
            parsed |= odd
            units = Counter(unit for _, unit in parsed.values())
            unit = max(units, key=units.__getitem__, default="")
            numbers = {cell: value for cell, (value, its_unit) in parsed.items() if its_unit == unit}
            if len(numbers) < len(self.spellings):
                measured = len(numbers) > _FEW_CLASSES or any(value % 1 for value in numbers.values())
                return self._with_strays("number", numbers, measured)
            values = self._looked_up(numbers, math.nan, float)
        marks = [
            number[0] for text in self.choices.missing if (number := parse_number(text, ".") or parse_number(text, ","))
        ]
        values[np.isin(values, marks)] = math.nan
        notes = (f"The column {quoted(self.name)} has both decimal points and decimal commas.",) if odd else ()
        return Typed("number", values, self._decimal_shown(None if odd else mark), unit, notes)

    def _plain_numbers(self, mark: str) -> Floats | None:
        """The quick way, for cells that are all numbers without a unit, or missing."""
        plain = with_bare_points(self.joined, mark)
        if plain is None:
            return None
        cells = self.cells if plain == self.joined else plain.split(JOINT)
        values: Floats = try_array(cells, on_fail=lambda cell: math.nan if cell.strip() in self.gaps else math.inf)
        return None if np.isinf(values).any() else values

    def _likelier_mark(self) -> str:
        telling = [cell for cell in self.spellings if ("." in cell or "," in cell) and not reads_either_way(cell)]
        return max(".,", key=lambda mark: sum(bool(parse_number(cell, mark)) for cell in telling[:_SAMPLE]))

    def _decimal_shown(self, mark: str | None) -> dict[str, Any]:
        """A column with both marks proves nothing, and no other column can speak for it."""
        if self.choices.decimal != AUTO or ("." not in self.joined and "," not in self.joined):
            return {}
        doubtful = None
        for cell in map(str.strip, self.cells):
            if ("." in cell or "," in cell) and cell not in self.gaps:
                if reads_either_way(cell):
                    doubtful = doubtful or cell
                elif mark:
                    return {"decimal": _DECIMAL_WORDS[mark]}
        is_trusted = self.plain_points and "," not in self.joined
        if doubtful is None or (is_trusted and (self.declared or not _HUNDREDS.search(JOINT + self.joined + JOINT))):
            return {}
        readings = {word: parse_number(doubtful, sign) or (math.nan,) for word, sign in DECIMAL_MARKS.items()}
        answers = tuple(Answer(f"it is {number[0]:g}", {"decimal": word}) for word, number in readings.items())
        cause = f"the mark in {quoted(doubtful)} may be decimal, or may group thousands."
        raise (TwoWaysError if mark else UnclearError)(cause, self._row_of(doubtful), self.name, answers)

    def _dates(self) -> Typed:
        orders = (True, False) if self.choices.day_first is None else (self.choices.day_first,)
        readings = {
            order: {cell: date for cell in self.spellings if (date := parse_date(cell, order))} for order in orders
        }
        day_first = max(orders, key=lambda order: len(readings[order]))
        dates, other = readings[day_first], readings.get(not day_first)
        if len(dates) < len(self.spellings):
            return self._with_strays("date", dates, measured=True)
        if other is not None and len(other) == len(dates):
            # Dates with dots have their day first wherever they are used.
            for cell in (cell for cell in dates if dates[cell] != other[cell] and not _DOTTED_DATE.match(cell)):
                answers = tuple(Answer(f"it is {readings[each][cell]}", {"day_first": each}) for each in orders)
                cause = f"{quoted(cell)} may have its day first, or its month."
                raise TwoWaysError(cause, self._row_of(cell), self.name, answers)
        shows = {} if other in (None, dates) else {"day_first": day_first}
        return Typed("date", self._looked_up(dates, None, object), shows)

    def _with_strays(self, kind: str, understood: Collection[str], measured: bool) -> Typed:
        """A column with cells of another kind. A few among measurements are slips, and others make it labels."""
        strays = [cell for cell in self.spellings if cell not in understood]
        stray_count, good_count = (sum(self.counts[cell] for cell in cells) for cells in (strays, understood))
        are_slips = stray_count <= good_count and (len(strays) <= 3 or 20 * stray_count <= good_count)
        is_like: Callable[[str], bool] = is_number if kind == "number" else is_date
        row, stray = self._row_of(strays[0]), quoted(strays[0])
        if not (self.wanted or (measured and are_slips) or all(map(is_like, strays))):
            return self._text(f"The column {quoted(self.name)} is text, as {stray} in row {row} is not a {kind}.")
        answers = [Answer("the column is text", {"types": self.choices.types | {self.name: "text"}})]
        if len(strays) <= _FEW_CLASSES:
            answers.insert(0, Answer("such cells are missing", {"missing": [*self.choices.missing, *strays]}))
        fault = f"is not written like the column's other {kind}s" if is_like(strays[0]) else f"is not a {kind}"
        if kind == "date" and has_unknown_month(strays[0]):
            fault = _UNKNOWN_MONTH
        raise UnclearError(f"{stray} {fault}.", row, self.name, tuple(answers))

    def _text(self, *notes: str) -> Typed:
        is_exact = self.declared == "text"  # The format has its own mark for a missing cell, and its labels are meant.
        usual = MISSING_IN_TEXT if self.choices.usual_missing and not is_exact else frozenset({""})
        gaps = usual.union(self.choices.missing)
        labels = {cell: unicodedata.normalize("NFC", cell) for cell in self.counts if cell not in gaps}
        if marks := [cell for cell in self.counts if cell and cell in usual]:
            notes += (f"In the column {quoted(self.name)}, {' and '.join(map(quoted, marks))} means a missing cell.",)
        if self.choices.merge_labels and not is_exact:
            counts: Counter[str] = Counter()
            for cell, label in labels.items():
                counts[label] += self.counts[cell]
            if merged := merged_spellings(counts):
                labels = {cell: merged.get(label, label) for cell, label in labels.items()}
                example = " as ".join(map(quoted, next(iter(merged.items()))))
                notes += (f"Merged {counted(len(merged), 'spelling')} in the column {quoted(self.name)}: {example}.",)
        return Typed("text", self._looked_up(labels, None, object), notes=notes)

    def _looked_up(self, values: dict[str, Any], gap: Any, dtype: type) -> NDArray[Any]:
        return np.array([values.get(cell, gap) for cell in map(str.strip, self.cells)], dtype)

    def _row_of(self, spelling: str) -> int:
        return next(row for row, cell in zip(self.row_numbers, self.cells, strict=True) if cell.strip() == spelling)
