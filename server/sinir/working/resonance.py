"""The working of ART: activation, the match, reset, and learning."""

from collections.abc import Callable, Iterator

import numpy as np

from sinir.common.arrays import Ints
from sinir.rules import ART1, ART2
from sinir.rules.competing.resonance import Attempt, ResonanceRule
from sinir.working.answering import pattern_step
from sinir.working.explaining import steps_of
from sinir.working.formula import Formula, call, length, summed, symbol
from sinir.working.presentation import Presentation
from sinir.working.steps import Line, Step
from sinir.working.updating import MOST_COORDINATES

MOST_ATTEMPTS = 6  # Of a longer search, the first few and the last are written out.


class _Search:
    def __init__(self, rule: ResonanceRule, shown: Presentation) -> None:
        self.shown, self._links = shown, rule.links(shown.graph)
        self.attempts = rule.search(shown.graph, shown.inputs.astype(np.float64))
        self._written = self.attempts[: MOST_ATTEMPTS - 1] + self.attempts[MOST_ATTEMPTS - 1 :][-1:]
        self.winner = next((each.unit for each in self.attempts if each.resonates), None)

    def up(self, unit: int) -> Ints:
        links: Ints = self._links[0, unit]
        return links

    def down(self, unit: int) -> Ints:
        links: Ints = self._links[1, unit]
        return links

    def steps(
        self, signal: Formula, match: Callable[[Attempt, Formula], list[Line]], vigilance: float
    ) -> Iterator[Step]:
        """`signal` is what F1 sends up, and `match` leads to how well a unit's template fits it."""
        shown = self.shown
        for attempt in self._written:
            row, up = int(shown.graph.outputs[attempt.unit]), self.up(attempt.unit)

            def term(at: int, up: Ints = up) -> Formula:
                return shown.weight(up[at], "b") * symbol(signal.name, signal.value[at], str(at + 1))

            line = Line(shown.of("net", row, attempt.activation), summed(shown.before[up] * signal.value, term))
            note = "It is the most active unit" + (" that is left." if attempt is not self.attempts[0] else ".")
            note += " It is free: it has learnt nothing yet." * attempt.is_free
            lit = {row: attempt.activation}
            yield Step("Choice", f"Try {shown.name(row)}", [line], note, [row], up.tolist(), "forward", lit)
            fit = shown.of("m", row, attempt.match)
            lines = [*match(attempt, fit), Line.test(fit >= symbol("ρ", vigilance), attempt.resonates)]
            title, down = f"Match the template of {shown.name(row)}", self.down(attempt.unit).tolist()
            yield Step("Match", title, lines, "", [row], down, "forward")
            if not attempt.resonates:
                yield Step(
                    "Reset",
                    f"Reset {shown.name(row)}",
                    note="It is out for this pattern.",
                    neurons=[row],
                    outputs={row: 0.0},
                )
        if self.winner is None:
            why = "Every unit has been reset, so F2 is full." if self.attempts else "Nothing in it gets through F1."
            yield Step("Resonance", "The pattern is not learnt", note=why)

    def learning(self, unit: int, first: list[Line], new: Callable[[int, Formula], Formula], note: str) -> Step:
        """`new(column, weight)` is what a bottom-up or top-down weight becomes."""
        shown, lines, both = self.shown, list(first), [*self.up(unit).tolist(), *self.down(unit).tolist()]
        for letter, links in [("b", self.up(unit)), ("t", self.down(unit))]:
            for link in shown.few(links, most=MOST_COORDINATES):
                weight = shown.weight(link, letter)
                lines.append(Line(weight.new(shown.after[link]), new(int(np.argmax(links == link)), weight)))
        row = int(shown.graph.outputs[unit])
        changes = dict(zip(both, shown.after[both].tolist(), strict=True))
        return Step("Resonance", f"{shown.name(row)} learns", lines, note, [row], both, changes=changes)


@steps_of.register
def _art1(rule: ART1, shown: Presentation) -> Iterator[Step]:
    search, pattern = _Search(rule, shown), shown.inputs

    def shared(unit: int) -> Line:
        down = search.down(unit)
        kept = summed(pattern * shown.before[down], lambda at: given(at) * shown.weight(down[at], "t"))
        return Line.named("k", kept)

    def given(column: int) -> Formula:
        return symbol("x", pattern[column], str(column + 1))

    def match(attempt: Attempt, fit: Formula) -> list[Line]:
        common = shared(attempt.unit)
        return [common, Line(fit, common.result / symbol("n", pattern.sum()))]

    yield pattern_step(shown)
    yield from search.steps(symbol("x", pattern), match, rule.vigilance)
    if (unit := search.winner) is not None:
        common, constant = shared(unit).result, symbol("L", rule.L)

        def new(column: int, weight: Formula) -> Formula:
            kept = given(column) * shown.weight(search.down(unit)[column], "t")
            return kept if weight.name == "t" else constant * kept / (constant - 1 + common)

        yield search.learning(unit, [], new, "The template keeps just the k ones that it shares with the pattern's n.")


@steps_of.register
def _art2(rule: ART2, shown: Presentation) -> Iterator[Step]:
    search, s, theta = _Search(rule, shown), symbol("s", shown.inputs), rule.noise_level(len(shown.inputs))
    a, b, c, d = (symbol(name, getattr(rule, name)) for name in "abcd")

    def cleaned(vector: Formula) -> Formula:
        return call("f", lambda values: values * (abs(values) >= theta), vector)

    yield pattern_step(shown)
    if not search.attempts:
        yield from search.steps(s, lambda *_: [], rule.vigilance)
        return
    first = [x := Line.named("x", s / length(s)), v := Line.named("v", cleaned(x.result))]
    first.append(u := Line.named("u", v.result / length(v.result)))
    yield Step(
        "F1 settles", "First time round F1", first, f"s is the pattern, and f zeroes what is below θ = {theta:.4g}."
    )
    second = [w := Line.named("w", s + a * u.result), x := Line.named("x", w.result / length(w.result))]
    second.append(v := Line.named("v", cleaned(x.result) + b * cleaned(u.result)))
    second.append(u := Line.named("u", v.result / length(v.result)))
    yield Step("F1 settles", "Second time round F1", second, "With no unit active, q equals u.")
    settled = u.result

    def match(attempt: Attempt, fit: Formula) -> list[Line]:
        p = Line.named("p", settled + d * symbol("t", shown.before[search.down(attempt.unit)]))
        joined, size = Line.named("j", settled + c * p.result), Line.named("n", length(settled) + c * length(p.result))
        return [p, joined, size, Line(fit, length(joined.result) / size.result)]

    yield from search.steps(settled, match, rule.vigilance)
    if (unit := search.winner) is None:
        return
    if rule.learning == "slow":
        rate = symbol("η", rule.rate)

        def stepped(column: int, weight: Formula) -> Formula:
            return rate * d * symbol("u", settled.value[column], str(column + 1)) + (1 + rate * d * (d - 1)) * weight

        yield search.learning(unit, [], stepped, "")
        return
    lasting = symbol("s", shown.inputs * (shown.after[search.down(unit)] != 0), "kept")
    rest = Line.named("u", lasting / length(lasting))
    note = "Fast learning goes all the way to rest, where u is the pattern on the features that outlast the noise."
    yield search.learning(
        unit, [rest], lambda column, _: symbol("u", rest.value[column], str(column + 1)) / (1 - d), note
    )
