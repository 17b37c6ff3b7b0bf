"""A column's memo: all that its future depends on besides its open rows, packed into one number."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba.extending import register_jitable

Numbers = Any
"""A whole number, or an array of them."""

MISSING = (1 << 7) - 1
"""See `bonus.py`."""
YAM_SCORED = 1 << 7
"""Set while further Yams earn points."""
_FACTOR_AT, _GAP_AT, MEMO_BITS = 8, 18, 30
FACTOR = (1 << _GAP_AT) - (1 << _FACTOR_AT)
"""The points of the row that multiplies the difference."""
GAP = (1 << MEMO_BITS) - (1 << _GAP_AT)
"""Plus − Moins so far, in two's complement."""
_GAP_SIGN = 1 << (MEMO_BITS - _GAP_AT - 1)

_Function = TypeVar("_Function", bound=Callable[..., Any])


def anywhere(function: _Function) -> _Function:
    """For a function with no branch, which serves NumPy on arrays and kernels on numbers."""
    return cast(_Function, register_jitable(function))


@anywhere
def factor_of(memo: Numbers) -> Numbers:
    return (memo & FACTOR) >> _FACTOR_AT


@anywhere
def gap_of(memo: Numbers) -> Numbers:
    return (memo >> _GAP_AT ^ _GAP_SIGN) - _GAP_SIGN


@anywhere
def with_difference(memo: Numbers, factor: Numbers, gap: Numbers) -> Numbers:
    return memo & ~(FACTOR | GAP) | factor << _FACTOR_AT | gap << _GAP_AT & GAP
