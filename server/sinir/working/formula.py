"""A formula that is built once, with Python's operators, and knows both its symbols and their present values."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from sinir.common.arrays import Floats, Ints

MOST_TERMS = 6  # Of a longer sum, the largest are written out, and the rest are one more term.


@dataclass(frozen=True, eq=False)
class Formula:
    form: str  # "symbol", "number", or one of the forms in notation.py.
    value: Any  # A number, a truth value, or a vector.
    parts: tuple["Formula", ...] = ()
    name: str = ""  # Never the user's text.
    index: str = ""
    when: str = ""  # Such as "(n−1)".

    def __add__(self, other: "Operand") -> "Formula":
        return _applied("+", operator.add, self, other)

    def __radd__(self, other: float) -> "Formula":
        return _applied("+", operator.add, other, self)

    def __sub__(self, other: "Operand") -> "Formula":
        return _applied("−", operator.sub, self, other)

    def __rsub__(self, other: float) -> "Formula":
        return _applied("−", operator.sub, other, self)

    def __mul__(self, other: "Operand") -> "Formula":
        return _applied("·", operator.mul, self, other)

    def __rmul__(self, other: float) -> "Formula":
        return _applied("·", operator.mul, other, self)

    def __truediv__(self, other: "Operand") -> "Formula":
        return _applied("/", np.divide, self, other)

    def __rtruediv__(self, other: float) -> "Formula":
        return _applied("/", np.divide, other, self)

    def __pow__(self, other: "Operand") -> "Formula":
        return _applied("^", np.power, self, other)

    def __neg__(self) -> "Formula":
        return _applied("negative", operator.neg, self)

    def __ge__(self, other: "Operand") -> "Formula":
        return _applied("≥", operator.ge, self, other)

    def __gt__(self, other: "Operand") -> "Formula":
        return _applied(">", operator.gt, self, other)

    def new(self, value: Any) -> "Formula":
        """The same symbol after its update, with a prime."""
        return replace(self, name=self.name + "′", value=value)


Operand = Formula | float


def symbol(name: str, value: Any, index: str = "", when: str = "") -> Formula:
    return Formula("symbol", value, name=name, index=index, when=when)


def number(value: Operand) -> Formula:
    return value if isinstance(value, Formula) else Formula("number", value)


def _applied(form: str, compute: Callable[..., Any], *operands: Operand, name: str = "") -> Formula:
    parts = tuple(map(number, operands))
    return Formula(form, compute(*(np.asarray(part.value, np.float64) for part in parts)), parts, name)


def call(name: str, compute: Callable[..., Any], *operands: Operand) -> Formula:
    return _applied("call", compute, *operands, name=name)


def exp(power: Operand) -> Formula:
    return call("exp", np.exp, power)


def root(square: Operand) -> Formula:
    return _applied("√", np.sqrt, square)


def length(vector: Formula) -> Formula:
    return _applied("‖", np.linalg.norm, vector)


def least(*operands: Operand) -> Formula:
    return call("min", lambda *values: np.min(values), *operands)


def greatest(*operands: Operand) -> Formula:
    return call("max", lambda *values: np.max(values), *operands)


def largest(sizes: Floats, most: int = MOST_TERMS) -> Ints:
    """The places of the few that matter most, in their order."""
    return np.sort(np.argsort(-sizes, kind="stable")[:most])


def summed(values: Floats, term: Callable[[int], Formula]) -> Formula:
    """Σ term(i), where `values` are all the terms' values."""
    shown = largest(abs(values), MOST_TERMS - (len(values) > MOST_TERMS))
    terms = [term(place) for place in shown.tolist()]
    if len(shown) < len(values):
        terms.append(symbol("Σ", np.delete(values, shown).sum(), f"{len(values) - len(shown)} more"))
    return reduce(operator.add, terms) if terms else number(0)
