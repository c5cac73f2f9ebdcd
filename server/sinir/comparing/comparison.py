"""A plan, and the results that have come in."""

import time

from sinir.common.problems import SinirError
from sinir.comparing.plan import Plan
from sinir.comparing.summary import Result, Row, headline, rows_of
from sinir.comparing.trial import Outcome, Trial, again


class Comparison:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.results: dict[int, Result] = {}  # By place in the plan. A race's are replaced as it goes on.
        self.problems: dict[int, str] = {}
        self._ended: set[int] = set()
        self._began = time.monotonic()

    def take(self, place: int, outcome: Outcome) -> None:
        if "problem" in outcome:
            self.problems[place] = f"{self.plan.name_at(place)}: {outcome['problem']}"
        else:
            self.results[place] = Result.of(self.plan, place, outcome)
        if "problem" in outcome or outcome["stop"]:
            self._ended.add(place)

    @property
    def ended(self) -> int:
        return len(self._ended)

    @property
    def share_done(self) -> float:
        """1 when it is over. A search outlasts its time only until it has something to show."""
        of_time = (time.monotonic() - self._began) / self.plan.seconds
        return max(self.ended / len(self.plan.variations), min(of_time, 1 if self.results else 0.99))

    def rows(self) -> list[Row]:
        return rows_of(self.plan, self.results.copy())

    def metric(self) -> tuple[str, str] | None:
        """What the scores are: a metric, and "validation", "test" or "training" for the rows."""
        named = (headline(result.outcome) for result in self.results.copy().values())
        metric = next(filter(None, named), None)
        return metric and (metric[0], "test" if metric[1] == "unseen" else metric[1])

    def test_score(self, result: Result) -> float | None:
        """For the winner of a search alone: a score that helped to choose is no fair one."""
        patterns, metric = self.plan.project.patterns, self.metric()
        has_test_rows = patterns and len(self.plan.project.all_patterns) > len(patterns)
        return result.outcome["scores"]["unseen"].get(metric[0]) if metric and has_test_rows else None

    def again(self, place: int) -> Trial:
        """Results hold no weights. This trial, when it has stopped, has them."""
        if place not in self.results:
            raise SinirError("There is no such result.")
        return Trial(self.plan.project, again(self.plan.variations[place], self.results[place].outcome))
