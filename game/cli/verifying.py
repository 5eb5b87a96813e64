"""Verifying one recording on as many cores as it can keep busy."""

from contextlib import closing

from game.cli.common import progress
from game.cli.workers import results_of, worker_count
from game.replay.recording import Recording
from game.saves.stretches import stretches_of
from game.saves.verify import Verdict, verify, verify_stretch

SECONDS_A_COMMAND = 0.0003
# More stretches leave a core idle for less time, but each has a checkpoint to restore.
STRETCHES_A_WORKER = 2


def verdict_on(recorded: Recording, jobs: int | None) -> Verdict:
    """The same whatever the number of jobs. Raises Unreadable if the recording is damaged."""
    workers = worker_count(jobs, len(recorded.lines), SECONDS_A_COMMAND)
    if workers > 1 and (verdict := _passed_in_stretches(recorded, workers)):
        return verdict
    with progress("Verifying", len(recorded.lines)) as report:
        return verify(recorded, report)


def _passed_in_stretches(recorded: Recording, workers: int) -> Verdict | None:
    stretches = stretches_of(recorded, workers * STRETCHES_A_WORKER)
    if len(stretches) == 1:
        return None
    seconds_each = len(recorded.lines) * SECONDS_A_COMMAND / len(stretches)
    verdict = None
    with closing(results_of(verify_stretch, stretches, "Verifying", workers, seconds_each)) as each:
        for verdict in each:
            if verdict is None:
                break
    return verdict
