"""Sixteen float32 side by side, for kernels: `+`, `-`, `*` and the functions below.

These are generic LLVM vectors, which become one AVX-512 register, two of AVX2, or four of SSE or NEON.
An index counts elements from the start of a contiguous array, whatever its shape, and is not checked.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

Floats = NDArray[np.float32]

LANES = 16
_ALIGNMENT = 64
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INT = ir.IntType(32)


class Vector(Protocol):
    def __add__(self, other: "Vector") -> "Vector": ...
    def __sub__(self, other: "Vector") -> "Vector": ...
    def __mul__(self, other: "Vector") -> "Vector": ...


def aligned_zeros(*shape: int) -> Floats:
    """An array that starts on a cache line, so that no vector straddles two. Call it outside kernels."""
    size = int(np.prod(shape))
    spare = np.zeros(size + LANES, np.float32)
    start = -spare.ctypes.data % _ALIGNMENT // spare.itemsize
    return spare[start : start + size].reshape(shape)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Vector")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


register_model(_VectorType)(_VectorModel)
_VECTOR = _VectorType()


def _define_operator(function: Any, instruction: str) -> None:
    type_callable(function)(lambda context: lambda a, b: _VECTOR if a == b == _VECTOR else None)
    lower_builtin(function, _VectorType, _VectorType)(
        lambda context, builder, signature, args: getattr(builder, instruction)(*args)
    )


for _functions, _instruction in (
    ((operator.add, operator.iadd), "fadd"),
    ((operator.sub, operator.isub), "fsub"),
    ((operator.mul, operator.imul), "fmul"),
):
    for _function in _functions:
        _define_operator(_function, _instruction)


def _is_floats(array: Any) -> bool:
    return isinstance(array, types.Array) and array.dtype == types.float32 and array.layout == "C"


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]], inbounds=True), _FLOATS.as_pointer())


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INT, LANES), lanes))


def _larger(builder: Any, a: Any, b: Any) -> Any:
    # Unlike llvm.maxnum, this needs no extra instructions for NaN.
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _reduce(builder: Any, vector: Any, combine: Callable[[Any, Any], Any]) -> Any:
    for step in (8, 4, 2, 1):
        vector = combine(vector, _shuffle(builder, vector, [lane ^ step for lane in range(LANES)]))
    return builder.extract_element(vector, _INT(0))


def _load(typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return (_VECTOR(array, types.intp), generate) if _is_floats(array) else None


def _store(typing: Any, array: Any, index: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args), align=4)
        return context.get_dummy_value()

    return (types.void(array, types.intp, _VECTOR), generate) if _is_floats(array) else None


def _gather(typing: Any, array: Any, start: Any, offsets: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        places = builder.gep(context.make_array(offsets)(context, builder, args[2]).data, [args[3]])
        vector = ir.Constant(_FLOATS, ir.Undefined)
        for lane in map(_INT, range(LANES)):
            place = builder.zext(builder.load(builder.gep(places, [lane])), _INT)
            vector = builder.insert_element(vector, builder.load(builder.gep(values, [place])), lane)
        return vector

    if _is_floats(array) and offsets.dtype == types.uint16 and offsets.layout == "C":
        return _VECTOR(array, types.intp, offsets, types.intp), generate
    return None


def _splat(typing: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(ir.Constant(_FLOATS, ir.Undefined), args[0], _INT(0))
        return _shuffle(builder, first, [0] * LANES)

    return _VECTOR(types.float32), generate


def _fma(typing: Any, a: Any, b: Any, c: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        shape = ir.FunctionType(_FLOATS, [_FLOATS] * 3)
        function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.fmuladd.v{LANES}f32")
        return builder.call(function, args)

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR), generate


def _maximum(typing: Any, a: Any, b: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda context, builder, signature, args: _larger(builder, *args)


def _where_positive(typing: Any, test: Any, a: Any, b: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], ir.Constant(_FLOATS, None)), *args[1:])

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR), generate


def _total(typing: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _reduce(builder, args[0], builder.fadd)

    return types.float32(_VECTOR), generate


load = cast(Callable[[Floats, int], Vector], intrinsic(_load))
"""`load(array, index)`: the sixteen elements from `index` on."""
store = cast(Callable[[Floats, int, Vector], None], intrinsic(_store))
gather = cast(Callable[[Floats, int, NDArray[np.uint16], int], Vector], intrinsic(_gather))
"""`gather(array, start, offsets, index)`: `array[start + offsets[index + lane]]` in each lane."""
splat = cast(Callable[[float], Vector], intrinsic(_splat))
"""The same number in every lane."""
fma = cast(Callable[[Vector, Vector, Vector], Vector], intrinsic(_fma))
"""`a * b + c`, fused where the processor can."""
maximum = cast(Callable[[Vector, Vector], Vector], intrinsic(_maximum))
where_positive = cast(Callable[[Vector, Vector, Vector], Vector], intrinsic(_where_positive))
"""`a` in the lanes where `test > 0`, else `b`."""
total = cast(Callable[[Vector], float], intrinsic(_total))
"""The sum of the lanes."""
