"""Loops for kernels that go a vector, or four rows, at a time."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from sinir.common.arrays import Floats
from sinir.network.compiling import inline
from sinir.network.vectors import filled_like, lanes, store

Four = tuple[int, int, int, int]


class _Strides(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Strides", types.intp)


@register_model(_Strides)
class _StridesModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Strides) -> None:
        members = [("next", types.EphemeralPointer(types.intp)), ("end", types.intp), ("step", types.intp)]
        super().__init__(manager, kind, members)


def _strides(typing: Any, start: Any, end: Any, step: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return cgutils.make_anonymous_struct(builder, [cgutils.alloca_once_value(builder, values[0]), *values[1:]])

    return _Strides()(types.intp, types.intp, types.intp), emit


@lower_builtin("iternext", _Strides)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next(context: Any, builder: Any, call: Any, values: Any, result: Any) -> None:
    counter, end, step = cgutils.unpack_tuple(builder, values[0], 3)
    value = builder.load(counter)
    result.set_valid(builder.icmp_signed("<", value, end))
    result.yield_(value)
    builder.store(builder.add(value, step, flags=["nsw"]), counter)


# strides(start, end, step) is `range` for a step above 0.
# `range` counts its turns first, which costs more than a short loop.
strides = intrinsic(_strides)


@inline
def four_from(first: int, step: int, last: int) -> Four:
    """None beyond the last: doing that one again is quicker than making an exception."""
    return min(first, last), min(first + step, last), min(first + 2 * step, last), min(first + 3 * step, last)


@inline
def fill(array: Floats, number: float) -> None:
    """For an array of whole vectors."""
    for at in strides(0, array.size, lanes(array)):
        store(array, at, filled_like(array, number))
