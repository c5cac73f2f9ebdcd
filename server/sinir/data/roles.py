"""Suggests what each column of a table is for, and says what was done with them."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sinir.common.arrays import Floats, per_array
from sinir.common.columns import LONGEST_TEXT
from sinir.common.problems import SinirError, counted, quoted
from sinir.data.code_fitting import MOST_CATEGORIES, is_constant
from sinir.data.dataset import Dataset
from sinir.data.reading.labels import folded
from sinir.data.table import Table, distinct, is_missing, is_text

TASKS = ("classify", "regress")
USUAL_LAGS = 12
FEW = 20  # Fewer rows than this show little about a column, and so many labels are always categories.
CONSTANT = "it has the same value throughout"
COUNTER = "it counts the rows"
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|key|no|nr|number|row|unnamed: 0|#)\.?$|^id[\W_])|[a-z](Id|ID)$")
_REMARKS_NAME = re.compile(r"\b(remarks?|comments?|notes?|observations?|bemerkung(en)?)$", re.IGNORECASE)
_CLASS_NAME = re.compile(r"class|label|categor|species|type|group|digit|cluster", re.IGNORECASE)

Name = str | int


def column_named(table: Table, name: Name) -> str:
    """A column by its name, in any letter case, or by its number counted from 1."""
    names, text = list(table.columns), str(name)
    if text in table.columns:
        return text
    if len(alike := [each for each in names if folded(each) == folded(text)]) == 1:
        return alike[0]
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= len(names):
        return names[int(text) - 1]
    raise SinirError(f"The table has no column {quoted(name)}. It has {listed(names)}.")


def listed(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def unfit_because(table: Table, name: str) -> str | None:
    """Why a column is left out unless it is asked for."""
    values = table.column(name)
    if name in table.ignored:
        return "the file does not name it as an input"
    if name in table.dates:
        return "it holds dates"
    if is_text(values):
        holds_remarks = _REMARKS_NAME.search(name) and is_missing(values).any()
        return _unfit_text(values) or ("it holds remarks" if holds_remarks else None)
    if not len(numbers := values[~np.isnan(values)]):
        return "it is empty"
    if is_constant(numbers):
        return CONSTANT
    is_variable = len(name) == 1 and name.isalpha()  # Such as x, which may well go up in steps of 1.
    if len(numbers) >= FEW and not is_variable and (np.diff(numbers) == 1).all():
        return COUNTER
    if _ID_NAME.search(name) and _is_whole(numbers) and len(np.unique(numbers)) > 0.9 * len(numbers):
        return "it looks like an id"
    return None


def guessed_targets(table: Table, ignored: Sequence[str], supervised: bool) -> tuple[str, ...]:
    """The format's suggestion, or the last usable column. Without a teacher, only a column that labels the rows."""
    usable = [name for name in table.columns if name not in ignored and not unfit_because(table, name)]
    targets = tuple(name for name in table.targets if name not in ignored)
    if not supervised:
        texts = [name for name in usable if is_text(table.column(name))]
        return targets or (tuple(texts) if len(texts) == 1 < len(usable) else ())
    if targets or usable:
        filled = (name for name in reversed(usable) if is_missing(table.column(name)).mean() <= 0.5)
        return targets or (next(filled, usable[-1]),)
    for name in reversed(table.columns):
        if name not in ignored and name not in table.dates:
            return (name,)
    raise SinirError("The table has no column that could be predicted.")


def class_targets(table: Table, targets: Sequence[str], task: str | None) -> tuple[str, ...]:
    """The targets whose numbers name classes: as the task says, or else as they look."""
    if task not in (None, *TASKS):
        raise SinirError(f'The task must be "classify" or "regress", not {quoted(task)}.')
    numeric = [name for name in targets if not is_text(table.column(name))]
    for name in (name for name in targets if task == "regress" and name not in numeric):
        raise SinirError(f"The column {quoted(name)} holds text, so it can be classified but not regressed.")
    return tuple(
        name for name in numeric if task == "classify" or (not task and _names_classes(name, table.column(name)))
    )


