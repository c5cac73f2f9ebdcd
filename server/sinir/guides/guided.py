"""What a lesson consists of, and the edits that its buttons often make."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sinir.common.problems import Edit
from sinir.project.edits import apply_edits
from sinir.project.guide import GuideStep
from sinir.project.project import Project

RESET: Edit = {"do": "reset"}
_OPERATOR = re.compile(" ([=<≥+−×/]) ")  # A line should not break beside one.


@dataclass(frozen=True, kw_only=True)
class Guided:
    name: str
    title: str
    about: str
    start: Callable[[], Project]
    edits: Sequence[Edit] = ()  # To that start.
    steps: Sequence[GuideStep]

    def project(self) -> Project:
        project = apply_edits(self.start(), list(self.edits))
        steps = [replace(step, text=_OPERATOR.sub("\u00a0\\1\u00a0", step.text)) for step in self.steps]
        return replace(project, title=self.title, notes="", goal=None, guide=steps)


def rule(name: str | None = None, **settings: Any) -> Edit:
    return {"do": "set_rule", "settings": settings} | ({"name": name} if name else {})


def training(**settings: Any) -> Edit:
    return {"do": "set_training", "settings": settings}


def data(name: str, **settings: Any) -> Edit:
    return {"do": "set_data", "name": name, "settings": settings}


def pace(speed: int, step: str = "epoch") -> Edit:
    return {"do": "set_pace", "speed": speed, "step": step}


def neuron(id: int, weights: dict[int, float], bias: float, **values: Any) -> list[Edit]:
    """`weights` are by the id that each comes from."""
    matrix = {"sources": list(weights), "targets": [id], "kind": "forward", "weights": list(weights.values())}
    return [{"do": "set_matrix", **matrix}, {"do": "set_neurons", "ids": [id], "values": {"bias": bias, **values}}]
