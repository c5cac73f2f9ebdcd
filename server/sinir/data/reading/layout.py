"""Finds the table in a grid: its names, and its cells without the titles, comments, empty rows and totals."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, dropwhile, islice

from sinir.common.columns import LONGEST_TEXT
from sinir.common.problems import SinirError, counted, quoted
from sinir.data.reading.cells import FILLER, MISSING, is_value, is_word, tidy
from sinir.data.reading.choices import AUTO
from sinir.data.reading.grid import JOINT, Grid, Row, check_size
from sinir.data.reading.header import find_top, with_groups
from sinir.data.reading.questions import Answer, UnclearError

_FIRST_ROWS = 200
_LAST_ROWS = 20
_CELLS_AT_ONCE = 5000  # Few enough to stay in the processor's cache while rows become columns.
_COMMENT = re.compile(r"(?:#+|//)\s(?!of )|##")
_RULE = re.compile(r"```\w*|(?=.*(?:---|===))[-=+|: ]*")
_TOTAL = re.compile(r"(?:grand )?totals?|sum|average|mean|(?:genel )?toplam|summe|gesamt|totale|итого|合计|合計")
_SUBTOTAL = re.compile(r"(?:sub-?|.+ )?total|ara toplam|zwischensumme|sous-total")


@dataclass
class Layout:
    names: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # Cells joined by JOINT: a sixth of the memory of a list.
    row_numbers: list[int] = field(default_factory=list)
    header: int | str = AUTO
    units: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def skip(self, what: str, rows: list[Row]) -> None:
        if rows:
            number, cells = rows[0]
            text = quoted(tidy(" ".join(cells)))
            self.notes.append(f"Skipped {counted(len(rows), 'row')} of {what}, from row {number}: {text}.")


def lay_out(grid: Grid, header: int | str) -> Layout:
    layout = Layout()
    if grid.names is None:
        _find_table(layout, grid, header)
    else:
        layout.columns, layout.names = _columns(layout, grid.rows, len(grid.names)), grid.names
    if not layout.row_numbers or not layout.names:
        raise SinirError("The file has no rows of data.")
    if max(map(len, layout.names)) > LONGEST_TEXT:
        raise SinirError(f"A column's name can have at most {LONGEST_TEXT:,} characters.")
    return layout


def _find_table(layout: Layout, grid: Grid, header: int | str) -> None:
    comments: list[Row] = []
    rows = _content(grid.rows, comments, header)
    if isinstance(header, int):
        rows = dropwhile(lambda row: row[0] < header - 1, rows)
    first: list[Row] = []
    for number, cells in islice(rows, _FIRST_ROWS):
        check_size(1, len(cells))
        first.append((number, [cell.strip() for cell in cells]))
    if not first:
        return
    top = find_top(first, header)
    body = first[top.data :]
    titles = first[: min(place for place in (top.groups, top.header, top.data) if place is not None)]
    heading = first[top.header] if top.header is not None else None
    if not heading and header == AUTO and body:
        heading = _header_in_comment(comments, body[0])
    elif heading and _COMMENT.match(heading[1][0]):
        heading = heading[0], _names_in_comment(heading[1])
    elif heading and top.groups is not None:
        heading = heading[0], with_groups(heading[1], first[top.groups][1])
    layout.header, names = heading or ("none", [])
    width, least = _widths(names, body)
    if heading and len(names) < width:
        names = ["", *names]

    fits = (grid.short_rows or (least <= len(cells) and _length(cells) <= width) for _, cells in body)
    if heading and body and not any(fits):
        cause = f"it has {counted(least, 'name')}, but the row below has {counted(len(body[0][1]), 'cell')}."
        raise UnclearError(cause, heading[0], None, (Answer("it is only a title", {"header": "none"}),))
    data = _of_width(_without_footer(layout, chain(body, rows), names), width, 0 if grid.short_rows else least)
    columns = _columns(layout, data, width)
    layout.skip("titles", titles)
    layout.skip("comments", comments)
    names = [tidy(name.replace(JOINT, "")) if name.strip(FILLER) else "" for name in _padded(names, width)]
    kept = [place for place in range(width) if names[place] or columns[place].strip(FILLER + JOINT)]
    layout.names, layout.columns = _distinct([names[place] for place in kept]), [columns[place] for place in kept]
    if not heading:
        layout.notes.append("There is no header row, so the columns are numbered.")
    if top.units is not None:
        units = _padded(first[top.units][1], width)
        named = zip(layout.names, (units[place] for place in kept), strict=True)
        layout.units = {name: unit.strip("()[]") for name, unit in named if unit not in MISSING and tidy(unit) != name}
        layout.skip("units", [first[top.units]])


def _content(rows: Iterator[Row], comments: list[Row], header: int | str) -> Iterator[Row]:
    """The rows that are not empty, a drawn line or a comment."""
    width = 0
    for number, cells in rows:
        start = cells[0].strip() if cells else ""
        if not start[-1:].isalnum() or start[0] in "#%/`":
            text = "".join(cells).strip(FILLER)
            if not text or _RULE.fullmatch(text):
                continue
            # A full row may begin with a label like #1, or with the name "#".
            is_short = (
                start.startswith(("#", "% ")) and len(cells) < max(width, 2) and width != 1 and start not in MISSING
            )
            if number != header and (is_short or _COMMENT.match(start)):
                comments.append((number, cells))
                continue
        width = len(cells)
        yield number, cells


def _header_in_comment(comments: list[Row], first: Row) -> Row | None:
    """numpy and gnuplot write the names as a comment just above the data."""
    for row in comments:
        number, names = row[0], _names_in_comment(row[1])
        if number + 1 == first[0] and len(names) == len(first[1]) > 1 and all(map(is_word, names)):
            comments.remove(row)
            return number, names
    return None


def _names_in_comment(cells: list[str]) -> list[str]:
    names = [cells[0].lstrip("#%/ "), *(cell.strip() for cell in cells[1:])]
    return names if len(names) > 1 else names[0].split()


def _widths(names: list[str], body: list[Row]) -> tuple[int, int]:
    """The number of cells in a row, and the least there can be without the empty ones at the end."""
    if names:
        # R leaves out the name of its first column, which counts the rows.
        counts_rows = all(
            len(cells) == len(names) + 1 and cells[0] == str(count) and cells[-1]
            for count, (_, cells) in enumerate(body, 1)
        )
        extra = len(body) > 2 and counts_rows
        return len(names) + extra, _length(names) + extra
    width = Counter(len(cells) for _, cells in body).most_common(1)[0][0]
    return width, max(_length(cells) for _, cells in body if len(cells) == width)


def _length(cells: list[str]) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell.strip(FILLER)), default=0)


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


def _without_footer(layout: Layout, rows: Iterator[Row], names: list[str]) -> Iterator[Row]:
    """Leaves out subtotals, remarks and totals at the end, and the header where files were joined."""
    held: list[Row] = []
    repeats: list[Row] = []
    totals: list[Row] = []
    for row in rows:
        if row[1] == names and len(names) > 1:
            repeats.append(row)
            continue
        if held and "" in row[1] and _is_subtotal(row[1], held[-1][1]):
            totals.append(row)
            continue
        held.append(row)
        if len(held) > _LAST_ROWS:
            yield held.pop(0)
    end = len(held)
    while end > 1 and _is_footer([cell.strip() for cell in held[end - 1][1]], held[: end - 1]):
        end -= 1
    yield from held[:end]
    layout.skip("repeated names", repeats)
    layout.skip("totals or remarks", sorted(totals + held[end:]))


def _is_subtotal(cells: list[str], above: list[str]) -> bool:
    """A category may be called Total too, but then its row is as full as the others."""
    filled = filter(None, cells)
    if not _SUBTOTAL.fullmatch(next(filled, "").strip(" :").casefold()) or any(map(is_word, filled)):
        return False
    return any(upper and not cell for cell, upper in zip(cells, above, strict=False))


def _is_footer(cells: list[str], above: list[Row]) -> bool:
    place, label = next(((place, cell) for place, cell in enumerate(cells) if cell), (0, ""))
    rest = [cell for cell in cells[place + 1 :] if cell]
    earlier = [row[place].strip() for _, row in above if place < len(row)]
    if not is_word(label) or label in earlier or _length(above[0][1]) < 2:
        return False
    if rest:
        return bool(_TOTAL.fullmatch(label.casefold().rstrip(":"))) and not any(map(is_word, rest))
    is_remark = ": " in label or label.startswith("*") or label.count(" ") >= (1 if len(cells) == 1 else 4)
    return place == 0 and (is_value(earlier[0]) or is_remark)


def _of_width(rows: Iterator[Row], width: int, least: int) -> Iterator[Row]:
    for number, cells in rows:
        if len(cells) != width and (len(cells) < least or _length(cells) > width):
            wanted = least if len(cells) < least else width
            raise UnclearError(
                f"it has {counted(len(cells), 'cell')}, but the table has {counted(wanted, 'column')}. "
                "Check the separator, and put quotes around cells that contain it.",
                number,
            )
        yield number, cells if len(cells) == width else _padded(cells, width)


def _columns(layout: Layout, rows: Iterable[Row], width: int) -> list[str]:
    check_size(1, width)
    parts: list[list[str]] = [[] for _ in range(width)]
    rows = iter(rows)
    while batch := list(islice(rows, max(32, _CELLS_AT_ONCE // max(width, 1)))):
        layout.row_numbers += [number for number, _ in batch]
        check_size(len(layout.row_numbers), width)
        for part, cells in zip(parts, zip(*(cells for _, cells in batch), strict=True), strict=True):
            joined = JOINT.join(cells)
            if joined.count(JOINT) >= len(cells):  # Some exports pad their cells with that very character.
                joined = JOINT.join(cell.replace(JOINT, "") for cell in cells)
            part.append(joined)
    return [JOINT.join(parts.pop()) for _ in range(width)][::-1]


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for place, given in enumerate(names, 1):
        name = given or f"column {place}"
        while name in taken:
            name += f" ({place})"
        taken[name] = None
    return list(taken)
