import numpy as np

from yam.solver.training.optimizer import Soap


def test_it_fits_inputs_that_are_nearly_alike():
    """The inputs differ by a hundredth, so only a method that finds their axes gets the weights back."""
    source = np.random.default_rng(0)
    inputs = source.normal(size=(200, 1)) + 0.01 * source.normal(size=(200, 8))
    truth, matrix = source.normal(size=(8, 4)), np.zeros((8, 4), np.float32)
    optimizer = Soap(matrix)
    for step in range(600):
        gradient = inputs.T @ inputs @ (matrix - truth)
        optimizer.step(gradient.astype(np.float32), 0.1 * (1 - step / 600))
    np.testing.assert_allclose(matrix, truth, atol=0.02)


def test_weights_that_no_input_reaches_stay_put():
    matrix = np.ones((4, 2), np.float32)
    optimizer = Soap(matrix)
    for _ in range(50):
        optimizer.step(np.zeros_like(matrix), 0.1)
    assert (matrix == 1).all()
