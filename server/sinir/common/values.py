"""Quick copies of frozen dataclasses. A busy server makes ten thousand a second."""

from typing import Any, TypeVar

Value = TypeVar("Value")


def altered(value: Value, **changes: Any) -> Value:
    """Like `dataclasses.replace`, but it skips checks and keeps cached properties."""
    changed = object.__new__(type(value))
    object.__setattr__(changed, "__dict__", value.__dict__ | changes)
    return changed
