"""Goes back to any earlier moment of a run, exactly, by training again from the checkpoint before it.

The run's log holds the settings before each change, so a replay can make those changes again. An edit to the network or
the data cannot be made again, and so the checkpoint after it is kept.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from time import perf_counter
from typing import NamedTuple

import numpy as np

from sinir.common.problems import SinirError
from sinir.common.values import altered
from sinir.network.graph import Graph
from sinir.project.kept_runs import with_run_of
from sinir.project.project import RUN_PARTS, Project
from sinir.project.replaying import ELSEWHERE, Moment, log_of, moment_of, replayed, with_settings_before
from sinir.training.state import MOST_CHANGES

MOST_CHECKPOINTS, FEWEST_CHECKPOINTS = 256, 4
BUDGET_BYTES = 24 << 20
GLIMPSES = 48
SPACING_SECONDS = 0.015  # Of training between the first checkpoints. It grows to four times that as they fill up.

_EDITED = "The network or its data was edited on the way, and what came before that is no longer held."


def moved(moment: Moment, unit: str, count: int, rows: int) -> Moment:
    """`count` epochs or patterns later, in a run with that many training rows."""
    epoch, position = moment
    if unit == "epoch":
        return max(epoch + count + (count < 0 < position), 0), 0
    return divmod(max(epoch * rows + min(position, rows) + count, 0), rows)


class Checkpoint(NamedTuple):
    moment: Moment
    project: Project
    follows_edit: bool = False  # So no replay could make it again.

    @classmethod
    def of(cls, project: Project, follows_edit: bool = False) -> "Checkpoint":
        """Without the history that the run's end has too, and without cached predictions."""
        run = project.run and replace(project.run, history=project.run.history.tail())
        return cls(moment_of(project), replace(project, run=run), follows_edit)

    def whole(self, end: Project) -> Project:
        run = self.project.run
        return (
            replace(self.project, run=replace(run, history=end.run.history.back_to(run.history)))
            if run and end.run
            else self.project
        )


