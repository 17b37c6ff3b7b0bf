"""A process for work that would hold the GIL for long."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from yam.store import UnavailableError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

LONGEST_JOB_S = 180


class Worker:
    """Runs one job at a time, in order. Its process starts when needed and ends when idle."""

    def __init__(self, *, most_waiting: int, idle_s: float, niceness: int) -> None:
        self._most_waiting, self._idle_s, self._niceness = most_waiting, idle_s, niceness
        self._waiting = 0
        self._turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._pid: int | None = None
        self._idle_timer: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Call a module-level function on values that can be pickled."""
        if self._waiting >= self._most_waiting:
            raise UnavailableError("server_busy")
        self._waiting += 1
        try:
            async with self._turn:
                return await self._run(job, *arguments)
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._pid:
            with suppress(OSError):
                os.kill(self._pid, signal.SIGTERM)
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = self._pid = None

    async def _run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        loop = asyncio.get_running_loop()
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            async with asyncio.timeout(LONGEST_JOB_S):
                if self._pool is None:
                    spawn = multiprocessing.get_context("spawn")
                    self._pool = ProcessPoolExecutor(1, spawn, _settle_in, (self._niceness,))
                if self._pid is None:
                    self._pid = await loop.run_in_executor(self._pool, os.getpid)
                return await loop.run_in_executor(self._pool, job, *arguments)
        except (BrokenProcessPool, TimeoutError) as error:
            if isinstance(error, BrokenProcessPool):
                self._pid = None  # It is dead, and its id may be another process's by now.
            self.stop()
            raise UnavailableError("server_busy") from error
        finally:
            self._idle_timer = loop.call_later(self._idle_s, self.stop)


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
