"""Says in a sentence why a run is going badly, and offers a fix that has been tried. docs/teaching.md has the signs."""

from sinir.project.hints.diagnosis import Hint, hint_for
from sinir.project.hints.trials import Trials

__all__ = ["Hint", "Trials", "hint_for"]
