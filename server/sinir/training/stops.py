"""Says why a run stopped."""

from sinir.common.problems import Problem
from sinir.rules import Rule
from sinir.training.state import RunState

_REASONS = {
    "goal": "The error reached its goal.",
    "settled": "Done: a whole epoch changed nothing.",
    "patience": "The validation error stopped falling, so the best weights were kept.",
    "diverged": "Training stopped, with the last finite weights.",
    "finished": "The run reached its length. Train again to go on.",
}


def stop_message(state: RunState) -> str | None:
    return _REASONS.get(state.stop or "")


def divergence(state: RunState, rule: Rule) -> Problem:
    what = f"Training stopped in epoch {state.epoch + 1:,}, with the last finite weights, as the numbers grew too large"
    rate = rule.values().get("rate")
    if not rate:
        return Problem(f"{what}. Scale the data, or start from smaller weights.")
    cautions = "".join(f" {caution}" for caution in rule.cautions().values())
    return Problem(f"{what}: the rate {rate:g} is too high. Try {rate / 10:.3g}.{cautions}")
