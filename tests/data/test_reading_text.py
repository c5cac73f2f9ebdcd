import re

import pytest

from sinir import SinirError
from sinir.data.reading import Choices, UnclearError, read_bytes, read_path
from tests.data.reading_help import lists, read, values

CLEAN = "kind,when,price\ncat,2024-01-15,1234.5\ndog,2024-02-03,\ncat,2024-03-25,-3.5\ncat,2024-12-01,20\n"
TABLE = {
    "kind": ["cat", "dog", "cat", "cat"],
    "when": ["2024-01-15", "2024-02-03", "2024-03-25", "2024-12-01"],
    "price": [1234.5, None, -3.5, 20],
}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
HEADER, BODY = CLEAN.split("\n", 1)


def dated(form):
    return re.sub(r"(\d{4})-(\d\d)-(\d\d)", form, CLEAN)


VARIANTS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs stripped from line ends": CLEAN.replace(",\n", "\n").replace(",", "\t"),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1234", "1.234"),
    "thousands spaces": EUROPEAN.replace("1234", "1\u202f234"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + EUROPEAN,
    "title": "Pets, 2024\n\n" + CLEAN,
    "padded title": "Pets,,\n,,\n" + CLEAN,
    "comments": "# From the shop, by hand, today\n" + CLEAN.replace("dog", "# a, b, c\ndog"),
    "details": "Exported:,2025-10-08\nRate,50,\n" + CLEAN,
    "group names": "About,,Money\n" + CLEAN,
    "units": f"{HEADER}\n,,$\n{BODY}",
    "units in brackets": f"{HEADER}\n[-],[date],[lira]\n{BODY}",
    "header in a comment": "# " + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "padding": CLEAN.replace(",", " , "),
    "totals and a remark": CLEAN + "Total,,1251\n\nSource: the shop\n",
    "joined files": CLEAN.replace("dog", f"{HEADER}\ndog"),
    "fence": f"```csv\n{CLEAN}```\n",
    "Markdown": re.sub(r"(?m)^(.+)$", r"| \1 |", f"{HEADER}\n---,---,--:\n{BODY}".replace(",", " | ")),
    "aligned": "".join("{:6}{:12}{:>7}\n".format(*line.split(",")) for line in CLEAN.splitlines()),
    "spaces": CLEAN.replace(",\n", ",?\n").replace(",", " "),
    **{f"missing as {mark}": CLEAN.replace(",\n", f",{mark}\n") for mark in ("NA", "?", "n/a", "-", "#DIV/0!")},
    **{f"label {label}": CLEAN.replace("cat", label, 1) for label in (" cat ", "CAT", "ｃａｔ", "cat.", "cat\0")},
    **{f"minus as {minus}": CLEAN.replace("-3.5", minus) for minus in ("−3.5", "(3.5)", "3.5-", "-35E-1")},
    "currency": re.sub(r",([-.\d]+)\n", r",$\1\n", CLEAN),
    "day first": dated(r"\3/\2/\1"),
    "month first": dated(r"\2/\3/\1"),
    "dotted dates": dated(r"\3.\2.\1"),
    "midnight": dated(r"\1/\2/\3 12:00 AM"),
    "month names": CLEAN.replace("2024-01-15", "15 Jan 2024").replace("2024-02-03", '"February 3, 2024"'),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_gives_the_clean_table(variant):
    reading = read(VARIANTS[variant])
    assert lists(reading.table) == TABLE
    assert reading.table.types == {"kind": "text", "when": "date", "price": "number"}
    assert lists(read_bytes(VARIANTS[variant].encode(), "", reading.understood).table) == TABLE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeffa;b;y\r\n1,5;2,5;0\r\n3,0;4,5;1", {"a": [1.5, 3], "b": [2.5, 4.5], "y": [0, 1]}),
        ("1,5 2,5\n3,25 4,5\n", {"column 1": [1.5, 3.25], "column 2": [2.5, 4.5]}),
        ("0,1\n1,0\n", {"column 1": [0, 1], "column 2": [1, 0]}),
        ("x\n1,5\n2,25\n", {"x": [1.5, 2.25]}),
        ("1\n2\n3\n", {"column 1": [1, 2, 3]}),
        ("name\nAda King\nBo Ek\n", {"name": ["Ada King", "Bo Ek"]}),
        ("x y\n100 200\n300 400\n", {"x": [100, 300], "y": [200, 400]}),
        ("name      age\nAda King  36\nBo        7\n", {"name": ["Ada King", "Bo"], "age": [36, 7]}),
        ("room\tn\nRoom 1\t5\nRoom 2\t6\n", {"room": ["Room 1", "Room 2"], "n": [5, 6]}),
        ("A long title here\nx y\n1 2\n3 4\n", {"x": [1, 3], "y": [2, 4]}),
        ("% fat,# of legs\n1,2\n", {"% fat": [1], "# of legs": [2]}),
        ("By,Bo\nRate,50\n\nx,y\n1,2\n3,4\n5,6\n", {"x": [1, 3, 5], "y": [2, 4, 6]}),
        ("x,y\n\ns,kg\n\n1,2\n\n3,4\n", {"x": [1, 3], "y": [2, 4]}),
        ("# x y\n1 2\n3 4\n", {"x": [1, 3], "y": [2, 4]}),
        ("a,b\nx,u\nx,v\n", {"a": ["x", "x"], "b": ["u", "v"]}),
        ("x,u\nx,v\ny,u\n", {"column 1": ["x", "x", "y"], "column 2": ["u", "v", "u"]}),
        ("x,class\n1,0\n2,1\n3,X\n4,007\n", {"x": [1, 2, 3, 4], "class": ["0", "1", "X", "007"]}),
        ("id,class\na,X\nb,0\nc,1\n", {"id": ["a", "b", "c"], "class": ["X", "0", "1"]}),
        ("zip,id\n01234,12345678901234567\n98765,2\n", {"zip": ["01234", "98765"], "id": ["12345678901234567", "2"]}),
        ("land,2019,2020\nA,5,6\nB,7,8\n", {"land": ["A", "B"], "2019": [5, 7], "2020": [6, 8]}),
        ("0,1,2\n.5,.1,.2\n.3,.4,.6\n", {"0": [0.5, 0.3], "1": [0.1, 0.4], "2": [0.2, 0.6]}),
        (",x,x\n0,1,2\n1,3,4\n", {"column 1": [0, 1], "x": [1, 3], "x (3)": [2, 4]}),
        ("#,colour\n1,#fff\n2,none\n", {"#": [1, 2], "colour": ["#fff", "none"]}),
        ("colour,n\n#fff,1\n#000,2\n", {"colour": ["#fff", "#000"], "n": [1, 2]}),
        ('a,b\n"x,\n""y""",1\n=1+1,2\n', {"a": ['x,\n"y"', "=1+1"], "b": [1, 2]}),
        ("a;b\n1,234;0,5\n2,345;1\n", {"a": [1.234, 2.345], "b": [0.5, 1]}),
        ("a;b\n1.234;0,5\n2.345;1\n", {"a": [1234, 2345], "b": [0.5, 1]}),
        ("a,b\n1.234,1\n2.345,2\n", {"a": [1.234, 2.345], "b": [1, 2]}),
        ("a,b\n01/02/2024,13/02/2024\n", {"a": ["2024-02-01"], "b": ["2024-02-13"]}),
        ("t,n\n2024-01-02 3:04 pm,1\n", {"t": ["2024-01-02T15:04:00"], "n": [1]}),
        ("a,b\n1_0,10²\n2_0,10³\n", {"a": ["1_0", "2_0"], "b": ["10²", "10³"]}),
        ("a,b\n1,NA\n2,\n", {"a": [1, 2], "b": [None, None]}),
        ("a,b\ne\u0301,1\né,2\n", {"a": ["é", "é"], "b": [1, 2]}),
    ],
)
def test_small_tables(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("content", "row", "column", "outcomes"),
    [
        ("n;x\na;7\nb;1,234\n", 3, "x", [[7, 1234], [7, 1.234]]),
        ("n\tx\na\t1.234\n", 2, "x", [[1.234], [1234]]),
        ("Title\n\nn,x\n1,01/02/2024\n", 4, "x", [["2024-02-01"], ["2024-01-02"]]),
        ("n,x\n1,1.5\n2,about 2\n3,2.5\n", 3, "x", [[1.5, None, 2.5], ["1.5", "about 2", "2.5"]]),
        ("n,x\n1,1.5\n2,inf\n3,2.5\n", 3, "x", [[1.5, None, 2.5], ["1.5", "inf", "2.5"]]),
        ("n;x\n1,5;1.5\n2,5;2,5\n3,5;1.234\n", 4, "x", [[1.5, 2.5, 1.234], [1.5, 2.5, 1234]]),
        ("n,x\n1,2 kg\n2,500 g\n", 3, "x", [[2, None], ["2 kg", "500 g"]]),
        ("Source,Lab\nx,y\n1,2\n3,4\n", 1, None, [[2, 4], [2, 4]]),
        ("Two words\n1 2 3\n4 5 6\n", 1, None, [[3, 6]]),
        ("7,x\n1,2\n3,4\n", 1, None, [[2, 4], ["x", "2", "4"]]),
        (b"n,x\n1,\xfe\n", 2, None, [["þ"], ["ş"]]),
    ],
)
def test_what_is_ambiguous_is_asked_and_each_answer_settles_it(content, row, column, outcomes):
    with pytest.raises(UnclearError, match=f"Row {row}.* Choose ") as refusal:
        read(content)
    question = refusal.value.question
    assert (question.row, question.column) == (row, column)
    assert [[*values(content, **answer.choices).values()][-1] for answer in question.answers[:2]] == outcomes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("a,b\n", "no rows"),
        ("a,b\n1,2\n1,5,2\n3,4\n", "Row 3: it has 3 cells, but the table has 2"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "Row 3: it has 2 cells"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "Row 1: it has 2 names, but the row below has 4 cells"),
        ('a,b\n1,"x\n2,y\n3,"z"\n', "Row 2: a quote is not closed"),
        ('a,b\n1,x\n2,"y\n', "Row 3: a quote is not closed"),
        ('[{"a": 1, "b": 2}]', "JSON"),
    ],
)
def test_broken_tables_are_refused(text, message):
    with pytest.raises(SinirError, match=message):
        read(text)


