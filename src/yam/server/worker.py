"""A process for work that would hold the GIL for long."""

import asyncio
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from pebble import ProcessExpired, ProcessPool

from yam.live.errors import UnavailableError

Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

LONGEST_JOB_S = 180


class Worker:
    """Runs one job at a time, in order. Its process starts when needed and ends when idle."""

    def __init__(
        self, *, most_waiting: int, idle_s: float, niceness: int, longest_job_s: float | None = None
    ) -> None:
        self._longest_job_s = longest_job_s
        self._most_waiting, self._idle_s, self._niceness = most_waiting, idle_s, niceness
        self._waiting = 0
        self._turn = asyncio.Lock()
        self._pool: ProcessPool | None = None
        self._idle_timer: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        """Call a module-level function on values that can be pickled."""
        if self._waiting >= self._most_waiting:
            raise UnavailableError("server_busy")
        self._waiting += 1
        try:
            async with self._turn:
                try:
                    return await self._run(job, *arguments)
                except UnavailableError as error:
                    if not isinstance(error.__cause__, BrokenProcessPool):
                        raise
                # The process had died while idle, so the job never began.
                return await self._run(job, *arguments)
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            threading.Thread(target=pool.join).start()  # This ends the process, and may take a while.

    async def _run(self, job: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._pool is None or not self._pool.active:
            self.stop()
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=_settle_in, initargs=[self._niceness], context=spawn)
        try:
            async with asyncio.timeout(self._longest_job_s or LONGEST_JOB_S):
                # Shielded, or a caller who gives up would end the process and its loaded solver.
                running = asyncio.wrap_future(self._pool.schedule(job, [*arguments]))
                # Or stopping the server during a job that nobody awaits would log a fault.
                running.add_done_callback(lambda done: done.cancelled() or done.exception())
                result: Answer = await asyncio.shield(running)
                return result
        except (ProcessExpired, BrokenProcessPool, TimeoutError) as error:
            self.stop()
            raise UnavailableError("server_busy") from error
        finally:
            self._idle_timer = asyncio.get_running_loop().call_later(self._idle_s, self.stop)


def _settle_in(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
