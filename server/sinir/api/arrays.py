"""Checks the arrays that programs hand in."""

from typing import Any

import numpy as np

from sinir.common.arrays import Floats, all_finite
from sinir.common.problems import SinirError


def as_numbers(values: Any, name: str, precision: str = "float64") -> Floats:
    """In float64, unless they have that precision already."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise SinirError(f"The rows of {name} must all have the same length.") from None
    if array.dtype.kind not in "biuf":
        raise SinirError(f"{name} must hold numbers only.")
    if np.ma.is_masked(values):
        place = np.argwhere(np.ma.getmaskarray(values))[0].tolist()
        raise SinirError(f"{name}{place or ''} is masked. Fill it in, or leave its row out.")
    if not all_finite(array):
        place = np.argwhere(~np.isfinite(array))[0].tolist()
        raise SinirError(f"{name}{place or ''} is {array[tuple(place)]}, and only finite numbers can be used.")
    return array if array.dtype == precision else array.astype(np.float64, copy=False)


def as_rows(values: Any, name: str, width: int, precision: str = "float64") -> Floats:
    """A matrix with a row for each pattern. A flat list is one column if the width is 1, and otherwise one row."""
    array = as_numbers(values, name, precision)
    if array.ndim > 2 or not array.size:
        raise SinirError(f"{name} must have a row for each pattern, and one row at least. Its shape is {array.shape}.")
    return array if array.ndim == 2 else array.reshape((1, -1) if width == array.size != 1 else (-1, 1))
