"""The working of backpropagation, and of the rules that make other use of its gradient."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from sinir.common.arrays import Floats
from sinir.common.caching import cached_property
from sinir.rules import Adam, Backprop, LevenbergMarquardt, Rprop
from sinir.rules.gradient.descent import Descent
from sinir.working.answering import answer_steps, computed, error_step, miss
from sinir.working.explaining import steps_of
from sinir.working.formula import Formula, call, greatest, least, number, root, summed, symbol
from sinir.working.presentation import Presentation
from sinir.working.steps import Line, Step
from sinir.working.updating import change_of, parameters_shown, step_about, times_signal, update_step

_SLOPES: dict[str, Callable[[Formula, Formula], Formula]] = {  # Of an error, and the neuron's output.
    "linear": lambda error, y: error,
    "logistic": lambda error, y: error * y * (1 - y),
    "tanh": lambda error, y: error * (1 - y**2),
}


class _Backward:
    """The error on its way back, from a presentation that only sums the gradient."""

    def __init__(self, shown: Presentation, loss: str, steps_back: int) -> None:
        self.shown, self._loss = shown, loss
        self._steps_back = steps_back if shown.graph.is_recurrent else 0
        self._summing = Backprop(batch="all", loss=loss)
        self._summed = shown.instead(self._summing)
        self.deltas = self._summed.deltas

    @cached_property
    def descents(self) -> Floats:
        """−∂E/∂w for this pattern."""
        back = self._steps_back
        summing = self.shown.instead(replace(self._summing, through_time=back)) if back else self._summed
        return summing.memory_after["descent"] - summing.memory_before["descent"]

    def steps(self) -> Iterator[Step]:
        shown, rows = self.shown, computed(self.shown)
        yield from answer_steps(shown)
        yield error_step(shown)
        yield from map(self._delta_step, rows[np.argsort(-shown.graph.levels[rows], kind="stable")].tolist())

    def descent(self, place: int, rate: Formula | None = None) -> tuple[Formula, str]:
        """δ·x, times any rate. Where a weight's part is not that simple: its value, and why."""
        shown, row = self.shown, self.shown.receiver(place)
        if self._steps_back or not (shown.is_bias(place) or shown.graph.neurons.combine[row] == "sum"):
            how = "summed over the steps back in time" if self._steps_back else "through its way of combining inputs"
            descent = symbol("g", self.descents[place], "now")
            return rate * descent if rate else descent, f"g[now] is −∂E/∂w for this pattern, {how}."
        return times_signal(shown, place, rate * self._delta(row) if rate else self._delta(row)), ""

    def _delta(self, row: int) -> Formula:
        return self.shown.of("δ", row, self.deltas[row])

    def _links_from(self, row: int) -> list[int]:
        graph = self.shown.graph
        return list(map(int, np.flatnonzero((graph.source_rows == row) & graph.links.of_kind("forward"))))

    def _error(self, row: int) -> Formula | None:
        """−∂E/∂y: an output's own miss, and what the neurons that it feeds pass back."""
        shown, graph, links = self.shown, self.shown.graph, self._links_from(row)
        fed = graph.target_rows[links]
        if (graph.neurons.combine[fed] != "sum").any():
            return None
        passed = summed(
            self.deltas[fed] * shown.before[links], lambda at: self._delta(fed[at]) * shown.weight(links[at])
        )
        if row not in graph.outputs or self._loss != "squared":
            return passed
        return miss(shown, row) + passed if links else miss(shown, row)

    def _delta_step(self, row: int) -> Step:
        shown, graph, links = self.shown, self.shown.graph, self._links_from(row)
        neurons, formula, note, y = graph.neurons, self._error(row), "", shown.output(row)
        is_plain = neurons.steepness[row] == neurons.scale[row] == 1 and not neurons.offset[row]
        if self._loss == "cross_entropy" and row in graph.outputs:
            formula = (
                miss(shown, row) if neurons.steepness[row] == 1 else number(neurons.steepness[row]) * miss(shown, row)
            )
            note = "The rule lowers the cross-entropy, whose slope cancels that of the activation."
            formula = None if links else formula
        elif graph.competition[row] == "softmax":
            rivals = graph.members(neurons.group[row])
            errors = [self._error(rival) for rival in rivals]
            weighted = [error * shown.output(rival) for error, rival in zip(errors, rivals, strict=True) if error]
            expected = summed(np.array([each.value for each in weighted]), weighted.__getitem__)
            formula = y * (formula - expected) if formula and is_plain and len(weighted) == len(rivals) else None
            note = "In a softmax layer, each output depends on all the net inputs."
        elif formula and is_plain and neurons.activation[row] in _SLOPES:
            formula = _SLOPES[neurons.activation[row]](formula, y)
        elif formula:
            formula, note = (
                formula * shown.of("f′", row, shown.slopes[row]),
                "f′ is the activation's slope at this net input.",
            )
        known = {each: self.deltas[each] for each in [row, *graph.target_rows[links].tolist()]}
        lines = [Line(self._delta(row), formula)]
        return Step("δ, backwards", f"δ of {shown.name(row)}", lines, note, [row], links, "back", deltas=known)


