import asyncio
import gc
import sys
import weakref

import pytest

from yam import garbage
from yam.garbage import held_off, keep_collecting


class Cycle:
    def __init__(self):
        self.itself = self


async def until_freed(reference):
    for _ in range(600):
        if reference() is None:
            return
        await asyncio.sleep(0.01)
    raise AssertionError("It was never freed.")


@pytest.mark.slow
def test_young_cycles_go_at_once_and_old_ones_when_memory_has_doubled(monkeypatch):
    monkeypatch.setattr(garbage, "EVERY_S", 0.01)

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


def test_memory_that_open_sockets_explain_stops_nobody_until_they_close(monkeypatch):
    monkeypatch.setattr(garbage, "EVERY_S", 0)
    blocks, sockets, stops = [1000], [], []
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks[0])
    monkeypatch.setattr(gc, "collect", lambda generation=2: generation == 2 and stops.append(len(sockets)))

    async def scenario():
        collecting = asyncio.create_task(keep_collecting(sockets))
        for open_sockets, in_use in ((0, 1000), (100, 50_000), (0, 50_000)):
            sockets[:], blocks[0] = range(open_sockets), in_use
            for _ in range(100):
                await asyncio.sleep(0)
        collecting.cancel()

    asyncio.run(scenario())
    gc.unfreeze()
    assert stops == [0]


def test_the_collector_is_off_until_the_last_holder_has_let_go():
    first = held_off()
    first.__enter__()
    with held_off():
        first.__exit__(None, None, None)
        assert not gc.isenabled()
    assert gc.isenabled()
