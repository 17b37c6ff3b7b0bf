import asyncio
import gc
import sys
import weakref

from yam.server.garbage import keep_collecting


class Cycle:
    def __init__(self):
        self.itself = self


async def until_freed(reference):
    for _ in range(600):
        if reference() is None:
            return
        await asyncio.sleep(0.05)
    raise AssertionError("It was never freed.")


def test_young_cycles_go_at_once_and_old_ones_when_memory_has_doubled():
    async def scenario():
        collecting = asyncio.create_task(keep_collecting())
        await asyncio.sleep(0)
        kept = Cycle()
        await until_freed(weakref.ref(Cycle()))
        old = weakref.ref(kept)
        del kept
        growth = [object() for _ in range(2 * sys.getallocatedblocks())]
        await until_freed(old)
        del growth
        collecting.cancel()

    asyncio.run(scenario())
    gc.unfreeze()
    assert gc.isenabled()
