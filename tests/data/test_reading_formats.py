import io
import zipfile
from datetime import date

import openpyxl
import pandas as pd
import pytest
import xlwt

from sinir import SinirError
from tests.data.reading_help import lists, read, values

ARFF = """% Pets
@RELATION pets
@attribute\t'body mass'\tinteger
@attribute class {a, A, 'NA', 007}
@attribute seen date "yyyy-MM-dd"
@data
1.5, a, 2024-01-02
% a comment
?,A,?
3,'NA',"2024-03-04"
"""
FANN = "2 2 1\n0 1\n1\n-1 0.5\n0\n"
SNNS = """SNNS pattern definition file V4.2
generated at Mon Apr 25 15:58:23 1994

No. of patterns : 2
No. of input units : 2
No. of output units : 1
# Input pattern 1:
0
1
# Output pattern 1:
1
-1 0.5 0
"""
PAK = "2\n# Sounds\n0 1 #\n-1 x 007 other weight=2\n2 3\n"
PATTERNS = {"input 1": [0, -1], "input 2": [1, 0.5], "output 1": [1, 0]}
ROWS = [["Pets"], [], ["kind", "mass", "code"], ["cat", 1.234, "007"], ["dog", None, 1], ["cat", 2, "X"]]
SHEET = {"kind": ["cat", "dog", "cat"], "mass": [1.234, None, 2], "code": ["007", "1", "X"]}


def workbook(sheets, kind="xlsx"):
    file = io.BytesIO()
    if kind == "xls":
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    sheet.write(row, column, cell)
        book.save(file)
    else:
        with pd.ExcelWriter(file, engine={"xlsx": "openpyxl", "ods": "odf"}[kind]) as writer:
            for name, rows in sheets.items():
                pd.DataFrame([dict(enumerate(row)) for row in rows], dtype=object).to_excel(
                    writer, sheet_name=name, header=False, index=False
                )
    return file.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_workbooks(kind):
    content = workbook({"Read me": [["Hello"]], "Pets": ROWS, "More": [["x", "y"], [1, 2]]}, kind)
    reading = read(content, "")
    assert lists(reading.table) == SHEET
    assert (reading.understood.sheet, reading.understood.header) == ("Pets", 3)
    assert reading.sheets == ("Read me", "Pets", "More")
    assert values(content, sheet="More") == values(content, sheet=3) == {"x": [1], "y": [2]}
    with pytest.raises(SinirError, match=r"no sheet 'Less'\. Its sheets are 'Read me'"):
        read(content, sheet="Less")


def test_a_workbooks_numbers_and_dates_do_not_depend_on_the_decimal_mark():
    content = workbook({"A": [["x", "y", "day"], [1.234, "2,5", date(2024, 2, 1)]]})
    assert values(content) == values(content, decimal="comma") == {"x": [1.234], "y": [2.5], "day": ["2024-02-01"]}


def test_numbers_that_a_workbook_holds_as_text_may_group_thousands():
    assert values(workbook({"A": [["x", "y"], ["1.500", "2,5"]]})) == {"x": [1500], "y": [2.5]}
    with pytest.raises(SinirError, match="may group thousands"):
        read(workbook({"A": [["x", "y"], ["1.500", 2.5]]}))


def test_a_cell_in_the_far_corner_is_refused():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file)
    with pytest.raises(SinirError, match="far outside"):
        read(file.getvalue())


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr("sinir.data.reading.formats.workbook.MOST_UNPACKED_BYTES", 2 * 10**6)
    file = io.BytesIO(workbook({"Pets": ROWS}))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("more.xml", " " * 2 * 10**6)
    with pytest.raises(SinirError, match="unpack to at most 2 MB"):
        read(file.getvalue())


@pytest.mark.parametrize("kind", ["xlsx", "xls"])
def test_a_cut_workbook_is_refused(kind):
    with pytest.raises(SinirError, match="cannot be read"):
        read(workbook({"Pets": ROWS}, kind)[:900])


def test_arff():
    table = read(ARFF, "").table
    seen = ["2024-01-02", None, "2024-03-04"]
    assert lists(table) == {"body mass": [1.5, None, 3], "class": ["a", "A", "NA"], "seen": seen}
    assert (table.targets, table.dates) == (("class",), {"seen"})


def test_sparse_arff():
    text = "@relation r\n@attribute x real\n@attribute y {no,yes}\n@data\n{0 2}\n{1 yes}\n{0 ?}\n"
    assert values(text) == {"x": [2, 0, None], "y": ["no", "yes", "no"]}


@pytest.mark.parametrize("text", [FANN, "2 2 1\n0 1 1\n-1 0.5 0\n", SNNS])
def test_patterns(text):
    table = read(text, "gate.data").table
    assert (lists(table), table.targets) == (PATTERNS, ("output 1",))


def test_three_whole_numbers_can_begin_a_plain_table():
    assert values("5 2 1\n0 1 1\n1 1 0\n", "plain.data")["column 1"] == [5, 0, 1]


def test_pak():
    table = read(PAK, "sounds.dat").table
    assert lists(table) == {"input 1": [0, -1, 2], "input 2": [1, None, 3], "label": ["#", "007", None]}
    assert table.targets == ("label",)
    assert values("2\n#n a b\n1 2\n") == {"a": [1], "b": [2]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FANN[:-2], "promises 2 patterns of 3 values, which is 6 in all, but the file has 5"),
        (FANN.replace("0.5", "oops"), "Row 4, column 'input 2': 'oops' is not a number"),
        (FANN.replace("2", "999999999", 1), "at most 60,000,000 cells"),
        (SNNS + "7\n", "but the file has 7"),
        (SNNS.replace("# Input pattern 1:", "Maximum input dimensions : [ 2 ]\n[ 1 ]"), "not of the full size"),
        (PAK + "4\n", "Row 6: it has 1 value"),
        (ARFF + "1,a\n", "Row 11: it does not hold 3 values"),
        (ARFF.replace("integer", "relational"), "Row 3"),
    ],
)
def test_broken_files_are_refused(text, message):
    with pytest.raises(SinirError, match=message):
        read(text, "broken.train")


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_a_cell_that_is_merged_downwards_holds_for_each_of_its_rows(engine):
    rigs = {"rig": ["North"] * 3 + ["South"] * 2, "test": [1, 2, 3, 1, 2], "power": [1.5, 2.5, 3.5, 4.5, 5.5]}
    pd.DataFrame(rigs).set_index(["rig", "test"]).to_excel(file := io.BytesIO(), engine=engine, startrow=2, startcol=1)
    assert values(file.getvalue()) == rigs