def test_choices_overrule_what_would_be_worked_out():
    assert values("1,5\n2,5\n", separator="none") == {"column 1": [1.5, 2.5]}
    assert values("a;b\n9;8\n1;2\n", header=2, separator=";") == {"9": [1], "8": [2]}
    assert values("a;b\n-200,0;x\n1;-200\n2;y\n", missing=-200) == {"a": [None, 1, 2], "b": ["x", None, "y"]}
    assert values("a,b\n007,1.0\n", types={"a": "number", 2: "text"}) == {"a": [7], "b": ["1.0"]}
    assert values("a,n\nNA,1\nna,2\n", usual_missing=False, merge_labels=False)["a"] == ["NA", "na"]
    assert values(CLEAN.encode("utf-16"), encoding="utf-16") == TABLE


@pytest.mark.parametrize(
    "choices", [{"decimal": "dot"}, {"header": 0}, {"header": 99}, {"types": {"x": "text"}}, {"types": {"kind": "int"}}]
)
def test_bad_choices_are_refused(choices):
    with pytest.raises(SinirError):
        read(CLEAN, **choices)


def test_it_reports_what_it_understood():
    reading = read("Pets\nkind;when;mass\n;;kg\ncat;13/01/2024;1,5\nCat;01/02/2024;2\ncat;02/02/2024;3\n")
    types = {"kind": "text", "when": "date", "mass": "number"}
    assert reading.understood == Choices(
        format="text", separator="semicolon", decimal="comma", header=2, day_first=True, types=types
    )
    assert reading.units == {"mass": "kg"}
    assert reading.table.notes == (
        "Skipped 1 row of titles, from row 1: 'Pets'.",
        "Skipped 1 row of units, from row 3: 'kg'.",
        "Merged 1 spelling in the column 'kind': 'Cat' as 'cat'.",
    )


