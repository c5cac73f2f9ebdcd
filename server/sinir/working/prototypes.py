"""The working of the rules whose prototypes compete for a pattern."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from sinir.common.arrays import Floats, Ints
from sinir.rules import LVQ, Competitive, Counterpropagation, Kohonen
from sinir.rules.competing.prototype import PrototypeRule
from sinir.working.answering import pattern_step, squared_distance, weighted_sum
from sinir.working.explaining import steps_of
from sinir.working.formula import Formula, exp, greatest, largest, least, number, root, summed, symbol
from sinir.working.presentation import Presentation
from sinir.working.steps import Line, Step
from sinir.working.updating import change_of, moving_step

MOST_RIVALS = 3  # In a large network.


class _Contest:
    def __init__(self, rule: PrototypeRule, shown: Presentation) -> None:
        self.shown, self.units, self._by_distance = shown, rule.units(shown.graph), rule.combine == "distance"
        ranking = rule.ranking(shown.graph, shown.inputs[None].astype(np.float64))
        self.winner, self.runner_up = (int(self.units[each[0]]) for each in (ranking.winners, ranking.runners_up))

    def score(self, row: int) -> Formula:
        return self.shown.of("d" if self._by_distance else "net", row, self.shown.nets[row])

    def written_out(self, merit: Floats) -> list[int]:
        """Of the units, all or the few with the most merit, and the reader's pick."""
        best = self.units[largest(merit, MOST_RIVALS if self.shown.is_large else len(merit))]
        return sorted({self.winner, *best.tolist(), *self.shown.shown(self.units, self.winner)})

    def steps(self) -> Iterator[Step]:
        shown, scores = self.shown, self.shown.nets[self.units]
        yield pattern_step(shown, with_targets=isinstance(shown.rule, Counterpropagation))
        merit = -scores if self._by_distance else scores
        for row in self.written_out(merit):
            links, stage = shown.links_into(row), "Distances" if self._by_distance else "Dot products"
            lines = [Line(self.score(row), weighted_sum(shown, links))]
            if self._by_distance:
                square = Line.named("d²", squared_distance(shown, links), shown.tag(row))
                lines = [square, Line(self.score(row), root(square.result))]
            title = f"{stage[:-1]} of {shown.name(row)}"
            yield Step(stage, title, lines, "", [row], links.tolist(), "forward", {row: shown.nets[row]})
        best = (least if self._by_distance else greatest)(*map(self.score, self.units[largest(merit)].tolist()))
        note = f"Of {len(scores):,} units, these come closest. " * (len(best.parts) < len(scores))
        lines = [Line(self.score(self.winner), best)]
        yield Step("Winner", f"{shown.name(self.winner)} wins", lines, note + "A tie goes to the first.", [self.winner])

    def pull(self, row: int, share: Formula, first: list[Line] | None = None, note: str = "") -> Step:
        """Δw = share·(x − w)."""
        shown = self.shown
        return moving_step(
            shown, row, lambda link: share * (shown.signal(link) - shown.weight(link)), first or [], note
        )


@steps_of.register
def _competitive(rule: Competitive, shown: Presentation) -> Iterator[Step]:
    contest = _Contest(rule, shown)
    yield from contest.steps()
    if not rule.unit_length:
        yield contest.pull(contest.winner, shown.rate)
        return
    links = shown.links_into(contest.winner)
    moved = shown.before[links] + shown.rate.value * (shown.carried[links] - shown.before[links])
    free = shown.graph.trainable[links]
    rest = 1 - np.sum(shown.before[links[~free]] ** 2)
    size = symbol("ℓ", np.sqrt(np.sum(moved[free] ** 2) / rest) if rest > 0 and moved[free].any() else 1.0)

    def change(link: int) -> Formula:
        weight = shown.weight(link)
        return (weight + shown.rate * (shown.signal(link) - weight)) / size - weight

    yield moving_step(shown, contest.winner, change, [Line(size)], "Dividing by ℓ brings it back to length 1.")


@steps_of.register
def _kohonen(rule: Kohonen, shown: Presentation) -> Iterator[Step]:
    contest, grid = _Contest(rule, shown), rule.grid(shown.graph)
    units, radius = contest.units, symbol("r", rule.radii(grid, shown.lesson)[0])
    yield from contest.steps()

    def apart(row: int) -> Floats:
        return grid.distances(np.arange(len(units)), np.searchsorted(units, [row]))

    def share(gap: Formula) -> Formula:
        if rule.neighbourhood == "gaussian" and radius.value > 1e-9:
            return exp(-(gap**2 / (2 * radius**2)))
        return number(1.0 * (gap.value**2 <= radius.value**2 + 1e-9))

    if rule.batch != 1:
        yield from _batch_steps(rule, contest, lambda row: share(symbol("g", apart(row))).value)
        return
    gaps = apart(contest.winner)
    shares = {}
    for row in sorted(contest.written_out(-gaps), key=lambda each: gaps[units == each][0]):
        gap = shown.of("g", row, gaps[units == row][0])
        line = Line.named("h", share(gap), shown.tag(row))
        lines = (
            [Line(gap), line]
            if line.formula and line.formula.parts
            else [Line.test(radius >= gap, line.value), Line(line.result)]
        )
        note, shares[row] = "g is its distance from the winner on the grid, and r is the radius.", line.result
        levels = dict(
            zip(units.tolist(), np.broadcast_to(share(symbol("g", gaps)).value, gaps.shape).tolist(), strict=True)
        )
        yield Step("Neighbourhood", f"Share of {shown.name(row)}", lines, note, [row], outputs=levels)
    yield from (contest.pull(row, shown.rate * own) for row, own in shares.items() if own.value)


