"""The one place that steers Python's garbage collector."""

import asyncio
import gc
import itertools
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

EVERY_S = 0.2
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
    blocks_in_use = sys.getallocatedblocks()
    with held_off():
        for turn in itertools.count():
            await asyncio.sleep(EVERY_S)
            gc.collect(1)
            # Counting the blocks reads the whole heap.
            if turn % 5 == 0 and sys.getallocatedblocks() > 2 * blocks_in_use:
                gc.collect()
                blocks_in_use = sys.getallocatedblocks()
