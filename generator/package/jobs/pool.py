"""Run jobs side by side, each in a process that is forked for it.

A forked worker sees all that its parent has computed, so a job may be any function, with formulas
and shapes in its closure. Only its result must be plain data, which is sent and cached as JSON.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import TypeVar

import msgspec

from ... import progress
from ...errors import Refusal
from ...interrupts import uninterrupted
from .cache import Cache

T = TypeVar("T")

_MOST_WORKERS = 64
_FAILED = b""


@dataclass
class _Worker:
    title: str
    process: BaseProcess
    results: Connection
    result: bytes | None = None


class Jobs:
    """A pool of workers, with a cache. With one worker, jobs run in this process.

    Use it in a `with` block, at whose end any worker that is left is killed.
    """

    def __init__(self, cache: Cache | None = None, workers: int = 1) -> None:
        self.cache, self.workers = cache or Cache(), min(workers, _MOST_WORKERS)
        self._forked: list[_Worker] = []
        self._show: progress.ShowDetail = lambda _: None
        self._turns: tuple[int, int] | None = None
        """A pipe with a byte for each worker that may run, as in the jobserver of GNU Make."""

    def __enter__(self) -> "Jobs":
        if self.workers > 1:
            self._turns = os.pipe()
            os.write(self._turns[1], bytes(self.workers))
        return self

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            for worker in self._forked:
                worker.process.kill()
                worker.process.join()
                worker.results.close()
            for end in self._turns or ():
                os.close(end)
            self._forked, self._turns = [], None
        self.cache.trim()

    @contextmanager
    def step(self, activity: str) -> Iterator[None]:
        """A step of `progress`, which also shows the job that is awaited."""
        with progress.step(activity) as self._show:
            yield

    def run(self, inputs: object, kind: type[T], work: Callable[[], T]) -> T:
        """The result of `work`, from the cache or else from this process.

        `inputs` must hold all that decides it, beside the generator and its tools.
        """
        if (known := self.cache.get(inputs)) is not None:
            return msgspec.json.decode(known, type=kind)
        result = work()
        self.cache.put(inputs, msgspec.json.encode(result))
        return result

    def start(
        self, title: str, inputs: object, kind: type[T], work: Callable[[], T]
    ) -> Callable[[], T]:
        """Begin what `run` would do, and give a function that waits for the result."""
        is_worth_a_worker = self._turns and self.cache.get(inputs) is None
        worker = self._fork(title, work) if is_worth_a_worker else None

        def finish() -> T:
            self._show(title)
            if worker and (result := self._await(worker)) != _FAILED:
                return msgspec.json.decode(result, type=kind)
            # A job that failed fails again here, with its own exception and traceback.
            return work()

        return cache(lambda: self.run(inputs, kind, finish))

    def _fork(self, title: str, work: Callable[[], object]) -> _Worker | None:
        """Start a worker for the job, or give None if the system has no process to spare."""
        context = multiprocessing.get_context("fork")
        # The worker inherits the mask, so Ctrl-C reaches only this process, which then kills it.
        with suppress(OSError), uninterrupted():
            results, sending = context.Pipe(duplex=False)
            with sending:
                process = context.Process(target=self._serve, args=(work, results, sending))
                process.start()
            self._forked.append(_Worker(title, process, results))
            return self._forked[-1]
        return None

    def _serve(self, work: Callable[[], object], results: Connection, sending: Connection) -> None:
        """In the worker: wait for a turn, do the job, and send its result."""
        assert self._turns
        # The spinner's thread may have held their locks at the fork.
        sys.stdout = sys.stderr = None
        # If the parent is killed, the pipe then has no reader, and sending fails at once.
        results.close()
        turn = os.read(self._turns[0], 1)
        try:
            result = msgspec.json.encode(work())
        except Exception:
            result = _FAILED
        os.write(self._turns[1], turn)
        with suppress(BrokenPipeError):
            sending.send_bytes(result)

    def _await(self, wanted: _Worker) -> bytes:
        """Wait for a result. This listens to every worker, since a dead one keeps its turn."""
        while wanted.result is None:
            running = [worker for worker in self._forked if worker.result is None]
            ready = wait([worker.results for worker in running])
            for worker in (each for each in running if each.results in ready):
                try:
                    worker.result = worker.results.recv_bytes()
                except (EOFError, OSError):
                    raise _death_of(worker) from None
        return wanted.result


def _death_of(worker: _Worker) -> Refusal:
    worker.process.join()
    status = worker.process.exitcode or 0
    cause = f"by a signal ({signal.strsignal(-status)})" if status < 0 else f"with status {status}"
    return Refusal(
        worker.title,
        f"its worker process ended {cause}, so nothing is written",
        "Check that memory is free. With PAIRSMITH_JOBS=1, pairsmith starts no workers.",
    )
