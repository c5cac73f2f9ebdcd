"""Logic gates."""

from dataclasses import dataclass
from itertools import product
from typing import ClassVar

import numpy as np

from sinir.common.settings import setting
from sinir.data.builtin import Builtin
from sinir.data.table import Table


@dataclass(frozen=True, kw_only=True)
class Gate(Builtin):
    answers: ClassVar[str]  # For the inputs 00, 01, 10 and 11.
    targets = ("y",)

    bipolar: bool = setting(False, "Inputs ±1", "Use −1 for false, in place of 0.")
    true_first: bool = setting(False, "All true first", "Put the last row first. It matters only without shuffling.")

    def table(self) -> Table:
        rows = np.array(list(product([-1 if self.bipolar else 0, 1], repeat=len(self.answers).bit_length() - 1)))
        order = np.roll(np.arange(len(rows)), int(self.true_first))
        inputs = dict(zip(("x₁", "x₂"), rows[order].T, strict=False))
        return Table.of({**inputs, "y": [self.answers[row] for row in order]})


class And(Gate):
    name, title, answers, about = "and", "AND", "0001", "True when both inputs are."


class Or(Gate):
    name, title, answers, about = "or", "OR", "0111", "True when either input is."


class Xor(Gate):
    name, title, answers, about = "xor", "XOR", "0110", "True when the inputs differ. No straight line separates it."


class Nand(Gate):
    name, title, answers, about = "nand", "NAND", "1110", "True unless both inputs are."


class Nor(Gate):
    name, title, answers, about = "nor", "NOR", "1000", "True when neither input is."


class Xnor(Gate):
    name, title, answers, about = "xnor", "XNOR", "1001", "True when the inputs agree."


class Not(Gate):
    name, title, answers, about = "not", "NOT", "10", "True when its one input is not."
