"""Trains a run again from an earlier state, making the changes of settings that its log holds at their moments."""

from dataclasses import replace
from time import perf_counter

import numpy as np

from sinir.common.problems import SinirError
from sinir.project.project import Project
from sinir.training.state import Change

Moment = tuple[int, int]  # Epochs finished, and patterns presented in the next.

ELSEWHERE = "This run was trained with other settings or on another kind of computer, so it cannot be replayed here."


def moment_of(project: Project) -> Moment:
    run, patterns = project.run, project.patterns
    if run is None:
        return 0, 0
    same_rows = patterns is None or run.rows == (patterns.training_rows, len(patterns) - patterns.training_rows)
    return run.epoch, run.position if same_rows else 0  # With other rows, the epoch begins again.


def log_of(project: Project) -> tuple[Change, ...]:
    return project.run.changes if project.run else ()


def with_settings_before(later: tuple[Change, ...], end: Project, project: Project) -> Project:
    """With the settings that held before the `later` changes."""
    for change in later:
        if change.rule and change.options:
            return replace(project, rule=change.rule, options=change.options)
    return replace(project, rule=end.rule, options=end.options)


def replayed(project: Project, end: Project, moment: Moment, seconds: float) -> tuple[Project, bool]:
    """`project` on its way to `end`, and whether it got to `moment` in time."""
    deadline, log = perf_counter() + seconds, log_of(end)
    for place in range(len(log_of(project)), len(log)):
        change = log[place]
        if (change.epoch, change.position) > moment or change.kind == "network":
            break
        if change.kind == "settings":
            project, is_there = _advanced(project, (change.epoch, change.position), deadline)
            if not (is_there and project.run):
                return _checked(project, end), is_there
            changed, graph = with_settings_before(log[place + 1 :], end, project), project.graph
            run = project.run.carried(graph, graph, project.rule, changed.rule)
            project = replace(changed, run=replace(run, changes=log[: place + 1], stop=None))
    project, is_there = _advanced(project, moment, deadline)
    return _checked(project, end), is_there


def _advanced(project: Project, moment: Moment, deadline: float) -> tuple[Project, bool]:
    """It goes on past a goal, as the run did. A run that diverges is as far as it can get."""
    if moment_of(project) >= moment:
        return project, True
    run = project.resumed()
    rows = run.patterns.training_rows
    until = moment[0] * rows + min(moment[1], rows)
    while True:
        run.advance(until, max(deadline - perf_counter(), 1e-3))
        is_there = run.has_reached(until) or run.stop == "diverged"
        if is_there or perf_counter() > deadline:
            return project.after(run), is_there


def _checked(again: Project, end: Project) -> Project:
    """A run from a file may have come about in a way that its log does not tell."""
    if again.run and end.run:
        ours, theirs = again.run.history, end.run.history
        _, here, there = np.intersect1d(ours.epochs, theirs.epochs, assume_unique=True, return_indices=True)
        if not np.allclose(ours.errors[0, here], theirs.errors[0, there], rtol=1e-6, atol=1e-12, equal_nan=True):
            raise SinirError(ELSEWHERE)
    return again