@dataclass(frozen=True, eq=False)
class Timeline:
    checkpoints: tuple[Checkpoint, ...]
    ahead: Project | None = None  # The end of the run, while an earlier moment is being looked at.
    note: str | None = None  # Why it does not reach back to the start.
    unmarked: float = 0.0  # Seconds of training since the last checkpoint.

    @classmethod
    def of(cls, project: Project) -> "Timeline":
        """As far back as the run's own log leads."""
        log, present = log_of(project), Checkpoint.of(project)
        if present.moment == (0, 0):
            return cls((present,))
        if len(log) >= MOST_CHANGES or any(change.kind == "network" for change in log):
            return cls((present,), note=_EDITED)
        return cls((Checkpoint.of(with_settings_before(log, project, project.reset())), present))

    @property
    def first(self) -> Moment:
        return self.checkpoints[0].moment

    def trained(self, project: Project, seconds: float) -> "Timeline":
        """After the run's end has moved on to `project`."""
        if self.unmarked + seconds < SPACING_SECONDS * min(1 + len(self.checkpoints) / 4, 4):
            return altered(self, ahead=None, unmarked=self.unmarked + seconds)
        return replace(self, ahead=None, unmarked=0.0)._with(project)

    def edited(self, old: Project, new: Project) -> "Timeline":
        if _learns_alike(old, new):
            return replace(self, ahead=self.ahead and _in_the_present(new, self.ahead))
        if not (old.run and new.run and new.run.history is old.run.history) or len(log_of(new)) >= MOST_CHANGES:
            return Timeline.of(new)
        return self.ending_at(new)

    def ending_at(self, project: Project) -> "Timeline":
        """Without what came after this moment."""
        moment = moment_of(project)
        earlier = [each for each in self.checkpoints if each.moment < moment]
        since = log_of(project)[len(log_of(earlier[-1].project)) :] if earlier else ()
        last = Checkpoint.of(project, any(change.kind == "network" for change in since))
        return Timeline((*earlier, last), note=self.note)._thinned(last)

    def towards(self, shown: Project, moment: Moment, seconds: float) -> tuple["Timeline", Project, bool]:
        """The project to show, and whether that is at `moment`: if not, call again. Beyond the end, it trains."""
        began, end, moment = perf_counter(), self.ahead or shown, max(moment, self.first)
        if moment == moment_of(end):
            return replace(self, ahead=None), end, True
        held = (*self.checkpoints, Checkpoint.of(shown), Checkpoint.of(end))
        start = max((each for each in reversed(held) if each.moment <= moment), key=lambda each: each.moment)
        try:
            reached, is_there = replayed(start.whole(end), end, moment, seconds)
        except SinirError:
            return Timeline((Checkpoint.of(end),), note=ELSEWHERE), end, True
        reached = _in_the_present(end, reached)
        if moment_of(reached) >= moment_of(end):
            return self.trained(reached, perf_counter() - began), reached, is_there
        return (replace(self, ahead=end), reached, True) if is_there else (self._with(reached), shown, False)

    def glimpses(self, shown: Project, seconds: float) -> list[Checkpoint]:
        """The run up to `shown`: its checkpoints, and as many moments at even steps as there is time to replay."""
        deadline, end, now = perf_counter() + seconds, self.ahead or shown, Checkpoint.of(shown)
        held = {each.moment: each for each in (*self.checkpoints, now) if each.moment <= now.moment}
        rows = shown.patterns.training_rows if shown.patterns else 1
        first, last = (epoch * rows + position for epoch, position in (self.first, now.moment))
        step = max((last - first) // GLIMPSES, 1)
        for presented in range(first, last, step if step < rows else step // rows * rows):
            moment = divmod(presented, rows)
            start = held[max((each for each in held if each <= moment), default=self.first)]
            with suppress(SinirError):
                project, _ = replayed(start.whole(end), end, moment, deadline - perf_counter())
                held.setdefault(moment_of(project), Checkpoint.of(project))
            if perf_counter() > deadline:
                break
        return [held[moment] for moment in sorted(held)]

    def _with(self, project: Project) -> "Timeline":
        new = Checkpoint.of(project)
        if any(each.moment == new.moment for each in self.checkpoints):
            return self
        return replace(
            self, checkpoints=tuple(sorted((*self.checkpoints, new), key=lambda each: each.moment))
        )._thinned(new)

    def _thinned(self, new: Checkpoint) -> "Timeline":
        """Within the budget: without the checkpoint that leaves the shortest gap, or else without the oldest."""
        held = self.checkpoints
        if len(held) <= min(max(BUDGET_BYTES // _size(new.project), FEWEST_CHECKPOINTS), MOST_CHECKPOINTS):
            return self
        gaps = {
            place: (after.moment[0] - before.moment[0], after.moment[1] - before.moment[1])
            for place, (before, each, after) in enumerate(zip(held, held[1:], held[2:], strict=False), 1)
            if not each.follows_edit and each is not new
        }
        place = min(gaps, key=gaps.__getitem__, default=0)
        thinned = replace(self, checkpoints=held[:place] + held[place + 1 :], note=self.note if place else _EDITED)
        return thinned._thinned(new)


def _learns_alike(old: Project, new: Project) -> bool:
    """Whether an edit changed only looks and words. During a run, any other edit would be in its log."""
    if any(getattr(new, name) is not getattr(old, name) for name in RUN_PARTS if name != "graph"):
        return False
    is_same_wiring = new.graph.wiring is old.graph.wiring
    return bool(old.run) or (is_same_wiring and np.array_equal(new.graph.parameters, old.graph.parameters))


def _size(project: Project) -> int:
    run = project.run
    arrays = [run.history.rest, run.start, *run.memory.values()] if run else []
    return 1 + 8 * len(project.graph.parameter_keys) + sum(array.nbytes for array in arrays)


def _in_the_present(present: Project, other: Project) -> Project:
    """The other moment's network, data, settings and run, with the present title, notes and layout."""
    return replace(with_run_of(present, other), graph=_laid_out_like(present.graph, other.graph))


def _laid_out_like(model: Graph, graph: Graph) -> Graph:
    if graph.wiring is model.wiring:
        return model.with_parameters(graph.parameters)
    if not np.array_equal(model.neurons.id, graph.neurons.id):
        return graph
    return graph.with_looks(replace(graph.neurons, x=model.neurons.x, y=model.neurons.y, label=model.neurons.label))