def _batch_steps(rule: Kohonen, contest: _Contest, shares_around: Callable[[int], Floats]) -> Iterator[Step]:
    shown, units, winner = contest.shown, contest.units, contest.winner
    links, sums = shown.graph.link_matrix(units, shown.graph.inputs), shown.memory_before["sums"].copy()
    own, lines = shown.links_into(winner), []
    for link in shown.few(own, abs(np.append(shown.carried, np.zeros(len(shown.graph.neurons)))), MOST_RIVALS):
        before = symbol("S", sums[link], shown.index(link))
        lines.append(Line(before.new(sums[link] + shown.carried[link]), before + shown.signal(link)))
    sums[own] += shown.carried[own]
    sums[shown.bias_place(winner)] += 1
    note = "S sums the patterns that a unit has won. The weights move at the batch's end."
    yield Step("Batch", f"Add the pattern to {shown.name(winner)}", lines, note, [winner], own.tolist())
    counts = sums[len(shown.graph.links) + units]
    for row in shown.shown(units, winner) if shown.ends_batch else ():
        shares = shares_around(row)
        reach = Line.named("H", _shared(shown, units, shares, "n", counts))
        if not reach.value:
            continue

        def change(link: int, row: int = row, shares: Floats = shares, reach: Formula = reach.result) -> Formula:
            column = links[:, links[units == row][0] == link][:, 0]
            pulled, weight = _shared(shown, units, shares, "S", sums[column]), shown.weight(link)
            if rule.batch == "all":
                return pulled / reach - weight
            return shown.rate * ((pulled - reach * weight) / symbol("n", counts.sum()))

        yield moving_step(shown, row, change, [reach], "Each unit that won n patterns pulls with its share h.")


def _shared(shown: Presentation, units: Ints, shares: Floats, letter: str, amounts: Floats) -> Formula:
    def term(unit: int) -> Formula:
        return shown.of("h", units[unit], shares[unit]) * shown.of(letter, units[unit], amounts[unit])

    return summed(shares * amounts, term)


@steps_of.register
def _lvq(rule: LVQ, shown: Presentation) -> Iterator[Step]:
    contest, classes = _Contest(rule, shown), shown.graph.neurons.class_label
    pair = [contest.winner] if rule.variant in ("lvq1", "olvq1") else [contest.winner, contest.runner_up]
    label = shown.lesson.labels[shown.row]
    is_right = {row: label >= 0 and classes[row] == shown.patterns.classes[label] for row in pair}
    yield from contest.steps()
    verdicts = [f"{shown.name(row)} has {'the' if is_right[row] else 'not the'} pattern's class." for row in is_right]
    yield Step("Class", "Right or wrong?", note=" ".join(verdicts).replace("has not", "does not have"), neurons=pair)
    if len(is_right) == 2:
        width = symbol("w", rule.window)
        test = contest.score(pair[0]) / contest.score(pair[1]) > (1 - width) / (1 + width)
        note = "Only a pattern near the border between the two nearest moves them, and only if just one is right."
        note += " In LVQ2, that must be the second." * (rule.variant == "lvq2")
        note += " In LVQ3, two that are both right move a little, window or not." * (rule.variant == "lvq3")
        yield Step("Window", "Is the pattern in the window?", [Line.test(test, test.value)], note, pair)
    movers = [row for row in is_right if (shown.after != shown.before)[shown.links_into(row)].any()]
    if not movers:
        yield Step("New weights", "Nothing moves")
    for row in movers:
        rate, first = shown.rate, []
        if rule.variant == "olvq1":
            rate = shown.of("η", row, min(shown.memory_before["rates"][row], rule.rate))
            following = least(rate / (1 + rate if is_right[row] else 1 - rate), rule.rate)
            first = [Line(rate.new(shown.memory_after["rates"][row]), following)]
        elif len(is_right) == 2 and all(is_right.values()):
            rate = symbol("ε", rule.epsilon) * rate
        step = contest.pull(
            row,
            rate if is_right[row] else -rate,
            note="It is pulled closer." if is_right[row] else "It is pushed away.",
        )
        yield replace(step, lines=[*step.lines, *first])


@steps_of.register
def _counterpropagation(rule: Counterpropagation, shown: Presentation) -> Iterator[Step]:
    contest, graph = _Contest(rule, shown), shown.graph
    rate, output_rate = (rates[0] for rates in rule.both_rates(shown.lesson))
    yield from contest.steps()
    yield contest.pull(contest.winner, symbol("η", rate))
    for link in shown.few(np.flatnonzero(graph.source_rows == contest.winner)):
        answer, output = shown.weight(link, "v"), graph.target_rows[link]
        change = replace(change_of(shown, link), name="Δv")
        lines = [
            Line(change, symbol("β", output_rate) * (shown.target(output) - answer)),
            Line(answer.new(shown.after[link]), answer + change),
        ]
        title = f"The winner's answer for {shown.name(output)}"
        yield Step("New answer", title, lines, links=[link], flow="forward", changes={link: shown.after[link]})
