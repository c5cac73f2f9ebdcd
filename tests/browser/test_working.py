import math
import re

import pytest
from playwright.sync_api import expect


def test_practising_stepping_back_cards_and_documents(editor):
    editor.open("/examples/xor")
    page, step, place = editor.page, editor.read_out("working-step"), editor.read_out("working-place")
    editor.press("The working")
    expect(place).to_have_text("1 of 20 · epoch 1, pattern 1 of 4")
    editor.press("Activation")
    net = float(re.search(r"exp\(−\(?(−?[\d.]+)", step.locator(".values").text_content())[1].replace("−", "-"))
    output = 1 / (1 + math.exp(-net))

    editor.press("Practice")
    expect(step.locator(".answer")).to_have_count(0)
    for typed, verdict in [
        (f"{-output:.3f}", "sign"),
        ("7", "Not quite"),
        (f"{output:.4f}".replace(".", ","), "Right."),
    ]:
        editor.type_into("Your answer", typed) if verdict != "Right." else [
            editor.field("Your answer").fill(typed),
            editor.press("Check"),
        ]
        expect(step).to_contain_text(verdict)
    page.keyboard.press("Enter")
    expect(place).to_contain_text("4 of 20")
    editor.press("Practice")

    start = editor.weights()
    editor.field("Step by").select_option("epoch")
    editor.press("Next in the working")
    expect(place).to_have_text("1 of 20 · epoch 2, pattern 1 of 4")
    editor.field("Step by").select_option("operation")
    editor.press("Back in the working")
    expect(place).to_have_text("20 of 20 · epoch 1, pattern 4 of 4")

    page.mouse.click(*editor.place_of(3))
    expect(editor.read_out("card").locator(".formula")).to_have_count(5)
    expect(page.get_by_role("img", name="The history of this bias")).to_be_visible()
    editor.press("Save as")
    markdown = editor.download(lambda: editor.press("Markdown")).read_text()
    assert markdown.startswith("# Backpropagation: epoch 1, pattern 4 of 4")
    editor.press("Save as")
    with page.expect_popup() as printable:
        editor.press("Page to print")
    expect(printable.value.get_by_role("heading", name="9. δ of y1")).to_be_visible()

    editor.command("Add a hidden neuron")
    expect(place).to_contain_text("1 of 2")
    editor.press("Undo")
    editor.field("Timeline").fill("0")
    expect(editor.read_out("timeline")).to_have_text("0 of 1")
    assert editor.weights() == start


def test_rewinding_shows_the_run_as_it_was_and_loses_nothing(editor):
    editor.open("/examples/xor")
    editor.type_into("Epochs", "40")
    editor.train_to_the_end()
    early, curve = editor.weights(), editor.curve()["curves"][0]
    editor.type_into("Rate", "0.2")
    editor.press("Train")
    expect(editor.read_out("epoch")).to_have_text("80")
    late = editor.weights()

    editor.field("Timeline").fill("12")
    expect(editor.read_out("timeline")).to_have_text("12 of 80")
    expect(editor.field("Rate")).to_have_value("0.7")
    assert editor.curve()["curves"][0] == curve[:12]
    editor.wait_until_saved()
    editor.field("Timeline").fill("40")
    expect(editor.read_out("epoch")).to_have_text("40")
    assert editor.weights() == early

    editor.field("Timeline").fill("30")
    expect(editor.read_out("epoch")).to_have_text("30")
    editor.press("Train")
    expect(editor.read_out("timeline")).to_have_text("40")
    (kept,) = editor.file()["kept_runs"]
    assert pytest.approx(list(late.values()), abs=0) == kept["project"]["network"]["links"]["weight"]
