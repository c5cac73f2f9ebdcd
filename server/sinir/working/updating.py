"""The step in which one weight moves."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from sinir.common.arrays import Floats
from sinir.working.answering import computed
from sinir.working.formula import Formula
from sinir.working.presentation import Presentation
from sinir.working.steps import Line, Step

MOST_COORDINATES = 3


def parameters_shown(shown: Presentation, sizes: Floats | None = None) -> list[int]:
    """The weights and then the bias of each neuron that is written out, from the outputs back."""
    rows, places = computed(shown), []
    for row in rows[np.argsort(-shown.graph.levels[rows], kind="stable")].tolist():
        places += shown.few(shown.links_into(row), sizes) + shown.few(np.array([shown.bias_place(row)]))
    return places


def times_signal(shown: Presentation, place: int, factor: Formula) -> Formula:
    """A bias is a weight whose signal is always 1."""
    return factor if shown.is_bias(place) else factor * shown.signal(place)


def change_of(shown: Presentation, place: int) -> Formula:
    weight = shown.weight(place)
    return replace(weight, name="Δ" + weight.name, value=shown.after[place] - shown.before[place])


def step_about(shown: Presentation, place: int, stage: str, lines: Sequence[Line], note: str = "") -> Step:
    row, changes = shown.receiver(place), {place: shown.after[place]}
    if shown.is_bias(place):
        return Step(stage, f"Bias of {shown.name(row)}", lines, note, [row], changes=changes)
    title = f"Weight from {shown.name(shown.graph.source_rows[place])} to {shown.name(row)}"
    return Step(stage, title, lines, note, links=[place], changes=changes)


def update_step(
    shown: Presentation, place: int, formula: Formula | None = None, first: Sequence[Line] = (), note: str = ""
) -> Step:
    """After the `first` lines: Δw = `formula`, and w′ = w + Δw."""
    weight, change = shown.weight(place), change_of(shown, place)
    lines = [*first, Line(change, formula), Line(weight.new(shown.after[place]), weight + change)]
    return step_about(shown, place, "New weights", lines, note)


def moving_step(
    shown: Presentation, row: int, change: Callable[[int], Formula], first: Sequence[Line] = (), note: str = ""
) -> Step:
    """A prototype moves: each of its weights by `change(link)`."""
    links = shown.links_into(row)
    written = shown.few(links, most=MOST_COORDINATES)
    lines = [line for link in written for line in update_step(shown, link, change(link)).lines]
    note += f" Of its {len(links):,} weights, these move most." * (len(written) < len(links) and shown.is_large)
    changes = dict(zip(links.tolist(), shown.after[links].tolist(), strict=True))
    title = f"Move {shown.name(row)}"
    return Step("New weights", title, [*first, *lines], note.strip(), [row], links.tolist(), changes=changes)
