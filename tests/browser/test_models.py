"""Each model in the page: what its picture shows, and what can be done with it."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.decomposition import PCA

from sinir.guides import GUIDES
from sinir.project.examples import EXAMPLES
from sinir.project.templates import TEMPLATES
from tests.serving import eventually

UNITS_UNDER_THE_POINTER = """async (canvas) => {
    const [box, units] = [canvas.getBoundingClientRect(), new Set()];
    for (let clientX = box.left; clientX < box.right; clientX += 8)
        for (let clientY = box.top; clientY < box.bottom; clientY += 8) {
            canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
            await null;
            units.add(canvas.nextElementSibling.textContent.split(" ")[0]);
        }
    return [...units].filter(Boolean);
}"""


def picture(editor, kind):
    """What the page was last sent for the picture, once that is showing."""
    expect(editor.read_out(f"{kind}-picture")).to_be_visible()
    return editor.page.evaluate(
        """async (kind) => {
            const { results } = await import("/static/model/state.js");
            const plain = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
            return JSON.parse(JSON.stringify(results.value.pictures.find((each) => each.kind === kind), plain));
        }""",
        kind,
    )


def trained(editor, example, kind):
    editor.open(f"/examples/{example}").train_to_the_end()
    return eventually(
        lambda: (shown := picture(editor, kind))["time"] == int(editor.read_out("epoch").inner_text()) and shown
    )


def stroke(editor, canvas, *shares):
    """Drags through points given as shares of the canvas's width and height."""
    box, mouse = canvas.bounding_box(), editor.page.mouse
    points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in shares]
    mouse.move(*points[0])
    mouse.down()
    for point in points[1:]:
        mouse.move(*point, steps=8)
    mouse.up()


def test_every_model_is_made_from_a_template_stepped_and_shared(editor, new_editor):
    editor.open_blank()
    visitor = new_editor()
    for model in TEMPLATES:
        editor.field("Model").select_option(model)
        expect(editor.field("Rule")).to_have_value(TEMPLATES[model].rule.name)
        expect(editor.read_out("epoch")).to_have_text("0")
        editor.press("Step")
        expect(editor.read_out("epoch")).to_have_text("1")
        expect(visitor.open(editor.share()).read_out("epoch")).to_have_text("1")
        expect(visitor.read_out("scores")).to_have_text(editor.read_out("scores").text_content())


def test_mcculloch_pitts_inputs_are_toggled_on_the_canvas(editor):
    answers = editor.open("/examples/mcculloch-pitts-half-adder").read_out("answers")
    expect(answers).to_have_text("sum0carry0")
    for neuron, expected in [(1, "sum1carry0"), (2, "sum0carry1"), (1, "sum1carry0")]:
        editor.page.mouse.click(*editor.place_of(neuron))
        expect(answers).to_have_text(expected)
    expect(editor.read_out("truth-table").get_by_role("img", name="right")).to_have_count(4)


def test_hebb_steps_pattern_by_pattern(editor):
    editor.open("/examples/hebb-and").press("Step")
    expect(editor.read_out("pattern")).to_have_text("1")
    assert editor.file()["network"]["links"]["weight"] == 1
    editor.train_to_the_end()
    assert eventually(lambda: np.allclose(picture(editor, "plane")["lines"], [2, 2, -2]))


def test_the_perceptrons_line_separates_and(editor):
    plane = trained(editor, "perceptron-and", "plane")
    a, b, c = plane["lines"]
    assert (np.reshape(plane["points"], (-1, 2)) @ [a, b] + c >= -1e-6).tolist() == [False, False, False, True]


def test_adaline_ends_at_the_bottom_of_its_bowl(editor):
    bowl = trained(editor, "adaline-blobs", "bowl")
    assert np.linalg.norm(np.subtract(bowl["now"], bowl["best"])) < 0.2 * np.linalg.norm(
        np.subtract(bowl["start"], bowl["best"])
    )


