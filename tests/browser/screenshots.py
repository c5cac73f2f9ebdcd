"""Makes the gallery's thumbnails and the README's picture: `python -m tests.browser.screenshots [NAME]...`"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from sinir.guides import GUIDES
from sinir.project.examples import EXAMPLES
from tests.browser.editor import Editor
from tests.serving import Server, launch_browser

ROOT = Path(__file__).parents[2]
SIZE = (300, 240)
PLOT_MARGINS = (44, 6, 12, 34)  # Left, top, right and bottom, as in static/plots/frame.js.
SCALE = 2
# Where the first picture is not the telling one. None is the network itself.
TABS = {"encoder": None, "adam-digits": "Confusion", "adaline-noise": "Remainder", "hopfield-overload": "Memories"}
TABS |= {"levenberg-marquardt-sine": None}


def of_example(editor, example):
    editor.train_to_the_end()
    tab = TABS.get(example.name, None if example.model == "mcculloch-pitts" else "")
    menu = editor.page.locator("select", has=editor.page.get_by_role("option", name=tab or "", exact=True))
    if tab and menu.count():  # Many pictures are offered in a menu.
        menu.select_option(label=tab)
    elif tab:
        editor.press(tab)
    editor.page.mouse.move(0, 0)
    editor.page.wait_for_timeout(2500 if example.model.startswith("art") else 500)
    return of_network(editor) if tab is None else of_result(editor)


def of_lesson(editor, name):
    step, presses, subject = LESSONS[name]
    for _ in range(step - 1):
        editor.press("Next step")
    if presses:
        editor.read_out("lesson-button").click()
    if name == "lesson-neuron":  # It would be a speck.
        editor.press("Zoom in")
        editor.press("Zoom in")
    editor.page.wait_for_timeout(8000)
    return subject(editor)


def of_network(editor):
    editor.page.locator(".stage > :not(canvas)").evaluate_all("(all) => all.forEach((each) => each.remove())")
    image = Image.open(io.BytesIO(editor.canvas.screenshot()))
    trim = max((image.height - image.width * SIZE[1] // SIZE[0]) // 2, 0)
    return image.crop((0, trim, image.width, image.height - trim))


def of_sweep(editor):
    return Image.open(io.BytesIO(editor.read_out("sweep-chart").locator(".holder").screenshot()))


def of_result(editor):
    picture = editor.page.locator(".picture").first
    plot = picture.locator(":scope > .plot > canvas")
    image = Image.open(io.BytesIO((plot if plot.count() else picture).screenshot()))
    if not plot.count() or picture.get_attribute("data-testid") == "map-picture":
        return image
    left, top, right, bottom = (SCALE * (margin + 2) for margin in PLOT_MARGINS)
    return image.crop((left, top, image.width - right, image.height - bottom)).resize(SIZE, Image.LANCZOS)


LESSONS = {  # The step, whether its button is pressed, and what is pictured.
    "lesson-neuron": (1, False, of_network),
    "lesson-perceptron": (7, True, of_result),
    "lesson-backpropagation": (5, False, of_network),
    "lesson-momentum": (5, True, of_sweep),
    "lesson-maps": (1, False, of_result),
    "lesson-memories": (2, True, of_network),
}


def main(names):
    expect.set_options(timeout=90_000)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        profile = launch_browser(playwright).new_context(
            viewport={"width": 1440, "height": 900}, device_scale_factor=SCALE
        )
        editor = Editor(profile.new_page(), server)
        for name in names or [*EXAMPLES, *GUIDES]:
            editor.open(f"/examples/{name}")
            image = of_lesson(editor, name) if name in GUIDES else of_example(editor, EXAMPLES[name])
            image.thumbnail(SIZE, Image.LANCZOS)
            image.save(ROOT / "static" / "thumbnails" / f"{name}.webp", quality=85)
        if not names:
            editor.open("/examples/spirals").press("Train")
            editor.page.wait_for_timeout(2200)
            editor.page.screenshot(path=ROOT / "docs" / "screenshot.png", scale="css")


if __name__ == "__main__":
    main(sys.argv[1:])
