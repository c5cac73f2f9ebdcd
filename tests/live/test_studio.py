import json
import queue
from contextlib import closing, suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import event

from sinir import SinirError
from sinir.live.studio import Studio
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, to_bytes
from sinir.project.project import FLAT_OUT
from sinir.storage.store import NotFoundError, Store
from sinir.training.options import Options
from tests.random_edits import any_edit
from tests.serving import eventually

RENAME = {"do": "describe", "title": "New"}


@pytest.fixture
def studio(tmp_path):
    studio = Studio(Store(tmp_path))
    yield studio
    studio.close()


def xor_session(studio, epochs, speed=FLAT_OUT, is_share=False):
    return studio.draft(replace(EXAMPLES["xor"].project(), options=Options(epochs=epochs), speed=speed), "me", is_share)


class Browser:
    """Takes frames only when asked to."""

    def __init__(self, studio, session):
        self.inbox, self.parts, self.epochs = queue.SimpleQueue(), {}, []
        self.viewer = studio.watch(session, lambda *frame: self.inbox.put(frame))

    def take_until(self, condition):
        while not (self.parts and condition(self.parts)):
            header, arrays, acknowledge = self.inbox.get(timeout=90)

            def with_arrays(part, arrays=arrays):
                return (
                    np.frombuffer(arrays, part["$array"], part["length"], part["offset"]) if "$array" in part else part
                )

            frame = json.loads(header, object_hook=with_arrays)
            if "history" in frame:
                self.epochs[frame["history"]["keep"] :] = frame["history"]["epochs"]
            self.parts |= frame
            acknowledge()


def test_a_stalled_browser_holds_one_frame_does_not_stall_the_run_and_ends_on_the_final_state(studio):
    session = xor_session(studio, 300_000)
    stalled, prompt = Browser(studio, session), Browser(studio, session)
    session.train()
    prompt.take_until(lambda parts: parts["status"]["stop"])
    assert stalled.inbox.qsize() == 1

    stalled.take_until(lambda parts: parts["status"]["stop"] and "results" in parts)
    project = session.state.project
    assert stalled.parts["status"]["epoch"] == 300_000
    assert stalled.epochs == prompt.epochs == project.run.history.epochs.tolist()
    assert np.array_equal(stalled.parts["weights"]["links"], project.graph.links.weight.astype(np.float32))


@pytest.mark.parametrize("speed", [FLAT_OUT, 60, 1000])
def test_pausing_stepping_and_any_speed_give_the_weights_of_an_unbroken_run(studio, speed):
    session = xor_session(studio, 30, speed)
    project = session.state.project
    for _ in range(3):
        session.step()
    eventually(lambda: not session.state.owed)
    assert session.state.project.run.epoch == 3
    while session.state.project.run.epoch < 30:
        session.train()
        eventually(
            lambda epoch=session.state.project.run.epoch: (
                session.state.project.run.epoch > epoch or not session.state.playing
            )
        )
        session.pause()
    run = project.resumed()
    run.advance(30 * 4)
    assert np.array_equal(session.state.project.graph.parameters, run.graph.parameters)


def test_a_long_run_does_not_hold_up_a_short_one(studio):
    endless = [xor_session(studio, 10**9) for _ in range(8)]
    for session in [*endless, short := xor_session(studio, 10)]:
        session.train()
    eventually(lambda: not short.state.playing)
    assert all(session.state.playing for session in endless)


def test_training_is_one_undo_step_and_a_stale_edit_is_refused(studio):
    session = xor_session(studio, 10)
    session.edit(0, [RENAME])
    with pytest.raises(SinirError, match="another tab"):
        session.edit(0, [{"do": "remove_neurons", "ids": [1]}])
    renamed = to_bytes(session.state.project)
    for command in (session.step, session.train):
        command()
        eventually(lambda: not (session.state.playing or session.state.owed))
    trained = to_bytes(session.state.project)
    session.undo()
    assert to_bytes(session.state.project) == renamed != trained
    session.redo()
    assert to_bytes(session.state.project) == trained


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(any_edit | st.just("step"), min_size=2, max_size=8))
def test_any_series_of_edits_is_undone_and_redone_through_states_that_save_and_load(studio, series):
    session = xor_session(studio, 10)
    files = [to_bytes(session.state.project)]
    for each in series:
        steps = len(session.state.undo.past)
        with suppress(SinirError):
            session.step() if each == "step" else session.edit(session.state.revision, [each])
        eventually(lambda: not session.state.owed)
        files[len(files) - (len(session.state.undo.past) == steps) :] = [to_bytes(session.state.project)]
    for move, expected in [(session.undo, files[-2::-1]), (session.redo, files[1:])]:
        for file in expected:
            move()
            assert to_bytes(session.state.project) == file == to_bytes(from_bytes(file))


