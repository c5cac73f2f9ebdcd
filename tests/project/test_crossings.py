"""Every model, on a table of the user's own, through each of the other features."""

import json
import warnings
from functools import cache

import numpy as np
import pytest

import sinir
from sinir import Network, SinirError
from sinir.exchange.exporting import FORMATS
from sinir.project.edits import apply_edits
from sinir.project.file import from_bytes, to_bytes
from sinir.project.own_table import with_table_for_its_network
from sinir.project.privacy import as_shared
from sinir.project.templates import TEMPLATES
from sinir.project.timeline import Timeline
from sinir.rules.competing.prototype import PrototypeRule

ROWS = 24
NO_SWEEP = {"mcculloch-pitts": "do not learn", "hebb": "chance", "hopfield": "chance"}


@pytest.fixture(params=TEMPLATES)
def model(request):
    return request.param


def table_for(model):
    random = np.random.RandomState(0)
    kind = np.arange(ROWS) % 2
    names = {"patient": [f"Secret{row}" for row in range(ROWS)]}
    if model in ("hopfield", "art1", "mcculloch-pitts"):
        bits = {f"sign {place}": np.r_[1, 0, random.randint(2, size=ROWS - 2)] for place in range(6)}
        return names | bits | {"always": np.ones(ROWS)}
    numbers = {"mass": random.normal(70 + 20 * kind, 5).round(4), "age": random.uniform(20, 80, ROWS).round(4)}
    if model == "hopfield-tank":
        return {name: cells[:5] for name, cells in (names | numbers).items()}
    numbers["age"][3] = np.nan
    return names | numbers | {"ward": random.choice(["A", "B", "C"], ROWS), "state": np.array(["well", "ill"])[kind]}


@cache
def untrained(model):
    target = "sign 5" if model == "mcculloch-pitts" else None
    project = sinir.network_for(table_for(model), target, model, hidden=(2, 2) if model == "som" else ()).project
    return edited(project, do="set_training", settings={"epochs": 3})


@cache
def trained(model):
    return untrained(model).trained()


def edited(project, **edit):
    return apply_edits(project, [edit])


def reopened(project):
    return from_bytes(to_bytes(project))


def answers(project, model):
    with warnings.catch_warnings(action="ignore"):  # Of the missing cell.
        return Network.of(project).predict(table_for(model)).tolist()


def test_editing_and_training_on(model):
    project = trained(model)
    link = {name: getattr(project.graph.links, name)[:1].tolist() for name in ("source", "target", "kind")}
    column = project.data.input_names[0]
    for edit in (
        {"do": "set_links", "links": link, "values": {"weight": 0.25}},
        {"do": "set_cells", "cells": [[2, column, 1]]},
        {"do": "set_rows", "remove": [1]},
        {"do": "rename_column", "name": column, "to": "renamed"},
        {"do": "new_weights"},
    ):
        changed = edited(project, **edit)
        assert not changed.problems, edit
        assert np.array_equal(reopened(changed).trained().graph.parameters, changed.trained().graph.parameters), edit


def test_the_working(model):
    working = sinir.explain(Network.of(trained(model)))
    assert working.values and all(working.to(form) for form in ("text", "markdown", "latex", "html"))


def test_rewinding_a_reopened_run(model):
    shown = reopened(trained(model))
    timeline = Timeline.of(shown)
    for moment, expected in (((0, 0), untrained(model)), ((shown.run.epoch, shown.run.position), trained(model))):
        timeline, shown, is_there = timeline.towards(shown, moment, 60)
        assert is_there and np.array_equal(shown.graph.parameters, expected.graph.parameters)


def test_sweeping(model):
    network = Network.of(trained(model))
    if model in NO_SWEEP:
        with pytest.raises(SinirError, match=NO_SWEEP[model]):
            sinir.sweep(network, seeds=2)
        return
    result = sinir.sweep(network, seeds=2, threads=1)
    again = edited(untrained(model), do="new_weights", seed=result.best.seed).trained()
    assert np.array_equal(result.network().graph.parameters, again.graph.parameters)


def test_a_link_with_rows_trains_on_and_one_without_only_predicts(model):
    project = edited(trained(model), do="keep_run")
    whole, content = reopened(as_shared(project, True)), to_bytes(as_shared(project, False))
    assert np.array_equal(whole.trained().graph.parameters, project.trained().graph.parameters)
    assert b"Secret" not in content and json.loads(content)["data"] is None
    bare = from_bytes(content)
    assert answers(bare, model) == answers(project, model)
    assert not bare.run.memory and not len(bare.kept_runs[0].project.graph.links)
    given_back = with_table_for_its_network(bare, project.data.table, project.data.targets)
    assert not given_back.problems
    assert model == "hopfield-tank" or answers(given_back, model) == answers(project, model)  # A tour is its table's.


def test_a_link_without_rows_has_no_prototype_that_still_lies_on_one(model):
    project = untrained(model)
    if not isinstance(project.rule, PrototypeRule):
        return
    rows, last = project.all_patterns.inputs, int(project.graph.neurons.id[project.graph.outputs[-1]])
    for changed in (
        project,
        trained(model),
        edited(project, do="remove_neurons", ids=[last]),
        edited(trained(model), do="set_cells", cells=[[2, "mass", 71]]),
        edited(trained(model), do="set_rule", name="backprop"),
        edited(edited(trained(model), do="set_rule", name="backprop"), do="reset"),
    ):
        start = reopened(as_shared(changed, False)).reset().graph
        assert np.abs(project.rule.prototypes(start)[:, None] - rows).max(axis=2).min() > 0.1


def test_exporting(model):
    project, network, refused = trained(model), Network.of(trained(model)), {}
    for name in FORMATS:
        try:
            assert b"Secret" not in network.export(to=name) + FORMATS[name].usage(project).encode()
        except SinirError as error:
            refused[name] = str(error)
    assert not refused.keys() & {"python", "js", "c"} and all(refused.values())
    exec(network.export(to="python"), code := {})
    if model == "hopfield-tank":
        assert code["predict"]([]) == answers(project, model)
        return
    state = [code["initial_state"]()] if project.graph.is_recurrent else []
    columns = {name: list(cells) for name, cells in table_for(model).items()}
    rows = [{name: cells[row] for name, cells in columns.items()} for row in range(ROWS)]
    assert [code["predict"](row, *state) for row in rows] == answers(project, model)


@pytest.mark.parametrize("model", ["mlp", "som", "hopfield"])  # Each other family would compile its kernels again.
def test_float32(model):
    single = edited(untrained(model), do="set_training", settings={"precision": "float32"}).trained()
    assert np.allclose(single.graph.parameters, trained(model).graph.parameters, atol=1e-3)
    assert np.array_equal(reopened(single).trained().graph.parameters, single.trained().graph.parameters)
    assert sinir.explain(Network.of(single)).values
    _, shown, _ = Timeline.of(reopened(single)).towards(reopened(single), (0, 0), 60)
    assert np.array_equal(shown.trained().graph.parameters, single.graph.parameters)
