"""The solver: exact tables, value networks, advice, bots and reviews.

Each name is loaded on first use, so a process that only shows stored advice or reviews never loads Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from yam.solver.advice import advise
    from yam.solver.bots import choose
    from yam.solver.network.training import Training, train
    from yam.solver.options import Advice, Keep, Option, Write
    from yam.solver.reviewing import review
    from yam.solver.reviews import Mistake, Review, SeatReview
    from yam.solver.simulation import Simulation, simulate
    from yam.solver.solving import Solution, solve

__all__ = [
    "Advice", "Keep", "Mistake", "Option", "Review", "SeatReview", "Simulation", "Solution", "Training",
    "Write", "advise", "choose", "review", "simulate", "solve", "train",
]  # fmt: skip

_NAMES_BY_MODULE = {
    "advice": ("advise",),
    "bots": ("choose",),
    "network.training": ("Training", "train"),
    "options": ("Advice", "Keep", "Option", "Write"),
    "reviewing": ("review",),
    "reviews": ("Mistake", "Review", "SeatReview"),
    "simulation": ("Simulation", "simulate"),
    "solving": ("Solution", "solve"),
}

if not TYPE_CHECKING:  # A type checker would take this to mean that every name exists.

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
