"""What every format gives: numbered rows of cells as text, and whatever the format itself says about them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sinir.common.problems import SinirError
from sinir.data.table import check_cells

MOST_COLUMNS = 50_000
LONGEST_LINE = 2_000_000
JOINT = "\0"  # Between the cells of a column that is held as one string.

Row = tuple[int, list[str]]  # Its number in the file, counted from 1, and its cells.


@dataclass(frozen=True)
class Grid:
    rows: Iterator[Row]
    names: list[str] | None = None  # None: they are to be found among the rows.
    types: dict[str, str] = field(default_factory=dict)
    targets: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    plain_points: bool = True  # Whether 1.234 is a decimal, unless other cells speak against that.
    own_points: bool = False  # Whether the format writes points itself, so that they say nothing of other columns.
    short_rows: bool = False  # Whether a row may leave off its last cells when they are empty.
    sheets: tuple[str, ...] = ()
    understood: dict[str, Any] = field(default_factory=dict)  # The choices that the format worked out.
    notes: tuple[str, ...] = ()


def lines_of(text: str) -> Iterator[str]:
    """One at a time, with their ends, so that a large file is not held twice."""
    for match in re.finditer(r".*\n|.+", text):
        if len(line := match[0]) > LONGEST_LINE:
            raise SinirError(f"A line can have at most {LONGEST_LINE:,} characters.")
        yield line


def check_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise SinirError(f"A table can have at most {MOST_COLUMNS:,} columns.")
    check_cells(rows * columns)


def numbered(noun: str, count: int) -> list[str]:
    check_size(1, count)
    return [f"{noun} {place}" for place in range(1, count + 1)]


def words_of(text: str) -> Iterator[Row]:
    """The words of each line that is not empty, a comment or the fence around a pasted block."""
    lines = enumerate(map(str.split, lines_of(text)), 1)
    return ((number, words) for number, words in lines if words and not words[0].startswith(("#", "```")))
