"""Sets runs aside in the project, and opens them again."""

from dataclasses import asdict, replace
from itertools import count
from weakref import WeakKeyDictionary

import numpy as np

from sinir.common.problems import Edit, Fix, Problem, SinirError
from sinir.data.dataset import Dataset
from sinir.project.data_schema import roles_of
from sinir.project.examples import no_longer_an_example
from sinir.project.facts import facts_of, table_digest
from sinir.project.file import LONGEST_TITLE, to_bytes
from sinir.project.project import MOST_AUTOMATIC_RUNS, MOST_NAMED_RUNS, RUN_PARTS, KeptRun, Project
from sinir.training.state import RunState

MOST_BYTES = 16_000_000  # Of all kept runs in the project file. Each autosave writes them.
LEAST_BYTES_A_PARAMETER = 20
LAST_ID = 1_000_000  # Then they begin again, whatever ids a file came with.

_curves: WeakKeyDictionary[KeptRun, KeptRun] = WeakKeyDictionary()  # A presentation asks for them in every frame.
_sizes: WeakKeyDictionary[KeptRun, int] = WeakKeyDictionary()


def keep_run(project: Project, source: Project, name: str | None = None) -> Project:
    """`project` with the run of `source` kept, unless it is already. This is for runs that would be lost otherwise.

    It never refuses: the oldest runs that were kept in this way make room, and of a huge network only the curve stays.
    """
    if _twin(project, source):
        return project
    kept = replace(_kept(project, source, name), is_automatic=True)
    kept = kept if _fits([*_named(project), kept]) else curve_only(kept)
    return _with_room_made(project, kept)


def keep_by_request(project: Project, source: Project, name: str | None = None, only_curve: bool = False) -> Project:
    """The run stays until the user deletes it. Raises TooLargeError, or SinirError if there are too many."""
    if source.run is None:
        raise SinirError("There is no run to keep yet. Train the network first.")
    if twin := _twin(project, source):
        return renamed(project, twin.id, name or twin.name)
    _check_count(project)
    kept = _kept(project, source, name)
    if not (only_curve or _fits([*_named(project), kept])):
        raise TooLargeError(f"Kept runs can take {MOST_BYTES // 10**6} MB of a project, and this one would not fit.")
    return _with_room_made(project, curve_only(kept) if only_curve else kept)


class TooLargeError(SinirError):
    pass


def renamed(project: Project, run_id: int, name: str) -> Project:
    """A run that the user has named is theirs to delete."""
    old = kept_run(project, run_id)
    if not name.strip():
        raise SinirError("A run needs a name.")
    if old.is_automatic:
        _check_count(project)
    new = replace(old, name=name.strip(), is_automatic=False)
    return replace(project, kept_runs=tuple(new if kept is old else kept for kept in project.kept_runs))


def without_run(project: Project, run_id: int) -> Project:
    old = kept_run(project, run_id)
    return replace(project, kept_runs=tuple(kept for kept in project.kept_runs if kept is not old))


def kept_run(project: Project, run_id: int) -> KeptRun:
    for kept in project.kept_runs:
        if kept.id == run_id:
            return kept
    raise SinirError("That run is no longer kept.")


def curve_only(kept: KeptRun) -> KeptRun:
    """Without the network and the encoding, which are what is large, and what can give rows away."""
    if kept not in _curves:
        source, run = kept.project, kept.project.run
        curve = run and RunState(np.zeros(0), run.epoch, history=run.history, stop=run.stop)
        bare = Project(rule=source.rule, options=source.options, run=curve)
        _curves[kept] = replace(kept, project=bare, table=None, roles=None)
    return _curves[kept]


