from dataclasses import replace

import numpy as np
import pytest

from sinir import SinirError
from sinir.data.table import Table
from sinir.project import kept_runs
from sinir.project.edits import apply_edits
from sinir.project.examples import EXAMPLES
from sinir.project.file import from_bytes, from_document, to_bytes, to_document
from sinir.project.own_table import with_table
from sinir.project.privacy import without_other_tables, without_rows
from sinir.project.project import MOST_AUTOMATIC_RUNS, MOST_NAMED_RUNS, Project

KEEP = {"do": "keep_run"}


def after(project, epochs):
    run = project.resumed()
    run.advance(run.end_of_epochs(epochs))
    return project.after(run)


def xor(epochs=5):
    return after(EXAMPLES["xor"].project(), epochs)


def own():
    table = Table.of({"secret": [0.125, 7.375, 3.625, 9.875], "diagnosis": ["flu", "gout", "flu", "gout"]})
    return after(with_table(Project(), table, ["diagnosis"], "lvq", ()), 2)


@pytest.mark.parametrize("make", [xor, own])
def test_a_kept_run_survives_the_file_and_carries_on_exactly(make):
    first = make()
    project = after(apply_edits(first, [KEEP, {"do": "reset"}, {"do": "set_rule", "settings": {"rate": 0.02}}]), 3)
    opened = apply_edits(from_bytes(to_bytes(project)), [{"do": "open_run", "id": 1}])
    assert np.array_equal(after(opened, 4).graph.parameters, after(first, 4).graph.parameters)
    old, displaced = opened.kept_runs
    assert np.array_equal(displaced.project.graph.parameters, project.graph.parameters)
    assert {name for name in old.facts if old.facts[name] != displaced.facts[name]} == {"Rate"}
    back_and_forth = apply_edits(opened, [{"do": "open_run", "id": 2}, {"do": "open_run", "id": 1}])
    assert len(back_and_forth.kept_runs) == 2


def test_only_automatic_runs_make_room():
    project = apply_edits(xor(), [KEEP | {"name": "Mine"}])
    for _ in range(MOST_AUTOMATIC_RUNS + 2):
        project = after(project, 1)
        project = kept_runs.keep_run(project, project)
    assert [kept.name for kept in project.kept_runs[:2]] == ["Mine", "Run 4"]
    for _ in range(MOST_NAMED_RUNS - 1):
        project = apply_edits(after(project, 1), [KEEP])
    for change in (KEEP, {"do": "rename_run", "id": 4, "name": "Also mine"}):
        with pytest.raises(SinirError, match="20 runs at most"):
            apply_edits(after(project, 1), [change])
    project = apply_edits(project, [{"do": "delete_run", "id": 1}, {"do": "rename_run", "id": 4, "name": " <b> "}])
    assert (project.kept_runs[0].name, project.kept_runs[0].is_automatic) == ("<b>", False)


def test_a_run_that_is_too_large_keeps_its_curve(monkeypatch):
    monkeypatch.setattr(kept_runs, "MOST_BYTES", 1500)
    with pytest.raises(SinirError, match="would not fit") as refusal:
        apply_edits(xor(), [KEEP])
    for project in (apply_edits(xor(), refusal.value.problem.fixes[0].edits), kept_runs.keep_run(xor(), xor())):
        project = from_bytes(to_bytes(project))
        assert np.array_equal(project.kept_runs[0].project.run.history.errors[0], xor().run.history.errors[0])
        with pytest.raises(SinirError, match="no network to open"):
            apply_edits(project, [{"do": "open_run", "id": 1}])


def test_a_table_that_is_not_passed_on_leaves_no_trace_in_kept_runs():
    project = apply_edits(own(), [KEEP])
    moved_on = replace(xor(), kept_runs=project.kept_runs)
    assert b"gout" in to_bytes(moved_on)
    assert b"7.375" not in to_bytes(moved_on)
    for passed_on in (without_other_tables(moved_on), without_rows(moved_on), without_rows(project)):
        [kept] = to_document(passed_on)["kept_runs"]
        assert not any(word in str(kept) for word in ("gout", "secret", "diagnosis"))
        assert kept["project"]["network"]["links"]["source"] == kept["project"]["run"]["start"] == []
        assert len(kept["project"]["run"]["history"]["training"]) == 2
    assert without_other_tables(project).kept_runs == project.kept_runs


def test_opening_a_run_asks_before_it_takes_the_table_away():
    project = kept_runs.keep_run(own(), xor())
    with pytest.raises(SinirError, match="takes your table out") as refusal:
        apply_edits(project, [{"do": "open_run", "id": 1}])
    assert apply_edits(project, refusal.value.problem.fixes[0].edits).data.builtin.name == "xor"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda runs: runs.append(runs[0]), "ids that differ"),
        (lambda runs: runs.extend(runs * 30), "26 runs at most"),
        (lambda runs: runs[0]["project"].update(kept_runs=[]), "is not known"),
        (lambda runs: runs[0]["project"]["run"].update(start=[1]), "starting weights"),
    ],
)
def test_bad_kept_runs_are_refused(spoil, message):
    document = to_document(apply_edits(xor(), [KEEP]))
    spoil(document["kept_runs"])
    with pytest.raises(SinirError, match=message):
        from_document(document)
