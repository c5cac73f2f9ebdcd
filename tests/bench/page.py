"""The page's waits in headless Chromium, with the kernels compiled: median (worst) ms."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import expect, sync_playwright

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


def spread(milliseconds):
    return f"{median(milliseconds):.0f} ({max(milliseconds):.0f})"


def main():
    expect.set_options(timeout=90_000)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        print("| Example | Page load | The next load | Train to first frame | The same, flat out |")
        print("|---|---|---|---|---|")
        for name in ("xor", "circle", "spirals", "iris"):
            loads = [], []
            for _ in range(4):
                for profile in browser.contexts:
                    profile.close()
                editor = Editor(browser.new_context(viewport={"width": 1440, "height": 900}).new_page(), server)
                for times in loads:
                    editor.page.goto(f"{server.url}/examples/{name}", wait_until="commit")
                    times.append(editor.page.evaluate(UNTIL_READY))
                    editor.read_out("scores").wait_for()
            editor.type_into("Epochs", ENDLESS)
            editor.type_into("Error goal", "")
            paced, _ = train_and_pause(editor)
            editor.set_speed("End")
            flat_out, _ = train_and_pause(editor)
            timings = " | ".join(map(spread, [*(times[1:] for times in loads), paced, flat_out]))
            print(f"| {name} | {timings} |")


if __name__ == "__main__":
    main()
