"""The changes that can be made to a project, each a JSON object {"do": name, …}. docs/server.md lists them."""

from sinir.project.edits import data, guiding, kept, network, training
from sinir.project.edits.applying import apply_edits

__all__ = ["apply_edits", "data", "guiding", "kept", "network", "training"]
