"""The solver: exact tables, value networks, advice, bots and reviews.

Each name is loaded on first use, so a process that only shows stored advice or reviews never loads Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from yam.solver.installed import require_numba

if TYPE_CHECKING:
    from yam.solver.coach.advice import advise
    from yam.solver.coach.bots import choose
    from yam.solver.exact.optimum import Solution, solve
    from yam.solver.options import Advice, Aim, Announce, Keep, Option, Write
    from yam.solver.reviews.data import Decision, Review, SeatReview
    from yam.solver.reviews.reviewer import review
    from yam.solver.simulation.matches import Match, match
    from yam.solver.simulation.solo import Simulation, simulate
    from yam.solver.training.trainer import Training, train
    from yam.solver.winning.chances import winning_chances

__all__ = [
    "Advice", "Aim", "Announce", "Decision", "Keep", "Match", "Option", "Review", "SeatReview",
    "Simulation", "Solution", "Training", "Write", "advise", "choose", "match", "review", "simulate", "solve",
    "train", "winning_chances",
]  # fmt: skip

# Those that need no NumPy come first.
_MODULES = (
    "options", "reviews.data", "exact.optimum", "coach.advice", "coach.bots", "winning.chances",
    "reviews.reviewer", "simulation.solo", "simulation.matches", "training.trainer",
)  # fmt: skip

if not TYPE_CHECKING:  # A type checker would take this to mean that every name exists.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
        try:
            return next(getattr(module, name) for module in modules if hasattr(module, name))
        except ModuleNotFoundError:
            require_numba()
            raise


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
