"""kill -9 while eight tabs edit and save as fast as they can, then a restart, 50 times over."""

import random
import tempfile
from pathlib import Path

from sinir.project.file import from_bytes
from tests.bench.figures import table
from tests.large_projects import layered_file
from tests.serving import Server
from tests.tab import Tab, attend

TABS = 8


class Writer:
    """Writes its revision into the notes, and remembers the last that the server called saved."""

    def __init__(self, server, file):
        self.tab, self.saved, self.saves = Tab(server.url).open_file(file), 0, 0

    def reopen(self, server):
        """Returns whether all that was called saved is there."""
        project = self.tab.status["id"]
        self.tab.close()
        self.tab = Tab(server.url, self.tab.key)
        revision = self.tab.ask("open", project=project)["revision"]
        notes = from_bytes(self.tab.until(bool).file()).notes
        return revision >= self.saved and int(notes or 0) == revision

    def start(self):
        self._asked, self.tab.on_frame = None, self._look
        self._look(self.tab.status)

    def _look(self, status):
        if status["saving"] == "saved" and status["revision"] != self._asked:
            self.saves += status["revision"] > self.saved
            self.saved = self._asked = status["revision"]
            self.tab.send("edit", revision=self.saved, edits=[{"do": "describe", "notes": str(self.saved + 1)}])


def crash(rounds, tabs=TABS):
    """How many saves were acknowledged, how many were under way at the kills, and how many were lost."""
    under_way, lost, chance, file = 0, 0, random.Random(0), layered_file([100, 60, 10])
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        writers = [Writer(server, file) for _ in range(tabs)]
        for _ in range(rounds):
            before = sum(writer.saves for writer in writers)
            for writer in writers:
                writer.start()
            while sum(writer.saves for writer in writers) < before + tabs:
                attend([writer.tab for writer in writers], 0.02)
            attend([writer.tab for writer in writers], chance.uniform(0, 0.3))
            server.kill()
            under_way += sum(writer.tab.status["saving"] == "saving" for writer in writers)
            server.start()
            lost += sum(not writer.reopen(server) for writer in writers)
    return sum(writer.saves for writer in writers), under_way, lost


def main():
    saves, under_way, lost = crash(50)
    table(
        ["Kills", "Saves due or under way at them", "Saves acknowledged", "Lost"],
        [["50", f"{under_way}", f"{saves:,}", f"{lost}"]],
    )


if __name__ == "__main__":
    main()
