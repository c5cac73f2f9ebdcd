"""What `sweep` and `search` give back."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from sinir.api.network import Network
from sinir.comparing.comparison import Comparison
from sinir.comparing.summary import Result, Row
from sinir.project.kept_runs import with_run_of
from sinir.project.project import Project

PRINTED_TRIES = 10


class Sweep:
    """`rows` has one for each combination, or for each try of a search with the best first. It prints as a table."""

    def __init__(self, comparison: Comparison, home: Project) -> None:
        self._comparison, self._home = comparison, home
        self.rows = comparison.rows()
        self.goal = comparison.plan.goal
        named = comparison.metric()
        self.metric, self.scored_on = named and named[0], named and named[1]

    def __getitem__(self, label: str) -> Row:
        return {row.label: row for row in self.rows}[label]

    @property
    def best(self) -> Result:
        """The run with the least validation error. Without validation rows: the first at the goal, or the closest."""
        return min(self._comparison.results.values(), key=lambda run: run.rank)

    @property
    def test_score(self) -> float | None:
        """Of the best run, if there are test rows."""
        return self._comparison.test_score(self.best)

    def network(self, run: Result | None = None) -> Network:
        """A run's trained network, by default the best one's. Runs hold no weights, so it is trained again."""
        trial = self._comparison.again((run or self.best).place)
        while not trial.stop:
            trial.advance()
        return Network.of(with_run_of(self._home, trial.project))

    def records(self) -> list[dict[str, Any]]:
        """A dict for each run, as `pandas.DataFrame` and `csv.DictWriter` take them."""
        names = [each.name for each in fields(Result) if each.repr]
        return [{name: getattr(run, name) for name in names} for _, run in sorted(self._comparison.results.items())]

    def __repr__(self) -> str:
        plan = self._comparison.plan
        rows = self.rows[:PRINTED_TRIES] if plan.kind == "search" else self.rows
        return "\n".join([self._heading(), *self._table(rows), *filter(None, [self._footing(), plan.note])])

    def _heading(self) -> str:
        plan = self._comparison.plan
        if plan.kind == "search":
            return f"The best of {len(self.rows):,} tries, by their validation error"
        start = "One run each" if len(plan.seeds) == 1 else f"Medians over {len(plan.seeds):,} seeds"
        return start + (f". The goal is {self.goal}" if self.goal else "")

    def _footing(self) -> str | None:
        if self._comparison.plan.kind == "search" and self.test_score is not None:
            return f"On the test rows, which had no say, the first has {self.metric} {self.test_score:.3g}."
        return None

    def _table(self, rows: list[Row]) -> list[str]:
        columns: dict[str, tuple[Callable[[Row], Any], str]] = {
            "success": (lambda row: row.success_rate if self.goal else None, ".0%"),
            "epochs to goal": (lambda row: row.epochs_to_goal, ",.6g"),
            "seconds to goal": (lambda row: row.seconds_to_goal, ".2g"),
            "error": (lambda row: row.error, ".3g"),
            "validation error": (lambda row: row.validation_error, ".3g"),
            f"{self.scored_on} {self.metric}".replace("_", " "): (lambda row: row.score, ".3g"),
            "diverged": (lambda row: row.diverged or None, ","),
        }
        cells = [["", *(row.label for row in rows)]] + [
            [title, *("–" if (value := of(row)) is None else format(value, style) for row in rows)]
            for title, (of, style) in columns.items()
            if any(of(row) is not None for row in rows)
        ]
        padded = [
            [(cell.rjust if place else cell.ljust)(max(map(len, column))) for cell in column]
            for place, column in enumerate(cells)
        ]
        return ["  ".join(line) for line in zip(*padded, strict=True)]
