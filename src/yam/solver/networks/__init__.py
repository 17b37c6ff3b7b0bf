"""Learned values, for games with too many states to solve. docs/programmers/network.md gives the method."""
