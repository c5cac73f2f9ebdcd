import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sinir import SinirError
from sinir.data.sets import DATA_SETS
from sinir.live import frames
from sinir.live.pictures import results
from sinir.live.view import View
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, to_bytes
from tests.random_edits import any_edit


def trained(project, presentations):
    run = project.resumed()
    run.advance(run.presented + presentations)
    return project.after(run)


def by_key(graph, parameters):
    return dict(zip(graph.parameter_keys.tolist(), parameters.tolist(), strict=True))


def test_a_neuron_that_is_copied_to_fit_the_data_passes_on_its_self_loop():
    loop = {"do": "set_matrix", "sources": [1], "targets": [1], "kind": "symmetric", "weights": [1]}
    edits = [{"do": "remove_neurons", "ids": [2]}, loop, {"do": "fit_to_data"}]
    graph = apply_edits(EXAMPLES["xor"].project(), edits).graph
    loops = graph.links.take(graph.links.kind == "symmetric")
    assert loops.source.tolist() == loops.target.tolist() == graph.neurons.id[graph.inputs].tolist()


def test_an_edit_in_the_middle_of_an_epoch_keeps_what_was_learnt_and_reset_keeps_the_wiring():
    start = EXAMPLES["xor"].project()
    before = trained(start, 42)
    growth = [{"do": "add_neurons", "neurons": {"id": 9}}, {"do": "connect", "sources": [1, 2], "targets": [9]}]
    after = apply_edits(before, [{"do": "remove_links", "links": {"source": 1, "target": 3}}, *growth])

    old, new = by_key(before.graph, before.graph.parameters), by_key(after.graph, after.graph.parameters)
    kept, added = old.keys() & new.keys(), new.keys() - old.keys()
    assert (len(kept), len(added)) == (10, 3) and all(old[key] == new[key] for key in kept)
    momentum = [by_key(each.graph, each.run.memory["last_change"]) for each in (before, after)]
    assert momentum[1] == {**dict.fromkeys(added, 0), **{key: momentum[0][key] for key in kept}}
    assert (after.run.epoch, after.run.position, after.run.changes[0].description) == (10, 2, "Links removed")

    reset, first = trained(after, 8).reset().graph, by_key(start.graph, start.graph.parameters)
    assert by_key(reset, reset.parameters) == {key: first.get(key, new[key]) for key in new}


def test_a_weight_that_is_frozen_mid_run_stops_despite_its_momentum():
    freezing = {"do": "set_links", "links": {"source": 1, "target": 3}, "values": {"frozen": True}}
    frozen = apply_edits(trained(EXAMPLES["xor"].project(), 40), [freezing])
    moved = trained(frozen, 40).graph.links.weight != frozen.graph.links.weight
    assert moved.tolist() == [False] + [True] * 5


def test_targets_follow_the_range_of_the_output():
    project = apply_edits(
        EXAMPLES["xor"].project(), [{"do": "set_neurons", "ids": [5], "values": {"activation": "tanh"}}]
    )
    assert project.patterns.targets.ravel().tolist() == [-1, 1, 1, -1]


def test_another_split_starts_the_run_again_and_is_stratified():
    project = trained(EXAMPLES["iris"].project(), 500)
    changed = apply_edits(project, [{"do": "set_data", "preparation": {"validation": 0.2, "split_seed": 1}}])
    assert changed.run is None and np.array_equal(changed.graph.parameters, project.run.start)
    assert np.bincount(changed.patterns.labels[120:]).tolist() == [10, 10, 10]
    np.testing.assert_allclose(changed.patterns.inputs[:120].std(axis=0), 1)


@settings(max_examples=150)
@given(st.lists(any_edit, min_size=3, max_size=10))
def test_after_any_edits_a_project_saves_draws_and_either_trains_or_says_why_not(edits):
    project = EXAMPLES["xor"].project()
    for each in edits:
        try:
            project = apply_edits(project, [each])
        except SinirError:
            continue
        for problem in project.problems[:1]:
            for fix in problem.fixes:
                assert problem not in apply_edits(project, fix.edits).problems, fix.label
        project = project if project.problems else trained(project, 5)
        assert to_bytes(from_bytes(to_bytes(project))) == to_bytes(project)
        frames.pack(
            {
                **frames.document(project),
                **frames.columns(project),
                **frames.neurons(project.graph),
                **results(project, View()),
            }
        )


@pytest.mark.parametrize("name", DATA_SETS)
def test_choosing_any_data_set_leaves_a_network_that_fits_it(name):
    project = apply_edits(EXAMPLES["iris"].project(), [{"do": "set_data", "name": name}])
    assert len(project.graph.inputs) == project.patterns.inputs.shape[1]
    assert len(project.graph.outputs) == project.patterns.targets.shape[1] or not project.data.targets


def test_an_example_keeps_its_notes_until_it_gets_another_data_set():
    xor = EXAMPLES["xor"].project()
    assert [apply_edits(xor, [{"do": "set_data", "name": name}]).notes for name in ("xor", "and")] == [xor.notes, ""]
