from dataclasses import replace

import numpy as np
import pytest

from sinir import SinirError
from sinir.comparing.trial import run_trial
from sinir.data.table import Table
from sinir.live.comparing_frames import kept, present
from sinir.live.frames import pack
from sinir.live.studio import Studio
from sinir.project.examples import EXAMPLES
from sinir.project.kept_runs import keep_run
from sinir.project.own_table import with_table
from sinir.project.project import FLAT_OUT, Project
from sinir.storage.store import Store
from tests.serving import eventually


class HeldRunner:
    """Makes a trial only when told to."""

    def start(self, project, variations, deliver):
        self.finish, self.is_cancelled = lambda place: deliver(place, run_trial(project, variations[place])), False
        return lambda: setattr(self, "is_cancelled", True)


@pytest.fixture
def opened(tmp_path):
    studios = []

    def opened(project=None, runner=None):
        studios.append(studio := Studio(Store(tmp_path), runner))
        session = studio.draft(project or replace(EXAMPLES["xor"].project(), speed=FLAT_OUT), "me", False)
        return studio, session, studio.watch(session, lambda *_: None)

    yield opened
    for studio in studios:
        studio.close()


def part_when(lab, condition):
    eventually(lambda: lab.report and lab.report["parts"] and condition(lab.report["parts"][0]))
    return lab.report["parts"][0]


def take(session, lab, place, **how):
    revision = session.state.revision
    lab.take(lab.report["number"], 0, place, **how)
    eventually(lambda: session.state.revision > revision)
    return session.state.project


def test_a_sweep_outlives_its_viewer_and_ends_with_an_abandoned_project(opened):
    studio, session, viewer = opened(runner=(runner := HeldRunner()))
    viewer.lab.start("sweep", vary=[("rate", [0.5, 1])], seeds=3)
    studio.leave(viewer)
    runner.finish(1)
    again = studio.watch(studio.session(session.id, "me"), lambda *_: None)
    part = part_when(again.lab, lambda part: part["ended"] == 1)
    assert (part["isGoing"], part["trials"], session.state.kept, runner.is_cancelled) == (True, 6, True, False)
    studio.leave(again)
    studio.close_abandoned(0)
    runner.finish(2)
    assert runner.is_cancelled
    assert part_when(again.lab, lambda part: not part["isGoing"])["ended"] == 1


def test_a_result_opens_in_one_step_and_looking_through_them_loses_nothing(opened):
    _, session, viewer = opened()
    session.train()
    eventually(lambda: not session.state.playing)
    mine = session.state.project
    viewer.lab.start("race", vary=[("momentum", [0.5, 0.8, 0.9])], training={"epochs": 60, "goal": None})
    part = part_when(viewer.lab, lambda part: not part["isGoing"])
    for place, row in enumerate(part["rows"]):
        project = take(session, viewer.lab, place)
        assert project.run.history.errors[0].tolist() == row["bands"]["training"]["median"].tolist()
        assert np.array_equal(project.run.start, mine.run.start)
    assert [kept.project.run for kept in project.kept_runs] == [mine.run]
    assert take(session, viewer.lab, 0, keep=True).kept_runs[1].name == "Momentum 0.5"
    for _ in range(4):
        session.undo()
    assert session.state.project.graph is mine.graph


def test_racers_keep_abreast_and_one_that_was_stopped_opens_where_it_stood(opened):
    _, session, viewer = opened(replace(EXAMPLES["circle"].project(), speed=30))
    viewer.lab.start("race", vary=[("rule", ["backprop", "rprop"])], training={"epochs": 10**6})
    part_when(viewer.lab, lambda part: min(row["runs"]["epochs"] or [0] for row in part["rows"]) >= [3])
    viewer.lab.stop()
    [one], [other] = (row["runs"]["epochs"] for row in part_when(viewer.lab, lambda part: not part["isGoing"])["rows"])
    assert abs(one - other) <= 1
    assert take(session, viewer.lab, 1).run.epoch == int(other)


def test_an_endless_sweep_leaves_room_for_training_and_a_search_keeps_its_time(opened):
    _, session, viewer = opened(replace(EXAMPLES["circle"].project(), speed=FLAT_OUT))
    viewer.lab.start("sweep", seeds=50, training={"epochs": 10**9})
    session.train()
    eventually(lambda: session.state.project.run and session.state.project.run.stop == "finished")
    assert part_when(viewer.lab, bool)["isGoing"]
    viewer.lab.start("search", seconds=0.1)
    part = part_when(viewer.lab, lambda part: part["kind"] == "search" and not part["isGoing"])
    assert 0 < part["ended"] < part["trials"]


def test_requests_that_would_lose_something_are_refused(opened):
    table = Table.of({"x": [0, 1, 2, 3], "y": [0, 2, 4, 6]})
    _, session, viewer = opened(with_table(Project(), table, ["y"], "mlp", ()), HeldRunner())
    viewer.lab.start("momentum")
    part_when(viewer.lab, lambda part: part["rows"][0]["error"])
    with pytest.raises(SinirError, match="from 2 to 10 runs"):
        viewer.lab.start("race", vary=[("rate", [1, 1.0])])
    with pytest.raises(SinirError, match="replaced by another"):
        viewer.lab.take(viewer.lab.report["number"] - 1, 0, 0)
    with pytest.raises(SinirError, match="takes your table out"):
        viewer.lab.take(viewer.lab.report["number"], 0, 0)
    assert take(session, viewer.lab, 0, in_place_of_table=True).data.builtin.name == "xor"


def test_the_tab_can_describe_any_project_and_thins_a_long_curve_to_its_peaks():
    described = {name: present(example.project()) for name, example in EXAMPLES.items()} | {"": present(Project())}
    pack(described)
    assert described["xor"]["rivals"] == ["backprop", "rprop", "adam", "levenberg_marquardt"]
    assert [described[name]["size"] for name in ("circle", "perceptron-and", "")] == [6, None, None]

    xor = EXAMPLES["xor"].project()
    trained = replace(xor, options=replace(xor.options, goal=None)).trained()
    curve, errors = kept(keep_run(xor, trained).kept_runs[0]), trained.run.history.errors[0]
    assert len(curve["epochs"]) < 610
    assert (curve["errors"].max(), curve["epochs"][-1]) == (errors.max(), 2000)
    assert curve["errors"].tolist() == errors[curve["epochs"].astype(int) - 1].tolist()
