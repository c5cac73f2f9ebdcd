"""The tools for selecting, arranging and wiring, by real pointer and key events."""

import numpy as np
from playwright.sync_api import expect

from tests.large_projects import layered_file
from tests.serving import eventually

HIDDEN_HEAD = {"down": -45}  # From a layer's first neuron to its title.


def selection(editor):
    return editor.page.get_by_role("region", name="Selection").get_by_role("heading", level=2)


def menu_item(editor, at, name):
    editor.page.mouse.click(*at, button="right")
    editor.page.get_by_role("menuitem", name=name).first.click()


def test_tools_are_dragged_from_the_palette(editor):
    editor.open_blank()
    for name, x in [("Input neuron", 200), ("Layer", 400)]:
        editor.page.get_by_role("button", name=name, exact=True).drag_to(
            editor.canvas, target_position={"x": x, "y": 400}
        )
    for name, at in [("Context neuron", (200, 600)), ("Grid", (650, 400)), ("Note", (300, 150))]:
        editor.press("More to add")
        editor.press(name)
        editor.page.mouse.click(*editor.at(*at))
    expect(editor.field("Text")).to_be_focused()
    editor.page.keyboard.type("Mind the gap")
    editor.page.mouse.click(*editor.place_of(1))
    file = editor.file()
    assert file["network"]["neurons"]["role"] == ["input"] + ["hidden"] * 3 + ["context"] + ["hidden"] * 9
    assert (
        file["network"]["groups"]["layout"] == ["column", "rectangular"] and "Mind the gap" in file["captions"]["text"]
    )


def test_box_shift_click_layer_and_links_select(editor):
    page = editor.open("/examples/xor").page
    editor.drag(editor.place_of(1, right=-90, down=-90), editor.place_of(4, right=30, down=30))
    expect(selection(editor)).to_have_text("4 neurons")
    page.keyboard.down("Shift")
    page.mouse.click(*editor.place_of(1))
    page.mouse.click(*editor.place_of(1, right=110))
    page.keyboard.up("Shift")
    expect(selection(editor)).to_have_text("3 neurons and 1 link")
    page.mouse.click(*editor.place_of(3, **HIDDEN_HEAD))
    expect(editor.field("Name")).to_have_value("Hidden")
    page.keyboard.press("Escape")
    menu_item(editor, editor.place_of(3), "Select its links")
    expect(selection(editor)).to_have_text("3 links")
    page.keyboard.press("Delete")
    editor.expect_size(5, 3)


def test_moving_snaps_and_a_selection_is_aligned_distributed_and_tidied(editor):
    tidy = editor.open("/examples/circle").table("neurons")
    editor.drag(editor.place_of(3), editor.place_of(9, right=3, down=-170))
    assert editor.table("neurons")["x"][2] == tidy["x"][8]
    editor.page.keyboard.press("a")
    editor.command("align in a column")
    editor.command("distribute vert")
    neurons = editor.table("neurons")
    assert len(set(neurons["x"][2:8])) == 1 and np.ptp(np.diff(sorted(neurons["y"][2:8]))) < 0.02
    editor.page.keyboard.press("Shift+T")
    assert editor.table("neurons") == tidy


def test_duplicating_and_pasting_in_another_tab_keep_exact_weights(editor, new_editor):
    weights = editor.open("/examples/xor").weights()
    editor.page.keyboard.press("Control+a")
    editor.page.keyboard.press("Control+c")
    editor.page.keyboard.press("Control+d")
    editor.expect_size(10, 12)
    assert list(editor.weights().values()) == 2 * list(weights.values())
    tab = new_editor(beside=editor).open_blank()
    tab.page.keyboard.press("Control+v")
    expect(selection(tab)).to_have_text("5 neurons")
    assert tab.weights() == weights


def test_layers_are_wired_one_to_one_at_random_and_with_a_self_loop(editor):
    editor.open_blank().press("Layer")
    for x in (150, 400, 650):
        editor.drag(editor.at(x, 300), editor.at(x, 552))
    editor.press("Wire")
    for pattern, source, target in [("One to one", 1, 5), ("Random", 5, 9)]:
        editor.press(pattern)
        editor.drag(editor.place_of(source, **HIDDEN_HEAD), editor.place_of(target, **HIDDEN_HEAD))
    editor.expect_size(12, 4 + 8)
    editor.press("Delayed")
    editor.drag(editor.place_of(2, right=-15), editor.place_of(2, right=15))
    links = editor.table("links")
    assert links["source"][:4] == [1, 2, 3, 4] and links["target"][:4] == [5, 6, 7, 8]
    assert (links["source"][-1], links["target"][-1], links["kind"][-1]) == (2, 2, "delayed")


def test_a_links_end_is_dragged_to_another_neuron_with_its_weight(editor):
    weights = editor.open("/examples/xor").weights()
    editor.page.mouse.click(*editor.place_of(1, right=110))
    editor.drag(editor.place_of(3, right=-38), editor.place_of(5))
    expect(selection(editor)).to_have_text("x₁ → y")
    assert editor.weights()[1, 5] == weights[1, 3] and (1, 3) not in editor.weights()


