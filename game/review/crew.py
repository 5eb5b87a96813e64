"""Running trials on several cores. The results are the same on any number of them."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import redirect_stderr, suppress
from pathlib import Path
from typing import ClassVar, NamedTuple

from game.core.errors import GameError
from game.packs.content import Content
from game.play.live_game import LiveGame
from game.replay.jsonl import dumps, loads
from game.replay.recording import Recording, read
from game.review.moments import Position
from game.review.openings import Opening
from game.review.trials import Trial, try_out
from game.saves.carried import carried_content

# A round of trials is too small to keep more busy.
MOST_WORKERS = 6
# How long the screen may go without being looked after.
PATIENCE_SECONDS = 0.03


class Job(NamedTuple):
    at: Position
    opening: Opening
    number: int


class Crew:
    """With one core, or if its processes fail, it does the work itself."""

    def __init__(self, cores: int) -> None:
        self._workers = min(MOST_WORKERS, cores)
        self._pool: ProcessPoolExecutor | None = None
        self._states: dict[Position, bytes] = {}

    def start(self, recorded: Recording) -> None:
        """Early, so that the workers load the content while the recording is being proved."""
        if self._workers < 2:
            return
        # The screen has threads, which a fork would not survive, and a stderr with no descriptor.
        context, setup = multiprocessing.get_context("spawn"), (recorded.path, gc.get_threshold())
        try:
            with redirect_stderr(sys.__stderr__):
                self._pool = ProcessPoolExecutor(self._workers, context, _Worker.start, setup)
                for _ in range(self._workers):
                    self._pool.submit(int)
        except (OSError, NotImplementedError, BrokenExecutor):
            self.dismiss()

    def dismiss(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)

    def _send(self, pool: ProcessPoolExecutor, job: Job) -> Future[Trial | None]:
        if job.at not in self._states:
            self._states[job.at] = dumps(job.at.known.snapshot())
        return pool.submit(_Worker.run, self._states[job.at], job.opening, job.number)

    def run(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, Trial] | None]:
        """Each result in order, and None now and then while it waits."""
        done = 0
        if pool := self._pool:
            try:
                for future in [self._send(pool, job) for job in jobs]:
                    while not wait([future], PATIENCE_SECONDS).done:
                        yield None
                    if (trial := future.result()) is None:
                        break
                    yield jobs[done], trial
                    done += 1
            except (BrokenExecutor, OSError):
                self.dismiss()
        for job in jobs[done:]:
            yield job, try_out(job.at.known, job.opening, job.number)


class _Worker:
    content: Content | None = None
    games: ClassVar[dict[bytes, LiveGame]] = {}

    @classmethod
    def start(cls, path: Path, gc_threshold: tuple[int, int, int]) -> None:
        """It reads the file itself, since handing it over would hold the parent up."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=cls._end_with_parent, daemon=True).start()
        gc.set_threshold(*gc_threshold)
        # The parent meets the same fault, and tells of it.
        with suppress(GameError):
            cls.content = carried_content(read(path))

    @classmethod
    def run(cls, state: bytes, opening: Opening, number: int) -> Trial | None:
        if cls.content is None:
            return None
        if state not in cls.games:
            cls.games[state] = LiveGame.restore(cls.content, loads(state))
        return try_out(cls.games[state], opening, number)

    @staticmethod
    def _end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)
