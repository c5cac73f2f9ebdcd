"""200 followers of one presenter, who trains the circle example at watching speed and edits it."""

import tempfile
import time
from pathlib import Path

import numpy as np

from tests.bench.classroom import endless
from tests.bench.figures import table
from tests.serving import Server
from tests.tab import Tab, attend

FOLLOWERS = 200
EDITS = 30


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        presenter = Tab(server.url).open_file(endless("circle"))
        link = presenter.http("POST", f"/api/projects/{presenter.status['id']}/shares", json={"live": True}).json()
        presenter.ask("train")
        presenter.until(lambda status: status["epoch"] and presenter.pictures)
        tabs, waits = [Tab(server.url) for _ in range(FOLLOWERS)], []
        for tab in tabs:
            tab.ask("open", share=link["id"])
        attend([presenter, *tabs], 2)
        before, began = np.array([(tab.frames, tab.pictures) for tab in tabs]), time.monotonic()
        for revision in range(EDITS):
            sent = time.monotonic()
            for tab in tabs:

                def look(status, tab=tab, revision=revision, sent=sent):
                    if status["revision"] > revision:
                        waits.append(1000 * (time.monotonic() - sent))
                        tab.on_frame = None

                tab.on_frame = look
            presenter.send("edit", revision=revision, edits=[{"do": "describe", "notes": str(revision)}])
            while any(tab.on_frame for tab in tabs):
                attend([presenter, *tabs], 0.5)
        frames, pictures = (([(tab.frames, tab.pictures) for tab in tabs] - before) / (time.monotonic() - began)).T
        delay = f"median {np.median(waits):.0f} ms, 95th percentile {np.percentile(waits, 95):.0f} ms"
        table(
            ["Followers", "Frames a second, worst", "New pictures a second, worst", "Edit to follower"],
            [[f"{FOLLOWERS}", f"{frames.min():.1f}", f"{pictures.min():.1f}", delay]],
        )


if __name__ == "__main__":
    main()