def test_a_layer_that_is_dropped_among_links_goes_between_their_layers_as_one_step(editor):
    before = editor.open("/examples/xor").file()
    editor.press("Layer")
    editor.page.mouse.click(*editor.place_of(3, right=110, down=42))
    editor.expect_size(8, 4 + 6 + 3)
    assert (3, 5) not in editor.weights() and np.diff(sorted(set(editor.table("neurons")["x"]))).min() > 215
    editor.page.keyboard.press("Control+z")
    assert editor.file() == before


def test_a_layer_grows_and_shrinks_during_a_run_which_goes_on(editor):
    editor.open("/examples/circle").type_into("Epochs", "1000000")
    editor.press("Train")
    expect(editor.read_out("epoch")).not_to_have_text("0")
    editor.page.mouse.click(*editor.place_of(8, right=14, down=60))
    editor.expect_size(10, 21)
    editor.page.mouse.click(*editor.place_of(3, **HIDDEN_HEAD))
    editor.type_into("Neurons", "4")
    editor.expect_size(7, 12)
    changed_at = eventually(lambda: editor.curve()["changes"])[-1]["epoch"]
    eventually(lambda: int(editor.read_out("epoch").inner_text()) > changed_at + 3)


def test_weights_are_frozen_randomised_pruned_and_pasted_as_a_matrix(editor):
    before = editor.open("/examples/xor").weights()
    editor.page.mouse.click(*editor.place_of(3))
    expect(editor.page.get_by_role("img", name="The activation function")).to_be_visible()
    menu_item(editor, editor.place_of(3), "Freeze the weights")
    editor.page.keyboard.press("a")
    editor.page.get_by_text("Incoming weights").click()
    editor.press("Randomise")
    assert {link for link, weight in editor.weights().items() if weight != before[link]} == {(1, 4), (2, 4)}

    editor.press("As a table")
    editor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    editor.page.evaluate("(text) => navigator.clipboard.writeText(text)", "1,5\t-2\r\n0.05\t4\r\n")
    editor.field("From x₁ to hidden neuron h1").press("Control+v")
    expect(editor.field("From x₂ to hidden neuron h2")).to_have_value("4")
    editor.field("From x₂ to hidden neuron h2").press("Control+v")
    expect(editor.page.get_by_text("2 × 2 weights do not fit")).to_be_visible()
    editor.press("Close")
    editor.press("Prune")
    assert editor.weights() == {(1, 3): 1.5, (2, 3): -2, (2, 4): 4, (3, 5): before[3, 5], (4, 5): before[4, 5]}


def test_xor_is_built_and_trained_by_keyboard_alone(editor):
    editor.open().command("new blank")
    expect(editor.page.get_by_text("A blank canvas")).to_be_visible()
    # Two inputs, a layer and an output; the inputs to the layer; the layer to the output.
    for key in ["Shift+I", "Shift+I", "Shift+L", "Shift+O"]:
        editor.page.keyboard.press(key)
    for keys in [
        [".", "c", ".", ".", "a", "c"],
        [",", ",", ",", "Escape", ".", ".", "c", ".", "a", "c"],
        ["c", ".", "c"],
    ]:
        for key in keys:
            editor.page.keyboard.press(key)
    editor.expect_size(6, 9)
    editor.page.keyboard.press("t")
    expect(editor.read_out("truth-table").get_by_role("img", name="right")).to_have_count(4)

    editor.page.get_by_role("button", name="Outline").press("Enter")
    expect(editor.page.get_by_role("list", name="The network's layers")).to_contain_text(
        "from hidden neuron h1, weight"
    )


def test_two_fingers_zoom_and_one_drags(new_editor):
    editor = new_editor(viewport={"width": 1180, "height": 820}, has_touch=True).open("/examples/xor")
    session = editor.page.context.new_cdp_session(editor.page)

    def touch(*frames):
        for kind, points in zip(
            ["touchStart"] + ["touchMove"] * (len(frames) - 1) + ["touchEnd"], [*frames, []], strict=True
        ):
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
            )

    def width():
        return editor.place_of(5)[0] - editor.place_of(1)[0]

    before = width()
    touch(*([editor.at(300 - gap, 150), editor.at(300 + gap, 150)] for gap in (100, 90, 80, 70, 60, 50)))
    eventually(lambda: abs(width() / before - 0.5) < 0.05)
    touch(*([editor.place_of(3, down=-down)] for down in (0, 60, 60)))
    assert editor.table("neurons")["y"][2] < -90


def test_a_large_network_folds_shows_heat_maps_and_is_edited_whole(editor):
    editor.open_project(layered_file([100, 40, 3], rows=30)).expect_size(143, 4120)
    editor.page.mouse.click(*editor.place_of(4, right=110, down=84))
    expect(selection(editor)).to_have_text("4,000 links")
    editor.field("Frozen").check()
    assert sum(editor.table("links")["frozen"]) == 4000
    editor.page.mouse.click(*editor.place_of(104, down=84))
    assert editor.place_of(120)  # It was hidden in the fold.
