"""marshmallow fields for Sinir's values, and the one way to load anything that comes from outside."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
import orjson
from marshmallow import Schema, ValidationError, fields, validate

from sinir.common.columns import LARGEST_ID, LONGEST_TEXT, Column, Columns
from sinir.common.problems import SinirError, quoted
from sinir.common.settings import Settings

_ENCODER = json.JSONEncoder(allow_nan=False, separators=(",", ":"), default=np.ndarray.tolist)


class Strict(Schema):
    """Words its complaints so that they can follow the name of a part."""

    error_messages: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        "unknown": "is not known",
        "type": "must be a JSON object",
    }


def load(schema: Schema, value: Any) -> Any:
    try:
        return schema.load(value)
    except ValidationError as error:
        raise SinirError(_sentence(error.messages, [])) from None


def as_json(value: Any) -> bytes:
    """Of what a schema dumps. orjson is far quicker at arrays, but would write a NaN as null, which does not load."""
    if isinstance(value, np.ndarray) and value.dtype != object and np.isfinite(value).all():
        return orjson.dumps(np.ascontiguousarray(value), option=orjson.OPT_SERIALIZE_NUMPY)
    if isinstance(value, dict):
        return b"{%b}" % b",".join(b"%b:%b" % (as_json(str(key)), as_json(part)) for key, part in value.items())
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return b"[%b]" % b",".join(map(as_json, value))
    return _ENCODER.encode(value).encode()


def _sentence(messages: Any, path: list[str]) -> str:
    if isinstance(messages, dict):
        key, inner = next(iter(messages.items()))
        name = f"item {key + 1}" if isinstance(key, int) else quoted(key)
        return _sentence(inner, path if key in ("_schema", "value") else [name, *path])
    message = str(messages[0])
    part = " in ".join(path) or "content"
    if message[0].islower():
        return f"The {part} {message}."
    return f"The {part} is missing." if message.startswith("Missing data") else f"The {part} is wrong. {message}"


def text(longest: int = LONGEST_TEXT, **options: Any) -> fields.String:
    whole_characters = validate.Regexp(r"[^\ud800-\udfff]*\Z", error="has half of a Unicode character")
    return fields.String(validate=[validate.Length(max=longest), whole_characters], **options)


def identifier(**options: Any) -> fields.String:
    return fields.String(validate=validate.Regexp(r"^[0-9a-f]{1,32}$", error="is not an id"), **options)


def whole(most: int = LARGEST_ID, **options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(0, most), **options)


def one_of(choices: Any, **options: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(list(choices)), **options)


def json_object(**options: Any) -> fields.Dict:
    """An object whose values are checked where they are used."""
    return fields.Dict(keys=fields.String(), **options)


class Array(fields.Field[Any]):
    """A list of numbers as one numpy array, which is far quicker than a field for each number."""

    def __init__(self, kind: type = float, **options: Any) -> None:
        super().__init__(**options)
        self._column = Column(kind)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        if not isinstance(value, list):
            raise ValidationError("must be a list")
        try:
            return self._column.read(value, "Each value")
        except SinirError as error:
            raise ValidationError(str(error)) from None


class ColumnTable(fields.Field[Any]):
    """A table as an object with a list for each column. A column that is the same throughout is one value."""

    def __init__(self, table: type[Columns], **options: Any) -> None:
        super().__init__(**options)
        self._table = table

    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> Any:
        declared = self._table.declared()
        return {
            name: array[:1].tolist()[0] if declared[name].default is not None and _is_uniform(array) else array
            for name, array in value.arrays().items()
        }

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("must be an object with a list for each column")
        return self._table.of(**value)


def _is_uniform(array: Any) -> bool:
    return bool(len(array) and np.all(array == array[0]))


class SettingValues(fields.Field[Any]):
    def __init__(self, settings: type[Settings], **options: Any) -> None:
        super().__init__(**options)
        self._settings = settings

    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> Any:
        return value and value.values()

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        return self._settings().changed(json_object().deserialize(value))
