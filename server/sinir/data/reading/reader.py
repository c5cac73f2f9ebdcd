"""From a file's bytes to a table, with what was understood on the way."""

import io
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from sinir.common.columns import read_only
from sinir.common.problems import SinirError, quoted
from sinir.data.reading.choices import AUTO, Choices
from sinir.data.reading.columns import ColumnReader, TwoWaysError, Typed
from sinir.data.reading.formats import arff, delimited, fann, pak, snns, workbook
from sinir.data.reading.grid import Grid
from sinir.data.reading.layout import Layout, lay_out
from sinir.data.reading.questions import Answer, UnclearError
from sinir.data.table import Table

MOST_BYTES = 600_000_000
_DECLARED_FORMATS = {"snns": snns, "arff": arff, "fann": fann, "pak": pak}


@dataclass(frozen=True)
class Reading:
    table: Table
    understood: Choices  # What was chosen or worked out. A choice that nothing in the file bears on keeps its default.
    sheets: tuple[str, ...]
    units: dict[str, str]

    def summary(self) -> dict[str, Any]:
        return self.table.summary() | {
            "understood": self.understood.values(),
            "sheets": list(self.sheets),
            "units": self.units,
        }


def read_path(path: str | os.PathLike[str], choices: Choices | None = None) -> Reading:
    _check_bytes(Path(path).stat().st_size)
    with Path(path).open("rb") as file:  # A pipe has no size to check beforehand.
        return read_bytes(file.read(MOST_BYTES + 1), Path(path).name, choices)


def read_bytes(data: bytes, file_name: str = "", choices: Choices | None = None) -> Reading:
    """The format is told from the content. The name counts only where two formats would fit."""
    choices = choices or Choices()
    _check_bytes(len(data))
    format_name, grid = _grid(data, PurePath(file_name).suffix.lower(), choices)
    layout = lay_out(grid, choices.header)
    choices = choices.changed({"types": _by_name(choices.types, layout.names)})
    typed = _typed_columns(grid, layout, choices)
    table = Table(
        {name: read_only(column.values) for name, column in typed.items()},
        frozenset(name for name, column in typed.items() if column.type == "date"),
        grid.targets,
        grid.ignored,
        (*grid.notes, *layout.notes, *(note for column in typed.values() for note in column.notes)),
        choices.missing,
    )
    found = {"format": format_name, "header": layout.header, "types": table.types, **grid.understood, **_agreed(typed)}
    units = layout.units | {name: column.unit for name, column in typed.items() if column.unit}
    return Reading(table, choices.changed(found), grid.sheets, units)


def _check_bytes(count: int) -> None:
    if count > MOST_BYTES:
        raise SinirError(f"A table's file can have at most {MOST_BYTES // 10**6:,} MB.")


def _grid(data: bytes, suffix: str, choices: Choices) -> tuple[str, Grid]:
    if choices.format == "workbook" or (choices.format == AUTO and workbook.recognises(data)):
        return "workbook", workbook.read(data, choices)
    text = _decoded(data, choices.encoding)
    for name, module in _DECLARED_FORMATS.items():
        if choices.format == name or (choices.format == AUTO and module.recognises(text, suffix)):
            return name, module.read(text)
    return "text", delimited.read(text, choices)


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff")
    except UnicodeError as error:
        row = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        others = ("utf-8", "windows-1252", "windows-1254", "utf-16")
        answers = tuple(Answer(f"it is {each}", {"encoding": each}) for each in others if each != encoding)
        cause = f"this is not {encoding} text. Save the file as UTF-8, or name its encoding."
        raise UnclearError(cause, row, None, answers) from None


def _by_name(types: dict[str, str], names: list[str]) -> dict[str, str]:
    known = {str(number): name for number, name in enumerate(names, 1)} | {name: name for name in names}
    for key in types.keys() - known.keys():
        raise SinirError(f"The table has no column {quoted(key)} to give a type to.")
    return {known[key]: kind for key, kind in types.items()}


def _typed_columns(grid: Grid, layout: Layout, choices: Choices) -> dict[str, Typed]:
    joined = dict(zip(layout.names, layout.columns, strict=True))

    def read(name: str, choices: Choices, plain_points: bool) -> Typed:
        return ColumnReader(name, joined[name], layout.row_numbers, choices, grid.types.get(name), plain_points).read()

    typed = {}
    for name in joined:
        with suppress(TwoWaysError):
            typed[name] = read(name, choices, plain_points=False)
    agreed = _agreed(typed)
    if grid.own_points and agreed.get("decimal") == "point":
        del agreed["decimal"]
    informed = choices.changed(agreed)
    return {name: typed.get(name) or read(name, informed, grid.plain_points) for name in joined}


def _agreed(typed: dict[str, Typed]) -> dict[str, Any]:
    """The choices that some columns prove and none contradicts."""
    shown = {pair for column in typed.values() for pair in column.shows.items()}
    names = [name for name, _ in shown]
    return {name: value for name, value in shown if names.count(name) == 1}
