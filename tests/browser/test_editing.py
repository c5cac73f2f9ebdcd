"""Changing a network on the canvas."""

from playwright.sync_api import expect


def test_layers_are_placed_and_wired_whole(editor):
    editor.open_blank().page.keyboard.press("l")
    editor.drag(editor.at(150, 250), editor.at(150, 334))
    editor.field("Role").select_option("input")
    editor.page.mouse.click(*editor.at(400, 290))
    editor.press("Output neuron")
    editor.page.mouse.click(*editor.at(650, 290))
    editor.press("Wire")
    editor.drag(editor.place_of(1, down=-45), editor.place_of(3, down=-45))
    editor.drag(editor.place_of(3, down=-45), editor.place_of(6))
    expect(editor.canvas).to_have_accessible_name("The network: 6 neurons and 9 links")
    editor.press("Step")
    expect(editor.read_out("epoch")).to_have_text("1")


def test_moving_and_deleting_are_undone_and_redone(editor):
    keyboard = editor.open("/examples/xor").page.keyboard
    files = [editor.file()]
    editor.drag(editor.place_of(3), editor.place_of(3, right=40, down=-60))
    files.append(editor.file())
    assert files[1]["network"]["neurons"]["y"][2] == files[0]["network"]["neurons"]["y"][2] - 60
    keyboard.press("Delete")
    expect(editor.canvas).to_have_accessible_name("The network: 4 neurons and 3 links")
    files.append(editor.file())
    for expected, keys in [(1, "Control+z"), (0, "Control+z"), (1, "Control+Shift+z"), (2, "Control+y")]:
        expect(editor.page.get_by_role("button", name="Undo" if keys == "Control+z" else "Redo")).to_be_enabled()
        keyboard.press(keys)
        assert editor.file() == files[expected]


def test_escape_cancels_a_drag(editor):
    before, mouse = editor.open("/examples/xor").file(), editor.page.mouse
    mouse.move(*editor.place_of(3))
    mouse.down()
    mouse.move(*editor.place_of(3, right=80), steps=3)
    editor.page.keyboard.press("Escape")
    mouse.up()
    assert editor.file() == before


def test_panning_and_zooming_change_only_the_view(editor):
    before, mouse = editor.open("/examples/xor").file(), editor.page.mouse
    fitted = [editor.place_of(1), editor.place_of(5)]
    editor.press("Pan")
    editor.drag(editor.at(300, 120), editor.at(340, 150))
    assert [round(now - then) for now, then in zip(editor.place_of(1), fitted[0], strict=True)] == [40, 30]
    zoom = editor.page.locator(".zoom").inner_text()
    editor.page.keyboard.down("Control")
    mouse.wheel(0, 100)
    editor.page.keyboard.up("Control")
    expect(editor.page.locator(".zoom")).not_to_have_text(zoom)
    assert editor.place_of(5)[0] - editor.place_of(1)[0] < 0.9 * (fitted[1][0] - fitted[0][0])
    editor.press("Fit to the screen")
    assert [editor.place_of(1), editor.place_of(5)] == fitted
    assert editor.file() == before


def test_a_weight_typed_with_a_comma_in_a_german_browser_is_the_same_in_an_english_one(new_editor):
    german = new_editor(locale="de-DE").open("/examples/xor")
    on_link = {"right": 110}
    german.page.mouse.click(*german.place_of(1, **on_link))
    weight = german.file()["network"]["links"]["weight"][0]
    expect(german.field("Weight")).to_have_value(repr(weight))
    german.type_into("Weight", "0,5")
    english = new_editor(locale="en-GB").open(german.share())
    english.page.mouse.click(*english.place_of(1, **on_link))
    expect(english.field("Weight")).to_have_value("0.5")


def test_a_bias_is_edited_where_it_is_drawn_and_an_activation_in_the_panel(editor):
    editor.open("/examples/xor").page.mouse.click(*editor.place_of(4, down=36))
    expect(editor.field("Value")).to_be_focused()
    editor.page.keyboard.type("-1.25\n")
    editor.field("Activation").select_option("relu")
    neurons = editor.file()["network"]["neurons"]
    assert (neurons["bias"][3], neurons["activation"][3]) == (-1.25, "relu")


def test_leaving_a_field_commits_to_the_neuron_that_it_was_typed_for(editor):
    before = editor.open("/examples/xor").file()["network"]["neurons"]["bias"]
    editor.page.mouse.click(*editor.place_of(3))
    editor.field("Bias").fill("7")
    editor.page.mouse.click(*editor.place_of(4))
    assert editor.file()["network"]["neurons"]["bias"] == [*before[:2], 7, *before[3:]]


def test_what_cannot_train_is_named_and_mended(editor):
    editor.open("/examples/xor").page.mouse.click(*editor.place_of(3))
    editor.field("Activation").select_option("step")
    expect(editor.read_out("problem")).to_contain_text("hidden neuron h1 can only jump")
    editor.press("Use the logistic function")
    expect(editor.read_out("problem")).to_be_hidden()

    editor.wire(5, 3)
    expect(editor.read_out("problem")).to_contain_text("form a cycle")
    expect(editor.canvas).to_have_accessible_name("The network: 5 neurons and 6 links")
    editor.press("Add it as a delayed link")
    assert editor.file()["network"]["links"]["kind"][-1] == "delayed"


def test_text_stays_text(editor, new_editor):
    markup = "</script><img src=x onerror=alert(1)>"
    editor.open("/examples/xor").type_into("Title", markup)
    editor.field("Notes").fill(markup)
    visitor = new_editor().open(editor.share())
    expect(visitor.field("Title")).to_have_value(markup)
    expect(visitor.page.locator(".notes")).to_have_text(markup)
    expect(visitor.page.locator("img[src=x]")).to_have_count(0)
