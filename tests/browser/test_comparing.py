import csv
import re

from playwright.sync_api import expect


def test_keeping_sweeping_and_the_momentum_experiment(editor):
    page, progress = editor.page, editor.read_out("comparison-progress")
    editor.open("/examples/xor").train_to_the_end()
    first = editor.read_out("epoch").inner_text()
    editor.press("Keep this run")
    editor.press("Reset")
    editor.type_into("Rate", "0.4")
    editor.press("Runs")
    editor.type_into("Name of Run 1", "<Quick>")
    expect(editor.read_out("error-chart")).to_contain_text("<Quick>")
    expect(editor.read_out("kept-runs").get_by_role("columnheader")).to_have_text(["Epoch", "Error", "Score", "Rate"])

    editor.press("Sweep")
    editor.field("Rate values").fill("0.1,0.2")
    editor.press("Start the sweep")
    expect(page.get_by_role("alert")).to_contain_text("put a space between the values")
    editor.field("What to vary").select_option("rule")
    for rule in ("Backpropagation", "As in <Quick>"):
        editor.press(rule)
    editor.field("Length of each run").fill("400")
    editor.press("Start the sweep")
    expect(progress).to_have_text("Done: 60 runs")
    page.reload()
    editor.press("Runs")
    expect(editor.read_out("sweep-table").get_by_role("rowheader")).to_have_text(["Rprop", "Adam", "Backpropagation"])
    assert editor.download(lambda: editor.press("Save sweep curves as PNG")).stat().st_size > 30_000
    saved = editor.download(lambda: editor.press("Save sweep runs as CSV")).read_text("utf-8-sig")
    runs = [run for run in csv.DictReader(saved.splitlines()) if run["run"] == "Backpropagation"]
    assert {run["seed"]: run["epochs"] for run in runs}["0"] == first
    editor.press("Open Backpropagation")
    expect(editor.read_out("epoch")).to_have_text(runs[0]["epochs"])
    editor.press("Undo")
    expect(editor.field("Rate")).to_have_value("0.4")

    editor.command("Does momentum help")
    expect(progress).to_have_text("Done: 300 runs")
    rows = editor.read_out("race-table").locator("tbody tr")
    expect(rows).to_contain_text([re.compile("–.*0.268"), re.compile("440.*0.000896"), re.compile("460.*0.000921")])
    expect(editor.read_out("sweep-table").locator("tbody tr")).to_contain_text(["0%", "76%", "76%"])

    editor.command("Kept runs")
    editor.press("Open <Quick>")
    expect(editor.read_out("epoch")).to_have_text(first)
    editor.press("Delete <Quick>")
    expect(editor.read_out("error-chart")).not_to_contain_text("<Quick>")
