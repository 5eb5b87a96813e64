"""Doing many tasks on all cores, with progress, and stopping cleanly on Ctrl+C or a failure."""

import gc
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from _thread import interrupt_main
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from multiprocessing.synchronize import Semaphore
from typing import TypeVar

from game.cli.common import progress
from game.core.cores import usable_cores
from game.core.errors import GameError, reason

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_WORKERS_ON_WINDOWS = 61
# A worker may take this long to start, so less work than this does not pay for one.
SECONDS_FOR_A_WORKER = 0.5
# Short tasks are timed for this long, and are sent to workers in batches of about this long.
BATCH_SECONDS = 0.05
# For each worker. Enough that one slow task leaves nobody idle; a million would fill the memory.
BATCHES_AHEAD = 32


def worker_count(jobs: int | None, tasks: int, seconds_each: float) -> int:
    if jobs is None:
        jobs = min(usable_cores(), int(tasks * seconds_each / SECONDS_FOR_A_WORKER))
    if sys.platform == "win32":
        jobs = min(jobs, MOST_WORKERS_ON_WINDOWS)
    return max(1, min(jobs, tasks))


def results_of(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    label: str,
    jobs: int | None = None,
    seconds_each: float | None = None,
) -> Generator[Result, None, None]:
    """`work(task)` for each task, in order. What `work` raises is raised here.

    `work` is pickled for each batch, so keep it small. Without `jobs`, as many cores are used as
    pay for themselves. For long tasks give a rough `seconds_each`; without it the first are timed
    in this process. To stop early, close the generator.
    """
    results = _results(work, tasks, jobs, seconds_each)
    with progress(label, len(tasks)) as report, closing(results):
        for done, result in enumerate(results, 1):
            report(done)
            yield result


def _results(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    jobs: int | None,
    seconds_each: float | None,
) -> Generator[Result, None, None]:
    if seconds_each is None:
        done, seconds = 0, 0.0
        while done < len(tasks) and seconds < BATCH_SECONDS:
            started = time.perf_counter()
            result = work(tasks[done])
            done, seconds = done + 1, seconds + time.perf_counter() - started
            yield result
        tasks, seconds_each = tasks[done:], seconds / max(1, done)
    workers = worker_count(jobs, len(tasks), seconds_each)
    if workers == 1:
        yield from map(work, tasks)
        return
    size = min(math.ceil(BATCH_SECONDS / seconds_each), len(tasks) // workers)
    waiting: deque[Future[list[Result]]] = deque()
    with _pool(workers) as pool:
        for first in range(0, len(tasks), size):
            with _starting_workers():
                waiting.append(pool.submit(_Worker.run, work, tasks[first : first + size]))
            if len(waiting) > workers * BATCHES_AHEAD:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()


@contextmanager
def _pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    with _starting_workers():
        # Not an Event, whose `set` waits for ever on a worker that was killed.
        stop = multiprocessing.Semaphore(0)
        pool = ProcessPoolExecutor(
            workers, initializer=_Worker.start, initargs=(stop, gc.get_threshold())
        )
    try:
        yield pool
    except BrokenExecutor:
        raise GameError(
            "A worker process was killed, perhaps for lack of memory. Try again with fewer --jobs."
        ) from None
    finally:
        with uninterrupted():
            for _ in range(workers):
                stop.release()
            pool.shutdown(cancel_futures=True)


@contextmanager
def _starting_workers() -> Iterator[None]:
    try:
        # A new process inherits the hold, so Ctrl+C cannot catch it half started.
        with uninterrupted():
            yield
    except OSError as error:
        raise GameError(
            f"Cannot start the worker processes: {reason(error)}. Try again with fewer --jobs."
        ) from None


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl+C, or the order to stop a worker, waits until this block has ended."""
    was_busy, _Worker.is_busy = _Worker.is_busy, False
    try:
        with ExitStack() as afterwards:
            if sys.platform != "win32":
                before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                afterwards.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
            yield
    finally:
        _Worker.is_busy = was_busy
    if _Worker.is_stopped:
        raise KeyboardInterrupt


class _Worker:
    """A worker process. It is interrupted, not killed, so that a task can tidy its files away."""

    is_busy = False
    is_stopped = False

    @classmethod
    def start(cls, stop: Semaphore, gc_threshold: tuple[int, int, int]) -> None:
        gc.set_threshold(*gc_threshold)
        signal.signal(signal.SIGINT, cls._interrupt)
        threading.Thread(target=cls._watch, args=(stop,), daemon=True).start()

    @classmethod
    def run(cls, work: Callable[[Task], Result], batch: Sequence[Task]) -> list[Result]:
        try:
            cls.is_busy = True
            if cls.is_stopped:
                raise KeyboardInterrupt
            return [work(task) for task in batch]
        finally:
            cls.is_busy = False

    @classmethod
    def _interrupt(cls, *_: object) -> None:
        cls.is_stopped = True
        # Outside a task nothing would catch it.
        if cls.is_busy:
            cls.is_busy = False
            raise KeyboardInterrupt

    @staticmethod
    def _watch(stop: Semaphore) -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        while parent.is_alive():
            if stop.acquire(timeout=0.2):
                interrupt_main()
                parent.join()
        # The parent was killed, and no task will ever come.
        os._exit(1)
