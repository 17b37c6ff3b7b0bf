"""SOAP: Adam, run along the principal axes of each matrix's recent gradients.

The inputs are strongly correlated and the values must be right to one part in a thousand, which is
where plain Adam crawls.
"""

import numpy as np

from yam.solver.states import Floats

_MOMENTUM = 0.95
_MEMORY = 0.99
_STEPS_PER_AXES = 40


class Soap:
    """Improves one matrix in place."""

    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix
        self._steps = 0
        self._mean = np.zeros_like(matrix)
        self._square = np.zeros_like(matrix)
        self._spreads = [np.zeros((size, size), np.float32) for size in matrix.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in matrix.shape]

    def step(self, gradient: Floats, rate: float) -> None:
        if self._steps % 2 == 0:
            for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
                spread *= _MEMORY
                spread += side @ side.T
        if self._steps % _STEPS_PER_AXES == 0 or self._steps < 10:
            self._turn_axes()
        self._steps += 1
        left, right = self._axes
        turned = left.T @ gradient @ right
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._square += (1 - _MEMORY) * (turned * turned + 1e-16 - self._square)
        rate *= (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        self._matrix -= left @ (rate * self._mean / np.sqrt(self._square)) @ right.T

    def _turn_axes(self) -> None:
        axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        left, right = (new.T @ old for new, old in zip(axes, self._axes, strict=True))
        self._mean = left @ self._mean @ right.T
        self._square = left**2 @ self._square @ (right**2).T
        self._axes = axes