def test_a_drawn_digit_is_read_and_the_confusion_is_counted(editor):
    trained(editor, "digits", "pad")
    stroke(editor, editor.read_out("pad"), (0.25, 0.07), (0.75, 0.07), (0.62, 0.5), (0.4, 0.95))
    stroke(editor, editor.read_out("pad"), (0.3, 0.52), (0.8, 0.52))
    expect(editor.read_out("pad-answer")).to_have_text("7")
    editor.press("Confusion")
    counts = np.array(picture(editor, "confusion")["counts"])
    assert counts.shape == (10, 10) and np.trace(counts) >= 0.95 * counts.sum() > 500


def test_points_of_a_new_class_are_painted_and_erased(editor):
    plot = editor.open("/examples/xor").read_out("plane-picture").locator("canvas")
    editor.press("Paint a new class")
    stroke(editor, plot, (0.5, 0.4), (0.6, 0.45))
    expect(editor.canvas).to_have_accessible_name("The network: 7 neurons and 10 links")
    columns = {column["name"]: column["values"] for column in editor.file()["data"]["columns"]}
    assert set(columns["y"][4:]) == {"2"} and all(0.2 < x < 0.8 for x in columns["x₁"][4:])
    eventually(lambda: len(picture(editor, "plane")["rows"]) > 4)
    editor.press("Erase points")
    stroke(editor, plot, (0.5, 0.4), (0.6, 0.45))
    expect(editor.page.get_by_text("4 rows")).to_be_visible()


@pytest.mark.parametrize("example", ["temporal-xor", "sunspots"])
def test_a_recurrent_net_follows_its_target_over_time(editor, example):
    target, prediction = (line["values"] for line in trained(editor, example, "series")["lines"])
    assert np.corrcoef(target, prediction)[0, 1] > 0.85


def test_hopfield_recalls_a_noisy_letter_and_stores_a_painted_pattern(editor):
    trained(editor, "hopfield-letters", "recall")
    editor.press("Start from X")
    expect(editor.page.get_by_role("button", name="Remove from the data")).to_be_visible()
    stroke(editor, editor.read_out("pad"), (0.5, 0.05))
    eventually(lambda: picture(editor, "recall")["pad"]["pattern"][:5] == [1, -1, 1, -1, 1])
    energies = picture(editor, "recall")["energies"]
    assert energies == sorted(energies, reverse=True) and energies[-1] < energies[0]
    editor.press("Play")
    expect(editor.read_out("recall")).to_have_text("Recalled X")

    editor.press("Clear")
    editor.press("Add noise")
    eventually(lambda: sum(picture(editor, "recall")["pad"]["pattern"]) == 4 - 31)
    editor.press("Add to the data")
    expect(editor.page.get_by_text("5 rows")).to_be_visible()


def test_a_hopfield_net_is_wired_by_hand(editor):
    editor.open_blank().field("Rule").select_option("hopfield")
    editor.press("Input neuron")
    editor.page.mouse.click(*editor.at(250, 300))
    editor.field("Activation").select_option("step")
    editor.page.mouse.click(*editor.at(450, 300))
    editor.wire(1, 2)
    editor.field("Data set").select_option("and")
    editor.train_to_the_end()
    assert editor.file()["network"]["links"]["kind"] == "symmetric"
    assert len(picture(editor, "recall")["ids"]) == 2


def test_the_tour_visits_every_city(editor):
    assert sorted(trained(editor, "hopfield-tour", "tour")["tour"]) == list(range(10))


def test_each_prototype_lies_in_its_own_cell(editor):
    plane = trained(editor, "clusters", "plane")
    size, (across, up) = plane["surface"]["size"], plane["axes"]
    x, y = np.reshape(plane["prototypes"]["points"], (-1, 2)).T
    columns, rows = (x - across["low"]) / (across["high"] - across["low"]), (up["high"] - y) / (up["high"] - up["low"])
    cells = np.reshape(plane["surface"]["cells"], (size, size))
    assert cells[(rows * size).astype(int), (columns * size).astype(int)].tolist() == list(range(5))


