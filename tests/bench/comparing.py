"""The momentum experiment as the server makes it, and a sweep from Python on one thread and on all cores."""

import os
import statistics
import tempfile
import time
from pathlib import Path

import sinir
from sinir.live.studio import Studio
from sinir.project.examples import EXAMPLES
from sinir.storage.store import Store

ROUNDS = 5


def median_seconds(job):
    """After one round that loads the kernels."""
    times = []
    for _ in range(ROUNDS + 1):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return statistics.median(times[1:])


def ask_about_momentum(lab):
    """Until the report that says that all of its seeds are done."""
    before = lab.report["number"] if lab.report else 0
    lab.start("momentum")
    while not (report := lab.report) or report["number"] == before or report["parts"][1]["isGoing"]:
        time.sleep(0.005)


if __name__ == "__main__":
    print("| Job | Runs | Time |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        studio = Studio(Store(Path(folder)))
        lab = studio.watch(studio.draft(EXAMPLES["xor"].project(), "me", False), lambda *_: None).lab
        seconds = median_seconds(lambda: ask_about_momentum(lab))
        studio.close()
    print(f"| Does momentum help? Three settings from 100 seeds | 300 | {seconds:.2f} s |")
    net = sinir.Network.of(EXAMPLES["circle"].project())
    for threads in (1, os.cpu_count()):
        seconds = median_seconds(
            lambda threads=threads: sinir.sweep(net, rule=["backprop", "rprop", "adam"], seeds=20, threads=threads)
        )
        print(f"| Circle, 400 epochs: three rules from 20 seeds, `threads={threads}` | 60 | {seconds:.2f} s |")
