"""The waits that users feel, each against its target. Arguments choose among: commands, files, page."""

import os
import subprocess
import sys
import tempfile
import threading
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import numpy as np
import requests
from playwright.sync_api import expect, sync_playwright

import sinir
from sinir.exchange.exporting import FORMATS
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, to_bytes
from sinir.rules import Adam
from tests.bench.figures import duration, table
from tests.bench.page import ENDLESS, UNTIL_READY, train_and_pause
from tests.browser.editor import Editor
from tests.large_projects import layered_file, map_file
from tests.serving import SINIR, Server, environment, launch_browser

ROUNDS = 5
IRIS = Path(sinir.__file__).parent / "data" / "sets" / "iris.csv"
WINDOW = {"width": 1440, "height": 900}


def seconds_of(work, rounds=ROUNDS):
    def once():
        start = perf_counter()
        work()
        return perf_counter() - start

    return [once() for _ in range(rounds)]


def under(limit, title, seconds):
    measured = f"{duration(median(seconds))} ({duration(max(seconds))})"
    if limit is None:
        return title, measured, "", ""
    return title, measured, f"Under {duration(limit)}", "met" if median(seconds) < limit else "**missed**"


def command(*words, **variables):
    return partial(subprocess.run, words, check=True, capture_output=True, env=environment(**variables))


def commands(folder):
    network, python = folder / "iris.sinir.json", partial(command, sys.executable, "-c")
    train, predict = command(SINIR, "train", IRIS, "-o", network), command(SINIR, "predict", network, IRIS)
    train(), predict()
    yield under(0.5, "`import sinir`", seconds_of(python("import sinir")))
    yield under(None, "The same, and building a first network", seconds_of(python("import sinir; sinir.mlp([2, 1])")))
    yield under(0.5, "`sinir --help`", seconds_of(command(SINIR, "--help")))
    yield under(1, "`sinir predict` on 150 rows", seconds_of(predict))
    (xor := folder / "xor.sinir.json").write_bytes(to_bytes(EXAMPLES["xor"].project()))
    for title, source in {"XOR": xor, "a table": IRIS}.items():
        # An empty cache folder, on the systems that follow this variable.
        afresh = [command(SINIR, "train", source, XDG_CACHE_HOME=tempfile.mkdtemp(dir=folder)) for _ in range(3)]
        seconds = [seconds_of(each, rounds=1)[0] for each in afresh]
        yield under(5, f"First `sinir train` after an install, on {title}", seconds)


def longest_stall(work):
    """How long another thread has to wait, at most, while this work goes on."""
    worker = threading.Thread(target=work)
    longest = seconds_of(worker.start, rounds=1)[0]
    while worker.is_alive():
        longest = max(longest, *seconds_of(partial(sleep, 0.001), rounds=1))
    return longest


def files(folder):
    """With Adam's memory, the file has four numbers for each link."""
    net, path, random = sinir.mlp([784, 128, 10]), folder / "large.sinir.json", np.random.RandomState(0)
    sinir.train(net, random.uniform(size=(200, 784)), random.uniform(size=(200, 10)), Adam(), 2)
    yield under(0.5, "Save 784-128-10, in a run of Adam", seconds_of(partial(net.save, path)))
    stalls = [longest_stall(partial(net.save, path)) for _ in range(ROUNDS)]
    yield under(None, "The longest that saving it holds up other threads", stalls)
    yield under(0.5, "Load it", seconds_of(partial(sinir.load, path)))
    with Server(folder / "shares") as server:

        def share():
            requests.post(f"{server.url}/api/shares", path.read_bytes()).raise_for_status()

        yield under(0.5, "Share it", seconds_of(share))
    for name in ("python", "js", "c", "onnx", "fann"):
        yield under(0.5, f"Export it as {FORMATS[name].title}", seconds_of(partial(net.export, to=name)))


def page(folder):
    expect.set_options(timeout=90_000)
    projects = {"XOR": EXAMPLES["xor"].project(), "digits": EXAMPLES["digits"].project()}
    contents = {"784-128-10": layered_file([784, 128, 10]), "a 40 × 40 map": map_file(40)}
    projects |= {name: from_bytes(content) for name, content in contents.items()}
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)

        def start():
            with browser.new_context(viewport=WINDOW) as profile:
                tab, began = profile.new_page(), perf_counter()
                with Server(tempfile.mkdtemp(dir=folder)) as server:
                    tab.goto(server.url, wait_until="commit")
                    tab.evaluate(UNTIL_READY)
                    return perf_counter() - began

        yield under(2, "Start to a usable page, with the browser open", [start() for _ in range(ROUNDS)])
        with Server(folder / "watching") as server:
            for name, project in projects.items():
                with browser.new_context(viewport=WINDOW) as profile:
                    yield from watching(Editor(profile.new_page(), server), name, project)


def watching(editor, name, project):
    editor.open()
    created = editor.page.request.post(f"{editor.server.url}/api/projects", data=to_bytes(project), timeout=0)
    editor.open(f"/p/{created.json()['id']}")
    editor.read_out("scores").wait_for(timeout=0)
    editor.type_into("Epochs", ENDLESS)
    editor.type_into("Error goal", "")
    editor.set_speed("End")
    yield under(0.1, f"Pause, on {name}", np.divide(train_and_pause(editor)[1], 1000))
    share = share_of_library_speed(editor, project)
    verdict = "met" if share >= 0.8 else "**missed**"
    yield f"Training {name} flat out, watched", f"{share:.0%} of the library's speed", "At least 80%", verdict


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


def main(wanted=()):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    with tempfile.TemporaryDirectory() as folder:
        parts = [part for part in (commands, files, page) if not wanted or part.__name__ in wanted]
        table(("What", "Median (worst)", "Target", ""), (row for part in parts for row in part(Path(folder))))


if __name__ == "__main__":
    main(sys.argv[1:])
