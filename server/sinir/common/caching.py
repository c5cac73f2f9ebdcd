"""`functools.cached_property`, as it is from Python 3.12 on.

Before that, all objects of a class share one lock, so scoring one large network would stall every other on the server.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property:
        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self._compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, instance: Any, _: type | None = None) -> Any:
            return (
                self if instance is None else vars(instance).setdefault(self._compute.__name__, self._compute(instance))
            )
