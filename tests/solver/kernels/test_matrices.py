import os
import subprocess
import sys

import numba
import numpy as np
import pytest

from yam.solver.kernels.matrices import add_product, add_transposed_product

pytestmark = pytest.mark.slow


@numba.njit
def multiply(a, a_transposed, b, c, d):
    add_product(a, b, c)
    add_transposed_product(a_transposed, b, d)


def check_products(rows, depth, columns):
    source = np.random.default_rng(0)
    a, b, c = (
        source.random(shape, np.float32) for shape in [(rows, depth), (depth, columns), (rows, columns)]
    )
    expected, d = c + a.astype(float) @ b, c.copy()
    multiply(a, a.T.copy(), b, c, d)
    np.testing.assert_allclose(c, expected, rtol=1e-5)
    np.testing.assert_array_equal(c, d)


@pytest.mark.parametrize("sizes", [(8, 1, 32), (24, 19, 96), (128, 32, 64)])
def test_products_match_numpy(sizes):
    check_products(*sizes)


def test_products_on_a_processor_without_wide_vectors():
    plain = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    script = f"import runpy; runpy.run_path({__file__!r})['check_products'](24, 19, 96)"
    subprocess.run([sys.executable, "-c", script], env=plain, check=True)
