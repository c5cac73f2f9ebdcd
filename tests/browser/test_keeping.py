"""Pictures to take away, the list of networks, and access for all."""

import csv
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="a">'


def test_the_diagram_is_saved_as_svg_and_png_with_text_as_text(new_editor):
    editor = new_editor(color_scheme="dark").open("/examples/xor")
    editor.page.mouse.click(*editor.place_of(3, down=-45))
    editor.type_into("Name", "</text><a>")
    editor.command("add a note")
    editor.field("Text").fill(MARKUP)
    editor.page.mouse.click(*editor.place_of(1))
    editor.wait_until_saved()
    svg = ElementTree.parse(editor.download(lambda: editor.command("as svg")))
    assert {"</text><a>", MARKUP, "x₁", "logistic"} <= {element.text for element in svg.findall(".//{*}text")}
    assert {element.tag.partition("}")[2] for element in svg.iter()} == {
        "svg",
        "path",
        "text",
        "g",
        "clipPath",
        "image",
    }
    png = Image.open(editor.download(lambda: editor.command("as png")))
    assert png.getpixel((2, 2)) == (255, 255, 255, 255) and png.width > 2000 and len(png.getcolors(10**6)) > 200


def test_charts_are_saved_as_png_and_csv(editor):
    editor.open("/examples/iris").train_to_the_end()
    rows = list(
        csv.DictReader(editor.download(lambda: editor.press("Save errors as CSV")).read_text("utf-8-sig").splitlines())
    )
    assert [float(row["validation"]) for row in rows] == editor.file()["run"]["history"]["validation"]
    rows = list(
        csv.DictReader(editor.download(lambda: editor.press("Save plane as CSV")).read_text("utf-8-sig").splitlines())
    )
    assert sorted((int(row["row"]), row["class"]) for row in rows)[49:51] == [(50, "setosa"), (51, "versicolor")]
    for name in ("errors", "plane"):
        assert (
            len(Image.open(editor.download(lambda name=name: editor.press(f"Save {name} as PNG"))).getcolors(10**6))
            > 20
        )


def test_networks_are_renamed_duplicated_deleted_and_restored(editor):
    editor.open("/examples/xor").train_to_the_end()
    trained = editor.file()
    editor.wait_until_saved()
    editor.command("my networks")
    editor.type_into("Rename XOR", MARKUP)
    editor.press(f"Duplicate {MARKUP}")
    editor.press(f"Delete {MARKUP}")
    expect(editor.page.get_by_role("link", name="Open")).to_have_count(1)
    assert editor.open().file() == {**trained, "title": f"{MARKUP} (copy)"}
    editor.command("my networks")
    editor.page.get_by_text("Deleted (1)").click()
    editor.press(f"Restore {MARKUP}")
    expect(editor.page.get_by_text("Deleted")).to_have_count(0)
    expect(editor.page.get_by_role("link", name="Open").locator("circle")).to_have_count(10)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_violation(new_editor, theme):
    editor = new_editor(color_scheme=theme)
    examples = ("hopfield-letters", "art1-letters", "som-iris", "digits", "lesson-backpropagation")
    for example, tab in zip(examples, ("The working", "Try it", "Table", "Runs", "Outline"), strict=True):
        editor.open(f"/examples/{example}").train_to_the_end()
        editor.press(tab)
        editor.expect_accessible()
    editor.page.mouse.click(*editor.place_of(3))
    editor.press("Wire")
    editor.expect_accessible()
    for command in ("examples", "share", "my networks", "keyboard", "find a command"):
        editor.command(command)
        expect(editor.page.get_by_role("dialog")).to_be_visible()
        editor.expect_accessible()
        editor.page.keyboard.press("Escape")
