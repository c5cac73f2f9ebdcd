from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from rq import Worker as RQWorker

from sinir.cluster.hands import Hand, Queues, connect
from sinir.cluster.long_runs import LongRuns
from sinir.cluster.packing import pack, unpack
from sinir.cluster.sweeps import WorkerRunner
from sinir.cluster.workbench import progress_of, with_progress
from sinir.comparing.trial import run_trial
from sinir.live.studio import Studio
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.file import to_bytes
from sinir.project.project import FLAT_OUT
from sinir.storage.store import Store
from tests.services import Worker
from tests.serving import eventually


def without_seconds(outcome):
    efforts = {name: outcome[name] and {**outcome[name], "seconds": 0} for name in ("total", "to_goal")}
    return outcome | efforts


@pytest.mark.parametrize("name", ["xor", "adam-digits", "temporal-xor", "som-square", "art1-letters", "lvq-iris"])
def test_progress_comes_through_packing_unchanged(name):
    start = EXAMPLES[name].project()
    (run := start.resumed()).advance(run.end_of_epochs(2) + 1)
    project = apply_edits(start.after(run), [{"do": "set_training", "settings": {"epochs": 77, "window": 3}}])
    progress, odd = unpack(pack((progress_of(project), {"$blob": b"\n", "form": [{"a": None}]})))
    assert odd == {"$blob": b"\n", "form": [{"a": None}]}
    assert to_bytes(with_progress(replace(project, graph=start.graph, run=None), progress)) == to_bytes(project)


def test_a_run_and_a_sweep_outlive_their_workers_and_end_as_they_would_without_any(redis, tmp_path, monkeypatch):
    monkeypatch.setattr("sinir.cluster.long_runs.AFTER_LOSS_SECONDS", 0)
    monkeypatch.setattr("sinir.cluster.sweeps.CHECKPOINT_SECONDS", 0.002)
    queues, project, outcomes = Queues.of(connect(redis.url)), EXAMPLES["circle"].project(), {}
    project = replace(project, speed=FLAT_OUT, options=project.options.changed({"epochs": 10**9, "goal": None}))
    variations = [{"seed": seed, "training": {"epochs": 2100}, "success": 0.05} for seed in range(3)]
    expected = [without_seconds(run_trial(project, variation)) for variation in variations]

    def sweep():
        outcomes.clear()
        WorkerRunner(queues).start(project, [*variations, {"settings": {"rate": -1}}], outcomes.__setitem__)
        eventually(lambda: len(outcomes) == 4)
        assert "rate" in outcomes[3]["problem"].lower()
        return [without_seconds(outcomes[place]) for place in range(3)]

    assert sweep() == expected  # With no worker.

    with Worker(redis) as first, Worker(redis) as second, closing(Studio(Store(tmp_path))) as studio:
        eventually(lambda: queues.workers() == 2)
        session, long_runs, epochs, orders = studio.draft(project, "me", False), LongRuns(queues), [], []
        session.listeners.add(lambda: epochs.append(session.state.project.run and session.state.project.run.epoch))
        ask = Hand.ask

        def spying(hand, *order):
            orders.append(order)
            if order[0] in victims and sum(each[0] == order[0] for each in orders) == 4:
                victims.pop(order[0])()
            return ask(hand, *order)

        def kill_the_busy_one():
            (busy,) = (each.pid for each in RQWorker.all(queue=queues.runs) if each.get_state() == "busy")
            next(worker for worker in (first, second) if worker.process.pid == busy).kill()

        victims = {"train": kill_the_busy_one}
        monkeypatch.setattr(Hand, "ask", spying)
        session.train()
        eventually(lambda: long_runs.look([session]) or sum(order[0] == "train" for order in orders) > 7)
        session.step()  # Which pauses, at the end of an epoch.
        eventually(lambda: not session.state.owed)
        assert [order[0] for order in orders].count("resume") == 2
        assert [*filter(None, epochs)] == sorted(filter(None, epochs))
        trained = session.state.project
        (unbroken := project.resumed()).advance(trained.resumed().presented)
        assert np.array_equal(unbroken.graph.parameters, trained.graph.parameters)
        assert np.array_equal(unbroken.state.history.epochs, trained.run.history.epochs)

        session.rewind(middle := trained.run.epoch - 100)
        eventually(lambda: not session.state.seeking)
        assert session.state.project.run.epoch == middle and len(session.state.timeline.checkpoints) > 7

        victims["continue_trial"] = lambda: (redis.kill(), redis.start())
        assert sweep() == expected
        assert not victims and any(order[0] == "begin_trial" and order[3] for order in orders)
