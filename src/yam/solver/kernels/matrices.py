"""Small float32 matrix products inside kernels, where BLAS is out of reach."""

from collections.abc import Callable
from itertools import product
from typing import Any, cast

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from yam.solver.kernels.jit import subroutine
from yam.solver.kernels.vectors import LANES, VECTOR_IR, emit_fma, emit_splat, is_floats
from yam.solver.states import Floats

TILE_ROWS = 8
TILE_COLUMNS = 32


def _generate_tile(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    a_row, a_step, width, depth = args[6:]
    a, b, c = (
        builder.gep(context.make_array(signature.args[at])(context, builder, args[at]).data, [args[at + 1]])
        for at in (0, 2, 4)
    )

    def vector_at(matrix: Any, row: Any, column: int) -> Any:
        offset = builder.add(builder.mul(row, width), width.type(column))
        return builder.bitcast(builder.gep(matrix, [offset]), VECTOR_IR.as_pointer())

    def add_block(rows: range, columns: range) -> None:
        targets = {at: vector_at(c, width.type(at[0]), at[1]) for at in product(rows, columns)}
        sums = {at: cgutils.alloca_once_value(builder, builder.load(targets[at], align=4)) for at in targets}
        with cgutils.for_range(builder, depth) as loop:
            right = {column: builder.load(vector_at(b, loop.index, column), align=4) for column in columns}
            for row in rows:
                offset = builder.add(builder.mul(a_row, a_row.type(row)), builder.mul(a_step, loop.index))
                left = emit_splat(builder, builder.load(builder.gep(a, [offset])))
                for column in columns:
                    so_far = sums[row, column]
                    builder.store(emit_fma(builder, left, right[column], builder.load(so_far)), so_far)
        for at, target in targets.items():
            builder.store(builder.load(sums[at]), target, align=4)

    # The sums must stay in registers. Only AVX-512 has room for a whole tile; the result is the same.
    roomy = "+avx512f" in context.codegen().magic_tuple()[2]
    height, span = (TILE_ROWS, TILE_COLUMNS) if roomy else (4, LANES)
    for top, first in product(range(0, TILE_ROWS, height), range(0, TILE_COLUMNS, span)):
        add_block(range(top, top + height), range(first, first + span, LANES))
    return context.get_dummy_value()


def _type_tile(
    typing: Any, a: Any, a_at: Any, b: Any, b_at: Any, c: Any, c_at: Any,
    a_row: Any, a_step: Any, width: Any, depth: Any,
) -> Any:  # fmt: skip
    signature = types.void(a, types.intp, b, types.intp, c, *[types.intp] * 5)
    return (signature, _generate_tile) if all(map(is_floats, (a, b, c))) else None


_add_tile = cast(Callable[..., None], intrinsic(_type_tile))
"""Add one tile of a product to `c`. Each matrix is followed by the index where its part starts. In `a`, rows
are `a_row` apart and terms `a_step` apart, which lets it be transposed; `b` and `c` are `width` wide."""


@subroutine
def add_product(a: Floats, b: Floats, c: Floats) -> None:
    """`c += a @ b`, where `c` is a whole number of tiles."""
    rows, width = c.shape
    depth = len(b)
    for column in range(0, width, TILE_COLUMNS):
        for row in range(0, rows, TILE_ROWS):
            _add_tile(a, row * depth, b, column, c, row * width + column, depth, 1, width, depth)


@subroutine
def add_transposed_product(a: Floats, b: Floats, c: Floats) -> None:
    """`c += a.T @ b`, where `c` is a whole number of tiles."""
    rows, width = c.shape
    for column in range(0, width, TILE_COLUMNS):
        for row in range(0, rows, TILE_ROWS):
            _add_tile(a, row, b, column, c, row * width + column, 1, rows, width, len(b))
