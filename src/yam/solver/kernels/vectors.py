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

from yam.solver.kernels.jit import subroutine
from yam.solver.states import Floats

LANES = 16
VECTOR_IR = ir.VectorType(ir.FloatType(), LANES)
_INT = ir.IntType(32)


class Vector(Protocol):
    def __add__(self, other: "Vector") -> "Vector": ...
    def __sub__(self, other: "Vector") -> "Vector": ...
    def __mul__(self, other: "Vector") -> "Vector": ...


def aligned_zeros(rows: int, columns: int) -> Floats:
    """An array that starts on a cache line, so that no vector straddles two."""
    spare = np.zeros(rows * columns + LANES, np.float32)
    start = -np.int64(spare.ctypes.data) // 4 % LANES
    return spare[start : start + rows * columns].reshape((rows, columns))


scratch = subroutine(aligned_zeros)
"""`aligned_zeros` for kernels."""


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Vector")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR_IR)


register_model(_VectorType)(_VectorModel)
_VECTOR = _VectorType()


def _define_operator(instruction: str, *functions: Any) -> None:
    for function in functions:
        type_callable(function)(lambda context: lambda a, b: _VECTOR if a == b == _VECTOR else None)
        lower_builtin(function, _VectorType, _VectorType)(
            lambda context, builder, signature, args: getattr(builder, instruction)(*args)
        )


_define_operator("fadd", operator.add, operator.iadd)
_define_operator("fsub", operator.sub, operator.isub)
_define_operator("fmul", operator.mul, operator.imul)


def is_floats(array: Any) -> bool:
    return isinstance(array, types.Array) and array.dtype == types.float32 and array.layout == "C"


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]], inbounds=True), VECTOR_IR.as_pointer())


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INT, LANES), lanes))


def _larger(builder: Any, a: Any, b: Any) -> Any:
    # Unlike llvm.maxnum, this needs no extra instructions for NaN.
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def emit_splat(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.Constant(VECTOR_IR, ir.Undefined), number, _INT(0))
    return _shuffle(builder, first, [0] * LANES)


def emit_fma(builder: Any, *vectors: Any) -> Any:
    shape = ir.FunctionType(VECTOR_IR, [VECTOR_IR] * 3)
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.fmuladd.v{LANES}f32")
    return builder.call(function, vectors)


def _load(typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return (_VECTOR(array, types.intp), generate) if is_floats(array) else None


def _store(typing: Any, array: Any, index: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args), align=4)
        return context.get_dummy_value()

    return (types.void(array, types.intp, _VECTOR), generate) if is_floats(array) else None


def _gather(typing: Any, array: Any, start: Any, offsets: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        places = builder.gep(context.make_array(offsets)(context, builder, args[2]).data, [args[3]])
        vector = ir.Constant(VECTOR_IR, ir.Undefined)
        for lane in map(_INT, range(LANES)):
            place = builder.zext(builder.load(builder.gep(places, [lane])), _INT)
            vector = builder.insert_element(vector, builder.load(builder.gep(values, [place])), lane)
        return vector

    if is_floats(array) and offsets.dtype == types.uint16 and offsets.layout == "C":
        return _VECTOR(array, types.intp, offsets, types.intp), generate
    return None


def _splat(typing: Any, number: Any) -> Any:
    return _VECTOR(types.float32), lambda context, builder, signature, args: emit_splat(builder, *args)


def _fma(typing: Any, a: Any, b: Any, c: Any) -> Any:
    return _VECTOR(*[_VECTOR] * 3), lambda context, builder, signature, args: emit_fma(builder, *args)


def _maximum(typing: Any, a: Any, b: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda context, builder, signature, args: _larger(builder, *args)


def _where_positive(typing: Any, test: Any, a: Any, b: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], ir.Constant(VECTOR_IR, None)), *args[1:])

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR), generate


def _total(typing: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (sums,) = args
        for step in (8, 4, 2, 1):
            sums = builder.fadd(sums, _shuffle(builder, sums, [lane ^ step for lane in range(LANES)]))
        return builder.extract_element(sums, _INT(0))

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
