import json
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sinir.data.dataset import Dataset
from sinir.data.table import Table
from sinir.live import broadcast as broadcasting
from sinir.live.broadcast import Broadcast, Follower
from sinir.live.frames import pack
from sinir.live.presenting import Presentations
from sinir.live.studio import Studio
from sinir.project.examples import EXAMPLES
from sinir.storage.shares import Link, Shares
from sinir.storage.store import Store
from tests.serving import eventually


class Page:
    """Holds what the frames add up to, and acknowledges only when told to."""

    def __init__(self):
        self.parts, self.curve, self.owed, self.has_ended = {"document": {}}, [], [], False
        self.follower = Follower(self.take, lambda: setattr(self, "has_ended", True))

    def take(self, header, arrays, acknowledge):
        frame = json.loads(header)
        if history := frame.pop("history", None):
            place = history["curves"][0]
            self.curve[history["keep"] :] = np.frombuffer(arrays, float, place["length"], place["offset"])
        self.parts |= frame | {"document": self.parts["document"] | frame.get("document", {})}
        self.owed.append(acknowledge)
        assert len(self.owed) == 1

    def acknowledge(self):
        if self.owed:
            self.owed.pop()()


frames = st.fixed_dictionaries(
    {"status": st.integers(0, 99)},
    optional={
        "weights": st.integers(0, 99),
        "document": st.dictionaries(st.sampled_from("ab"), st.integers(0, 99)),
        "history": st.tuples(st.integers(0, 3), st.lists(st.floats(0, 9), max_size=4)),
    },
)


@given(st.lists(st.tuples(frames, st.booleans()), min_size=1, max_size=12))
def test_whoever_skips_frames_or_joins_late_ends_up_with_what_all_the_frames_say(steps):
    broadcast, direct, slow, late = Broadcast(), Page(), Page(), Page()
    broadcast.add(slow.follower)
    for frame, is_acknowledged in steps:
        if "history" in frame:
            dropped, added = frame["history"][0], np.array(frame["history"][1])
            frame = frame | {
                "history": {"keep": max(len(direct.curve) - dropped, 0), "epochs": added, "curves": [added]}
            }
        direct.take(*pack(frame), lambda: None)
        direct.acknowledge()
        broadcast.take(*pack(frame))
        if is_acknowledged:
            slow.acknowledge()
    slow.acknowledge()
    broadcast.add(late.follower)
    assert (slow.parts, slow.curve) == (late.parts, late.curve) == (direct.parts, direct.curve)


def test_a_frame_is_packed_once_for_all_who_lack_the_same(monkeypatch):
    broadcast, pages, packed = Broadcast(), [Page() for _ in range(200)], []
    monkeypatch.setattr(broadcasting, "pack", lambda frame: packed.append(frame) or pack(frame))
    for page in pages:
        broadcast.add(page.follower)
    for number in range(5):
        broadcast.take(*pack({"status": number}))
    for page in pages:
        page.acknowledge()
    assert packed == [{"status": 4}] and {page.parts["status"] for page in pages} == {4}


def test_a_presentation_ends_when_another_process_revokes_its_link(tmp_path, monkeypatch):
    monkeypatch.setattr("sinir.live.presenting.CHECK_SECONDS", 0.01)
    studio, page = Studio(Store(tmp_path)), Page()
    studio.store.save("1", "me", EXAMPLES["xor"].project(), 0)
    shares, link = Shares(Store(tmp_path).engine), Link("Lecture", "me", False, presents="1")
    shares.add(link, None)
    Presentations(studio).follow(shares.link(link.id), page.follower)
    eventually(lambda: page.parts["document"].get("title") == "Lecture")
    assert not page.has_ended
    shares.revoke(link.id, "", ["me"])
    eventually(lambda: page.has_ended)
    studio.close()


def test_without_the_rows_no_single_patterns_change_is_shown(tmp_path):
    studio, project = Studio(Store(tmp_path)), EXAMPLES["xor"].project()
    table = Table.of({"a": [0.5, 1, 2], "b": [3, 4, 6], "y": [0, 1, 0]})
    project = replace(project, data=Dataset(table, targets=("y",))).encoded_anew()
    session, presentations, seen = studio.draft(project, "me", False), Presentations(studio), {False: [], True: []}
    for _ in range(7):
        session.move("pattern", 1)
        eventually(lambda: not session.state.seeking)
        for with_rows, moments in seen.items():
            moments.append(presentations.shown_by(session, Link("", "me", with_rows))[0].project.graph.parameters)
    studio.close()
    each = [project.graph.parameters, *seen[True]]
    assert len({weights.tobytes() for weights in each}) == 8
    assert np.array_equal(seen[False], [each[count // 3 * 3] for count in range(1, 8)])
