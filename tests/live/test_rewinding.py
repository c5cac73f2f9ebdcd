from dataclasses import replace

import numpy as np
import pytest

from sinir.live.scheduler import Scheduler
from sinir.live.session import Session, State
from sinir.project.examples import EXAMPLES
from sinir.project.project import FLAT_OUT
from sinir.project.replaying import moment_of
from sinir.training.options import Options
from tests.serving import eventually


def done(session):
    eventually(lambda: not (session.state.playing or session.state.owed or session.state.seeking))
    return session.state


@pytest.fixture
def session():
    """Trained for 50 epochs, and rewound to 20."""
    project = replace(EXAMPLES["xor"].project(), options=Options(epochs=50), speed=FLAT_OUT)
    session = Session("id", "me", State(project), scheduler := Scheduler())
    session.train()
    done(session)
    session.rewind(20)
    done(session)
    yield session
    scheduler.close()


def test_looking_back_and_stepping_about_lose_nothing(session):
    end = session.state.whole
    session.step()
    session.move("pattern", -1)
    session.move("pattern", -1)
    assert moment_of(done(session).project) == (20, 2)
    assert session.state.whole is end
    session.rewind(10**6)
    assert done(session).project is end
    session.move("pattern", 1)
    assert moment_of(done(session).whole) == (50, 1)
    assert not session.state.project.kept_runs


@pytest.mark.parametrize("edits", [[], [{"do": "set_rule", "settings": {"rate": 0.01}}]])
def test_training_on_keeps_the_old_run_and_can_be_undone(session, edits):
    old = session.state.whole
    if edits:
        session.edit(session.state.revision, edits)
    session.train()
    project = done(session).project
    assert [kept.project.run.epoch for kept in project.kept_runs] == [50]
    assert np.array_equal(project.graph.parameters, old.graph.parameters) == (not edits)
    session.rewind(10)
    assert done(session).project.rule == old.rule
    for _ in range(1 + len(edits)):
        session.undo()
    assert np.array_equal(session.state.project.graph.parameters, old.graph.parameters)
