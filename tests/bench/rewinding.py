"""From moving the timeline until that epoch is drawn, in headless Chromium, after each example's whole run."""

import tempfile
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import expect, sync_playwright

from sinir.project.examples import EXAMPLES
from tests.browser.editor import Editor
from tests.serving import Server, launch_browser

MOVES = 8

UNTIL_DRAWN = """(epoch) => new Promise((done) => {
    const [start, readOut] = [performance.now(), document.querySelector("[data-testid=epoch]")];
    const slider = Object.assign(document.querySelector("[aria-label=Timeline]"), { value: epoch });
    slider.dispatchEvent(new Event("input"));
    requestAnimationFrame(function look() {
        readOut.textContent === String(epoch) ? done(performance.now() - start) : requestAnimationFrame(look);
    });
})"""


def waits(editor, name):
    editor.open(f"/examples/{name}").set_speed("End")
    editor.press("Train")
    expect(editor.read_out("run-note")).to_contain_text(".", timeout=90_000)
    expect(editor.page.get_by_role("button", name="Train", exact=True)).to_be_visible(timeout=90_000)
    editor.wait_until_saved()
    last = int(editor.read_out("epoch").inner_text())
    for epoch in np.random.RandomState(0).permutation(last)[:MOVES].tolist():
        editor.page.wait_for_timeout(120)
        yield editor.page.evaluate(UNTIL_DRAWN, epoch)


with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
    editor = Editor(launch_browser(playwright).new_page(viewport={"width": 1440, "height": 900}), server)
    moves = sorted((wait, name) for name in EXAMPLES for wait in waits(editor, name))
times = [wait for wait, _ in moves]
print("| Moves of the timeline | Median | 95th percentile | Worst |\n|---|---|---|---|")
figures = f"{median(times):.0f} ms | {np.percentile(times, 95):.0f} ms | {times[-1]:.0f} ms ({moves[-1][1]})"
print(f"| {len(moves)}, on {len(EXAMPLES)} examples | {figures} |")
