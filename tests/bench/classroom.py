"""100 students train small networks at watching speed, while one more trains 784-128-10 flat out."""

import random
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from sinir.project.examples import EXAMPLES
from sinir.project.file import to_bytes
from tests.bench.figures import table
from tests.large_projects import layered_file
from tests.serving import Server
from tests.tab import Tab, attend

STUDENTS = 100
SMALL = ("xor", "circle", "iris", "sine", "moons", "sunspots", "som-square", "encoder", "lvq-iris", "clusters")
SECONDS_BETWEEN_COMMANDS = 0.1


def endless(name):
    """At its own speed, which is from 20 to 100 epochs a second."""
    project = EXAMPLES[name].project()
    options = project.options.changed({"epochs": 10**9, "presentations": None, "goal": None, "patience": None})
    return to_bytes(replace(project, options=options))


class Commands:
    """A student at random pauses and trains again, or edits. Each is timed until a frame shows its effect."""

    def __init__(self, tabs):
        self.seconds, self._tabs, self._random, self._next = [], tabs, random.Random(0), 0

    def __call__(self):
        if time.monotonic() < self._next or (tab := self._random.choice(self._tabs)).on_frame:
            return
        self._next, revision = time.monotonic() + SECONDS_BETWEEN_COMMANDS, tab.status["revision"]
        if self._random.random() < 0.5:
            self._time(tab, lambda status: not status["playing"], "pause", then=self._train)
        else:
            edits = [{"do": "set_neurons", "ids": [1], "values": {"x": self._random.randint(-99, 0)}}]
            self._time(tab, lambda status: status["revision"] > revision, "edit", revision=revision, edits=edits)

    def _train(self, tab):
        paused_at = tab.status["epoch"]
        self._time(tab, lambda status: status["epoch"] > paused_at, "train")

    def _time(self, tab, has_effect, event, then=lambda tab: None, **message):
        def look(status):
            if has_effect(status):
                self.seconds.append(time.monotonic() - began)
                tab.on_frame = None
                then(tab)

        began, tab.on_frame = time.monotonic(), look
        tab.send(event, **message)


@contextmanager
def lesson(students=STUDENTS):
    """The server, the students' tabs and the large network's, all training."""
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        files, large_file = [*map(endless, SMALL)], layered_file([784, 128, 10])
        for file in [*files, large_file]:  # Compiles their kernels.
            tab = Tab(server.url).open_file(file)
            tab.ask("step")
            tab.until(lambda status, tab=tab: status["epoch"] and tab.pictures).close()
        tabs = [Tab(server.url).open_file(file) for file in islice(cycle(files), students)]
        large = Tab(server.url).open_file(large_file)
        for tab in [*tabs, large]:
            tab.send("train")
        attend([*tabs, large], 3)
        yield server, tabs, large


def main(seconds=30, students=STUDENTS):
    with lesson(students) as (_, tabs, large):

        def counts():
            return np.array([(tab.frames, tab.pictures, tab.status["epoch"]) for tab in [*tabs, large]])

        before, commands = counts(), Commands(tabs)
        attend([*tabs, large], seconds, commands)
        frames, pictures, epochs = ((counts() - before) / seconds).T
        speeds = [*(tab.status["speed"] for tab in tabs), 1]
        waits = 1000 * np.array(commands.seconds)
        assert all(tab.status["playing"] or tab.on_frame for tab in tabs), "A run ended early."

    def of_students(rates):
        return f"median {np.median(rates[:-1]):.1f}, worst {rates[:-1].min():.1f}"

    delay = f"median {np.median(waits):.0f} ms, 95th percentile {np.percentile(waits, 95):.0f} ms"
    rows = [
        ["A student's frames a second", of_students(frames), "At least 10"],
        ["A student's new pictures a second", of_students(pictures), None],
        ["A student's speed, in % of that asked for", of_students(100 * epochs / speeds), None],
        [f"Command to effect, of {len(waits)}", delay, "95th percentile under 250 ms"],
        ["The large run, a second", f"{200 * epochs[-1]:,.0f} rows, {frames[-1]:.1f} frames", None],
    ]
    table([f"A class of {students}, and one large run", "Measured", "Target"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
