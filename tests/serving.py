"""A real `sinir serve` process on loopback, and a real browser."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil

SINIR = Path(sys.executable).with_name("sinir")


def environment(**variables):
    """Without the addresses of any real database that this shell may have."""
    return {name: value for name, value in os.environ.items() if not re.fullmatch("SINIR_.*_URL", name)} | variables


class Process:
    """Can be stopped, killed and started again."""

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def kill(self):
        """kill -9, with its children."""
        family = [psutil.Process(self.process.pid), *psutil.Process(self.process.pid).children(recursive=True)]
        for member in family:
            member.kill()
        self.process.communicate(timeout=60)


class Server(Process):
    def __init__(self, data_folder, command=SINIR, **process_options):
        self._command = [command, "serve", "--no-browser", "--data-dir", data_folder]
        self._process_options = {"env": environment(), **process_options}
        self.port = 0

    def start(self):
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self._process_options)
        self.url, self.port = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline()).group(0, 1)
        return self


def launch_browser(playwright):
    """The shell is the same engine without the window around it, and opens a page with half the work."""
    found = filter(
        None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"])
    )
    return playwright.chromium.launch(executable_path=next(found, None))


def eventually(condition, seconds=90):
    """Waits for the condition to give something true. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.01)
    return outcome
