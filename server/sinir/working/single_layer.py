"""The working of the rules that correct each output's own weights."""

from collections.abc import Callable, Iterator

from sinir.rules import Delta, Hebb, Perceptron
from sinir.working.answering import answer_steps, computed, error_step, miss, net
from sinir.working.explaining import steps_of
from sinir.working.formula import Formula
from sinir.working.presentation import Presentation
from sinir.working.steps import Step
from sinir.working.updating import parameters_shown, times_signal, update_step


def _corrections(shown: Presentation, factor: Callable[[int], Formula | None], biases: bool = True) -> Iterator[Step]:
    """Δw = η·factor·x, for the weights of each neuron that has a factor."""
    for place in parameters_shown(shown):
        if (own := factor(shown.receiver(place))) and (biases or not shown.is_bias(place)):
            yield update_step(shown, place, times_signal(shown, place, shown.rate * own))


@steps_of.register
def _perceptron(rule: Perceptron, shown: Presentation) -> Iterator[Step]:
    def factor(row: int) -> Formula | None:
        if row not in shown.graph.outputs or not miss(shown, row).value:
            return None
        return shown.target(row) if rule.update == "target" else miss(shown, row)

    yield from answer_steps(shown)
    yield error_step(shown)
    for row in computed(shown).tolist():
        if row in shown.graph.outputs and not factor(row):
            yield Step("New weights", f"{shown.name(row)} is right", note="So its weights stay.", neurons=[row])
    yield from _corrections(shown, factor)


@steps_of.register
def _delta(rule: Delta, shown: Presentation) -> Iterator[Step]:
    yield from answer_steps(shown)
    yield error_step(shown)
    outputs = shown.graph.outputs
    yield from _corrections(shown, lambda row: shown.target(row) - net(shown, row) if row in outputs else None)


@steps_of.register
def _hebb(rule: Hebb, shown: Presentation) -> Iterator[Step]:
    def factor(row: int) -> Formula | None:
        if not rule.supervised:
            return shown.output(row)
        return shown.target(row) if row in shown.graph.outputs else None

    yield from answer_steps(shown)
    yield from _corrections(shown, factor, rule.bias)
