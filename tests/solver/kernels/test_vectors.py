import numba
import numpy as np
import pytest

from yam.solver.kernels import vectors
from yam.solver.kernels.vectors import LANES, aligned_zeros

pytestmark = pytest.mark.slow


def test_each_operation_matches_numpy():
    @numba.njit
    def compute(given, offsets, results):
        a, b, c = vectors.load(given, 0), vectors.load(given, LANES), vectors.load(given, 2 * LANES)
        vectors.store(results, 0, (a + b) * c - vectors.splat(2))
        vectors.store(results, LANES, vectors.fma(a, b, c))
        vectors.store(results, 2 * LANES, vectors.maximum(a, b))
        vectors.store(results, 3 * LANES, vectors.where_positive(a, b, c))
        vectors.store(results, 4 * LANES, vectors.gather(given, 5, offsets, LANES))
        return vectors.total(a)

    source = np.random.default_rng(0)
    a, b, c = given = source.integers(-9, 9, (3, LANES)).astype(np.float32)
    offsets = source.integers(0, 40, (2, LANES)).astype(np.uint16)
    results = aligned_zeros(5, LANES)
    assert compute(given, offsets, results) == a.sum()
    wanted = [(a + b) * c - 2, a * b + c, np.maximum(a, b), np.where(a > 0, b, c), given.flat[5 + offsets[1]]]
    np.testing.assert_array_equal(results, wanted)


def test_arrays_are_zeros_that_start_on_a_cache_line():
    arrays = [aligned_zeros(rows, 3) for rows in range(1, 20)]
    assert [array.shape for array in arrays] == [(rows, 3) for rows in range(1, 20)]
    assert not any(array.ctypes.data % 64 or array.any() for array in arrays)