def test_cells_far_down_a_long_table_count():
    text = "x,y\n" + "1.5,2\n" * 30_000
    assert values(text + "NA,3\n")["x"][-2:] == [1.5, None]
    with pytest.raises(UnclearError, match="Row 30002, column 'x'"):
        read(text + "oops,3\n")


def test_limits(tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(600_000_001)
    with pytest.raises(SinirError, match="at most 600 MB"):
        read_path(tmp_path / "big.csv")
    with pytest.raises(SinirError, match="at most 50,000 columns"):
        read("1," * 50_001)
    monkeypatch.setattr("sinir.data.table.MOST_CELLS", 11)
    with pytest.raises(SinirError, match="at most 11 cells"):
        read(CLEAN)


def test_a_header_of_two_rows_names_every_column():
    table = values(
        "Tests,,,,,\nRig,Inlet,,Outlet,,Power\n,Min,Max,Min,Max,\nNorth,1,2,3,4,5\nSouth,2,3,4,5,6\n"
        + "A,1,1,1,1,1\n" * 4
    )
    assert list(table) == ["Rig", "Inlet Min", "Inlet Max", "Outlet Min", "Outlet Max", "Power"]
    assert table["Power"][:2] == [5, 6]


def test_subtotals_and_footnotes_are_no_rows_but_a_category_called_total_is():
    rows = "rig,test,power\nNorth,a,1\nNorth,b,2\nNorth Total,,3\nTotal,c,4\nSouth,d,5\nAverage,,3\n* Since June,,\n"
    assert values(rows)["power"] == [1, 2, 4, 5]


def test_a_point_between_commas_groups_thousands_where_the_file_suggests_so():
    assert values("price,area\n1.234,3\n2.500,4\n")["price"] == [1.234, 2.5]
    assert values('price,area\n1.234,"3,5"\n2.500,4\n')["price"] == [1234, 2500]
    assert values("price,area\n1.234,3.5\n950,4\n")["price"] == [1.234, 950]
    with pytest.raises(UnclearError, match="may group thousands"):
        read("price,area\n1.234,3\n950,4\n")


def test_months_in_other_languages():
    days = [
        "3. März 2024",
        "3-Mrz-24",
        "3 mars 2024",
        "3 de marzo de 2024",
        "3 AĞUSTOS 2024",
        "3 Mayıs 2024",
        "3 juil. 2024",
    ]
    months = [day[5:7] for day in values("day;x\n" + "".join(f"{day};1\n" for day in days))["day"]]
    assert months == ["03", "03", "03", "03", "08", "05", "07"]
    assert "a month's name that Sinir does not know" in read("day;x\n3 lutego 2024;1\n4 lipca 2024;2\n").table.notes[0]


def test_a_column_with_both_decimal_marks_is_read_with_a_note():
    content = "n;x\n1;1.5\n2;2,5\n3;3.25\n4;1.234,5\n"
    assert values(content)["x"] == [1.5, 2.5, 3.25, 1234.5]
    assert "both decimal points and decimal commas" in read(content).table.notes[0]
