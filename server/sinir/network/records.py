"""Hands named tuples to kernels by reference, for them to read only.

numba would copy every field of every array in them at each call of a function, which takes long to compile, and would
read a field anew after each store, in case that had changed it.
"""

import operator
from hashlib import sha256
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    NativeValue,
    intrinsic,
    lower_getattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

from sinir.network.vectors import address_of

Record = TypeVar("Record", bound=type)
_WORD = 8  # Bytes.


class _Reference(types.Type):  # type: ignore[misc]
    """To fields that lie one after another, each in whole words."""

    def __init__(self, fields: dict[str, Any], is_pinned: bool = False) -> None:
        self.fields, self.is_pinned = fields, is_pinned
        super().__init__("Reference" + sha256(f"{fields}{is_pinned}".encode()).hexdigest()[:12])
        *starts, self.words = accumulate(map(_words, fields.values()), initial=0)
        self._starts = dict(zip(fields, starts, strict=True))

    def place(self, context: Any, builder: Any, reference: Any, name: str) -> Any:
        place = builder.gep(reference, [cgutils.intp_t(self._starts[name] * _WORD)])
        return builder.bitcast(place, context.get_value_type(self.fields[name]).as_pointer())


def _words(kind: Any) -> int:
    if isinstance(kind, types.Array):
        return int(5 + 2 * kind.ndim)  # Two owners, its size, its items' size, its address, its shape and its strides.
    return sum(map(_words, kind)) if isinstance(kind, types.BaseTuple) else 1


register_model(_Reference)(models.OpaqueModel)


def by_reference(record: Record) -> Record:
    typeof_impl.register(record)(lambda value, _: _Reference(_kinds(value)))
    return record


class Pinned:
    """A record that is laid out once, and not at each call. A kernel compiled for its `kind` takes its `address`."""

    address: int

    def __init__(self, record: Any) -> None:
        self._held, words = [record], list[int]()
        for field in record:
            if isinstance(field, np.ndarray):
                words += [0, 0, field.size, field.itemsize, field.ctypes.data, *field.shape, *field.strides]
            elif isinstance(field, tuple):
                self._held.append(inner := Pinned(field))
                words.append(inner.address)
            else:
                words.append(operator.index(field or 0))
        self._words = np.array(words, np.int64)
        self.kind, self.address = _Reference(_kinds(record), is_pinned=True), self._words.ctypes.data


def _kinds(value: Any) -> dict[str, Any]:
    return dict(zip(value._fields, map(typeof, value), strict=True))


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _Reference

    def generic_resolve(self, reference: _Reference, name: str) -> Any:
        return reference.fields.get(name)


@lower_getattr_generic(_Reference)  # type: ignore[untyped-decorator]
def _read(context: Any, builder: Any, kind: _Reference, reference: Any, name: str) -> Any:
    value = builder.load(kind.place(context, builder, reference, name))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


@unbox(_Reference)  # type: ignore[untyped-decorator]
def _unbox(kind: _Reference, value: Any, call: Any) -> Any:
    context, builder, failed = call.context, call.builder, cgutils.false_bit
    if kind.is_pinned:
        return NativeValue(call.pyapi.long_as_voidptr(value))
    room = cgutils.alloca_once(builder, ir.ArrayType(ir.IntType(64), kind.words))
    reference = builder.bitcast(room, cgutils.voidptr_t)
    for index, (name, field) in enumerate(kind.fields.items()):
        native = call.unbox(field, call.pyapi.tuple_getitem(value, index))
        builder.store(native.value, kind.place(context, builder, reference, name))
        failed = builder.or_(failed, native.is_error)
    return NativeValue(reference, failed)


def _entry(typing: Any, table: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return builder.bitcast(address_of(context, builder, call.args, values, cgutils.intp_t(1)), cgutils.voidptr_t)

    return _Reference(dict(table.dtype.members))(table, index), emit


entry = intrinsic(_entry)  # entry(table, index): a record of a structured array of 64-bit numbers.
