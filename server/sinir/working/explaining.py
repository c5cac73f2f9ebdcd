"""Which steps a rule goes through. Each family of rules registers its own."""

from collections.abc import Iterator
from functools import singledispatch

import numpy as np

from sinir.rules import Rule
from sinir.working.answering import answer_steps, error_step
from sinir.working.document import Working
from sinir.working.presentation import Presentation
from sinir.working.steps import Step
from sinir.working.updating import parameters_shown, update_step

_ONE_PART = "This network is large, so only a part of it is written out."


@singledispatch
def steps_of(rule: Rule, shown: Presentation) -> Iterator[Step]:
    """For a rule with no working of its own: the answer, and how far each weight then moved."""
    yield from answer_steps(shown)
    if rule.needs_targets:
        yield error_step(shown)
    for place in parameters_shown(shown):
        if shown.after[place] != shown.before[place]:
            yield update_step(shown, place)


def working_of(shown: Presentation) -> Working:
    state = shown.state
    title = f"{shown.rule.title}: epoch {state.epoch + 1:,}, pattern {state.position + 1:,} of {state.rows[0]:,}"
    if shown.focus.probe is not None:
        title = f"{shown.rule.title}: recalling from a probe"
    with np.errstate(all="ignore"):  # The working of a step that overflows shows just that.
        return Working(title, tuple(steps_of(shown.rule, shown)), _ONE_PART if shown.is_large else "")