def suggested_data(
    table: Table,
    targets: Sequence[Name] | None = None,
    *,
    ignore: Sequence[Name] = (),
    use: Sequence[Name] = (),
    task: str | None = None,
    lags: int | None = None,
    supervised: bool = True,
    keeps_constants: bool = False,
) -> Dataset:
    """The table as data. What is not given is worked out. `use` puts back columns that would be left out."""
    ignored, used = ([column_named(table, name) for name in names] for names in (ignore, use))
    if targets is None:
        chosen = guessed_targets(table, [*ignored, *used], supervised)
        if not supervised and any(is_missing(table.column(name)).any() for name in chosen):
            chosen, ignored = (), [*ignored, *chosen]  # Or the rows without a label would be set aside.
    else:
        chosen = tuple(dict.fromkeys(column_named(table, name) for name in targets))
    for name in set(ignored) & {*chosen, *used}:
        raise SinirError(f"The column {quoted(name)} cannot be both used and left out.")
    reasons = {name: unfit_because(table, name) for name in table.columns if name not in (*chosen, *ignored)}
    inputs = {name for name, why in reasons.items() if not why or name in used or (keeps_constants and why == CONSTANT)}
    if not inputs and not lags:  # A curve over a counter, or a series with only its own past to go by.
        inputs = {name for name, why in reasons.items() if why == COUNTER and not _ID_NAME.search(name)}
        is_series = table.dates or len(table.columns) == 1
        if not inputs and chosen and is_series and lags is None:
            lags = min(USUAL_LAGS, max(len(table) // 4, 1))
        elif not inputs and reasons:
            name, why = next(iter(reasons.items()))
            raise SinirError(f"No column is left as an input. {quoted(name)} is used only if asked for, as {why}.")
    left_out = tuple(name for name in table.columns if name not in inputs and name not in chosen)
    return Dataset(table, chosen, ignored=left_out, categorical=class_targets(table, chosen, task), lags=lags or 0)


def notes_on(data: Dataset) -> list[str]:
    """What was left out, set aside or filled in."""
    table = data.table
    notes = [f"{quoted(name)} is left out, as {why}." for name in data.ignored if (why := unfit_because(table, name))]
    notes += [f"The numbers in {quoted(name)} are taken as classes." for name in data.categorical]
    if count := int(data.lacks_target.sum()):
        notes.append(f"Set aside {counted(count, 'row')} without a value for {listed(data.targets)}.")
    if count := len(data.rows) - len(data.original_rows):
        notes.append(f"Found {counted(count, 'repeated row')}. Each is learnt or held out together with its original.")
    if data.lags:
        notes.append(f"The inputs include {counted(data.lags, 'earlier value')} of {listed(data.targets)}.")
    if data.is_ordered:
        order = "the order of their dates" if (np.diff(data.timeline.order) < 0).any() else "the table's order"
        notes.append(f"The rows are a series in time, in {order}, so any that are held out are the last.")
    for name in data.input_names:
        if gaps := int(is_missing(table.column(name))[data.rows].sum()):
            treated = "given no category" if data.has_classes(name) else "filled in from the training rows"
            notes.append(f"{quoted(name)} has {counted(gaps, 'missing cell')}, {treated}.")
        if data.has_classes(name) and len(distinct(table.column(name))[0]) > MOST_CATEGORIES:
            notes.append(f"Only the {MOST_CATEGORIES} commonest categories of {quoted(name)} are told apart.")
    return notes


@per_array
def _unfit_text(values: NDArray[Any]) -> str | None:
    labels, indices = distinct(values)
    filled = int(np.count_nonzero(indices >= 0))
    if not labels:
        return "it is empty"
    if len(labels) == 1:  # A tick beside empty cells does tell rows apart.
        return CONSTANT if filled == len(values) else None
    is_wordy = sum(label.count(" ") for label in labels) >= 3 * len(labels)
    rarely_repeats = len(labels) == filled > 4 or len(labels) > max(FEW, filled / 2)
    if max(map(len, labels)) > LONGEST_TEXT or (is_wordy and (rarely_repeats or len(labels) > MOST_CATEGORIES)):
        return "it is free text"
    return "it looks like an id or a name" if rarely_repeats else None


def _is_whole(numbers: Floats) -> bool:
    return bool((numbers == np.rint(numbers)).all())


def _names_classes(name: str, values: Floats) -> bool:
    """Whole numbers that repeat: two of them, a few that count up from 0 or 1, or any under a name like "class"."""
    numbers = values[~np.isnan(values)]
    levels = np.unique(numbers)
    if len(levels) < 2 or len(numbers) < 2 * len(levels) or not _is_whole(levels):
        return False
    counts_up = len(levels) <= 10 and levels[0] in (-1, 0, 1) and bool((np.diff(levels) == 1).all())
    return len(levels) == 2 or counts_up or (len(levels) <= MOST_CATEGORIES and bool(_CLASS_NAME.search(name)))
