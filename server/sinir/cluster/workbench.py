"""The orders that a worker can be given. Each answer is a checkpoint, from which any other process can go on."""

from dataclasses import replace

from sinir.common.arrays import Floats
from sinir.comparing.runner import failure
from sinir.comparing.trial import Outcome, Trial, TrialCheckpoint
from sinir.comparing.variation import Variation
from sinir.project.file import from_bytes
from sinir.project.project import Project
from sinir.training.run import Run
from sinir.training.state import RunState

PARAMETERS_A_SECOND = 1_000_000

Progress = tuple[Floats, RunState | None]  # All that training changes in a project.


def progress_of(project: Project) -> Progress:
    return project.graph.parameters, project.run


def with_progress(project: Project, progress: Progress) -> Project:
    return replace(project, graph=project.graph.with_parameters(progress[0]), run=progress[1])


def rest_after(project: Project) -> float:
    """Seconds between two reports of its progress, so that a large network is not forever being sent."""
    return len(project.graph.parameter_keys) / PARAMETERS_A_SECOND


class Workbench:
    _run: Run  # From `resume` on.
    _trial: Trial  # From `begin_trial` on.

    def __init__(self, project: Project | None = None) -> None:
        self._project = project or Project()

    def load(self, file: bytes) -> None:
        self._project = from_bytes(file)

    def rehearse(self) -> None:
        """Has the kernels compiled while the server still trains."""
        run = self._project.resumed()
        run.advance(run.presented + 1)

    def resume(self, progress: Progress) -> None:
        self._run = with_progress(self._project, progress).resumed()

    def train(self, seconds: float) -> Progress:
        self._run.advance(end := self._run.end_of_run(), seconds)
        return self._run.graph.parameters, self._run.state_towards(end)

    def begin_trial(
        self, seconds: float, variation: Variation, checkpoint: TrialCheckpoint | None
    ) -> tuple[Outcome | None, TrialCheckpoint | None]:
        try:
            self._trial = Trial(self._project, variation, checkpoint)
        except Exception as error:
            return failure(error), None
        return self.continue_trial(seconds)

    def continue_trial(self, seconds: float) -> tuple[Outcome | None, TrialCheckpoint | None]:
        """The outcome if it is over, and otherwise how far it has got."""
        try:
            self._trial.advance(seconds)
            return (self._trial.outcome(), None) if self._trial.stop else (None, self._trial.checkpoint())
        except Exception as error:
            return failure(error), None
