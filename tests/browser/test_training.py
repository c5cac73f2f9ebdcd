"""The controls of a run."""

from playwright.sync_api import expect

from tests.serving import eventually


def test_step_reset_and_new_weights(editor):
    start = editor.open("/examples/xor").file()["network"]
    curves = []
    for _ in range(2):
        for _ in range(3):
            editor.press("Step")
        expect(editor.read_out("epoch")).to_have_text("3")
        curves.append(editor.curve())
        editor.press("Reset")
        expect(editor.read_out("epoch")).to_have_text("0")
        assert editor.file()["network"] == start
    assert curves[0] == curves[1]
    editor.press("New random weights")
    assert editor.file()["network"]["links"]["weight"] != start["links"]["weight"]


def test_the_rate_changes_mid_run_and_pause_holds(editor):
    editor.open("/examples/circle").type_into("Epochs", "1,000,000")
    editor.press("Train")
    expect(editor.read_out("epoch")).not_to_have_text("0")
    editor.type_into("Rate", "0,02")
    changed_at = eventually(lambda: editor.curve()["changes"])[-1]["epoch"]
    eventually(lambda: int(editor.read_out("epoch").inner_text()) > changed_at + 3)
    editor.press("Pause")
    editor.wait_until_saved()
    paused = editor.file()
    assert paused["rule"]["settings"]["rate"] == 0.02
    expect(editor.read_out("epoch")).to_have_text(str(paused["run"]["epoch"]))

    curve = editor.curve()
    editor.press("log")
    editor.press("Data and learning panel")
    editor.page.set_viewport_size({"width": 1280, "height": 720})
    editor.page.reload()
    expect(editor.read_out("epoch")).to_have_text(str(paused["run"]["epoch"]))
    assert (editor.curve(), editor.file()) == (curve, paused)


def test_divergence_is_explained_and_one_click_mends_it(editor):
    editor.open("/examples/adaline-blobs").type_into("Rate", "9")
    editor.press("Train")
    expect(editor.read_out("problem")).to_contain_text("the rate 9 is too high")
    assert not any(word in editor.page.inner_text("body") for word in ("NaN", "Infinity", "undefined"))
    editor.set_speed("End")
    editor.page.get_by_role("button", name="Train again with the rate").click()
    expect(editor.read_out("epoch")).to_have_text("100")
    assert float(editor.read_out("error").inner_text()) < 0.15
    expect(editor.read_out("problem")).to_be_hidden()


def test_bad_settings_are_refused_beside_their_field(editor):
    before = editor.open("/examples/xor").file()
    for text, complaint in [
        ("-1", "must be a number from 0"),
        ("fast", "finite number"),
        ("1,500", "could mean either"),
    ]:
        editor.type_into("Rate", text)
        expect(editor.page.get_by_role("alert")).to_contain_text(complaint)
    assert editor.file() == before
    editor.type_into("Momentum", "1")
    expect(editor.page.get_by_text("cannot settle")).to_be_visible()


def test_other_data_refits_the_network_as_one_step(editor):
    before = editor.open("/examples/xor").file()
    editor.field("Data set").select_option("iris")
    expect(editor.canvas).to_have_accessible_name("The network: 9 neurons and 14 links")
    editor.press("Step")
    expect(editor.read_out("epoch")).to_have_text("1")
    editor.press("Undo")
    editor.press("Undo")
    assert editor.file() == before


def test_trying_a_row_answers_in_the_terms_of_the_data(editor):
    editor.open("/examples/iris").train_to_the_end()
    editor.press("Try it")
    for label, value in {
        "sepal length": "5",
        "sepal width": "3.5",
        "petal length": "1.4",
        "petal width": "0.2",
    }.items():
        editor.type_into(label, value)
    expect(editor.read_out("answers")).to_contain_text("setosa")