@steps_of.register
def _descent(rule: Descent, shown: Presentation) -> Iterator[Step]:
    backward = _Backward(shown, rule.loss, rule.through_time)
    yield from backward.steps()
    count = int(shown.memory_before.get("summed", [0])[0]) + 1
    for place in parameters_shown(shown, abs(backward.descents)):
        descent, note = backward.descent(place)
        if count > 1:
            descent = symbol("G", shown.memory_before["descent"][place]) + descent
        if not shown.ends_batch:
            note += f" G sums δ·x over the batch, of which this is pattern {count:,}. The weights move at its end."
            line = Line(symbol("G′", shown.memory_after["descent"][place], shown.index(place)), descent)
            yield step_about(shown, place, "Batch", [line], note.strip())
            continue
        decays = rule.weight_decay and not shown.is_bias(place)
        descent = descent / symbol("n", count) if count > 1 else descent
        descent = descent - symbol("λ", rule.weight_decay) * shown.weight(place) if decays else descent
        mean = Line.named("g", descent)
        note += " G is the sum of δ·x over the batch's earlier patterns." * (count > 1)
        if isinstance(rule, Backprop):
            is_short = count == 1 and not decays
            push = backward.descent(place, shown.rate)[0] if is_short else shown.rate * mean.result
            yield update_step(
                shown, place, _with_momentum(rule, shown, place, push), [] if is_short else [mean], note.strip()
            )
        else:
            optimise = _OPTIMISERS.get(type(rule))
            change, lines, why = optimise(rule, shown, place, mean.result) if optimise else (None, [], "")
            yield update_step(shown, place, change, [mean, *lines], f"{note} {why}".strip())


def _with_momentum(rule: Backprop, shown: Presentation, place: int, change: Formula) -> Formula:
    terms = [("α", rule.momentum, "last_change", "(n−1)"), ("β", rule.momentum2, "change_before", "(n−2)")]
    for letter, share, memory, when in terms:
        if share:
            past = replace(change_of(shown, place), value=shown.memory_before[memory][place], index="", when=when)
            change += symbol(letter, share) * past
    return change


_Optimised = tuple[Formula | None, list[Line], str]


def _adam(rule: Adam, shown: Presentation, place: int, g: Formula) -> _Optimised:
    m, v = (symbol(letter, shown.memory_before[name][place]) for letter, name in [("m", "mean"), ("v", "mean_square")])
    first, second = symbol("β", rule.beta1, "1"), symbol("β", rule.beta2, "2")
    new_m, new_v = m.new(shown.memory_after["mean"][place]), v.new(shown.memory_after["mean_square"][place])
    updates = symbol("k", shown.memory_after["updates"][0])
    rate = Line.named("η", shown.rate * (root(1 - second**updates) / (1 - first**updates)), "k")
    lines = [Line(new_m, first * m + (1 - first) * g), Line(new_v, second * v + (1 - second) * g**2), rate]
    why = "m and v are running means of g and g². This is update k, and η[k] makes up for their start at 0."
    return rate.result * (new_m / (root(new_v) + symbol("ε", rule.epsilon))), lines, why


def _rprop(rule: Rprop, shown: Presentation, place: int, g: Formula) -> _Optimised:
    step, last = (symbol(name, shown.memory_before[key][place]) for name, key in [("Δ", "step"), ("s", "last_sign")])
    new, sign = step.new(shown.memory_after["step"][place]), call("sign", np.sign, g)
    agreement = sign.value * last.value
    if agreement > 0:
        grown = least(step * symbol("η", rule.increase, "+"), rule.largest_step)
        return sign * new, [Line(new, grown)], "g has the same sign as last time, so the step Δ grows."
    if agreement == 0:
        return sign * new, [Line(new, step)], "There is no sign to compare with, so the step Δ stays."
    shrunk = greatest(step * symbol("η", rule.decrease, "−"), rule.smallest_step)
    then = "and the last change, of sign s, is taken back" if rule.backtracking else "and the weight waits"
    return (
        -(last * step) if rule.backtracking else number(0),
        [Line(new, shrunk)],
        f"The sign of g flipped, so the step Δ shrinks, {then}.",
    )


_OPTIMISERS: dict[type, Callable[..., _Optimised]] = {Adam: _adam, Rprop: _rprop}


@steps_of.register
def _levenberg_marquardt(rule: LevenbergMarquardt, shown: Presentation) -> Iterator[Step]:
    backward = _Backward(shown, "squared", 0)
    yield from backward.steps()
    for place in parameters_shown(shown, abs(backward.descents)):
        descent, note = backward.descent(place)
        line = Line(symbol("g", backward.descents[place], shown.index(place)), descent)
        yield replace(
            step_about(shown, place, "Gradient", [line], note or "Summed over the epoch, these make up Jᵀ(t − y)."),
            changes={},
        )
    if not shown.ends_batch:
        return
    if not shown.lesson.changed[0]:
        yield Step("Solve", "No step lowers the error", note="Whatever the damping μ, so the weights stay.")
        return
    next_damping = shown.memory_after["damping"][0]
    damping = symbol("μ", next_damping * rule.factor)
    lines = [Line(damping), Line(damping.new(next_damping), damping / rule.factor)]
    note = "J holds ∂y/∂w for every pattern of the epoch. The damping μ was raised until the step lowered the error."
    yield Step("Solve", "Solve (JᵀJ + μI)·Δw = Jᵀ(t − y)", lines, note)
    yield from (update_step(shown, place) for place in parameters_shown(shown))
