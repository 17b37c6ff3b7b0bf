"""Learned values, for games with too many states to solve. docs/programmers/network.md gives the method."""

from yam.solver.network.files import find_network
from yam.solver.network.model import Network

__all__ = ["Network", "find_network"]
