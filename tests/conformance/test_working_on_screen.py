import json
import re

import pytest
from playwright.sync_api import expect


def test_the_numbers_on_screen_are_those_that_mazur_published(editor, reference_data):
    cases = json.loads((reference_data / "textbook.json").read_text())["examples"]
    case = next(each for each in cases if each["id"] == "backprop-mazur")
    given, published = case["given"], case["published"]
    cells = dict(zip(["i1", "i2", "o1", "o2"], given["input"] + given["target"], strict=True))
    neurons = {"id": [1, 2, 3, 4, 5, 6], "role": [role for role in ("input", "hidden", "output") for _ in "12"]}
    neurons |= {"x": [0, 0, 260, 260, 520, 520], "y": [0, 120] * 3, "bias": [0, 0, *given["b1"], *given["b2"]]}
    weights = [weight for row in given["W1"] + given["W2"] for weight in row]
    links = {"source": [1, 2, 1, 2, 3, 4, 3, 4], "target": [3, 3, 4, 4, 5, 5, 6, 6], "weight": weights}
    columns = [{"name": name, "type": "number", "values": [value]} for name, value in cells.items()]
    unscaled = [{"name": name, "scale": 1, "offset": 0} for name in cells]
    project = {
        "format": "sinir",
        "version": 1,
        "network": {"neurons": neurons | {"bias_frozen": True}, "links": links},
        "data": {"columns": columns, "targets": ["o1", "o2"]},
        "encoding": {"inputs": unscaled[:2], "targets": unscaled[2:]},
        "rule": {"name": "backprop", "settings": {"rate": given["rate"]}},
    }
    editor.open_project(json.dumps(project))
    editor.press("The working")
    editor.field("Digits").select_option("9")
    step, shown = editor.read_out("working-step"), {}
    expect(step).to_be_visible()
    editor.press("Next in the working")
    for place in range(2, 23):
        expect(editor.read_out("working-place")).to_contain_text(f"{place} of 22 · epoch 1")
        if place == 2:
            expect(step).to_contain_text("0.15⋅0.05 +0.2⋅0.1 +0.35 =0.3775")
        title = re.sub(r" \(.*?\)", "", step.get_by_role("heading").inner_text())
        shown[title] = float(step.locator(".answer").last.text_content().lstrip("=").replace("−", "-"))
        editor.press("Next in the working")

    def new_weights(sources, targets):
        return [shown[f"Weight from {sources}{source} to {targets}{target}"] for target in "12" for source in "12"]

    on_screen = [
        shown["Output of h1"],
        shown["Output of h2"],
        shown["The error"],
        *new_weights("x", "h"),
        *new_weights("h", "y"),
    ]
    in_print = [*published["hidden_before"], published["error_before"], *sum(published["W1"] + published["W2"], [])]  # noqa: RUF017
    assert on_screen == pytest.approx(in_print, abs=case["published_tolerance"])
    expect(editor.read_out("epoch")).to_have_text("1")
    assert list(editor.weights().values()) == pytest.approx(on_screen[3:], abs=1e-9)
