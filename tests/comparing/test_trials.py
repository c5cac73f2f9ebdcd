import json
import queue
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from sinir.comparing.momentum import SUCCESS, xor_start
from sinir.comparing.runner import SlicedRunner
from sinir.comparing.trial import SAMPLED_EPOCHS, Trial, run_trial
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, to_bytes


def untimed(outcome):
    return outcome | {part: outcome[part] and outcome[part] | {"seconds": 0} for part in ("total", "to_goal")}


@pytest.mark.parametrize(
    ("alpha", "beta", "last_error", "first_success"),
    [
        (0, 0, 0.26783, 4467),
        (0.9, 0, 0.0009, 440),
        (0.8, 0.1, 0.00092, 460),
        (0.5, 0.1, 0.17621, 1527),
        (1, 0.1, 0.5, None),
    ],
)
def test_the_momentum_experiment_gives_the_numbers_worked_out_in_plain_numpy(alpha, beta, last_error, first_success):
    variation = {"settings": {"momentum": alpha, "momentum2": beta}, "success": SUCCESS}
    outcome = run_trial(xor_start(), variation)
    assert outcome["total"]["presentations"] == 1000
    assert outcome["last"]["window"] == pytest.approx(last_error, abs=5e-6)
    assert outcome["success"] == (first_success in (440, 460))
    longer = run_trial(xor_start(), variation | {"training": {"presentations": 5000}})
    assert (longer["to_goal"] and longer["to_goal"]["presentations"]) == first_success


def test_a_trial_is_the_run_that_the_project_would_make():
    project = EXAMPLES["xor"].project()
    trial = Trial(project, {})
    while not trial.stop:
        trial.advance(until=trial.progress()["total"]["presentations"] + 37)
    trained = project.trained()
    assert np.array_equal(trial.project.graph.parameters, trained.graph.parameters)
    outcome, errors = trial.outcome(), trained.run.history.errors[0]
    assert outcome["curves"]["training"] == errors[SAMPLED_EPOCHS[len(errors) >= SAMPLED_EPOCHS] - 1].tolist()
    assert (outcome["stop"], outcome["success"], outcome["to_goal"]["epochs"]) == ("goal", True, trained.run.epoch)


def test_outcomes_are_the_same_on_threads_and_through_json():
    project = EXAMPLES["xor"].project()
    variations = [{"rule": rule, "seed": seed, "hidden": 3} for rule in ("backprop", "rprop") for seed in range(3)]
    delivered = queue.Queue()
    with ThreadPoolExecutor(3) as pool:
        SlicedRunner(pool.submit, 3).start(project, [*variations, {"rule": "lvq"}], lambda *news: delivered.put(news))
        outcomes = dict(delivered.get(timeout=300) for _ in range(7))
    assert list(outcomes.pop(6)) == ["problem"]
    for place, variation in enumerate(json.loads(json.dumps(variations))):
        far = json.loads(json.dumps(run_trial(from_bytes(to_bytes(project)), variation), allow_nan=False))
        assert untimed(far) == untimed(outcomes[place])
    assert len({each["last"]["training"] for each in outcomes.values()}) == 6
