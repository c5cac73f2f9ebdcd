"""Explicit SIMD for kernels: a vector of floats that works like one number.

Arithmetic, `abs`, `min` and `max` act lane by lane, and a plain number stands for itself in every lane. A comparison
gives 1.0 or 0.0 in each lane. LLVM maps a vector to whatever registers the CPU has, so this is correct everywhere.

A vector has the precision of the array that it was loaded from, so one kernel serves float64 and float32 if it steps
by `lanes(array)`. numba compiles it for each on first use.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import config, types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

Vector = Any
Loader = Any  # One of the `load` functions.
REGISTER_BYTES = 64 if binding.get_host_cpu_features().get("avx512f") else 32
LANES = REGISTER_BYTES // 8  # In float64.
WIDE = 4 * LANES  # Four registers at once keep the multiply-add units busy.
_FUSE = ("contract",)  # The only fast-math flag: the others drop NaN tests and rounding steps.


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, registers: int = 1) -> None:
        self.dtype, self.lanes = dtype, registers * REGISTER_BYTES * 8 // dtype.bitwidth
        super().__init__(name=f"Vector{self.lanes}x{dtype}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        super().__init__(manager, vector, ir.VectorType(manager.lookup(vector.dtype).get_value_type(), vector.lanes))


def _vector_for(kind: Any) -> _VectorType:
    return kind if isinstance(kind, _VectorType) else _VectorType(kind.dtype)


def _spread(context: Any, builder: Any, value: Any, kind: Any, vector: _VectorType) -> Any:
    if isinstance(kind, _VectorType):
        return value
    blank = context.get_value_type(vector)(ir.Undefined)
    first = builder.insert_element(blank, context.cast(builder, value, kind, vector.dtype), ir.IntType(32)(0))
    return builder.shuffle_vector(first, blank, ir.VectorType(ir.IntType(32), vector.lanes)(None))


def _lane_wise(emit: Callable[..., Any], arity: int, *functions: Any) -> None:
    """Teaches numba `functions` for vectors: `emit(builder, *operands)` writes their instructions."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, kinds: Any, keywords: Any) -> Any:
            vectors = {kind for kind in kinds if isinstance(kind, _VectorType)}
            return vectors.pop()(*kinds) if len(vectors) == 1 and len(kinds) == arity else None

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        pairs = zip(values, call.args, strict=True)
        return emit(builder, *(_spread(context, builder, value, kind, call.return_type) for value, kind in pairs))

    operands: dict[int, list[tuple[Any, ...]]] = {
        1: [(_VectorType,)],
        2: [(_VectorType, _VectorType), (_VectorType, types.Number), (types.Number, _VectorType)],
        3: [(_VectorType, types.Any, types.Any)],
    }
    for function in functions:
        infer_global(function)(Typing)
        for kinds in operands[arity]:
            lower_builtin(function, *kinds)(lower)


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, x: Any, *more: Any) -> Any:
        return _call(builder, f"{name}.v{x.type.count}{x.type.element.intrinsic_name}", x.type, x, *more)

    return emit


def _call(builder: Any, name: str, result: Any, *operands: Any) -> Any:
    shape = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), operands)


def _compare(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.uitofp(builder.fcmp_ordered(symbol, a, b), a.type)


def _pick(symbol: str) -> Callable[..., Any]:
    """The first operand unless the second beats it, so a NaN in the first passes through."""
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(symbol, b, a), b, a)


def _emit_power_of_two(builder: Any, exponent: Any) -> Any:
    # Adding 2 to the power of the fraction's length leaves the biased exponent in the lowest bits.
    size, fraction, bias = (64, 52, 1023) if exponent.type.element == ir.DoubleType() else (32, 23, 127)
    whole = ir.VectorType(ir.IntType(size), exponent.type.count)
    bits = builder.bitcast(builder.fadd(exponent, exponent.type(2.0**fraction + bias)), whole)
    return builder.bitcast(builder.shl(bits, whole(fraction)), exponent.type)


def lanes(array: NDArray[Any]) -> int:
    """How many of the array's numbers make a vector. In kernels it is a constant, and takes a vector as well."""
    return REGISTER_BYTES // array.itemsize


@type_callable(lanes)  # type: ignore[untyped-decorator]
def _type_lanes(context: Any) -> Any:
    return lambda array: types.intp


