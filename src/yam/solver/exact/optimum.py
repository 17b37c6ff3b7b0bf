"""The optimum of a whole rule set."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, inf
from pathlib import Path
from typing import Any

from yam.rules import IllegalError, RuleSet, built_in_rules
from yam.rules.fields import Fields
from yam.solver.exact import files
from yam.solver.exact.spaces import count_states, parts_from
from yam.solver.exact.tables import ValueTable
from yam.solver.states import RULE_SETS_KEPT, Progress, start

MAX_THREADS = 256
_ASSUMED_MEMORY = 4 << 30
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


@dataclass(frozen=True)
class Solution:
    expected: float
    """The mean final total under the best play."""
    states: int
    seconds: float
    """The time that solving or reading the table took, without compilation."""
    compile_seconds: float
    """The time that compiling the kernel, or loading it compiled, took."""
    cached: bool
    table: ValueTable = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "table"}


def solve(
    rules: RuleSet, *, threads: int | None = None, cache: bool = True, progress: Progress | None = None
) -> Solution:
    """Solve every state, on all cores by default. A table that would fill half the memory is refused at once.

    Without `cache`, no table is read from the disk or written to it.
    """
    threads = thread_count(threads)
    started = time.perf_counter()
    state = start(rules)
    table = ValueTable(rules, parts_from(rules, *state))
    budget = memory_bytes() // 2
    too_large = IllegalError(
        "too_many_states",
        states=table.states,
        gigabytes=ceil(table.bytes / 1e9),
        limit_gigabytes=round(budget / 1e9, 1),
    )
    if table.bytes > budget:
        raise too_large
    compiling = 0.0
    try:
        cached = cache and files.load(table)
        if not cached:
            compiling = _compile()
            table.fill(threads, progress)
    except MemoryError:
        raise too_large from None
    seconds = time.perf_counter() - started - compiling
    if cache and not cached:
        files.save(table)
    return Solution(float(table.future(*state)[0]), table.states, seconds, compiling, cached, table)


@lru_cache(RULE_SETS_KEPT)
def state_count(rules: RuleSet) -> float:
    """Infinite if they cannot even be numbered."""
    try:
        return count_states(parts_from(rules, *start(rules)))
    except IllegalError:
        return inf


def memory_bytes() -> int:
    """The machine's memory, or its container's. A modest guess where the system does not say."""
    memory = _ASSUMED_MEMORY
    with suppress(AttributeError, ValueError, OSError):
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        memory = min(memory, int(_CONTAINER_LIMIT.read_text("ascii")))
    return memory


def thread_count(threads: int | None) -> int:
    """The number asked for, checked; by default, one for each core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return Fields({"threads": threads}).integer("threads", 1, MAX_THREADS, min(cores, MAX_THREADS))


def _compile() -> float:
    started = time.perf_counter()
    ValueTable(built_in_rules("simple"), []).fill()
    return time.perf_counter() - started
