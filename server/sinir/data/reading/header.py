"""Tells apart the rows at the top of a grid: titles, the header, units, and the first row of data."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from sinir.common.problems import quoted
from sinir.data.reading.cells import FILLER, MISSING, is_value, is_word
from sinir.data.reading.choices import AUTO
from sinir.data.reading.grid import Row
from sinir.data.reading.numbers import is_unit
from sinir.data.reading.questions import Answer, UnclearError

_TYPICAL_ROWS = 30
_YEARS = range(1900, 2101)


@dataclass(frozen=True)
class Top:
    """Places in the list of first rows."""

    header: int | None
    units: int | None
    data: int
    groups: int | None = None  # The upper row of a header that takes two.


def find_top(rows: list[Row], header: int | str) -> Top:
    """`rows` are the first that are not empty, with their cells stripped."""
    sample = _Sample([cells for _, cells in rows])
    if header == AUTO:
        place = _find_header(rows, sample)
    elif header == "none":
        place = None
    else:
        place = next((place for place, (number, _) in enumerate(rows) if number == header), None)
        if place is None:
            raise UnclearError("it is empty or past the end, so it cannot be the header.", int(header))
    if place is None:
        is_sentence = len(cells := sample.rows[sample.start]) not in sample.widths and not any(map(is_value, cells))
        return Top(None, None, sample.start + is_sentence)
    groups = place - 1 if _has_groups(place, rows, sample) else None
    if sample.are_units(place + 1):
        return Top(place, place + 1, place + 2, groups)
    return Top(place, None, place + 1, groups)


def with_groups(names: list[str], groups: list[str]) -> list[str]:
    """A name that is lacking comes from the row above, and one that repeats gets its group's in front."""
    counts, group, whole = Counter(names), "", []
    for name, above in zip_longest(names, groups, fillvalue=""):
        group = above or group
        whole.append(above if not name else f"{group} {name}" if counts[name] > 1 and group != name else name)
    return whole


class _Sample:
    """The first rows, judged by the later ones among them, which are surely data."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows
        self.typical = rows[len(rows) // 2 :][:_TYPICAL_ROWS]
        self.widths = set(map(len, self.typical))
        self.used = {place for cells in self.typical for place in _filled(cells)}
        leanings: defaultdict[int, float] = defaultdict(float)
        for cells in self.typical:
            for place in _filled(cells):
                leanings[place] += is_value(cells[place]) - 0.9 * is_word(cells[place])
        self.valued = sorted(place for place, leaning in leanings.items() if leaning > 0)
        self.start = next((place for place, cells in enumerate(rows) if not self.is_title(cells)), 0)

    def among_values(self, cells: list[str]) -> tuple[list[str], list[str]]:
        """A row's words, and its values, in the columns that hold numbers or dates."""
        found = [cells[place] for place in self.valued if place < len(cells)]
        return [cell for cell in found if is_word(cell)], [cell for cell in found if is_value(cell)]

    def is_title(self, cells: list[str]) -> bool:
        filled = _filled(cells)
        if not filled or len(self.used) == 1:
            return not filled
        first = cells[filled[0]]
        is_narrow = 2 * len(cells) <= len(self.used) or (len(cells) == 2 and len(self.used) > 2 and is_value(cells[1]))
        is_alone = len(filled) == 1 and filled[0] <= min(self.used, default=0) and is_word(first)
        return (
            is_narrow or is_alone or (first.endswith(":") and len(filled) == 2 and not cells[filled[1]].endswith(":"))
        )

    def recurs(self, row: int, place: int) -> bool:
        cell = self.rows[row][place]
        return any(cells[place : place + 1] == [cell] and cells != self.rows[row] for cells in self.rows[row + 1 :])

    def are_units(self, row: int) -> bool:
        if row + 1 >= len(self.rows):
            return False
        cells = self.rows[row]
        words, values = self.among_values(cells)
        if values or not words or any(self.among_values(later)[0] for later in self.rows[row + 1 : row + 6]):
            return False
        if all(map(looks_like_unit, words)):
            return True
        others = [place for place in self.used.difference(self.valued) if place < len(cells)]
        return len(set(words)) > 1 or (bool(others) and all(cells[place] in MISSING for place in others))


def looks_like_unit(cell: str) -> bool:
    return is_unit(cell) or cell[:1] + cell[-1:] in ("()", "[]")


def _filled(cells: list[str]) -> list[int]:
    return [place for place, cell in enumerate(cells) if cell.strip(FILLER)]


def _has_groups(place: int, rows: list[Row], sample: _Sample) -> bool:
    """Whether the row right above names groups of this row's columns, so that the two name them all."""
    if not place or rows[place - 1][0] + 1 != rows[place][0] or sample.is_title(above := sample.rows[place - 1]):
        return False
    upper, lower = set(_filled(above)), set(_filled(sample.rows[place]))
    is_words = all(is_word(above[column]) for column in upper)
    return is_words and not sample.used <= upper and sample.used <= upper | lower


