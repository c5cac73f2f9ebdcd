"""The working: the arithmetic of presenting one pattern, step by step."""

from sinir.working import gradient, memories, prototypes, resonance, single_layer  # noqa: F401  They register.
from sinir.working.document import Working
from sinir.working.explaining import working_of
from sinir.working.presentation import Focus, Presentation

__all__ = ["Focus", "Presentation", "Working", "working_of"]