def as_it_was(project: Project, kept: KeptRun) -> Project:
    """The kept run with its data, unless that was a table which the project no longer has."""
    if not len(kept.project.graph.neurons):
        raise SinirError("Only the curve and the settings of this run were kept, so there is no network to open.")
    if not (project.data and kept.table and kept.table == table_digest(project)):
        return kept.project
    data = Dataset(project.data.table, **{"targets": (), **(kept.roles or {})})
    if kept.project.encoding:
        data.patterns(kept.project.encoding)  # Refuses an encoding that is not for this data.
    return replace(kept.project, data=data)


def displaces_table(project: Project, source: Project) -> bool:
    """Whether opening `source` would take the user's table out of the project."""
    is_same = project.data and source.data and project.data.table is source.data.table
    return not is_same and table_digest(project) not in (None, table_digest(source))


def opened(project: Project, source: Project) -> Project:
    """`source` as the present network. The one that it replaces is kept, unless a reset would bring that back."""
    is_its_start = project.run is None and _is_same(project, source.reset())
    if len(project.graph.neurons) and not is_its_start:
        project = keep_run(project, project)
    if (project.data and project.data.builtin) != (source.data and source.data.builtin):
        project = no_longer_an_example(project)
    return with_run_of(project, source)


def with_run_of(project: Project, source: Project) -> Project:
    return replace(project, **{part: getattr(source, part) for part in RUN_PARTS})


def table_refusal(anyway: Edit) -> SinirError:
    message = "This run learnt from other data, so opening it takes your table out of this project."
    return SinirError(Problem(message, fixes=(Fix("Open it in place of my table", [anyway]),)))


def _kept(project: Project, source: Project, name: str | None) -> KeptRun:
    taken = {kept.id for kept in project.kept_runs}
    run_id = next(each for each in count(max(taken, default=0) % LAST_ID + 1) if each not in taken)
    table, data = table_digest(source), source.data
    return KeptRun(
        run_id,
        ((name or "").strip() or f"Run {run_id}")[:LONGEST_TITLE],
        replace(with_run_of(Project(), source), data=None if table else data),
        facts_of(source),
        {} if source.problems else asdict(source.scores),
        table=table,
        roles=roles_of(data) if data and table else None,
    )


def _twin(project: Project, source: Project) -> KeptRun | None:
    alike = [kept for kept in project.kept_runs if _is_same(kept.project, source)]
    facts = facts_of(source) if alike else None
    return next((kept for kept in alike if kept.facts == facts), None)


def _is_same(one: Project, other: Project) -> bool:
    def outline(each: Project) -> tuple[object, ...]:
        neurons = [column.tolist() for column in each.graph.neurons.arrays().values()]
        return each.rule, each.options, each.run and (each.run.epoch, each.run.position), neurons

    return outline(one) == outline(other) and np.array_equal(one.graph.parameters, other.graph.parameters)


def _named(project: Project) -> list[KeptRun]:
    return [kept for kept in project.kept_runs if not kept.is_automatic]


def _check_count(project: Project) -> None:
    if len(_named(project)) >= MOST_NAMED_RUNS:
        raise SinirError(f"A project keeps {MOST_NAMED_RUNS} runs at most. Delete one first.")


def _with_room_made(project: Project, new: KeptRun) -> Project:
    runs = [*project.kept_runs, new]
    for oldest in (kept for kept in project.kept_runs if kept.is_automatic):
        if sum(kept.is_automatic for kept in runs) > MOST_AUTOMATIC_RUNS or not _fits(runs):
            runs.remove(oldest)
    return replace(project, kept_runs=tuple(runs[-(MOST_NAMED_RUNS + MOST_AUTOMATIC_RUNS) :]))


def _fits(runs: list[KeptRun]) -> bool:
    if sum(len(kept.project.graph.parameter_keys) for kept in runs) * LEAST_BYTES_A_PARAMETER > MOST_BYTES:
        return False
    for kept in (each for each in runs if each not in _sizes):
        _sizes[kept] = len(to_bytes(kept.project))
    return sum(_sizes[kept] for kept in runs) <= MOST_BYTES
