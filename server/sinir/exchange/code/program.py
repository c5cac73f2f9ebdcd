"""A program in the making: its constants, and the lines of its functions."""

import ast
import inspect
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.exchange.code import routines
from sinir.exchange.computation import printable
from sinir.network.activations import ACTIVATIONS


@dataclass
class Program:
    constants: dict[str, NDArray[Any]] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)

    def constant(self, name: str, values: Any) -> str:
        """The name, which then stands for an array of whole numbers, floats or (as objects) texts."""
        self.constants[name] = np.asarray(values)
        return name

    def texts(self, name: str, values: Any) -> str:
        """The one way in which a user's text gets into the code, comments aside."""
        return self.constant(name, np.array(values, object))

    def each(self, name: str, values: Any, index: str = "unit") -> str:
        """The value for one turn of a loop: a plain number if they are all the same."""
        array = np.asarray(values)
        return repr(array[0].item()) if (array == array[0]).all() else f"{self.constant(name, array)}[{index}]"

    def write(self, *lines: str) -> None:
        """Lines of the latest function's body."""
        self.lines += [f"    {line}" for line in lines]

    def loop(self, index: str, count: int, *body: str) -> None:
        self.write(f"for {index} in range({count}):", *(f"    {line}" for line in body))

    def remark(self, text: str) -> None:
        self.write(repr(printable(text) + "."))

    def functions(self) -> list[ast.FunctionDef]:
        """The routines that it needs, and then its own functions."""
        functions = _functions_in("\n".join(self.lines))
        called = _names_in(functions)
        for routine in reversed(_routines()):
            if routine.name in called:
                functions.insert(0, routine)
                called |= _names_in([routine])
        return functions


def times(term: str, factor: str) -> str:
    return term if factor == "1.0" else f"({term}) * {factor}"


def plus(term: str, more: str) -> str:
    if more in ("0", "0.0", "-0.0"):
        return term
    return f"{term} - {more[1:]}" if more.startswith("-") else f"{term} + {more}"


def minus(term: str, less: str) -> str:
    return plus(term, less[1:] if less.startswith("-") else f"-{less}")


@cache
def _routines() -> list[ast.FunctionDef]:
    activations = (
        f"def {name}(z: float) -> float: return {each.formula}" for name, each in ACTIVATIONS.items() if each.formula
    )
    return _functions_in("\n".join([inspect.getsource(routines), *activations]))


def _functions_in(source: str) -> list[ast.FunctionDef]:
    return [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]


def _names_in(functions: list[ast.FunctionDef]) -> set[str]:
    return {node.id for function in functions for node in ast.walk(function) if isinstance(node, ast.Name)}
