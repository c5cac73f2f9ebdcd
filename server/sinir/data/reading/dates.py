"""Dates as people write them, with or without a time of day."""

import re
import unicodedata
from datetime import datetime

from sinir.data.table import iso_date

_MONTHS = (  # Without accents: English, German, French, Spanish, Portuguese, Italian, Dutch and Turkish.
    "january february march april may june july august september october november december",
    "januar februar marz april mai juni juli august september oktober november dezember",
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
    "ocak subat mart nisan mayis haziran temmuz agustos eylul ekim kasim aralik",
)
_MONTH_NUMBERS = {"mrz": 3, "mrt": 3} | {
    name[:length]: number
    for names in _MONTHS
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, 5, len(name))
    if name[:length] != "jui"  # Juin or juillet.
}
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | {ord("\N{LATIN SMALL LETTER DOTLESS I}"): "i"}
_WORDED = re.compile(r"\d\d?\.?[- ][^\W\d]{3,}\.?,?[- ](?:19|20)\d\d")
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,10})\.?", r"(?P<year>\d{4}|\d\d)"
_TIME = (
    r"(?:(?:t|,? +)(?P<hour>\d\d?):(?P<rest>\d\d(?::\d\d(?:[.,]\d+)?)?)"
    r" ?(?P<half>[ap]m)? ?(?P<zone>z|utc|[-+]\d\d:?\d\d)?)?"
)
_FORMS = [
    re.compile(form + _TIME, re.ASCII)
    for form in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4})",
        r"(?P<first>\d\d?)/(?P<second>\d\d?)/(?P<year>\d\d)",
        r"(?P<first>\d\d)(?P<mark>[-.])(?P<second>\d\d)(?P=mark)(?P<year>\d\d)",  # Not a version, such as 1.2.10.
        rf"{_DAY}\.?[- /](?:de )?{_MONTH},?[- /](?:de )?{_YEAR}",
        rf"{_MONTH}[- ]{_DAY},?[- ]{_YEAR}",
        r"(?P<year>[12]\d{3})[-/](?P<month>\d\d)",
        r"(?P<month>\d\d?)/(?P<year>(?:19|20)\d\d)",
        rf"{_MONTH}[- ](?P<year>\d{{4}})",
    )
]
_FIRST_SHORT_YEAR = 1969  # Where POSIX puts the century's turn for years of two digits.


def parse_date(cell: str, day_first: bool) -> str | None:
    """The date in ISO 8601, if it is one. A month alone stands for its first day."""
    cell = cell.lower() if cell.isascii() else unicodedata.normalize("NFD", cell.lower()).translate(_ACCENTS)
    match = next(filter(None, (form.fullmatch(cell) for form in _FORMS)), None)
    if not match:
        return None
    parts = match.groupdict("")
    day, month = parts.get("day", "1"), parts.get("month", "")
    if "first" in parts:
        day, month = (parts["first"], parts["second"]) if day_first else (parts["second"], parts["first"])
    year, hour = int(parts["year"]), int(parts["hour"] or 0)
    if len(parts["year"]) == 2:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    zone = "Z" if parts["zone"].isalpha() else parts["zone"]
    try:
        day_part = f"{year:04}-{int(_MONTH_NUMBERS.get(month, month)):02}-{int(day):02}"
        return iso_date(datetime.fromisoformat(f"{day_part}T{hour:02}:{parts['rest'] or '00'}{zone}"))
    except ValueError:
        return None


def has_unknown_month(cell: str) -> bool:
    """Whether it has a day, a word and a year, and the word is no month in any of the languages above."""
    return bool(_WORDED.fullmatch(cell)) and not is_date("1" + cell.lstrip("0123456789"))


def is_date(cell: str) -> bool:
    return bool(parse_date(cell, True) or parse_date(cell, False))
