"""The `data` and `encoding` parts of a project file."""

from typing import Any

from marshmallow import ValidationError, fields, post_load, pre_dump, validate

from sinir.common.columns import LONGEST_TEXT
from sinir.data.dataset import Dataset, Preparation
from sinir.data.encoding import MOST_CLASSES, Code, Encoding
from sinir.data.series import MOST_LAGS
from sinir.data.sets import DATA_SETS
from sinir.data.table import Table, check_shape, is_number_text
from sinir.project.column_schema import ColumnSchema
from sinir.project.fields import SettingValues, Strict, json_object, one_of, text, whole

_ROLES = ("targets", "ignored", "categorical", "lags", "sequence", "image")


def roles_of(data: Dataset) -> dict[str, Any]:
    return {name: getattr(data, name) for name in (*_ROLES, "preparation")}


class _Names(fields.List[str]):
    def __init__(self, **options: Any) -> None:
        super().__init__(text(), **options)

    def _deserialize(self, *given: Any, **options: Any) -> Any:
        return tuple(super()._deserialize(*given, **options))


class RolesSchema(Strict):
    """How a table is used."""

    targets = _Names()
    ignored = _Names()
    categorical = _Names()
    lags = whole()
    sequence = text(allow_none=True)
    image = fields.Tuple((whole(), whole()), allow_none=True)
    preparation = SettingValues(Preparation)


class DataSchema(RolesSchema):
    """A built-in set's name and settings, or the columns themselves, which `columns_json` writes."""

    name = one_of(DATA_SETS)
    settings = json_object()
    columns = fields.List(fields.Nested(ColumnSchema))
    missing = _Names()

    @pre_dump
    def _parts(self, data: Dataset, **_: Any) -> dict[str, Any]:
        if data.builtin:
            return {"name": data.builtin.name, "settings": data.builtin.values(), "preparation": data.preparation}
        return roles_of(data) | {"missing": data.table.missing}

    @post_load
    def _dataset(self, parts: dict[str, Any], **_: Any) -> Dataset:
        if ("name" in parts) == ("columns" in parts):
            raise ValidationError("must have either the name of a built-in set, or columns")
        if "name" in parts:
            return Dataset.built_in(
                DATA_SETS[parts["name"]]().changed(parts.get("settings", {})), parts.get("preparation")
            )
        columns = {name: values for name, _, values in parts["columns"]}
        if len(columns) < len(parts["columns"]):
            raise ValidationError("must have columns with different names")
        check_shape(columns.values())
        dates = frozenset(name for name, kind, _ in parts["columns"] if kind == "date")
        given: dict[str, Any] = {"targets": ()} | {
            name: parts[name] for name in (*_ROLES, "preparation") if name in parts
        }
        return Dataset(Table(columns, dates, missing=parts.get("missing", ())), **given)


class _CodeSchema(Strict):
    name = text(LONGEST_TEXT + len(f"(t−{MOST_LAGS})"), required=True)
    scale = fields.Float(validate=validate.NoneOf([0], error="cannot be 0"))
    offset = fields.Float()
    classes = _Names(validate=validate.Length(max=MOST_CLASSES))
    one_neuron = fields.Boolean()
    fill = fields.Float()
    numbered = fields.Boolean()
    is_date = fields.Boolean()
    source = text()
    lag = whole(MOST_LAGS)

    @post_load
    def _code(self, parts: dict[str, Any], **_: Any) -> Code:
        code = Code(**parts)
        if len(set(code.classes)) < len(code.classes) or (code.one_neuron and len(code.classes) != 2):
            raise ValidationError("must have classes that differ, and just two of them if they share a neuron")
        if code.numbered and not all(map(is_number_text, code.classes)):
            raise ValidationError("must have classes that are numbers, if it is numbered")
        return code


class EncodingSchema(Strict):
    inputs = fields.List(fields.Nested(_CodeSchema), required=True)
    targets = fields.List(fields.Nested(_CodeSchema), required=True)
    columns = _Names()
    missing = _Names()
    sequence = text(allow_none=True)

    @post_load
    def _encoding(self, parts: dict[str, Any], **_: Any) -> Encoding:
        return Encoding(**{**parts, "inputs": tuple(parts["inputs"]), "targets": tuple(parts["targets"])})