def _find_header(rows: list[Row], sample: _Sample) -> int | None:
    if not sample.valued:
        return _header_over_text(sample)
    candidates: list[int] = []
    for place in range(_past_details(sample), len(rows)):
        cells = sample.rows[place]
        if sample.is_title(cells):
            continue
        words, values = sample.among_values(cells)
        if len(words) > len(values) or _counts_columns(values, sample):
            candidates.append(place)
        elif values:
            break
    if not candidates:
        _check_is_data(rows, sample)
        return _narrow_header(rows, sample)
    return _likeliest(candidates, rows, sample)


def _likeliest(candidates: list[int], rows: list[Row], sample: _Sample) -> int:
    """An empty row parts the titles from the header, and there are fewer group names or units than column names."""

    def fit(place: int) -> tuple[bool, int]:
        return len(sample.rows[place]) in sample.widths, _naming(sample.rows[place])

    def has_units(place: int) -> bool:
        return sample.are_units(place) and any(map(looks_like_unit, sample.rows[place]))

    gaps = [later for earlier, later in pairwise(candidates) if rows[later][0] > rows[earlier][0] + 1]
    start = max((place for place in gaps if not has_units(place)), default=0)
    best = max((place for place in candidates if place >= start), key=fit)
    rival = candidates[-1]
    if _has_groups(rival, rows, sample) and not has_units(rival) and (best == rival - 1):
        return rival
    could_name = sample.are_units(rival) or len(sample.used) == 1
    if rival != best and could_name and fit(rival) == fit(best) and not has_units(rival):
        numbers = rows[best][0], rows[rival][0]
        answers = tuple(Answer(f"row {number} names the columns", {"header": number}) for number in numbers)
        first, second = (quoted(", ".join(filter(None, sample.rows[place]))) for place in (best, rival))
        cause = f"this row or row {numbers[1]} may be the header. They begin {first} and {second}."
        raise UnclearError(cause, numbers[0], None, answers)
    return best


def _narrow_header(rows: list[Row], sample: _Sample) -> int | None:
    """Too few names right above the data may mean that its cells are wrongly split, so they are not passed over."""
    number, cells = rows[sample.start - 1]
    is_adjacent = number + 1 == rows[sample.start][0]
    return sample.start - 1 if is_adjacent and len(cells) > 1 and all(map(is_word, cells)) else None


def _naming(cells: list[str]) -> int:
    return len({cells[place] for place in _filled(cells)})


def _past_details(sample: _Sample) -> int:
    """Where a header follows rows of a name and a value, like "Rate, 50", its place. Or else the first row's."""
    details = 0
    for place, cells in enumerate(sample.rows[: len(sample.rows) // 2 + 1]):
        words, values = sample.among_values(cells)
        if place < sample.start or sample.is_title(cells):
            continue
        is_wide = len(_filled(cells)) > 2
        if details and len(words) > len(values) and (is_wide or len(words) > 1):
            return place
        if is_wide or not is_word(cells[0]):
            break
        details += bool(values)
    return sample.start


def _header_over_text(sample: _Sample) -> int | None:
    """With only text to go by, a header is a row whose cells are not found again below."""
    place = sample.start
    if place + 1 < len(sample.rows) and 2 * len(_filled(sample.rows[place])) <= len(sample.used):
        place += _naming(sample.rows[place + 1]) == len(sample.used)
    filled = _filled(sample.rows[place])[:_TYPICAL_ROWS]
    return None if 2 * sum(sample.recurs(place, column) for column in filled) >= len(filled) else place


def _counts_columns(values: list[str], sample: _Sample) -> bool:
    """Whether they name columns as 0, 1, 2 or as years do, above data that looks otherwise."""
    if len(values) < 2 or not all(value.isdecimal() and len(value) < 6 for value in values):
        return False
    numbers = [int(value) for value in values]
    if numbers[1] <= numbers[0] or len({later - earlier for earlier, later in pairwise(numbers)}) > 1:
        return False
    below = [value for cells in sample.typical for value in sample.among_values(cells)[1]]
    if all(number in _YEARS for number in numbers):
        return not any(value.isdecimal() and len(value) == 4 and int(value) in _YEARS for value in below)
    return len(numbers) > 2 and 10 * sum(map(str.isdecimal, below)) < len(below)


def _check_is_data(rows: list[Row], sample: _Sample) -> None:
    number, cells = rows[sample.start]
    for place in sample.valued:
        if place < len(cells) and is_word(cells[place]) and not sample.recurs(sample.start, place):
            answers = Answer("it names the columns", {"header": number}), Answer("it is data", {"header": "none"})
            raise UnclearError("it has both names and numbers, so it may be the header.", number, None, answers)
