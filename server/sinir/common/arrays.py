"""Names for the array types used throughout, and a cache for what is worked out from an array."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Texts = NDArray[np.object_]

Result = TypeVar("Result")


def all_finite(array: NDArray[Any]) -> bool:
    return bool(
        np.count_nonzero(np.isfinite(array)) == array.size
    )  # On a small array, `all` takes three times as long.


def precision_in(rows: NDArray[Any]) -> str:
    """The one in which kernels take them."""
    return "float32" if rows.dtype == np.float32 else "float64"


def for_kernels(array: NDArray[Any], dtype: DTypeLike = np.float64) -> Floats:
    """Contiguous and writeable: one array type, so one compiled kernel."""
    return array if array.dtype == dtype and array.flags.carray else np.array(array, dtype, order="C")


def per_array(function: Callable[[NDArray[Any]], Result]) -> Callable[[NDArray[Any]], Result]:
    """Remembers a function's result for as long as a read-only array lives. Edited tables share most of theirs."""
    known: dict[int, Result] = {}

    @wraps(function)
    def remembering(array: NDArray[Any]) -> Result:
        if array.flags.writeable:
            return function(array)
        if id(array) not in known:
            known[id(array)] = function(array)
            weakref.finalize(array, known.pop, id(array), None)
        return known[id(array)]

    return remembering
