"""What a working consists of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sinir.working.formula import Formula, number
from sinir.working.notation import Notation


@dataclass(frozen=True, eq=False)
class Line:
    """`result` = `formula`. The result's value is the kernel's own, and the formula shows how it comes about."""

    result: Formula
    formula: Formula | None = None  # None for a value that is given, or that takes more than a line to work out.

    @classmethod
    def named(cls, name: str, formula: Formula, index: str = "") -> "Line":
        """For a value on the way that the kernel does not keep."""
        return cls(Formula("symbol", formula.value, name=name, index=index), formula)

    @classmethod
    def test(cls, comparison: Formula, outcome: Any) -> "Line":
        return cls(number(bool(outcome)), comparison)

    @property
    def value(self) -> Any:
        return self.result.value

    def written(self, notation: Notation) -> tuple[list[str], list[str], list[str]]:
        """The formula, the same with the present numbers, and the result, each as pieces that follow each other."""
        is_test, answer = self.result.form == "number", notation.write(self.result, True)

        def after(sign: str, pieces: list[str]) -> list[str]:
            return [notation.fill(sign, pieces[0]), *pieces[1:]]

        name, result = [notation.write(self.result, False)], after("⇒" if is_test else "=", [answer])
        if self.formula is None:
            return name, [], result
        symbols, numbers = notation.terms(self.formula, False), notation.terms(self.formula, True)
        if is_test:
            return symbols, after("⇒", numbers), result
        return name + after("=", symbols), [] if numbers in (symbols, [answer]) else after("=", numbers), result


@dataclass(frozen=True, eq=False)
class Step:
    stage: str  # The part of the algorithm that it belongs to.
    title: str
    lines: Sequence[Line] = ()
    note: str = ""
    neurons: Sequence[int] = ()  # The rows of those that it is about…
    links: Sequence[int] = ()  # …and of the links that take part.
    flow: str | None = None  # "forward" for signals, and "back" for errors.
    outputs: dict[int, float] = field(default_factory=dict)  # By row, what neurons give from this step on.
    deltas: dict[int, float] = field(default_factory=dict)
    changes: dict[int, float] = field(default_factory=dict)  # New values, by their place in `Graph.parameters`.
