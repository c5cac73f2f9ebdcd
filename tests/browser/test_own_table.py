"""From a spreadsheet to a judged network, its predictions, its link and its export."""

import csv
import re
import runpy

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

import sinir
from tests.serving import eventually


def houses(count=300):
    random = np.random.RandomState(0)
    area, age, town = (
        random.uniform(40, 200, count),
        random.randint(1, 90, count),
        random.choice(["North", "South"], count),
    )
    price = 2000 * area + 60_000 * (town == "North") + random.normal(0, 5000, count)
    return [[f"H{row}", round(area[row], 2), int(age[row]), str(town[row]), round(price[row])] for row in range(count)]


HEADER = ["id", "area", "age", "town", "price"]


@pytest.fixture
def messy_file(tmp_path):
    rows = [[str(cell).replace(".", ",") for cell in row] for row in houses()]
    rows[3][2], rows[5][3] = "NA", rows[5][3].upper()
    lines = ["Sales of last year", "", *map(";".join, [HEADER, *rows])]
    (path := tmp_path / "houses.csv").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    return path


def choose(editor, button, path):
    with editor.page.expect_file_chooser() as chooser:
        editor.press(button)
    chooser.value.set_files(path)


def drop(editor, path):
    script = """([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
    }"""
    editor.canvas.dispatch_event(
        "drop", {"dataTransfer": editor.page.evaluate_handle(script, [path.name, list(path.read_bytes())])}
    )


def use_table(editor):
    with editor.page.expect_navigation():
        editor.press("Use this table")
    expect(editor.field("Predict")).to_be_visible()


def paste(editor, target, text):
    editor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    editor.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    target.press("Control+v")


def test_a_dropped_spreadsheet_gives_an_honest_score_predictions_and_code(editor, messy_file, tmp_path):
    drop(editor.open(), messy_file)
    expect(editor.read_out("table-size")).to_contain_text("300 rows and 5 columns")
    use_table(editor)
    expect(editor.read_out("data-notes")).to_contain_text("'id' is left out")
    editor.train_to_the_end()
    eventually(lambda: float(editor.read_out("headline").inner_text().replace("−", "-")) > 0.98)
    expect(editor.read_out("baseline")).to_contain_text("Guessing the mean")
    expect(editor.read_out("fit-picture")).to_be_visible()
    editor.page.set_viewport_size({"width": 1280, "height": 720})
    boxes = [tab.bounding_box() for tab in editor.page.locator(".result-title > .chip").all()]
    assert len(boxes) == 5 and boxes[0]["y"] == boxes[-1]["y"] and boxes[-1]["x"] + boxes[-1]["width"] < 1280
    editor.press("Inputs")
    expect(editor.read_out("inputs").get_by_role("rowheader")).to_have_text(["area", "town", "age"])
    editor.press("Worst rows")
    editor.read_out("worst-rows").get_by_role("button").first.click()
    expect(editor.field("Use of price")).to_have_value("target")
    editor.press("Check with 5 folds")
    expect(editor.read_out("folds")).to_have_text(re.compile(r"R²: 0\.9\d+ ± "))

    (new := tmp_path / "new.csv").write_text("Town,AGE,area\nnorth,10,100\n=cmd,10,100\n")
    epochs = editor.read_out("epoch").inner_text()
    row = editor.page.get_by_label(re.compile("^age, row")).first
    row.fill("33")
    row.press("Enter")
    editor.wait_until_saved()
    expect(editor.read_out("epoch")).to_have_text(epochs)
    editor.page.get_by_label(re.compile("^Remove row")).first.click()
    expect(editor.read_out("lost-run")).to_contain_text(f"run of {epochs} epochs")
    editor.press("Bring the run back")
    expect(editor.read_out("epoch")).to_have_text(epochs)

    editor.press("Try it")
    (unclear := tmp_path / "unclear.csv").write_text("town;age;area\nNorth;10;1,234\n")
    choose(editor, "Predict a file", unclear)
    assert "1.234" in editor.download(editor.page.get_by_role("alert").get_by_role("button").last.click).read_text()
    rows = list(
        csv.DictReader(
            editor.download(lambda: choose(editor, "Predict a file", new)).read_text("utf-8-sig").splitlines()
        )
    )
    assert float(rows[0]["predicted price"]) == pytest.approx(260_000, rel=0.04) and rows[1]["Town"] == "'=cmd"

    editor.press("Export")
    expect(editor.read_out("export-usage")).to_contain_text("predict")
    (code := tmp_path / "network.py").write_bytes(
        editor.download(lambda: editor.press("Download network.py")).read_bytes()
    )
    answer = runpy.run_path(code)["predict"]({"area": 100, "age": 10, "town": "North"})
    assert np.ravel(list(answer.values()) if isinstance(answer, dict) else answer)[0] == pytest.approx(
        float(rows[0]["predicted price"])
    )
    editor.press("SOM_PAK code book")
    expect(editor.page.get_by_role("alert")).to_contain_text("code book")


