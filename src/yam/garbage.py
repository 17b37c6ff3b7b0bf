"""The one place that steers Python's garbage collector."""

import asyncio
import gc
import itertools
import sys
import threading
import time
from collections.abc import Iterator, Sized
from contextlib import contextmanager

EVERY_S = 0.2
# Moves leave no cycles, so on a busy server most rounds would find nothing, slowly.
_SHARE_OF_TIME = 0.01
_BLOCKS_A_SOCKET = 500
"""With its third of a table."""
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


async def keep_collecting(sockets: Sized = ()) -> None:
    """Collect little and often, and everything once memory is twice what the open sockets explain.

    Python collects when the number of objects grows. A move replaces objects without adding any, so by the
    time it does, every table is young, and all of them wait while it looks through the lot.
    """
    at_start = least = sys.getallocatedblocks()
    due_at_s = 0.0
    with held_off():
        for turn in itertools.count():
            gc.freeze()  # From now on, only a full collection looks at these.
            await asyncio.sleep(EVERY_S)
            if (began_s := time.monotonic()) >= due_at_s:
                gc.collect(0)
                due_at_s = began_s + (time.monotonic() - began_s) / _SHARE_OF_TIME
            if turn % 25 == 0:  # Counting the blocks reads the whole heap.
                blocks, explained = sys.getallocatedblocks(), _BLOCKS_A_SOCKET * len(sockets)
                if blocks > 2 * (least + explained):
                    gc.unfreeze()
                    gc.collect()
                    least = blocks = sys.getallocatedblocks()
                least = max(at_start, min(least, blocks - explained))
