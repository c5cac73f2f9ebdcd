"""Sweeps and searches from Python."""

import os
import queue
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from sinir.api.network import Network
from sinir.api.sweep_result import Sweep
from sinir.api.training import set_up
from sinir.api.watching import BAR_SECONDS, progress_bar
from sinir.common.problems import SinirError
from sinir.common.settings import Setting
from sinir.comparing.comparison import Comparison
from sinir.comparing.plan import Plan, compared
from sinir.comparing.runner import SlicedRunner
from sinir.comparing.search import search_plan
from sinir.comparing.trial import Outcome
from sinir.data.encoding import Code, Encoding
from sinir.project.project import Project
from sinir.rules import RULES, Rule
from sinir.rules.lesson import Patterns
from sinir.training.evaluation import Scores, evaluate

_THREADS = Setting(None, "The number of threads", "", int, low=1, high=1024)
_LISTS_OF_COLUMNS = ("ignore", "use")


def sweep(
    network: Network,
    X: Any = None,
    y: Any = None,
    rule: Any = None,
    *,
    seeds: Any = None,
    validation: Any = None,
    threads: int | None = None,
    progress: bool = False,
    **settings: Any,
) -> Sweep:
    """Trains a copy of the network for every combination of what is given as a list. The network stays as it is.

    `rule`, `hidden`, a rule's settings and the options of `train` can each be a list, or one value. `seeds` is a count
    or a list: each draws new weights for the same wiring. Without it, all have the network's own starting weights.
    """
    if rule is None and (isinstance(y, Rule) or (_is_list(y) and len(y) and isinstance(y[0], Rule))):
        y, rule = None, y
    vary = {name: value for name, value in settings.items() if _is_list(value) and name not in _LISTS_OF_COLUMNS}
    fixed = {name: value for name, value in settings.items() if name not in vary}
    rules = list(rule) if _is_list(rule) else [rule or network.project.rule]
    kinds = [RULES.get(each, type(None)) if isinstance(each, str) else type(each) for each in rules]
    of_rules = {"hidden", *(name for kind in kinds if issubclass(kind, Rule) for name in kind.declared())}
    vary |= {name: [fixed.pop(name)] for name in of_rules.intersection(fixed)}
    first = next((each for each in rules if isinstance(each, Rule)), None)
    if _is_list(rule) or isinstance(rule, str):
        vary = {"rule": rules, **vary}
    project = _project(network, X, y, first if "rule" in vary else rule, validation, fixed)
    return Sweep(_made(compared(project, vary, seeds), threads, progress), network.project)


def search(
    network: Network,
    X: Any = None,
    y: Any = None,
    *,
    seconds: float | None = None,
    tries: int | None = None,
    validation: Any = None,
    threads: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Sweep:
    """Tries sizes, rules and settings for `seconds` (10 by default), and ranks them by the validation rows alone.

    With `tries` in place of `seconds`, the result is the same on any number of threads, and at any speed.
    """
    project = _project(network, X, y, None, validation, options)
    plan = search_plan(project, 10 if seconds is None and tries is None else seconds, tries)
    return Sweep(_made(plan, threads, progress), network.project)


@dataclass(frozen=True, eq=False)
class _OnArrays(Project):
    """A program's arrays are used exactly as given, so they are patterns with no table behind them."""

    given: Patterns = field(kw_only=True)

    @property
    def patterns(self) -> Patterns:
        return self.given

    @property
    def all_patterns(self) -> Patterns:
        return self.given

    @cached_property
    def scores(self) -> Scores:
        as_given = Encoding((), (Code("y"),) * self.given.targets.shape[1])
        return evaluate(self.graph, self.rule, self.given, as_given, self.all_predictions, len(self.given))


def _project(network: Network, X: Any, y: Any, rule: Rule | None, validation: Any, options: dict[str, Any]) -> Project:
    length = options.pop("epochs", None), options.pop("presentations", None)
    project, rule, patterns, chosen, graph = set_up(network, X, y, rule, *length, validation, options)
    ready = replace(project, graph=graph, rule=rule, options=chosen)
    if ready.data:
        return ready
    parts: dict[str, Any] = {name: getattr(ready, name) for name in Project.__dataclass_fields__} | {"goal": None}
    return _OnArrays(**parts, given=patterns)


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or (isinstance(value, np.ndarray) and value.ndim == 1)


def _made(plan: Plan, threads: int | None, progress: bool) -> Comparison:
    threads = _THREADS.read(threads) or os.cpu_count() or 1
    comparison, news = Comparison(plan), queue.SimpleQueue[tuple[int, Outcome]]()
    with ThreadPoolExecutor(threads) as pool, progress_bar(plan.kind.title(), progress) as show:
        cancel = SlicedRunner(pool.submit, threads).start(plan.project, plan.variations, lambda *each: news.put(each))
        try:
            while comparison.share_done < 1:
                with suppress(queue.Empty):
                    comparison.take(*news.get(timeout=BAR_SECONDS))
                show(comparison.share_done, None)
        finally:
            cancel()
    if comparison.problems and not (plan.kind == "search" and comparison.results):
        raise SinirError(comparison.problems[min(comparison.problems)])
    return comparison
