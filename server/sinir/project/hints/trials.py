"""Tries fixes before they are offered. The effort is counted in work and not in time, so the outcome is repeatable."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace

from sinir.common.problems import Fix, SinirError
from sinir.project.edits import apply_edits
from sinir.project.hints.signs import Signs, sample_of
from sinir.project.project import Project
from sinir.rules import LevenbergMarquardt
from sinir.rules.lesson import Patterns
from sinir.training.run import Run
from sinir.training.state import RunState

TRIAL_WORK = 60_000_000  # Presentations times weights.
WORK_OF_A_PATTERN = 300  # What a presentation costs besides its weights.
FEWEST_PRESENTATIONS = 3000  # A shorter trial would show nothing.


class Trials:
    """Every fix starts the run again, so its outcome holds until the project is edited."""

    def __init__(self) -> None:
        self._outcomes: dict[str, Signs | None] = {}

    def best(
        self, project: Project, patterns: Patterns, fixes: Iterable[Fix], fault: Callable[[Signs], float], goal: float
    ) -> tuple[Fix, float] | None:
        """The first fix that brings the fault down to the goal, or else the one that comes nearest; and its fault."""
        tried = []
        for fix in fixes:
            if (key := json.dumps(fix.edits)) not in self._outcomes:
                self._outcomes[key] = _outcome_of(fix, project, patterns)
            if outcome := self._outcomes[key]:
                tried.append((fix, fault(outcome)))
                if tried[-1][1] <= goal:
                    break
        return min(tried, key=lambda each: each[1], default=None)

    def if_left_to_run(self, project: Project, patterns: Patterns, presentations: int) -> Signs | None:
        """The network as it will be once the run has made that many presentations."""
        if (key := str(presentations)) not in self._outcomes:
            self._outcomes[key] = _trained(project, patterns, project.run, presentations)
        return self._outcomes[key]


def affordable(project: Project) -> int:
    """The presentations that one trial may make."""
    weights = len(project.graph.parameter_keys)
    solving = 1 + weights // 20 if isinstance(project.rule, LevenbergMarquardt) else 1
    return TRIAL_WORK // ((weights + WORK_OF_A_PATTERN) * solving)


def can_be_tried(project: Project) -> bool:
    return affordable(project) >= FEWEST_PRESENTATIONS


def _outcome_of(fix: Fix, project: Project, patterns: Patterns) -> Signs | None:
    needs_data = not project.rule.needs_targets or any(edit["do"] == "set_data" for edit in fix.edits)
    try:
        fixed = apply_edits(project if needs_data else replace(project, data=None, imported_scaling=None), fix.edits)
        patterns = fixed.patterns or patterns
        length = fixed.options.length(patterns.training_rows)
        options = replace(fixed.options, presentations=length)
        return _trained(replace(fixed, options=options), sample_of(patterns, project.graph), None, length)
    except SinirError:  # Such as a layer that cannot grow, or a rule that does not suit this wiring.
        return None


def _trained(project: Project, patterns: Patterns, state: RunState | None, until: int) -> Signs | None:
    run = Run(project.graph, project.rule, patterns, project.options, state)
    run.advance(min(until, run.presented + affordable(project)))
    return None if run.stop == "diverged" else Signs(run.graph, sample_of(patterns, run.graph))
