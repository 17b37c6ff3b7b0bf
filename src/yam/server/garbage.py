"""Collect garbage little and often.

Python collects when the number of objects grows. A move replaces objects without adding any, so by the time
it does, every table is young, and all of them wait while it looks through the lot.
"""

import asyncio
import gc
import sys

_EVERY_S = 0.2


async def keep_collecting() -> None:
    # What is loaded by now lives for ever.
    gc.freeze()
    gc.disable()
    blocks_in_use = sys.getallocatedblocks()
    try:
        while True:
            await asyncio.sleep(_EVERY_S)
            gc.collect(1)
            if sys.getallocatedblocks() > 2 * blocks_in_use:
                gc.collect()
                blocks_in_use = sys.getallocatedblocks()
    finally:
        gc.enable()
