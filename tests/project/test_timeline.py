from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sinir.project import timeline as timelines
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, to_bytes
from sinir.project.replaying import moment_of
from sinir.project.timeline import Timeline, moved

ONE_FOR_EACH_RULE = {example.rule.name: example for example in reversed(EXAMPLES.values())}
EDITS = [
    {"do": "set_rule", "settings": {"rate": 0.3}},
    {"do": "set_rule", "settings": {"momentum": 0.5, "batch": 3}},
    {"do": "set_rule", "name": "adam"},
    {"do": "set_training", "settings": {"shuffle": False}},
    {"do": "adjust", "action": "set", "biases": [3], "value": 0.5},
    {"do": "resize_group", "id": 2, "by": 1},
    {"do": "set_data", "name": "and"},
]


def trained(project, patterns):
    run = project.resumed()
    until = run.presented + patterns
    while not run.has_reached(until):
        run.advance(until)
    return project.after(run)


def rewound(timeline, project, moment, seconds=1):
    is_there = False
    while not is_there:
        timeline, project, is_there = timeline.towards(project, moment, seconds)
    return timeline, project


def saved(project):
    """Whether a run had just stopped by itself is no part of where it is."""
    return to_bytes(replace(project, run=project.run and replace(project.run, stop=None)))


@pytest.mark.parametrize("example", ONE_FOR_EACH_RULE.values(), ids=ONE_FOR_EACH_RULE)
def test_rewinding_to_an_epoch_equals_training_for_that_long(example):
    start = example.project()
    rows = start.patterns.training_rows
    project = from_bytes(to_bytes(trained(start, 4 * rows)))
    timeline = Timeline.of(project)
    for epoch in (2, 0, 3, 1, 4):
        timeline, project = rewound(timeline, project, (epoch, 0))
        assert saved(project) == saved(trained(start, epoch * rows) if epoch else start)
    assert timeline.ahead is None


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(1, 9), st.lists(st.sampled_from(EDITS), max_size=2)), max_size=6), st.randoms())
def test_every_moment_of_an_edited_run_comes_back_exactly(stretches, random):
    project = EXAMPLES["xor"].project()
    timeline, seen = Timeline.of(project), {(0, 0): project}
    for patterns, edits in stretches:
        for _ in range(patterns):
            project = trained(project, 1)
            timeline, seen[moment_of(project)] = timeline.trained(project, random.choice([0, 1])), project
        for edit in (each for each in edits if project.rule.name == "backprop" or each["do"] != "set_rule"):
            old, project = project, apply_edits(project, [edit])
            timeline, now = timeline.edited(old, project), moment_of(project)  # Other data begins the run again.
            seen = {moment: each for moment, each in seen.items() if moment < now} | {now: project}
    reopened = from_bytes(to_bytes(project))
    only_settings = all(edit["do"] in ("set_rule", "set_training") for _, edits in stretches for edit in edits)
    for line, shown in [(timeline, project), *[(Timeline.of(reopened), reopened)] * only_settings]:
        for moment in random.sample(list(seen), len(seen)):
            line, shown = rewound(line, shown, moment)
            assert (shown.rule, moment_of(shown)) == (seen[moment].rule, moment)
            assert np.array_equal(shown.graph.parameters, seen[moment].graph.parameters)


def test_checkpoints_stay_within_the_budget_spread_evenly_and_keep_an_edit(monkeypatch):
    monkeypatch.setattr(timelines, "MOST_CHECKPOINTS", 9)
    project = EXAMPLES["xor"].project()
    timeline, seen = Timeline.of(project), {}
    for epoch in range(1, 121):
        project = trained(project, 4)
        timeline = timeline.trained(project, 1)
        if epoch == 7:
            old, project = project, apply_edits(project, [EDITS[5]])
            timeline = timeline.edited(old, project)
        seen[epoch] = project
    epochs = [checkpoint.moment[0] for checkpoint in timeline.checkpoints]
    assert (len(epochs), epochs[:2]) == (9, [0, 7])
    assert np.diff(epochs).max() <= 40
    for epoch in (6, 8, 77):
        timeline, project = rewound(timeline, project, (epoch, 0), seconds=0)
        assert saved(project) == saved(seen[epoch])
    assert len(timeline.checkpoints) == 9


def test_words_and_layout_stay_as_they_are_now():
    project = trained(EXAMPLES["xor"].project(), 40)
    timeline, old = rewound(Timeline.of(project), project, (5, 0))
    new = apply_edits(old, [{"do": "describe", "title": "Mine"}, {"do": "set_neurons", "ids": [1], "values": {"x": 7}}])
    timeline = timeline.edited(old, new)
    for moment in [(0, 0), (10, 0)]:
        timeline, new = rewound(timeline, new, moment)
        assert (new.title, new.graph.neurons.x[0], moment_of(new)) == ("Mine", 7, moment)


def test_a_reopened_run_that_cannot_be_replayed_says_so_and_stays_whole():
    project = trained(EXAMPLES["xor"].project(), 40)
    edited, unlogged = apply_edits(project, [EDITS[4]]), replace(project, rule=project.rule.changed({"rate": 0.01}))
    for end, reason in [(trained(edited, 8), "edited"), (unlogged, "cannot be replayed")]:
        timeline, shown = rewound(Timeline.of(end), end, (5, 0))
        assert shown is end
        assert reason in timeline.note


@pytest.mark.parametrize(
    ("moment", "unit", "count", "expected"),
    [
        ((3, 2), "epoch", -1, (3, 0)),
        ((3, 0), "epoch", -1, (2, 0)),
        ((3, 2), "epoch", 1, (4, 0)),
        ((3, 0), "pattern", -1, (2, 3)),
        ((3, 3), "pattern", 1, (4, 0)),
        ((3, 5), "pattern", -1, (3, 3)),
        ((0, 0), "pattern", -1, (0, 0)),
        ((0, 0), "epoch", -1, (0, 0)),
    ],
)
def test_moving_by_a_step(moment, unit, count, expected):
    assert moved(moment, unit, count, rows=4) == expected
