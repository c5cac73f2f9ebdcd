"""Writes a formula as plain text, LaTeX or MathML, with its symbols or with their values."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sinir.working.formula import Formula

MOST_ENTRIES = 6  # Of a vector.

# For each form: how tightly it binds, and how it is written as text, LaTeX and MathML.
_TEST, _SUM, _PRODUCT, _POWER, _WHOLE = range(5)
_FORMS = {
    "≥": (_TEST, "{} ≥ {}", r"{} \ge {}", "{}<mo>≥</mo>{}"),
    ">": (_TEST, "{} > {}", "{} > {}", "{}<mo>&gt;</mo>{}"),
    "+": (_SUM, "{} + {}", "{} + {}", '{}<mo form="infix">+</mo>{}'),
    "−": (_SUM, "{} − {}", "{} - {}", '{}<mo form="infix">−</mo>{}'),
    "negative": (_SUM, "−{}", "-{}", "<mrow><mo>−</mo>{}</mrow>"),
    "·": (_PRODUCT, "{}·{}", r"{} \cdot {}", "{}<mo>⋅</mo>{}"),
    "/": (_PRODUCT, "{} / {}", r"\frac{{{}}}{{{}}}", "<mfrac><mrow>{}</mrow><mrow>{}</mrow></mfrac>"),
    "^": (_POWER, "{}^{}", "{{{}}}^{{{}}}", "<msup><mrow>{}</mrow><mrow>{}</mrow></msup>"),
    "√": (_WHOLE, "√({})", r"\sqrt{{{}}}", "<msqrt>{}</msqrt>"),
    "‖": (_WHOLE, "‖{}‖", r"\left\| {} \right\|", "<mrow><mo>‖</mo>{}<mo>‖</mo></mrow>"),
    "()": (_WHOLE, "({})", r"\left({}\right)", "<mrow><mo>(</mo>{}<mo>)</mo></mrow>"),
    ",": (_WHOLE, "{}, {}", r"{},\; {}", "{}<mo>,</mo>{}"),
    "=": (_WHOLE, "= {}", "= {}", '<mo form="infix">=</mo>{}'),
    "⇒": (_WHOLE, "⇒ {}", r"\Rightarrow {}", '<mo form="infix">⇒</mo>{}'),
    "letter": (_WHOLE, "{}", "{}", "<mi>{}</mi>"),
    "mark": (_WHOLE, "{}", "{}", "<mtext>{}</mtext>"),
    "word": (_WHOLE, "{}", r"\mathrm{{{}}}", '<mi mathvariant="normal">{}</mi>'),
    "index": (_WHOLE, "{}[{}]", r"{}_{{\mathrm{{{}}}}}", "<msub><mrow>{}</mrow><mtext>{}</mtext></msub>"),
    "place": (_WHOLE, "{}{}", "{}_{{{}}}", "<msub><mrow>{}</mrow><mn>{}</mn></msub>"),
    "when": (_WHOLE, "{}{}", "{}{}", "{}<mtext>{}</mtext>"),
    "digits": (_WHOLE, "{}", "{}", "<mn>{}</mn>"),
    "tens": (_PRODUCT, "{}e{}", r"{} \times 10^{{{}}}", "<mn>{}</mn><mo>×</mo><msup><mn>10</mn><mn>{}</mn></msup>"),
}
# How tightly each operand must bind to go without brackets. A fraction or a power that is stacked needs fewer.
_NEEDS: dict[str, tuple[int, ...]] = {form: (binding, binding + 1) for form, (binding, *_) in _FORMS.items()}
_NEEDS |= {"negative": (_PRODUCT,), "√": (_TEST,), "‖": (_TEST,), "·": (_PRODUCT, _PRODUCT), "^": (_WHOLE, _WHOLE)}
_STACKED_NEEDS = _NEEDS | {"/": (_TEST, _TEST), "^": (_WHOLE, _TEST)}
_GREEK = {"α": "alpha", "β": "beta", "δ": "delta", "ε": "varepsilon", "η": "eta", "θ": "theta", "λ": "lambda"}
_GREEK |= {"μ": "mu", "ρ": "rho", "Δ": "Delta", "Σ": "Sigma"}
_IN_LATEX = str.maketrans(
    {letter: f"\\{name} " for letter, name in _GREEK.items()}
    | {"′": "'", "−": "-", "→": r"{\to}", "…": r"\ldots", " ": r"\ ", "²": "^2", "ℓ": r"\ell "}
)
LANGUAGES = ("text", "latex", "mathml")


def plain(value: Any, digits: int) -> str:
    """A number as it is typed, with a true minus sign."""
    return (
        f"{float(value) + 0.0:.{digits}g}".replace("e-0", "e-").replace("e+0", "e").replace("e+", "e").replace("-", "−")
    )


@dataclass(frozen=True)
class Notation:
    language: str  # One of LANGUAGES.
    digits: int  # Significant ones.

    def fill(self, form: str, *parts: str) -> str:
        return str(_FORMS[form][1 + LANGUAGES.index(self.language)]).format(*parts)

    def terms(self, formula: Formula, as_numbers: bool) -> list[str]:
        """The pieces between which a long sum may go on to the next line."""
        if formula.form not in ("+", "−"):
            return [self.write(formula, as_numbers)]
        left, right = formula.parts
        last = self.fill(formula.form, "", self._operand(right, as_numbers, _PRODUCT)).strip()
        return [*self.terms(left, as_numbers), last]

    def write(self, formula: Formula, as_numbers: bool) -> str:
        form, parts = formula.form, formula.parts
        if not parts:
            return self._value(formula.value) if as_numbers or form == "number" else self._symbol(formula)
        if form == "call":
            return self._name(formula.name) + self._list([self.write(part, as_numbers) for part in parts])
        operands = zip(parts, (_NEEDS if self.language == "text" else _STACKED_NEEDS)[form], strict=True)
        return self.fill(form, *(self._operand(part, as_numbers, need) for part, need in operands))

    def _operand(self, formula: Formula, as_numbers: bool, need: int) -> str:
        """In brackets, unless it binds as tightly as is needed."""
        binding = _FORMS[formula.form][0] if formula.form in _FORMS else _WHOLE
        if not formula.parts and (as_numbers or formula.form == "number") and np.ndim(formula.value) == 0:
            text = plain(formula.value, self.digits)
            binding = _SUM if text[0] == "−" else _PRODUCT if "e" in text else _WHOLE
        written = self.write(formula, as_numbers)
        return written if binding >= need else self.fill("()", written)

    def _symbol(self, symbol: Formula) -> str:
        written = self._name(symbol.name)
        if symbol.index:
            written = self.fill("place" if symbol.index.isdigit() else "index", written, self._letters(symbol.index))
        return self.fill("when", written, self._letters(symbol.when)) if symbol.when else written

    def _name(self, name: str) -> str:
        if len(name.strip("Δ′²")) > 1:
            return self.fill("word", self._letters(name))
        return "".join(self.fill("mark" if each in "ΔΣ′²" else "letter", self._letters(each)) for each in name)

    def _letters(self, letters: str) -> str:
        return letters.translate(_IN_LATEX) if self.language == "latex" else letters

    def _value(self, value: Any) -> str:
        if np.asarray(value).dtype == bool and np.ndim(value) == 0:
            return self.fill("word", "yes" if value else "no")
        if np.ndim(value):
            more = [self.fill("word", self._letters("…"))] * (len(value) > MOST_ENTRIES)
            return self._list([*(self._value(float(entry)) for entry in value[:MOST_ENTRIES]), *more])
        digits, _, tens = self._letters(plain(value, self.digits)).partition("e")
        return self.fill("tens", digits, tens) if tens else self.fill("digits", digits)

    def _list(self, entries: list[str]) -> str:
        written = entries[0]
        for entry in entries[1:]:
            written = self.fill(",", written, entry)
        return self.fill("()", written)
