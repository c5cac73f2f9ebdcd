"""What is left of the user's rows in a project that is passed on."""

from dataclasses import replace

import numpy as np

from sinir.common.arrays import Floats
from sinir.common.problems import counted
from sinir.data.roles import listed
from sinir.network.graph import Graph
from sinir.project.facts import table_digest
from sinir.project.kept_runs import curve_only
from sinir.project.project import Project
from sinir.rules import Hebb, Hopfield, HopfieldTank
from sinir.rules.competing.family import CompetingRule
from sinir.rules.competing.prototype import PrototypeRule
from sinir.rules.gradient.through_time import Past
from sinir.training.state import RunState

_IN_THE_WEIGHTS = {
    CompetingRule: "Its prototypes resemble your rows, and one that stands for a single row can equal it.",
    Hopfield: "Its memories are your rows: anyone can recall them from the weights.",
    HopfieldTank: "Its weights hold the distances between your rows.",
    Hebb: "Its weights are sums of your rows.",
}


def has_own_rows(project: Project) -> bool:
    return project.data is not None and project.data.builtin is None


def as_shared(project: Project, with_rows: bool) -> Project:
    """What goes into a link."""
    return without_rows(project) if has_own_rows(project) and not with_rows else without_other_tables(project)


def without_other_tables(project: Project, with_rows: bool = True) -> Project:
    """Of kept runs that learnt from a table which is not passed on with them, only curves and settings are left."""
    if not project.kept_runs:
        return project
    passed_on = table_digest(project) if with_rows else None
    runs = [
        kept if kept.project.data or (passed_on and kept.table == passed_on) else curve_only(kept)
        for kept in project.kept_runs
    ]
    return replace(project, kept_runs=tuple(runs))


def without_rows(project: Project) -> Project:
    """It still predicts, and has its epoch and its curves. Built-in data stays.

    Rows also hide in a run: momentum is a multiple of the last one, a recurrent net remembers some, and prototypes
    start on them.
    """
    project = without_other_tables(project, with_rows=False)
    if project.data and project.data.builtin:
        return project
    run, graph = project.run, project.graph
    if run is None:
        return replace(project, data=None, graph=_blind_start(project) if starts_on_rows(project) else graph)
    start = _blind_start(project).parameters if _has_prototypes(project) else run.start
    if project.data:
        run = RunState(start, run.epoch, rows=run.rows, history=run.history, stop=run.stop)
    elif run.position == 0:
        # Trained on a program's arrays, it must carry on exactly. No epoch needs the last one's past.
        memory = {name: values for name, values in run.memory.items() if name not in Past._fields}
        run = replace(run, memory=memory, context=None)
    return replace(project, data=None, run=replace(run, start=start))


def still_revealed(project: Project) -> list[str]:
    """What someone could learn of the user's table from `without_rows(project)`, a sentence each."""
    encoding = project.encoding
    if encoding is None or (project.data and project.data.builtin):
        return []
    codes = {code.column: code for code in (*encoding.inputs, *encoding.targets)}
    revealed = [f"The names of the columns: {listed(encoding.columns or list(codes))}."]
    revealed += [
        f"The categories of {listed([name])}: {listed(code.classes)}." for name, code in codes.items() if code.classes
    ]
    if numbers := sum(not code.classes for code in codes.values()):
        revealed.append(f"The mean, and the spread or the range, of {counted(numbers, 'column')} of numbers.")
    if project.run:
        revealed.append("How many rows it was trained on.")
    weights = (words for family, words in _IN_THE_WEIGHTS.items() if isinstance(project.rule, family))
    revealed.append(next(weights, "What its weights have learnt from your rows, which anyone can probe."))
    if isinstance(project.rule, CompetingRule) and not project.problems:
        prototypes = project.rule.prototypes(without_rows(project).graph)
        if copies := len(set(_on_rows(project, prototypes))):
            revealed.append(f"The exact inputs of {counted(copies, 'row')}, on which prototypes lie.")
    return revealed


def starts_on_rows(project: Project) -> bool:
    """Whether the prototypes that Reset goes back to were put on the user's rows, whatever was edited since."""
    if not (has_own_rows(project) and _has_prototypes(project) and project.patterns):
        return False
    graph = project.reset().graph
    units = np.flatnonzero(graph.competition == "winner")
    is_as_drawn = np.array_equal(project.with_new_weights().graph.parameters, graph.parameters)
    return is_as_drawn or 2 * len(_on_rows(project, graph.weight_matrix(units, graph.inputs))) > len(units)


def _on_rows(project: Project, prototypes: Floats) -> list[bytes]:
    rows = project.all_patterns.inputs
    rows = project.rule.compared(rows) if isinstance(project.rule, PrototypeRule) else rows
    found = set(map(bytes, prototypes)).intersection(map(bytes, rows))
    return [each for each in map(bytes, prototypes) if each in found]


def _has_prototypes(project: Project) -> bool:
    """Also if a rule that has none was chosen since."""
    return isinstance(project.rule, CompetingRule) or bool((project.graph.competition == "winner").any())


def _blind_start(project: Project) -> Graph:
    return project.rule.starting_weights(project.graph, None, np.random.RandomState(project.options.seed))
