"""A whole working, and the documents that it can be written as."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pylatexenc.latexencode import unicode_to_latex

from sinir.common.problems import SinirError
from sinir.working.notation import Notation
from sinir.working.steps import Step

DIGITS, MOST_DIGITS = 6, 17
ROW_SIGNS = 70
_UNSEEN = re.compile(r"(?<=\\)[a-zA-Z]+|[{}_^ ]")  # Of a command, the backslash is left to count as one sign.


@dataclass(frozen=True)
class Form:
    suffix: str
    language: str
    escape: Callable[[str], str]  # Titles and notes hold the user's names for things.
    page: str
    heading: str
    note: str
    line: Callable[[list[list[str]]], str]


def _on_one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _aligned(sides: list[list[str]]) -> str:
    """The formula, the numbers and the result on a row each, or on as many as a long sum needs to fit the page."""
    if len(sides) == 2:
        sides = [sides[0] + sides[1]]
    rows: list[str] = []
    for first, *rest in sides:
        rows.append(first)
        for piece in rest:
            fits = len(_UNSEEN.sub("", rows[-1] + piece)) <= ROW_SIGNS
            rows[-1:] = [f"{rows[-1]} {piece}"] if fits else [rows[-1], piece]
    return "\\begin{aligned}\n& " + " \\\\\n& \\quad {} ".join(rows) + "\n\\end{aligned}"


def _typeset(sides: list[list[str]]) -> str:
    pieces = (f'<math displaystyle="true">{piece}</math>' for side in sides for piece in side)
    return f"<p>{' '.join(pieces)}</p>\n"


FORMS = {
    "text": Form(
        ".txt",
        "text",
        _on_one_line,
        "{title}\n{body}",
        "\n{}\n",
        "   {}\n",
        lambda sides: f"   {' '.join(piece for side in sides for piece in side)}\n",
    ),
    "markdown": Form(
        ".md",
        "latex",
        lambda text: re.sub(r"[\\`*_\[\]<>$&#|~!]", r"\\\g<0>", _on_one_line(text)),
        "# {title}\n{body}",
        "\n### {}\n",
        "\n{}\n",
        lambda sides: f"\n$$\n{_aligned(sides)}\n$$\n",
    ),
    "latex": Form(
        ".tex",
        "latex",
        lambda text: unicode_to_latex(_on_one_line(text), unknown_char_policy="replace", unknown_char_warning=False),
        "\\documentclass[fleqn]{{article}}\n\\usepackage[T1]{{fontenc}}\n\\usepackage{{amsmath,amssymb}}\n"
        "\\usepackage[margin=2cm]{{geometry}}\n\\begin{{document}}\n\\section*{{{title}}}\n{body}\\end{{document}}\n",
        "\n\\subsubsection*{{{}}}\n",
        "\\noindent {}\n",
        lambda sides: f"\\[{_aligned(sides)}\\]\n",
    ),
    "html": Form(
        ".html",
        "mathml",
        html.escape,
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n'
        "<h1>{title}</h1>\n{body}</html>\n",
        "<h3>{}</h3>\n",
        "<p>{}</p>\n",
        _typeset,
    ),
}


@dataclass(frozen=True, eq=False)
class Working:
    """The steps of presenting one pattern. It prints as text, and shows as typeset formulas in a notebook."""

    title: str
    steps: Sequence[Step]
    note: str = ""  # What a large network's working leaves out.

    @property
    def stages(self) -> list[str]:
        return list(dict.fromkeys(step.stage for step in self.steps))

    @property
    def values(self) -> dict[str, Any]:
        """Every result, under its symbol as the text has it: "net[h1]", "h1", "Δw[x1→h1]"."""
        lines = (line for step in self.steps for line in step.lines if line.result.form == "symbol")
        return {Notation("text", DIGITS).write(line.result, False): np.asarray(line.value).tolist() for line in lines}

    def to(self, form: str, digits: int = DIGITS) -> str:
        """As "text", "markdown", "latex" or "html", with this many significant digits."""
        if form not in FORMS or digits not in range(1, MOST_DIGITS + 1):
            raise SinirError(f"A working is written as {', '.join(FORMS)}, with 1 to {MOST_DIGITS} digits.")
        style = FORMS[form]
        notation, escape = Notation(style.language, digits), style.escape
        parts = [style.note.format(escape(self.note))] * bool(self.note)
        for count, step in enumerate(self.steps, 1):
            parts.append(style.heading.format(escape(f"{count}. {step.title}")))
            parts += [style.line([each for each in line.written(notation) if each]) for line in step.lines]
            parts += [style.note.format(escape(step.note))] * bool(step.note)
        return style.page.format(title=escape(self.title), body="".join(parts))

    def __repr__(self) -> str:
        return self.to("text")

    def _repr_markdown_(self) -> str:
        return self.to("markdown")
