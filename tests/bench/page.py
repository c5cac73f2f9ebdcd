"""The page's waits in headless Chromium, with the kernels compiled: median (worst) ms."""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
from playwright.sync_api import expect, sync_playwright

import sinir
from sinir.project.examples import EXAMPLES
from tests.browser.editor import Editor
from tests.serving import Server, launch_browser

ROUNDS = 7
ENDLESS = "1000000000"

# Milliseconds from a click until an element's text has changed and been drawn.
UNTIL_CHANGE = """([button, watched]) => new Promise((done) => {
    const start = performance.now();
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() - start));
    });
    observer.observe(document.querySelector(watched), { characterData: true, childList: true, subtree: true });
    document.querySelector(button).click();
})"""

# Milliseconds from the start of the navigation until the editor has been drawn.
UNTIL_READY = """() => new Promise(function look(done) {
    const isReady = document.querySelector("[data-testid=network-canvas]");
    requestAnimationFrame(() => (isReady ? done(performance.now()) : look(done)));
})"""


def train_and_pause(editor):
    firsts, pauses = [], []
    for _ in range(ROUNDS + 1):
        firsts.append(editor.page.evaluate(UNTIL_CHANGE, [".train", "[data-testid=epoch]"]))
        editor.page.wait_for_timeout(200)
        pauses.append(editor.page.evaluate(UNTIL_CHANGE, [".train", ".train"]))
        editor.press("Reset")
        expect(editor.read_out("epoch")).to_have_text("0")
        editor.wait_until_saved()
    return firsts[1:], pauses[1:]


def share_of_library_speed(editor, project):
    editor.press("Train")
    readings = []
    for wait in (500, 3000):
        editor.page.wait_for_timeout(wait)
        readings.append((int(editor.read_out("epoch").inner_text()), perf_counter()))
    editor.press("Pause")
    editor.wait_until_saved()
    epochs, seconds = np.diff(readings, axis=0)[0]
    net = sinir.Network.of(project)
    sinir.train(net, epochs=1)
    start = perf_counter()
    sinir.train(net, epochs=int(epochs), goal=None)
    return (perf_counter() - start) / seconds


def spread(milliseconds):
    return f"{median(milliseconds):.0f} ({max(milliseconds):.0f})"


def main():
    expect.set_options(timeout=90_000)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        print("| Example | Page load | Train to first frame | The same, flat out | Pause, flat out | Speed watched |")
        print("|---|---|---|---|---|---|")
        for name in ("xor", "circle", "spirals", "iris"):
            loads = []
            for _ in range(4):
                for profile in browser.contexts:
                    profile.close()
                editor = Editor(browser.new_context(viewport={"width": 1440, "height": 900}).new_page(), server)
                editor.page.goto(f"{server.url}/examples/{name}", wait_until="commit")
                loads.append(editor.page.evaluate(UNTIL_READY))
                editor.read_out("scores").wait_for()
            editor.type_into("Epochs", ENDLESS)
            editor.type_into("Error goal", "")
            paced, _ = train_and_pause(editor)
            editor.set_speed("End")
            flat_out, pauses = train_and_pause(editor)
            timings = " | ".join(map(spread, [loads[1:], paced, flat_out, pauses]))
            print(f"| {name} | {timings} | {share_of_library_speed(editor, EXAMPLES[name].project()):.0%} |")


if __name__ == "__main__":
    main()
