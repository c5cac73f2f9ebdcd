"""Reads the signs. A run gets one hint at most: the first of these that applies."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from sinir.common.arrays import Ints
from sinir.common.caching import cached_property
from sinir.common.problems import Fix, Problem, counted
from sinir.project.hints import remedies
from sinir.project.hints.separating import is_inseparable
from sinir.project.hints.signs import Curves, Signs, sample_of
from sinir.project.hints.trials import Trials, can_be_tried
from sinir.project.project import Project
from sinir.project.table_defaults import follows_gradient, noise
from sinir.rules import Competitive, Delta, Perceptron
from sinir.rules.lesson import Patterns

FEWEST_EPOCHS = 10
LONG_ENOUGH = 500  # Epochs after which a run is judged, if it is not half over by then.
# As shares of the error of always answering the mean:
EXPLODED, NOTHING_LEARNT, POOR, GOOD = 100.0, 0.9, 0.2, 0.05
LEVEL = 0.8  # The error has levelled off if the last fifth of the run left this much of it.
ROWS_TO_SHOW_NOISE = 50
FEWEST_UNSEEN_ROWS = 15


@dataclass(frozen=True)
class Hint(Problem):
    kind: str = ""  # "diverged", "inseparable", "overfit", "dead", "saturated" or "stalled".

    def __str__(self) -> str:
        return " ".join([self.message, *(f"{fix.label}." for fix in self.fixes)])


def hint_for(project: Project, patterns: Patterns | None = None, trials: Trials | None = None) -> Hint | None:
    """`patterns` are those that it was trained on, if not its own. `trials` may be kept until the next edit."""
    if not project.run or (patterns is None and project.problems):
        return None
    patterns = patterns or project.patterns
    assert patterns
    case = _Case(project, patterns, trials or Trials())
    with np.errstate(all="ignore"):
        if project.run.stop == "diverged":
            return case.diverged()
        if isinstance(project.rule, Competitive):
            return case.idle_prototypes()
        corrects_errors = follows_gradient(project.rule) or isinstance(project.rule, Perceptron | Delta)
        if not corrects_errors or not case.curves.length or case.signs.variance < 1e-12:
            return None
        return case.exploded() or case.inseparable() or case.overfit() or case.stalled()


@dataclass(frozen=True, eq=False)
class _Case:
    project: Project
    patterns: Patterns
    trials: Trials

    @cached_property
    def signs(self) -> Signs:
        return Signs(self.project.graph, sample_of(self.patterns, self.project.graph))

    @cached_property
    def curves(self) -> Curves:
        return Curves.of(self.project)

    @property
    def epoch(self) -> int:
        return self.project.run.epoch if self.project.run else 0

    @property
    def has_stopped(self) -> bool:
        return bool(self.project.run and self.project.run.stop)

    @property
    def length(self) -> int:
        return self.project.options.length(self.patterns.training_rows)

    @property
    def is_late(self) -> bool:
        """Whether the present settings have had their chance."""
        half = min(self.length / self.patterns.training_rows / 2, LONG_ENOUGH)
        is_settled = bool(self.project.run and self.project.run.stop == "settled")
        return is_settled or self.curves.length >= max(FEWEST_EPOCHS, 0 if self.has_stopped else half)

    def diverged(self) -> Hint:
        return self._too_fast(f"The numbers overflowed in epoch {self.epoch + 1:,}, and training stopped")

    def exploded(self) -> Hint | None:
        errors = self.curves.training
        if errors[-1] < EXPLODED * max(self.signs.variance, errors.min()):
            return None
        return self._too_fast(f"The error has grown from {errors.min():.2g} to {errors[-1]:.2g}")

    def inseparable(self) -> Hint | None:
        signs, graph, never_rests = self.signs, self.project.graph, isinstance(self.project.rule, Perceptron)
        is_one_layer = len(graph.inputs) + len(graph.outputs) == len(graph.neurons) and not graph.is_recurrent
        if not is_one_layer or signs.wanted is None or (graph.neurons.combine[graph.outputs] != "sum").any():
            return None
        is_time = self.curves.length >= FEWEST_EPOCHS and self.curves.training[-1] if never_rests else self.is_late
        rows, wrong = len(signs.inputs), signs.wrong_rows
        if not is_time or wrong < (1 if never_rests else POOR * rows):
            return None
        worst, *others = np.argsort(-signs.misses.sum(axis=0), kind="stable")
        is_softmax = graph.competition[graph.outputs[worst]] == "softmax"  # It needs to part only each pair of classes.
        at_issue = signs.wanted[:, [worst, *others[:1]]].any(axis=1) | (not is_softmax)
        if not is_inseparable(signs.inputs[at_issue], signs.wanted[at_issue, worst]):
            return None
        fixes = remedies.with_hidden_layer(self.project, signs)
        fix = self._tried(fixes, lambda outcome: outcome.wrong_rows / len(outcome.inputs), GOOD, wrong / rows / 2)
        if not (fix or never_rests):
            return None  # The classes overlap, and a line is as good as anything.
        boundary = {1: "threshold", 2: "straight line"}.get(len(graph.inputs), "flat boundary")
        message = (
            f"One layer can only draw a {boundary}, and none separates these classes: {wrong:,} of "
            f"{self._rows()} {'is' if wrong == 1 else 'are'} wrong after {counted(self.epoch, 'epoch')}."
        )
        return self._hint("inseparable", message, fix or remedies.coming_to_rest(self.project), graph.outputs[[worst]])

    def overfit(self) -> Hint | None:
        curves, patterns = self.curves, self.patterns
        unseen_rows = len(patterns) - patterns.training_rows
        if self.project.options.patience or curves.length < FEWEST_EPOCHS or not follows_gradient(self.project.rule):
            return None
        if unseen_rows < FEWEST_UNSEEN_ROWS:
            return None if unseen_rows else self._learnt_by_heart()
        best = int(np.nan_to_num(curves.validation, nan=np.inf).argmin())
        around = slice(max(best - 2, 0), best + 3)  # The very lowest point of a noisy curve is luck.
        lowest, before = np.median(curves.validation[around]), np.median(curves.training[around])
        now, training = (curves.between(curve, 0.8, 1) for curve in (curves.validation, curves.training))
        has_risen = now > max(1.2 * lowest, lowest + GOOD * self.signs.variance)
        if not (has_risen and training < min(LEVEL * before, now / 2)):
            return None
        message = (
            f"The network is learning its rows by heart: since epoch {curves.epochs[best]:,} the training error fell "
            f"from {before:.2g} to {training:.2g}, but the validation error rose from {lowest:.2g} to {now:.2g}."
        )
        return self._hint("overfit", message, remedies.stopping_early(self.project, int(curves.epochs[best])))

    def _learnt_by_heart(self) -> Hint | None:
        """Without validation rows there is no curve to go by, so only a gross case shows, on the test rows."""
        project = self.project
        if not (project.data and self.is_late and len(project.data.parts.test) >= FEWEST_UNSEEN_ROWS):
            return None
        signs = Signs(project.graph, sample_of(project.all_patterns, project.graph))
        guessing = np.mean((signs.sample.targets[len(signs.inputs) :] - signs.targets.mean(axis=0)) ** 2)
        if signs.share > POOR or signs.unseen_error < guessing:
            return None
        message = (
            f"The network has learnt its rows by heart: its error is {signs.error:.2g} on them, but "
            f"{signs.unseen_error:.2g} on the test rows, where always answering the mean gives {guessing:.2g}."
        )
        return self._hint("overfit", message, remedies.stopping_early(project, 0))

    def stalled(self) -> Hint | None:
        signs, curves = self.signs, self.curves
        if isinstance(self.project.rule, Perceptron) or not self.is_late or not self._is_poor_and_level():
            return None
        dead, flat = signs.dead, signs.saturated
        fix = self._tried(remedies.for_stall(self.project, signs), lambda outcome: outcome.share, GOOD, signs.share / 2)
        if signs.share < NOTHING_LEARNT and not (fix and (can_be_tried(self.project) or len(dead))):
            return None  # It has learnt something, and nothing shows that there is more to learn.
        names, error = self.project.graph.names, f"{curves.training[-1]:.2g}"
        if len(dead):
            are = "is a dead ReLU" if len(dead) == 1 else "are dead ReLUs"
            message = f"The error is stuck at {error}: {names(dead)} {are}, off in all {self._rows()}, with no slope."
            return self._hint("dead", message, fix, dead)
        if len(flat):
            message = (
                f"The error is stuck at {error}: {names(flat)} {'is' if len(flat) == 1 else 'are'} saturated in "
                f"{signs.flatness[flat].mean():.0%} of the rows, where the slope is too small to learn by."
            )
            return self._hint("saturated", message, fix, flat)
        wrong = f" with {signs.wrong_rows:,} of {self._rows()} wrong" if signs.wrong_rows else ""
        message = (
            f"Learning has stalled{wrong}: in the last "
            f"{counted(max(curves.length // 5, 1), 'epoch')} the error went from "
            f"{curves.between(curves.training, 0.75, 0.85):.3g} to {curves.training[-1]:.3g}, "
            f"where always answering the mean gives {signs.variance:.3g}"
        )
        ending = "." if fix else ", and no other setting that was tried did much better."
        return self._hint("stalled", message + ending, fix)

    def idle_prototypes(self) -> Hint | None:
        rule, graph, inputs = self.project.rule, self.project.graph, self.signs.inputs
        assert isinstance(rule, Competitive)
        if not self.is_late or len(inputs) < min(self.patterns.training_rows, 20 * len(rule.units(graph))):
            return None  # In so small a sample, a unit may lack rows by chance.
        idle = np.delete(rule.units(graph), rule.predict(graph, inputs))

        def error(signs: Signs) -> float:
            return rule.measures(signs.graph, signs.inputs)["quantisation_error"]

        fixes = [remedies.spreading(self.project)] if len(idle) else []
        if not (fix := self._tried(fixes, error, 0, 0.95 * error(self.signs))):
            return None
        wins = (
            "wins none of the {}, so it never learns" if len(idle) == 1 else "win none of the {}, so they never learn"
        )
        names = graph.names(idle)
        return self._hint("dead", f"{names[0].upper()}{names[1:]} {wins.format(self._rows())}.", fix, idle)

    def _is_poor_and_level(self) -> bool:
        signs, curves, run = self.signs, self.curves, self.project.run
        assert run
        earlier, now = curves.between(curves.training, 0.75, 0.85), curves.between(curves.training, 0.95, 1)
        if run.stop == "goal" or now < POOR * signs.variance or signs.share < POOR:
            return False
        is_table_wrong = len(signs.inputs) < ROWS_TO_SHOW_NOISE and signs.wrong_rows
        if now < LEVEL * earlier and not (self.has_stopped and is_table_wrong):
            return False
        is_sample = len(signs.inputs) >= ROWS_TO_SHOW_NOISE and not self.project.graph.is_recurrent
        if is_sample and signs.share < NOTHING_LEARNT and signs.error < 1.5 * noise(signs.inputs, signs.targets):
            return False
        if self.has_stopped or not can_be_tried(self.project):
            return True
        end = (self.epoch * self.patterns.training_rows // self.length + 1) * self.length
        future = self.trials.if_left_to_run(self.project, self.patterns, end)  # Many a good run crosses a plain first.
        return not future or future.share >= max(POOR, signs.share / 2)

    def _too_fast(self, what: str) -> Hint:
        project, signs = self.project, self.signs
        fault = (lambda outcome: outcome.error) if project.rule.needs_targets else (lambda outcome: 0)
        goal = signs.variance * GOOD if project.rule.needs_targets else 0
        fix = self._tried(remedies.for_divergence(project, signs), fault, goal, np.inf)
        rate = project.rule.values().get("rate")
        cause = f"the rate {rate:g} is too high" if rate else "the weights or the data are too large"
        largest = abs(signs.inputs).max()
        cause += f" for inputs as large as {largest:.3g}" * bool(rate and largest > remedies.LARGE_INPUT)
        if "momentum" in project.rule.cautions():
            cause = "with α + β at 1 or more, past changes never fade"
        return self._hint("diverged", f"{what}: {cause}.", fix)

    def _tried(self, fixes: Iterable[Fix], fault: Callable[[Signs], float], goal: float, most: float) -> Fix | None:
        """A fix that leaves a fault of `most` at most. For a net that is too large for trials, the likeliest."""
        if not can_be_tried(self.project):
            return next(iter(fixes), None)
        best = self.trials.best(self.project, self.patterns, fixes, fault, min(goal, most))
        return best[0] if best and best[1] <= most else None

    def _hint(self, kind: str, message: str, fix: Fix | None, rows: Ints | None = None) -> Hint:
        hint = Hint(message, fixes=(fix,) if fix else (), kind=kind)
        return hint if rows is None else replace(hint, neurons=self.project.graph.ids(rows))

    def _rows(self) -> str:
        count = len(self.signs.inputs)
        return counted(count, "row" if count == self.patterns.training_rows else "sampled row")