def test_a_map_shows_labels_distances_hits_and_components(editor):
    assert set(trained(editor, "som-iris", "map")["labels"]) >= {0, 1, 2}
    values = {}
    for layer in ("U-matrix", "Hits", "Component: petal length"):
        editor.field("The cells show").select_option(layer)
        values[layer] = eventually(
            lambda layer=layer: (shown := picture(editor, "map"))["layer"] == layer and shown["values"]
        )
    assert sum(values["Hits"]) == 150 and min(values["U-matrix"]) > 0
    assert 1 < min(values["Component: petal length"]) < 2 and 5.5 < max(values["Component: petal length"]) < 7
    editor.press("Plane")
    plane, rows = picture(editor, "plane"), EXAMPLES["som-iris"].project().patterns.inputs
    assert [axis["title"] for axis in plane["axes"]] == ["component 1", "component 2"]
    points, components = np.reshape(plane["points"], (-1, 2)), PCA(2).fit_transform(rows)
    np.testing.assert_allclose(np.sort(abs(points), axis=0), np.sort(abs(components), axis=0), atol=1e-5)
    editor.field("Across").select_option("petal width")
    assert eventually(lambda: picture(editor, "plane")["axes"][0]["title"] == "petal width")
    assert len(picture(editor, "plane")["prototypes"]["lattice"]) == 2 * (6 * 8 + 5 * 17)

    cube = picture(editor.open("/examples/som-cube"), "map")
    assert cube["slices"] == 5 and np.bincount(cube["depths"]).tolist() == [25] * 5
    units = editor.read_out("map-picture").locator(".plot > canvas").evaluate(UNITS_UNDER_THE_POINTER)
    assert set(units) == {f"y{unit}" for unit in range(1, 126)}  # Every slice is drawn, and none over another.


def test_lvq_shows_its_window_and_a_pattern_pulls_only_its_own_class(editor):
    plane = trained(editor, "lvq-overlap", "plane")
    assert 0 < np.mean(plane["surface"]["window"]) < 1
    editor.field("Variant").select_option("lvq1")
    plane = eventually(lambda: "window" not in (shown := picture(editor, "plane"))["surface"] and shown)
    assert sorted(plane["prototypes"]["moves"]) == [-1] + [0] * 8  # It is shown a pattern that it gets wrong.


def test_counterpropagation_gives_a_step_for_each_cell(editor):
    curve = trained(editor, "counterprop", "curve")
    assert len(set(zip(curve["cells"], curve["line"], strict=True))) == len(set(curve["line"])) == 20


@pytest.mark.parametrize("example", ["art1-letters", "art2-spectra"])
def test_art_opens_templates_and_more_of_them_when_it_is_more_vigilant(editor, example):
    templates = editor.open(f"/examples/{example}").read_out("templates").locator("figure")
    expect(editor.read_out("search")).to_contain_text("new unit")
    count = trained(editor, example, "search")["free"].count(0)
    expect(templates).to_have_count(count)
    expect(editor.read_out("search")).to_contain_text("resonance")
    editor.field("Vigilance slider").press("End")
    editor.press("Reset")
    editor.train_to_the_end()
    eventually(lambda: templates.count() > count)


def test_a_rule_that_does_not_fit_says_why(editor):
    editor.open("/examples/clusters").field("Rule").select_option("art1")
    expect(editor.read_out("problem")).to_contain_text("0 and 1")
    editor.field("Rule").select_option("lvq")
    expect(editor.read_out("problem")).to_contain_text("no column of class labels")


def test_the_gallery_has_every_example_with_its_picture(editor):
    editor.open().press("Examples")
    cards = editor.page.get_by_role("dialog").get_by_role("link")
    examples = editor.page.request.get(f"{editor.server.url}/api/examples").json()
    expect(cards).to_have_count(len(examples) + len(GUIDES))
    for source in cards.locator("img").evaluate_all("(images) => images.map((image) => image.src)"):
        assert editor.page.request.get(source).ok, source
    cards.filter(has_text="Iris").first.click()
    expect(editor.field("Data set")).to_have_value("iris")
