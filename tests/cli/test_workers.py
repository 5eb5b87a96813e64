import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from game.cli import workers
from game.cli.workers import results_of, worker_count
from game.core.errors import GameError
from game.replay import recording
from tests.cli.folders import names_in

PATIENCE = 60
SIMULATE = "simulate --class rogue --max-commands 60 --seeds 1-9000 --jobs 2 --record"


def with_process(task):
    return task, os.getpid()


def fail_or_linger(task):
    if task == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    if task == "fail":
        raise GameError("It failed.")
    while True:
        time.sleep(0.01)


def test_results_come_in_order_from_other_processes():
    tasks, processes = zip(*results_of(with_process, range(301), "", 2, 0.03), strict=True)
    assert list(tasks) == list(range(301)) and os.getpid() not in processes


@pytest.mark.parametrize("seconds_each", [None, 0.001])
def test_a_small_job_starts_no_process(seconds_each):
    results = results_of(with_process, range(5), "", seconds_each=seconds_each)
    assert list(results) == [(task, os.getpid()) for task in range(5)]


def test_the_number_of_workers_fits_the_work_and_the_system(monkeypatch):
    monkeypatch.setattr(workers, "usable_cores", lambda: 128)
    assert worker_count(None, 1000, 1.0) == 128
    assert worker_count(None, 1000, 0.002) == 4
    assert worker_count(8, 3, 1.0) == 3
    monkeypatch.setattr(sys, "platform", "win32")
    assert worker_count(None, 1000, 1.0) == worker_count(100, 1000, 1.0) == 61


@pytest.mark.parametrize(("task", "told"), [("fail", "It failed"), ("kill", "was killed")])
def test_one_failure_stops_every_worker(task, told):
    with pytest.raises(GameError, match=told):
        list(results_of(fail_or_linger, [task, "linger", "linger", "linger"], "", 2, 1.0))
    assert not multiprocessing.active_children()


def test_ctrl_c_waits_for_an_uninterrupted_block(request):
    # Tests that run in the background inherit an ignored Ctrl+C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    done = []
    with pytest.raises(KeyboardInterrupt), workers.uninterrupted():
        signal.raise_signal(signal.SIGINT)
        done.append(True)
    assert done


@contextmanager
def simulating(folder, start_method="fork", **keywords):
    program = (
        f"import multiprocessing, sys; multiprocessing.set_start_method('{start_method}');"
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from game.cli.main import main; sys.exit(main())"
    )
    words = [sys.executable, "-c", program, *SIMULATE.split(), folder]
    with subprocess.Popen(
        words, stderr=subprocess.PIPE, text=True, start_new_session=True, **keywords
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def ending(process):
    """The errors end only when every worker has gone too."""
    errors = process.communicate(timeout=PATIENCE)[1]
    return process.returncode, errors


def wait_for_recordings(folder):
    deadline = time.monotonic() + PATIENCE
    while len(names_in(folder)) < 5:
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_ctrl_c_stops_quietly_and_leaves_only_whole_recordings(tmp_path, start_method):
    with simulating(tmp_path, start_method) as process:
        wait_for_recordings(tmp_path)
        os.killpg(process.pid, signal.SIGINT)
        assert ending(process) == (130, "")
    assert all(recording.read(path).lines for path in tmp_path.iterdir())


def test_workers_do_not_outlive_a_killed_command(tmp_path):
    with simulating(tmp_path) as process:
        wait_for_recordings(tmp_path)
        process.kill()
        assert ending(process) == (-signal.SIGKILL, "")


def test_a_failed_write_in_a_worker_is_one_plain_error(tmp_path):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    with simulating(tmp_path, preexec_fn=fill_the_disk, env=environment) as process:
        status, errors = ending(process)
    assert status == 1 and errors.startswith("Cannot write to") and errors.count("\n") == 1
    assert not names_in(tmp_path)