@lower_builtin(lanes, types.Any)  # type: ignore[untyped-decorator]
def _lower_lanes(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return context.get_constant(types.intp, _vector_for(call.args[0]).lanes)


def where(condition: Vector, if_true: Vector, if_false: Vector) -> Vector:
    """In kernels: chooses lane by lane."""


def multiply_add(a: Vector, b: Vector, c: Vector) -> Vector:
    """In kernels: a·b + c in one step, also where a·b is wanted again, which keeps LLVM from fusing them itself."""


def power_of_two(exponent: Vector) -> Vector:
    """In kernels: 2 to the power of a whole number."""


_lane_wise(lambda builder, a, b: builder.fadd(a, b, flags=_FUSE), 2, operator.add, operator.iadd)
_lane_wise(lambda builder, a, b: builder.fsub(a, b, flags=_FUSE), 2, operator.sub, operator.isub)
_lane_wise(lambda builder, a, b: builder.fmul(a, b, flags=_FUSE), 2, operator.mul, operator.imul)
_lane_wise(lambda builder, a, b: builder.fdiv(a, b), 2, operator.truediv, operator.itruediv)
_lane_wise(lambda builder, a: builder.fneg(a), 1, operator.neg)
_lane_wise(lambda builder, c, a, b: builder.select(builder.fcmp_ordered("!=", c, c.type(None)), a, b), 3, where)
_lane_wise(_llvm("llvm.fmuladd"), 3, multiply_add)
_lane_wise(_emit_power_of_two, 1, power_of_two)
_lane_wise(_pick("<"), 2, min)
_lane_wise(_pick(">"), 2, max)
for _symbol, _function in {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}.items():
    _lane_wise(_compare(_symbol), 2, _function)
_UNARY = {"fabs": abs, "rint": round, "sqrt": math.sqrt, "log": math.log, "sin": math.sin, "cos": math.cos}
for _name, _unary in _UNARY.items():
    _lane_wise(_llvm(f"llvm.{_name}"), 1, _unary)


def address_of(context: Any, builder: Any, kinds: Any, values: Any, count: Any) -> Any:
    """Of `count` numbers, from an index into a contiguous array of any shape."""
    array = context.make_array(kinds[0])(context, builder, values[0])
    index = context.cast(builder, values[1], kinds[1], types.intp)
    if config.BOUNDSCHECK:
        for end in (index, builder.add(index, builder.sub(count, index.type(1)))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    return builder.gep(array.data, [index])


def _vector_address(context: Any, builder: Any, call: Any, values: Any, vector: _VectorType) -> Any:
    address = address_of(context, builder, call.args, values, cgutils.intp_t(vector.lanes))
    return builder.bitcast(address, context.get_value_type(vector).as_pointer())


def _loader(registers: int) -> Loader:
    def load(typing: Any, array: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
            return builder.load(_vector_address(context, builder, call, values, call.return_type), align=4)

        return _VectorType(array.dtype, registers)(array, index), emit

    return intrinsic(load)


def _first_lanes(context: Any, builder: Any, vector: _VectorType, count: Any) -> Any:
    numbers = _VectorType(types.int64 if vector.dtype == types.float64 else types.int32)
    counts = _spread(context, builder, count, types.intp, numbers)
    return builder.icmp_signed("<", counts.type(list(range(vector.lanes))), counts)


def _only_first(typing: Any, vector: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return builder.select(_first_lanes(context, builder, vector, values[1]), values[0], values[0].type(None))

    return vector(vector, types.intp), emit


def _load_first(typing: Any, array: Any, index: Any, count: Any) -> Any:
    vector = _VectorType(array.dtype)

    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        shape, mask = context.get_value_type(vector), _first_lanes(context, builder, vector, values[2])
        address = builder.bitcast(address_of(context, builder, call.args, values, values[2]), shape.as_pointer())
        name = f"llvm.masked.load.v{vector.lanes}{shape.element.intrinsic_name}.p0"
        return _call(builder, name, shape, address, ir.IntType(32)(4), mask, shape(None))

    return vector(array, index, types.intp), emit


def _store(typing: Any, array: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> None:
        builder.store(values[2], _vector_address(context, builder, call, values, vector), align=4)

    return (types.void(array, index, vector), emit) if vector.dtype == array.dtype else None


def _item(typing: Any, array: Any, start: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        first = address_of(context, builder, call.args, values, builder.add(values[2], values[2].type(1)))
        return builder.load(builder.gep(first, [values[2]]))

    return array.dtype(array, start, types.intp), emit


def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> None:
        address = builder.bitcast(address_of(context, builder, call.args, values, cgutils.intp_t(1)), cgutils.voidptr_t)
        to_read, into_nearest_cache, as_data = map(ir.IntType(32), (0, 3, 1))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, to_read, into_nearest_cache, as_data)

    return types.void(array, index), emit


def _filled_like(typing: Any, model: Any, number: Any) -> Any:
    vector = _vector_for(model)
    return vector(model, number), lambda context, builder, _, values: _spread(
        context, builder, values[1], number, vector
    )


def _across_lanes(join: Callable[..., Any]) -> Any:
    def typed(typing: Any, vector: Any) -> Any:
        def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
            joined, half = values[0], vector.lanes // 2
            while half:
                upper = ir.VectorType(ir.IntType(32), vector.lanes)([half + at % half for at in range(vector.lanes)])
                joined, half = join(builder, joined, builder.shuffle_vector(joined, joined, upper)), half // 2
            return builder.extract_element(joined, ir.IntType(32)(0))

        return vector.dtype(vector), emit

    return intrinsic(typed)


def _four_totals(typing: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def emit(context: Any, builder: Any, call: Any, values: Any) -> Any:
        def halved(one: Any, other: Any, length: int, count: int) -> Any:
            """Each run of `length` lanes becomes half as long."""
            firsts = [at for at in range(2 * count) if at % length < length // 2][:count]
            masks = (ir.VectorType(ir.IntType(32), count)([at + skip for at in firsts]) for skip in (0, length // 2))
            return builder.fadd(*(builder.shuffle_vector(one, other, mask) for mask in masks))

        front, back = (halved(values[at], values[at + 1], a.lanes, a.lanes) for at in (0, 2))
        joined = halved(front, back, a.lanes // 2, a.lanes)
        while (count := joined.type.count) > 4:
            joined = halved(joined, joined, count // 4, count // 2)
        totals = [builder.extract_element(joined, ir.IntType(32)(at)) for at in range(4)]
        return context.make_tuple(builder, call.return_type, totals)

    return types.UniTuple(a.dtype, 4)(a, b, c, d), emit


def _is_float32(typing: Any, model: Any) -> Any:
    return types.boolean(model), lambda context, *_: context.get_constant(types.boolean, model.dtype == types.float32)


def _lane_numbers(typing: Any, array: Any) -> Any:
    vector = _VectorType(array.dtype)
    return vector(array), lambda context, *_: context.get_value_type(vector)(list(map(float, range(vector.lanes))))


def _ones_in(typing: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, _, values: builder.ctpop(values[0])


load = _loader(1)  # load(array, index): a vector of a contiguous array's numbers, from index on.
load_two, load_wide, load_widest = _loader(2), _loader(4), _loader(8)  # Several vectors as one.
load_first = intrinsic(_load_first)  # load_first(array, index, count): fewer numbers than a vector's, then zeros.
only_first = intrinsic(_only_first)  # only_first(vector, count): with zeros in the later lanes.
store = intrinsic(_store)  # store(array, index, vector)
item = intrinsic(_item)  # item(array, start, index): array[start:][index], with no test for a negative index.
prefetch = intrinsic(_prefetch)  # prefetch(array, index): starts to fetch it from memory.
filled_like = intrinsic(_filled_like)  # filled_like(array or vector, number): a vector of copies, in its precision.
total = _across_lanes(lambda builder, a, b: builder.fadd(a, b))  # total(vector): the sum of its lanes.
four_totals = intrinsic(_four_totals)  # four_totals(a, b, c, d): the same for each, with a third of the work.
highest = _across_lanes(_pick(">"))  # highest(vector): the highest of its lanes.
is_float32 = intrinsic(_is_float32)  # is_float32(array or vector)
lane_numbers = intrinsic(_lane_numbers)  # lane_numbers(array): the vector 0, 1, 2…, in its precision.
ones_in = intrinsic(_ones_in)  # ones_in(word): how many of its 64 bits are set.