def test_a_link_holds_the_rows_only_when_ticked_and_predicts_without_them(editor, new_editor, messy_file):
    choose(editor.open(), "Open your table", messy_file)
    use_table(editor)
    editor.train_to_the_end()
    editor.press("Share")
    expect(editor.read_out("reveals")).to_contain_text("'North', 'South'")
    without = editor.read_out("share-url").inner_text()
    editor.page.get_by_label("Include my rows").check()
    expect(editor.read_out("share-url")).not_to_have_text(without)
    handed_in = editor.read_out("share-url").inner_text()
    editor.page.keyboard.press("Escape")
    editor.press("Share")
    for is_ticked, address in [(True, handed_in), (False, without)]:
        editor.page.get_by_label("Include my rows").set_checked(is_ticked)
        expect(editor.read_out("share-url")).to_have_text(address)
    assert "H17" in editor.page.request.get(handed_in + ".json").text()
    assert "H17" not in editor.page.request.get(without + ".json").text()

    visitor = new_editor().open(without)
    visitor.press("Try it")
    visitor.type_into("area", "100")
    visitor.type_into("age", "")
    visitor.field("town").select_option("South")
    eventually(
        lambda: (
            visitor.read_out("answers").inner_text().split()[1:]
            and abs(float(visitor.read_out("answers").inner_text().split()[1]) - 200_000) < 10_000
        )
    )
    expect(visitor.page.locator(".picture")).to_have_count(0)


def test_what_is_unclear_is_asked_and_a_workbook_offers_its_sheets(editor, tmp_path):
    (dates := tmp_path / "dates.csv").write_text("day,x,y\n01/02/2024,1,2\n03/04/2024,2,5\n")
    choose(editor.open(), "Open your table", dates)
    expect(editor.page.get_by_role("alert")).to_contain_text("Row 2, column “day”")
    editor.page.get_by_role("alert").get_by_role("button").first.click()
    expect(editor.page.get_by_role("region", name="The first rows")).to_contain_text(re.compile("2024-0[12]-0[12]"))
    editor.press("Close")

    book = openpyxl.Workbook()
    for sheet, count in [(book.active, 40), (book.create_sheet("More"), 60)]:
        for row in [HEADER, *houses(count)]:
            sheet.append(row)
    book.save(tmp_path / "houses.xlsx")
    choose(editor, "Open your table", tmp_path / "houses.xlsx")
    editor.field("Sheet").select_option("More")
    expect(editor.read_out("table-size")).to_contain_text("60 rows")
    editor.page.get_by_role("dialog").get_by_label("Predict").select_option("town")
    use_table(editor)
    editor.train_to_the_end()
    expect(editor.read_out("confusion")).to_contain_text("precision")


def test_pasted_cells_refit_the_open_network_as_one_step(editor):
    before = editor.open("/examples/xor").file()
    paste(editor, editor.canvas, "\n".join("\t".join(map(str, row)) for row in [HEADER, *houses(50)]))
    editor.field("With").select_option("keep")
    editor.press("Use this table")
    editor.expect_size(6, 8)
    editor.press("Step")
    expect(editor.read_out("epoch")).to_have_text("1")
    editor.press("Undo")
    editor.press("Undo")
    assert editor.file() == before


def test_a_table_is_typed_and_its_columns_are_changed(editor):
    editor.open("/examples/xor").press("Type one")
    paste(editor, editor.field("a, row 1"), "0\t0\tno\n0\t1\tyes\n1\t0\tyes\n1\t1\tno\n1\t1\tno\n")
    expect(editor.field("y, row 5")).to_have_value("no")
    editor.type_into("a, row 5", "0,5")
    editor.type_into("Name of b", "height")
    editor.press("Remove row 4")
    editor.press("Step")
    expect(editor.read_out("epoch")).to_have_text("1")
    table = sinir.load(editor.download()).project.data.table
    assert (table.column("a").tolist(), list(table.columns)) == ([0, 0, 1, 0.5], ["a", "height", "y"])
    editor.field("Use of height").select_option("ignored")
    editor.expect_size(4, 4)


def test_a_series_gets_lags_and_is_judged_against_its_last_value(editor, tmp_path):
    days = np.datetime64("2020-01-01") + np.arange(400)
    (path := tmp_path / "tide.csv").write_text(
        "day,level\n" + "".join(f"{day},{np.sin(step / 3):.4f}\n" for step, day in enumerate(days))
    )
    drop(editor.open(), path)
    use_table(editor)
    editor.type_into("Lags", "4")
    expect(editor.read_out("data-notes")).to_contain_text("4 earlier values")
    editor.train_to_the_end()
    expect(editor.read_out("baseline")).to_contain_text("the last value")
    expect(editor.read_out("series-picture")).to_be_visible()


def test_a_dropped_fann_network_opens_and_trains_on(editor, tmp_path):
    net = sinir.mlp([2, 3, 1])
    net.export(path := tmp_path / "old.net")
    with editor.open().page.expect_navigation():
        drop(editor, path)
    editor.expect_size(6, 9)
    np.testing.assert_allclose(sinir.load(editor.download()).predict([0.3, 0.6]), net.predict([0.3, 0.6]), atol=1e-6)
    editor.field("Data set").select_option("xor")
    editor.press("Step")
    expect(editor.read_out("epoch")).to_have_text("1")
