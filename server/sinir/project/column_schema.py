"""The columns of the user's own table in a project file. Long ones are packed, and each is written only once."""

import base64
from typing import Any

import numpy as np
from marshmallow import ValidationError, fields, post_load
from numpy.typing import NDArray

from sinir.common.arrays import Floats, per_array
from sinir.common.columns import read_only
from sinir.data.encoding import Code
from sinir.data.table import TYPES, Table, distinct, is_missing, is_text
from sinir.project.fields import Strict, as_json, one_of, text, whole

PLAIN_ROWS = 1000  # Up to this length, a column is a list that people can read.
MOST_DECIMALS = 9
_PACKINGS = {"int8": "<i1", "int16": "<i2", "int32": "<i4", "float64": "<f8"}


class ColumnSchema(Strict):
    """Loads as a name, a type and the values."""

    name = text(required=True)
    type = one_of(TYPES)
    values = fields.Raw()
    packed = fields.String()
    packing = one_of(_PACKINGS, load_default="float64")
    decimals = whole(MOST_DECIMALS, load_default=0)
    labels = fields.Raw()

    @post_load
    def _column(self, parts: dict[str, Any], **_: Any) -> tuple[str, str, NDArray[Any]]:
        name = parts["name"]
        if ("values" in parts) == ("packed" in parts):
            raise ValidationError("must have either a list of values, or packed ones")
        values = _listed(name, parts["values"]) if "values" in parts else _unpacked(parts)
        if "labels" in parts:
            labels = np.append(_listed(name, parts["labels"]), np.array([None]))
            if is_text(values) or not np.isin(values, np.arange(-1, len(labels) - 1)).all():
                raise ValidationError("must have an index of one of its labels for each cell, or -1")
            values = _listed(name, labels[values.astype(np.int64)].tolist())
        kind = parts.get("type", "text" if is_text(values) else "number")
        if kind != "number" and is_missing(values).all():
            values = np.full(len(values), None)
        if is_text(values) == (kind == "number"):
            raise ValidationError(f"must have values of the type {kind}")
        if kind == "date":
            Code(name, is_date=True).numbers(values)  # Refuses what is no date.
        return name, kind, read_only(values)


def columns_json(table: Table) -> list[bytes]:
    """The list of columns as JSON, in pieces to be joined."""
    pieces = []
    for name, kind in table.types.items():
        head = as_json({"name": name, "type": kind})[:-1]
        pieces += [b",", head, b",", _cells_json(table.columns[name])]
    return [b"[", *pieces[1:], b"]"]


@per_array
def _cells_json(values: NDArray[Any]) -> bytes:
    """The members that hold the cells, up to the end of the column's object."""
    if len(values) <= PLAIN_ROWS or is_missing(values).all():
        return as_json({"values": np.where(is_missing(values), np.array(None), values).tolist()})[1:]
    if is_text(values):
        labels, indices = distinct(values)
        return as_json({"labels": labels, **_packed(indices.astype(np.float64))})[1:]
    return as_json(_packed(values))[1:]


def _packed(numbers: Floats) -> dict[str, Any]:
    """As the narrowest whole numbers that give back every value exactly. The lowest one marks a missing cell."""
    gaps = np.isnan(numbers)
    present, packing, decimals = numbers[~gaps], "float64", 0
    largest = float(np.abs(present).max())
    for tried in (each for each in range(MOST_DECIMALS + 1) if largest * 10**each < 2**31 - 1):
        if all(np.array_equal(np.rint(some * 10**tried) / 10**tried, some) for some in (present[:64], present)):
            packing = next(name for name in _PACKINGS if round(largest * 10**tried) <= np.iinfo(name).max)
            numbers, decimals = np.where(gaps, np.iinfo(packing).min, np.rint(numbers * 10**tried)), tried
            break
    packed = base64.b64encode(numbers.astype(_PACKINGS[packing]).tobytes()).decode()
    return {"packing": packing, "decimals": decimals, "packed": packed}


def _unpacked(parts: dict[str, Any]) -> Floats:
    try:
        stored = np.frombuffer(base64.b64decode(parts["packed"], validate=True), _PACKINGS[parts["packing"]])
    except ValueError:
        raise ValidationError("must have whole packed numbers, in base64") from None
    if np.isinf(stored).any():
        raise ValidationError("must have finite numbers")
    numbers = stored.astype(np.float64)
    if stored.dtype.kind == "i":
        numbers = np.where(stored == np.iinfo(stored.dtype).min, np.nan, numbers / 10 ** parts["decimals"])
    return numbers


def _listed(name: str, values: Any) -> NDArray[Any]:
    if not isinstance(values, list):
        raise ValidationError("must have a list of values")
    return Table.of({name: values}).column(name)
