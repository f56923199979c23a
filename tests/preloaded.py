"""Runs vfit's command line in a process of its own, forked from one that has run warm_up.py.

That takes most of a short command's time, and the tests run about a thousand commands. Such a
process knows the tools of the tests' own PATH, and /proc shows neither its words nor its variables.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from vfit.cli.start import start

_SERVER = multiprocessing.get_context("forkserver")
_SERVER.set_forkserver_preload(["tests.warm_up"])


@contextmanager
def started_preloaded(command, env, cwd=None, out=os.devnull, err=os.devnull):
    """The running `multiprocessing` process, which gets kill -9 at the end of the block."""
    arguments = list(map(str, command)), env, cwd or Path.cwd(), {1: out, 2: err}
    (process := _SERVER.Process(target=_run, args=arguments)).start()
    try:
        yield process
    finally:
        if process.is_alive():
            process.kill()
        process.join()


def run_preloaded(command, env, cwd=None, stderr=None):
    """As `subprocess.run` with captured text. `stderr` may be `subprocess.STDOUT`."""
    with tempfile.TemporaryDirectory() as folder:
        out, err = Path(folder, "out"), Path(folder, "err")
        out.touch(), err.touch()
        streams = out, out if stderr == subprocess.STDOUT else err
        with started_preloaded(command, env, cwd, *streams) as process:
            process.join()
        return subprocess.CompletedProcess(
            command, process.exitcode, out.read_text(), err.read_text()
        )


def _run(command, env, cwd, streams):
    for number, path in streams.items():
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    os.environ.clear()
    os.environ.update(env)
    tempfile.tempdir = None
    os.chdir(cwd)
    sys.argv = command
    start()
