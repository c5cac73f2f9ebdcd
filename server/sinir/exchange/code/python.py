"""Python, with the standard library alone."""

import ast
from typing import Any, ClassVar

from numpy.typing import NDArray

from sinir.exchange.code.printer import Printer
from sinir.exchange.code.scripting import Scripting

_PREAMBLE = """
?dates from datetime import datetime, timezone
from math import cos, exp, floor, isnan, log, nan, sin, sqrt, tanh  # noqa: F401
?texts
?texts
?texts def same(text, label):
?texts     return text == label
?texts
?texts
?texts def alike(text, label):
?texts     return text is not None and text.casefold().split() == label.casefold().split()
"""
_INTERFACE = '''
def read(cell, kind):
?texts     if kind == "text" and isinstance(cell, str):
?texts         return cell
    if cell is None or str(cell).strip() in ("", "nan", "<NA>", "NaT"):
        return None if kind == "text" else nan
?dates     if kind == "date" and not isinstance(cell, (int, float)):
?dates         moment = datetime.fromisoformat(str(cell))
?dates         return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp() / 86400
?texts     if kind == "text":
?texts         return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
    return float(cell)
?state
?state
?state def initial_state():
?state     """For the start of a sequence. Each step changes it in place."""
?state     return list(INITIAL_STATE)


def activations(row$state):
    """The output neurons' own values, such as the probabilities of classes."""
    cells = [row[name] for name in INPUTS] if hasattr(row, "keys") else list(row)
    if len(cells) != len(INPUTS):
        raise ValueError(f"A row needs {len(INPUTS)} values, not {len(cells)}.")
    cells = [read(cell, kind) for cell, kind in zip(cells, INPUT_TYPES)]
    result = [0.0] * $activations
    respond(${cells}result)
    return result


def predict(row$state):
    """Takes raw values, as a list in the order of INPUTS or by name. Gives $result."""
    answers = [None] * $answers
    decode(activations(row$state), $results)
    return answers$only
'''


class Python(Scripting):
    forms: ClassVar[dict[str, str]] = Printer.forms | {
        "remark": "# {}",
        "statement": "{}",
        "def": "def {}({}):",
        "for": "for {} in range({}):",
        "if": "if {}:",
        "end": "",
        "declare": "{} = {}",
        "zeros": "{} = [0.0] * {}",
        "raise": "raise ValueError({})",
    }

    def expression(self, node: ast.expr, context: int = 0) -> str:
        return ast.unparse(node)

    def literal(self, text: str) -> str:
        return repr(str(text))

    def declared(self, name: str, array: NDArray[Any]) -> str:
        return name

    def preamble(self) -> str:
        return self.filled_in(_PREAMBLE)

    def interface(self) -> str:
        return self.scripted(_INTERFACE)

    def usage(self) -> str:
        start = "state = network.initial_state()  # Once for each sequence.\n" * ("state" in self.row)
        return f"import network\n\n{start}print(network.{self.call('[0] * {}')})\n"
