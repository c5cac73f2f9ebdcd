"""Settings are declared once, as dataclass fields. Their checks and the page's forms derive from that."""

import math
from dataclasses import dataclass, field, fields, replace
from functools import cache
from numbers import Real
from typing import Any, Self

from sinir.common.problems import SinirError, quoted


@dataclass(frozen=True)
class Setting:
    default: Any  # None makes the setting optional.
    title: str
    help: str
    type: type  # bool, int, float or str.
    low: float = 0
    high: float = 1e9
    words: tuple[str, ...] = ()  # What a text setting may be, or what a number may be instead of a number.
    common: bool = False  # Shown at once, rather than under "More".
    only_with: str | None = None  # It applies only while that other setting is neither off nor "none".

    def read(self, value: Any) -> Any:
        if (value is None and self.default is None) or (isinstance(value, str) and value in self.words):
            return value
        if self.type is bool and isinstance(value, bool):
            return value
        is_number = self.type in (int, float) and isinstance(value, Real) and not isinstance(value, bool)
        if is_number and self.low <= value <= self.high and (self.type is float or value == math.floor(value)):
            return self.type(value)
        raise SinirError(f"{self.title} must be {self._wanted()}, not {quoted(value)}.")

    def _wanted(self) -> str:
        span = f"from {self.low:,.12g} to {self.high:,.12g}"
        kinds = {bool: ["true or false"], int: [f"a whole number {span}"], float: [f"a number {span}"], str: []}
        return " or ".join(kinds[self.type] + [f'"{word}"' for word in self.words])


def setting(default: Any, title: str, help: str, kind: type | None = None, **details: Any) -> Any:
    """Declares a field of a `Settings` class. `kind` is needed only where the default does not show it."""
    return field(default=default, metadata={"setting": Setting(default, title, help, kind or type(default), **details)})


@dataclass(frozen=True, kw_only=True)
class Settings:
    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            if (value := getattr(self, name)) is not declared.default:
                object.__setattr__(self, name, declared.read(value))

    @classmethod
    @cache
    def declared(cls) -> dict[str, Setting]:
        return {each.name: each.metadata["setting"] for each in fields(cls)}

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.declared()}

    def changed(self, values: dict[str, Any]) -> Self:
        for name in values.keys() - self.declared().keys():
            raise SinirError(f"There is no setting {quoted(name)} here. There are: {', '.join(self.declared())}.")
        return replace(self, **values)

    def cautions(self) -> dict[str, str]:
        """What to say beside settings whose values are allowed but unwise."""
        return {}
