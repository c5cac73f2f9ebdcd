from playwright.sync_api import expect

from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.file import to_bytes

LOG_TICKS = """async (ranges) => {
    const { axes } = (await import("/static/plots/lines.js")).errorAxes({ lines: () => [], isLogarithmic: true });
    return ranges.map((range) => axes[1].splits(null, 1, ...range));
}"""


def test_a_student_follows_a_lesson_into_a_hint_and_out_again(editor):
    page, place, hint = editor.page, editor.read_out("lesson-place"), editor.read_out("problem")
    editor.open().press("Examples")
    pictures = page.locator(".card > img").evaluate_all("(all) => all.map((each) => each.src)")
    assert len({page.request.get(picture, fail_on_status_code=True).body() for picture in pictures}) == len(pictures)
    page.get_by_role("link", name="The perceptron and XOR").click()
    expect(page.locator("[data-pointed-at]")).to_contain_text("output")
    editor.press("Next step")
    expect(page.locator("[data-pointed-at]")).to_contain_text("Rate")
    editor.press("Show the first row")
    expect(editor.read_out("pattern")).to_have_text("1")
    editor.press("Next step")
    editor.wait_until_saved()
    page.reload()
    expect(place).to_have_text("3 of 7")

    editor.press("Next step")
    editor.press("Next step")
    editor.press("Train on XOR")
    expect(editor.field("Data set")).to_have_value("xor")
    editor.set_speed("End")
    expect(hint).to_contain_text("none separates these classes: 2 of 4 rows are wrong after 40 epochs")
    page.set_viewport_size({"width": 1280, "height": 720})
    editor.press("Runs")
    editor.press("Sweep")
    editor.press("Start the sweep")
    expect(editor.read_out("sweep-chart")).to_be_in_viewport()
    expect(editor.read_out("sweep-table").get_by_role("rowheader")).to_have_count(3)
    assert editor.read_out("sweep-table").evaluate("(table) => table.scrollHeight === table.clientHeight")
    canvas = editor.canvas.bounding_box()
    assert canvas["height"] >= 240 and canvas["y"] + canvas["height"] <= hint.bounding_box()["y"]
    assert page.evaluate(LOG_TICKS, [[1, 10**0.5], [10**-0.5, 1], [0.1, 1], [1e-9, 1]]) == [
        [1, 1.5, 2, 3],
        [0.5, 0.7, 1],
        [0.1, 0.2, 0.5, 1],
        [1e-8, 1e-6, 1e-4, 0.01, 1],
    ]
    editor.press("Dismiss")
    expect(hint).to_be_hidden()
    editor.press("Reset")
    editor.press("Train")
    editor.press("Add 4 hidden neurons, and use backpropagation")
    editor.expect_size(7, 12)
    editor.set_speed("End")
    expect(editor.read_out("epoch")).to_have_text("400")
    assert float(editor.read_out("error").inner_text()) < 0.01
    expect(hint).to_be_hidden()

    editor.open("/examples/lesson-backpropagation")
    for _ in range(6):
        editor.press("Next step")
    page.reload()
    expect(editor.read_out("working-step")).to_contain_text("δ of h1")
    editor.press("Ask me")
    expect(editor.read_out("working-step")).to_contain_text("δ of h2")
    editor.type_into("Your answer", "0.03125")
    expect(editor.read_out("working-step")).to_contain_text("Right.")


def test_a_teacher_writes_a_lesson_and_a_reader_gets_only_what_is_safe(new_editor):
    teacher, markup = new_editor(), "<img src=x onerror=alert(1)> & <b>two</b>\nlines"
    rogue = {"title": "Rogue", "button": "Press", "commands": ["selectAll", "remove", "constructor", "step"]}
    teacher.open_project(to_bytes(apply_edits(EXAMPLES["xor"].project(), [{"do": "set_guide", "steps": [rogue]}])))
    teacher.command("Write a lesson")
    teacher.press("Add a step")
    teacher.type_into("The step's title", "First")
    teacher.field("The step's text").fill(markup)
    teacher.field("Points at").focus()
    teacher.field("Points at").select_option("setting:momentum2")
    teacher.field("Button opens").select_option("Table")
    teacher.press("Give the button these settings")
    teacher.page.mouse.click(*teacher.place_of(5))
    teacher.press("Mark the selected neurons")
    teacher.press("Move the step earlier")
    teacher.press("Delete the step")
    expect(teacher.read_out("lesson-place")).to_have_text("1 of 1")
    teacher.press("Undo")
    expect(teacher.field("The step's title")).to_have_value("First")
    teacher.press("Preview")
    teacher.type_into("Rate", "0.25")
    assert teacher.file()["guide"][0]["neurons"] == [5]

    reader = new_editor().open(teacher.share())
    assert reader.read_out("lesson-text").inner_text() == markup
    expect(reader.page.locator("[data-pointed-at]")).to_contain_text("Second momentum")
    expect(reader.field("Second momentum")).to_be_in_viewport()
    reader.press("Next step")
    reader.page.reload()
    expect(reader.read_out("lesson-button")).to_have_attribute("title", "Step")
    reader.press("Press")
    expect(reader.read_out("epoch")).to_have_text("1")
    reader.expect_size(5, 6)
    reader.press("Back one step")
    reader.press("Do it")
    expect(reader.field("Rate")).to_have_value("0.7")
    expect(reader.page.get_by_role("button", name="Table", exact=True)).to_have_attribute("aria-expanded", "true")
