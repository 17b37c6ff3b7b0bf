"""The one place that steers Python's garbage collector."""

import asyncio
import gc
import itertools
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

EVERY_S = 0.2
_SPARE_BLOCKS = 50_000
_lock = threading.Lock()
# For each open block, whether the collector was on before the first of them.
_holders: list[bool] = []


@contextmanager
def held_off() -> Iterator[None]:
    """No automatic collection until every such block has ended, in any thread."""
    with _lock:
        _holders.append(_holders[0] if _holders else gc.isenabled())
        gc.disable()
    try:
        yield
    finally:
        with _lock:
            if _holders.pop() and not _holders:
                gc.enable()


async def keep_collecting() -> None:
    """Collect little and often.

    Python collects when the number of objects grows. A move replaces objects without adding any, so by the
    time it does, every table is young, and all of them wait while it looks through the lot.
    """
    gc.freeze()  # What is loaded by now lives for ever.
    frozen, least = sys.getallocatedblocks(), 0
    with held_off():
        for turn in itertools.count():
            await asyncio.sleep(EVERY_S)
            gc.collect(1)
            if turn % 5 == 0:  # Counting the blocks reads the whole heap.
                # Closed sockets leave old cycles. Looking for them costs as much as there is in use.
                least = min(least, blocks := sys.getallocatedblocks() - frozen)
                if blocks > 2 * max(least, 0) + _SPARE_BLOCKS:
                    gc.collect()
                    least = sys.getallocatedblocks() - frozen
