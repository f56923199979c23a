import mmap
import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.sandbox.support import BEST, each_enforcement
from tests.support import ROOT, processes_mentioning, wait_until
from vfit.sandbox.limits import Limits, claimed_cores
from vfit.sandbox.sandbox import Command, Sandbox


@pytest.fixture(autouse=True)
def may_do_without_container(monkeypatch):
    monkeypatch.setenv("VFIT_ALLOW_NO_CONTAINER", "1")


def python(enforcement, folder, code, seconds=20, **options):
    folder.mkdir(exist_ok=True)
    limits = Limits(seconds, 300 * 10**6)
    command = Command([sys.executable, "-c", code], folder, limits, **options)
    completed = Sandbox(enforcement).run(command)
    return completed, completed.output.decode()


@each_enforcement
def test_a_run_has_one_core_and_gives_its_status(enforcement, tmp_path):
    code = "import os; print(len(os.sched_getaffinity(0))); raise SystemExit(3)"
    completed, output = python(enforcement, tmp_path, code)
    assert (completed.exit_code, completed.stopped_for, output) == (3, None, "1\n")


@each_enforcement
def test_a_crash_gives_its_signal(enforcement, tmp_path):
    completed, _ = python(enforcement, tmp_path, "import os; os.abort()")
    assert (completed.exit_code, completed.signal) == (None, signal.SIGABRT)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("status", [128, 147, 255])
def test_a_high_exit_code_that_is_no_fatal_signal(status, tmp_path):
    completed, _ = python(BEST, tmp_path, f"raise SystemExit({status})")
    assert (completed.exit_code, completed.stopped_for) == (status, None)


def test_the_wrapper_alone_ends_what_a_tool_left_paused(tmp_path):
    """As it must when vfit is killed just as the tool ends, and there is no container."""
    code = "import os; os.fork() and os.waitpid(-1, os.WUNTRACED) or os.kill(os.getpid(), 19)"
    command = ["sh", ROOT / "vfit/sandbox/lifeline.sh", sys.executable, "-c", code, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as wrapper:
        os.write(wrapper.stdin.fileno(), b"\n")
        assert wrapper.wait(60) == 0
        wait_until(lambda: not processes_mentioning(str(tmp_path)), 10)


@each_enforcement
def test_an_endless_run_is_stopped(enforcement, tmp_path):
    completed, _ = python(enforcement, tmp_path, "while True: pass", seconds=1)
    assert completed.exit_code != 0
    assert completed.stopped_for in ("cputime", "walltime") or completed.cpu_seconds > 0.9


@each_enforcement
def test_the_kernels_cpu_signal_counts_as_running_out_of_time(enforcement, tmp_path):
    code = "import signal; signal.raise_signal(signal.SIGXCPU)"
    completed, _ = python(enforcement, tmp_path, code)
    assert completed.stopped_for == "cputime"


@each_enforcement
def test_memory_is_limited(enforcement, tmp_path):
    completed, output = python(enforcement, tmp_path, "x = b'x' * 10**9; print('got it')")
    assert completed.exit_code != 0 and "got it\n" not in output
    assert completed.stopped_for == "memory" or "MemoryError" in output


def test_memory_is_limited_when_vfit_is_larger_than_the_tool(tmp_path):
    with mmap.mmap(-1, 700 * 10**6, mmap.MAP_PRIVATE | mmap.MAP_POPULATE):
        completed, output = python(BEST, tmp_path, "x = b'x' * 10**9")
    assert completed.stopped_for == "memory" or "MemoryError" in output


@each_enforcement
def test_no_child_is_left(enforcement, tmp_path):
    code = f"import os, time; os.fork() or time.sleep(600)  # {tmp_path}"
    completed, _ = python(enforcement, tmp_path, code)
    assert completed.exit_code == 0
    wait_until(lambda: not processes_mentioning(str(tmp_path)), 10)


def test_a_run_has_only_its_folder_where_there_is_a_container(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = (
            f"touch inside; touch {tmp_path}/outside; "
            f"echo >/dev/tcp/127.0.0.1/{server.getsockname()[1]} && touch connected"
        )
        (folder := tmp_path / "scratch").mkdir()
        limits = Limits(20, 2**30)
        Sandbox(BEST).run(Command(["bash", "-c", script], folder, limits))
    assert (folder / "inside").exists()
    assert (
        (tmp_path / "outside").exists() == (folder / "connected").exists() == (not BEST.container)
    )


def test_runs_are_spread_over_the_cores(monkeypatch):
    """No other vfit claims these made-up cores."""
    first = 10**6 + 3 * os.getpid()
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {first, first + 1, first + 2})
    with claimed_cores(1) as one:
        with claimed_cores(1) as two, claimed_cores(2) as three, claimed_cores(9) as four:
            found = [[core - first for core in cores] for cores in (one, two, three, four)]
        with claimed_cores(1) as again:
            assert found == [[0], [1], [0, 2], [0, 1, 2]] and again == two
