"""A project's data: its rows, what each column is for, and how the rows are split and scaled."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from sinir.common.arrays import Flags, Ints
from sinir.common.caching import cached_property
from sinir.common.problems import SinirError, quoted
from sinir.common.settings import Settings, setting
from sinir.data import table_editing
from sinir.data.builtin import Builtin
from sinir.data.code_fitting import category_code, class_target_code, number_code, number_target_code
from sinir.data.copies import originals
from sinir.data.encoding import UNKNOWN, Code, Encoding, encode
from sinir.data.series import MOST_LAGS, Timeline, lag_codes, too_short
from sinir.data.splitting import Fold, Parts, in_time_order, stratified
from sinir.data.table import Table, distinct, is_missing, is_text
from sinir.network.graph import Graph
from sinir.rules.lesson import Patterns


@dataclass(frozen=True, kw_only=True)
class Preparation(Settings):
    validation: float = setting(
        0.0, "Validation", "The share of rows kept from learning, and measured in each epoch.", high=0.9, common=True
    )
    test: float = setting(0.0, "Test", "The share of rows kept from learning and stopping, for the score.", high=0.9)
    scaling: str = setting(
        "none",
        "Scaling",
        "Brings each input to mean 0 and deviation 1 (standard), or between 0 and 1 (range).",
        words=("none", "standard", "range"),
    )
    split_seed: int = setting(0, "Split seed", "Decides which rows validate and test.", high=2**32 - 1)
    ordered: bool = setting(False, "Rows in time order", "The latest rows are held out, in place of a random choice.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.validation + self.test >= 1:
            raise SinirError("The validation and test shares must leave some rows to learn from.")


class _Encoded(NamedTuple):
    encoding: Encoding
    every: Patterns
    seen: Patterns


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    targets: tuple[str, ...]
    preparation: Preparation = field(default_factory=Preparation)
    builtin: Builtin | None = None  # None for the user's own rows.
    sequence: str | None = None  # A column, neither input nor target, whose value changes where a sequence starts.
    image: tuple[int, int] | None = None  # Rows and columns, if the inputs are the pixels of a picture.
    ignored: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()  # Columns whose numbers name classes. Text always does.
    lags: int = 0  # How many earlier values of each target are inputs.
    fold: Fold | None = None  # Only while cross-validating: the rows that test, in place of the test share.

    def __post_init__(self) -> None:
        for name in (*self._set_aside, *self.categorical):
            self.table.column(name)
        if len(set(self._set_aside)) < len(self._set_aside):
            raise SinirError("A column can be a target, mark the sequences or be left out, but only one of these.")
        for name in self.table.dates.intersection(self.targets):
            raise SinirError(f"The column {quoted(name)} holds dates, which cannot be a target.")
        if not 0 <= self.lags <= MOST_LAGS or (self.lags and not self.targets):
            raise SinirError(f"Lags are earlier values of a target, from 0 to {MOST_LAGS:,} of them.")
        if not (self.input_names or self.lags):
            raise SinirError("The data needs one input column at least, or lags of its target.")
        if self.image and self.image[0] * self.image[1] != len(self._blank_codes):
            raise SinirError("The data's pictures must have a pixel for each input column.")

    @classmethod
    def built_in(cls, builtin: Builtin, preparation: Preparation | None = None) -> "Dataset":
        preparation = preparation or Preparation(**builtin.preparation)
        return cls(builtin.table(), builtin.targets, preparation, builtin, image=builtin.image)

    @property
    def input_names(self) -> list[str]:
        """The table's columns that are inputs. Lags come besides."""
        set_aside = set(self._set_aside)
        return [name for name in self.table.columns if name not in set_aside]

    @property
    def is_ordered(self) -> bool:
        return self.preparation.ordered or self.sequence is not None or self.lags > 0

    def has_classes(self, name: str) -> bool:
        return name not in self.table.dates and (name in self.categorical or is_text(self.table.column(name)))

    @property
    def class_column(self) -> str | None:
        """The target, if there is just one and it names classes."""
        return self.targets[0] if len(self.targets) == 1 and self.has_classes(self.targets[0]) else None

    @property
    def task(self) -> str | None:
        """ "classify", "regress" or "mixed". None without targets."""
        tasks = {"classify" if self.has_classes(name) else "regress" for name in self.targets}
        return "mixed" if len(tasks) > 1 else next(iter(tasks), None)

    @cached_property
    def lacks_target(self) -> Flags:
        lacks = np.zeros(len(self.table), bool)
        for name in self.targets:
            lacks |= is_missing(self.table.column(name))
        return lacks

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline.of(self.table, self.sequence)

    @cached_property
    def rows(self) -> Ints:
        """Those that can be used: they have their targets, and a past for any lags. In time order, if that counts."""
        rows = self.timeline.order[self.timeline.depth >= self.lags] if self.is_ordered else np.arange(len(self.table))
        return rows[~self.lacks_target[rows]]

    @cached_property
    def _originals(self) -> Ints:
        """For each of `rows`, the row that it is a copy of, or itself. Series and built-in sets repeat on purpose."""
        if self.is_ordered or self.builtin:
            return self.rows
        inputs, targets = ([*map(self.table.column, names)] for names in (self.input_names, self.targets))
        return self.rows[originals(inputs, targets, self.rows)]

    @property
    def original_rows(self) -> Ints:
        """`rows`, without those that are copies of earlier ones."""
        rows: Ints = self.rows[self._originals == self.rows]
        return rows

    @property
    def problem(self) -> str | None:
        """Why there is nothing to encode yet, as in a table that is being typed."""
        if len(self.rows):
            return None
        return "No row has a value for every target." if self.lacks_target.all() else too_short(self.lags)

    @cached_property
    def parts(self) -> Parts:
        """Rows of the table. Copies go where their originals do."""
        shares = self.preparation.validation, self.preparation.test, self.fold
        if self.is_ordered:
            return in_time_order(self.rows, *shares)
        # A stream of its own: made-up rows with the same seed would otherwise be split by where they lie.
        draws = np.random.RandomState([self.preparation.split_seed, *b"split"]).uniform(size=len(self.table))
        strata = np.zeros(len(self.table), np.int64)
        if self.class_column:
            strata = distinct(self.table.column(self.class_column))[1]
        dealt = self.original_rows
        parts = stratified(dealt, strata[dealt], draws[dealt], *shares)
        return Parts(*(self.rows[np.isin(self._originals, part, kind="table")] for part in parts))

    @property
    def split(self) -> tuple[Ints, Ints]:
        """The training rows and the validation rows: those of `patterns`."""
        return self.parts.training, self.parts.validation

    def with_table(self, table: Table, renamed: Mapping[str, str] | None = None) -> "Dataset":
        """Its rows become the user's own. Columns keep their roles, and new ones are inputs."""

        def kept(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(new for name in names if (new := (renamed or {}).get(name, name)) in table.columns)

        targets = kept(self.targets)
        return replace(
            self,
            table=table,
            targets=targets,
            builtin=None,
            sequence=next(iter(kept(self._markers)), None),
            image=self.image if len(table.columns) == len(self.table.columns) else None,
            ignored=kept(self.ignored),
            categorical=kept(self.categorical),
            lags=self.lags if targets else 0,
        )

    def with_rows(self, removed: Ints, added: Mapping[str, list[Any]]) -> "Dataset":
        return self.with_table(table_editing.with_rows(self.table, removed, added))

    def encoding_for(self, graph: Graph) -> Encoding:
        """Targets follow the range of the graph's outputs. Two classes share one neuron, unless it has two for them."""
        if self.problem:
            raise SinirError(self.problem)
        ranges = [graph.output_range(row) for row in graph.outputs]
        one_neuron = not (self.class_column and len(ranges) == 2)
        codes: list[Code] = []
        for name in self.targets:
            first = sum(len(code.labels) for code in codes)
            low, high = ranges[min(first, len(ranges) - 1)] if ranges else (0.0, 1.0)
            values, reach = self.table.column(name), (low, high) if low < high else (0.0, 1.0)
            if self.has_classes(name):
                codes.append(class_target_code(name, values, reach, one_neuron))
            else:
                codes.append(number_target_code(name, values[self.parts.training], self.preparation.scaling, reach))
        return Encoding(self._input_codes, tuple(codes), tuple(self.table.columns), self.table.missing, self.sequence)

    def patterns(self, encoding: Encoding) -> Patterns:
        """What a run gets. The test rows are not among them."""
        return self._encoded(encoding).seen

    def all_patterns(self, encoding: Encoding) -> Patterns:
        """`patterns`, and then the test rows."""
        return self._encoded(encoding).every

    def release(self) -> None:
        """Frees the encoded rows, which can be made again, so that undo steps do not each hold a copy."""
        self._latest.clear()

    @property
    def _markers(self) -> tuple[str, ...]:
        return () if self.sequence is None else (self.sequence,)

    @property
    def _set_aside(self) -> tuple[str, ...]:
        return (*self.targets, *self._markers, *self.ignored)

    @property
    def _blank_codes(self) -> list[Code]:
        columns = [Code(name, is_date=name in self.table.dates) for name in self.input_names]
        return lag_codes(self.targets, self.lags) + columns

    def _with_past(self) -> Table:
        return self.timeline.with_past(self.table, self._blank_codes) if self.lags else self.table

    @cached_property
    def _input_codes(self) -> tuple[Code, ...]:
        table, training, scaling = self._with_past(), self.parts.training, self.preparation.scaling
        if self.image and not any(self.has_classes(code.column) for code in self._blank_codes):
            # Pixels share one scale, or a faint mark where ink is rare would count as much as a stroke.
            pixels = np.concatenate([code.numbers(table.column(code.name))[training] for code in self._blank_codes])
            shared = number_code(Code("pixels"), pixels, np.arange(len(pixels)), scaling)
            return tuple(
                replace(code, scale=shared.scale, offset=shared.offset, fill=shared.fill) for code in self._blank_codes
            )
        return tuple(
            (category_code if self.has_classes(code.column) else number_code)(
                code, table.column(code.name), training, scaling
            )
            for code in self._blank_codes
        )

    @cached_property
    def _latest(self) -> list[_Encoded]:
        return []

    def _encoded(self, encoding: Encoding) -> _Encoded:
        latest = next(iter(self._latest), None)
        if latest is None or latest.encoding != encoding:
            every = self._encode(encoding, latest)
            latest = _Encoded(encoding, every, every.take(slice(len(every) - len(self.parts.test))))
            self._latest[:] = [latest]
        return latest

    def _encode(self, encoding: Encoding, before: _Encoded | None) -> Patterns:
        if self.problem:
            raise SinirError(self.problem)
        order = np.concatenate(self.parts)
        is_known = before and before.encoding.inputs == encoding.inputs
        inputs = before.every.inputs if before and is_known else encode(encoding.inputs, self._with_past(), order)
        labels = [self._labels(code, order) for code in encoding.targets if code.classes]
        classes = encoding.targets[0].classes if len(encoding.targets) == 1 else ()
        starts = None
        if self.sequence is not None:  # The rows are then in the table's order.
            starts = np.diff(self.timeline.starts.cumsum()[order], prepend=0) != 0
        targets = encode(encoding.targets, self.table, order)
        return Patterns.of(
            inputs, targets, len(self.parts.training), labels[0] if classes else None, classes, starts, self.is_ordered
        )

    def _labels(self, code: Code, rows: Ints) -> Ints:
        values = self.table.column(code.name)
        labels = code.class_indices(values)[rows]
        for unknown in values[rows[labels == UNKNOWN][:1]].tolist():
            raise SinirError(
                f"The column {quoted(code.name)} has the value {quoted(unknown)}, which is not a known class."
            )
        return labels
