"""`sinir data`: says how a table was read."""

import json
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from sinir.data.reading import Reading

_OPTIONS = [
    click.option("--format", metavar="NAME", help="text, workbook, arff, fann, snns or pak."),
    click.option("--encoding", metavar="NAME", help="Of a text file that is not UTF-8, such as windows-1252."),
    click.option("--sheet", metavar="SHEET", help="A name, or a number counted from 1."),
    click.option("--separator", metavar="NAME", help="comma, semicolon, tab, bar, space or none."),
    click.option("--decimal", metavar="NAME", help="point or comma."),
    click.option("--header", metavar="ROW", help="The row of names, counted from 1, or none."),
    click.option("--day-first/--month-first", default=None, help="How to read 01/02/2024."),
    click.option("--missing", metavar="MARK", multiple=True, help="Another mark for a missing cell, such as -200."),
    click.option("--usual-missing/--no-usual-missing", default=None, help="Whether NA and ? are missing in text."),
    click.option("--merge-labels/--no-merge-labels", default=None, help="Whether Cat and cat are one label."),
    click.option("--type", "types", metavar="COL=TYPE", multiple=True, help="number, text or date."),
]


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options that `read_with_options` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def read_with_options(file: Path, options: dict[str, Any]) -> "Reading":
    from sinir.common.problems import SinirError
    from sinir.data.reading import Choices, UnclearError, read_path

    given = {name: options[name] for name in Choices.declared() if options[name] is not None}
    given["types"] = dict(pair.rpartition("=")[::2] for pair in given["types"])
    if given.get("header", "").isdecimal():
        given["header"] = int(given["header"])
    try:
        return read_path(file, Choices(**given))
    except UnclearError as error:
        raise SinirError(error.question.worded(_as_options)) from None


def _as_options(name: str, value: Any) -> str:
    if name == "day_first":
        return "--day-first" if value else "--month-first"
    if name == "types":
        name, value = "type", [f"{column}={kind}" for column, kind in value.items()]
    return " ".join(f"--{name} {shlex.quote(str(each))}" for each in (value if isinstance(value, list) else [value]))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@reading_options
def data(file: Path, as_json: bool, **options: Any) -> None:
    """Say how a table is read: its rows, and each column's type and missing cells."""
    reading = read_with_options(file, options)
    click.echo(json.dumps(reading.summary()) if as_json else "\n".join(map(printable, _report(reading))))


def _report(reading: "Reading") -> list[str]:
    from sinir.common.problems import counted

    table, understood = reading.table, reading.understood
    found = [
        f"{declared.title.lower()}: {', '.join(value) if isinstance(value, tuple) else value}"
        for name, declared in understood.declared().items()
        if name != "types" and (value := getattr(understood, name)) != declared.default
    ]
    width = max(len(name) for name in ["Column", *table.columns])
    lines = [f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')} ({'; '.join(found)})", ""]
    lines.append(f"{'Column':{width}}  Type    Missing")
    for column in table.summary()["columns"]:
        name = column["name"]
        remarks = f"{reading.units.get(name, '')} {'target' if name in table.targets else ''}".strip()
        lines.append(f"{name:{width}}  {column['type']:6}  {column['missing']:7,}  {remarks}".rstrip())
    return [*lines, "", *table.notes] if table.notes else lines


def printable(line: str) -> str:
    """A file's names must not steer the terminal."""
    return "".join(sign if sign.isprintable() else "?" for sign in line)
