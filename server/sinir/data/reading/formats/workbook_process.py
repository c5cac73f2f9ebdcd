"""A program that takes a request and a workbook, and writes lines of JSON: what it found, then a sheet's rows."""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

_Range = tuple[tuple[int, int], tuple[int, int]]  # Its first and its last cell, as row and column from 0.
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    _limit_memory(request["most_memory"])
    data = sys.stdin.buffer.read()
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheet = _chosen(book, request["sheet"])
    if sheet is None or sheet.start is None:
        print(json.dumps({"sheets": book.sheet_names, "sheet": None}))
        return
    size = {"height": sheet.height, "width": sheet.width, "first_row": sheet.start[0] + 1}
    print(json.dumps({"sheets": book.sheet_names, "sheet": sheet.name, **size}))
    if sheet.height * sheet.width <= request["most_cells"]:
        try:
            ranges: Iterable[_Range] = sheet.merged_cell_ranges
        except MergedCellsNotSupported:
            ranges = _merged_in_ods(data, sheet.name)
        for row in _merged_down(sheet.to_python(), sheet.start, ranges):
            print(json.dumps([_text(cell, request["decimal"]) for cell in row]))


def _merged_down(rows: list[list[Any]], start: tuple[int, int], ranges: Iterable[_Range]) -> list[list[Any]]:
    """A cell that is merged over several rows holds for each of them. One that is merged across stays one cell."""
    top, left = start
    has_cells = [any(cell != "" for cell in row) for row in rows]
    for (first, column), (last, _) in ranges:
        if 0 <= first - top < len(rows) and 0 <= column - left < len(rows[0]):
            for place in range(first - top + 1, min(last - top + 1, len(rows))):
                if has_cells[place]:
                    rows[place][column - left] = rows[first - top][column - left]
    return rows


def _merged_in_ods(data: bytes, sheet: str) -> Iterator[_Range]:
    """calamine does not read these."""
    content, row, is_wanted = zipfile.ZipFile(io.BytesIO(data)).read("content.xml"), 0, False
    if b"number-rows-spanned" not in content:
        return
    for event, element in ElementTree.iterparse(io.BytesIO(content), ("start", "end")):
        if (event, element.tag) == ("start", f"{_ODS}table"):
            row, is_wanted = 0, element.get(f"{_ODS}name") == sheet
        elif (event, element.tag) == ("end", f"{_ODS}table-row"):
            column = 0
            for cell in element if is_wanted else ():
                if (rows := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                    yield (row, column), (row + rows - 1, column)
                column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            row += int(element.get(f"{_ODS}number-rows-repeated", 1))
            element.clear()


def _limit_memory(most: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _chosen(book: CalamineWorkbook, wanted: str | int | None) -> CalamineSheet | None:
    """By default, the first visible sheet with more than a line or a column of remarks, or else with anything."""
    if wanted is not None:
        by_number = {str(number): name for number, name in enumerate(book.sheet_names, 1)}
        name = wanted if isinstance(wanted, str) and wanted in book.sheet_names else by_number.get(str(wanted))
        return book.get_sheet_by_name(name) if name else None
    fallback = None
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(each.name)
            if sheet.height > 1 and sheet.width > 1:
                return sheet
            fallback = fallback or (sheet if sheet.height else None)
    return fallback


def _text(cell: Any, decimal: str) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A fourth decimal sets the number 1.234 apart from that text, which may mean 1234.
        return (text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text).replace(".", decimal)
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


if __name__ == "__main__":
    main()