def test_a_shared_network_is_stored_only_once_it_is_edited(studio):
    session = xor_session(studio, 10, is_share=True)
    browser = Browser(studio, session)
    session.train()
    browser.take_until(lambda parts: parts["status"]["stop"])
    assert (browser.parts["status"]["saving"], studio.store.projects_of("me")) == ("unkept", [])
    session.edit(0, [RENAME])
    browser.take_until(lambda parts: parts["status"]["saving"] == "saved")
    assert to_bytes(studio.store.open(session.id, "me")[0]) == to_bytes(session.state.project)


def test_a_full_disk_is_named_leaves_the_old_version_whole_and_the_project_open_until_a_save_works(studio):
    def fill(connection, *_):
        connection.execute(f"PRAGMA max_page_count={1 if is_full else 2**30}")  # As a full disk, to SQLite.

    session = xor_session(studio, 10)
    browser = Browser(studio, session)
    session.edit(0, [RENAME])
    browser.take_until(lambda parts: parts["status"]["saving"] == "saved")
    old, is_full = to_bytes(session.state.project), True
    event.listen(studio.store.engine, "checkout", fill)
    session.edit(1, [{"do": "describe", "notes": "n" * 20_000}])
    browser.take_until(lambda parts: parts["status"]["saving"] == "failed")
    assert "disk is full" in browser.parts["status"]["notice"]
    assert to_bytes(studio.store.open(session.id, "me").project) == old
    studio.leave(browser.viewer)
    studio.close_abandoned(seconds=0)
    assert studio.session(session.id, "me") is session
    is_full = False
    studio.close_abandoned(seconds=0)
    reopened = studio.session(session.id, "me")
    assert reopened is not session and len(reopened.state.project.notes) == 20_000


def test_two_processes_follow_each_other_and_neither_overwrites_the_others_edit(tmp_path, database_url):
    with closing(Studio(Store(tmp_path, database_url))) as one, closing(Studio(Store(tmp_path, database_url))) as two:
        one.store.save("id", "me", EXAMPLES["xor"].project(), 0)
        first, second = one.session("id", "me"), two.session("id", "me")
        browsers = Browser(one, first), Browser(two, second)
        first.edit(0, [RENAME])
        browsers[1].take_until(lambda parts: parts["document"]["title"] == "New")
        assert "changed elsewhere" in eventually(lambda: two._open["id", "me"].autosave.notice)

        with one._open["id", "me"].autosave._writing, two._open["id", "me"].autosave._writing:
            for session, notes in [(first, "first"), (second, "second")]:
                session.edit(1, [{"do": "describe", "notes": notes}])
        for browser in browsers:
            browser.take_until(lambda parts: parts["status"]["revision"] > 1 and parts["status"]["saving"] == "saved")
        kept = {row["title"]: one.store.open(row["id"], "me").project.notes for row in one.store.projects_of("me")}
        assert kept.keys() == {"New", "New (conflicting copy)"} and {*kept.values()} == {"first", "second"}
        assert first.state.project.notes == second.state.project.notes == kept["New"]
        assert sum("My networks" in (browser.parts["status"]["notice"] or "") for browser in browsers) == 1


def test_a_run_checkpoints_and_goes_on_from_there_to_the_weights_of_an_unbroken_run(studio, monkeypatch):
    monkeypatch.setattr("sinir.live.autosave.WHILE_TRAINING_SECONDS", 0.05)
    session = xor_session(studio, 10**9, speed=200)
    unbroken = session.state.project.resumed()
    session.train()

    def checkpoint():
        with suppress(NotFoundError):
            project = studio.store.open(session.id, "me").project
            return project.run and project.run.epoch > 60 and project

    resumed = eventually(checkpoint).resumed()
    assert session.state.playing
    for run in (resumed, unbroken):
        run.advance(400_000)
    assert np.array_equal(resumed.graph.parameters, unbroken.graph.parameters)


def test_an_abandoned_run_is_paused_and_saved(studio):
    session = xor_session(studio, 10**9)
    session.train()
    eventually(lambda: session.state.project.run)
    studio.close_abandoned(seconds=0)
    assert not session.state.playing
    assert studio.store.open(session.id, "me")[0].run.epoch == session.state.project.run.epoch > 0
