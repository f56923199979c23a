"""Runs vfit's command line in a process of its own, forked from one that has run warm_up.py.

That takes most of a short command's time, and the tests run about a thousand commands.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from vfit.cli.start import start

_SERVER = multiprocessing.get_context("forkserver")
_SERVER.set_forkserver_preload(["tests.warm_up"])


def run_preloaded(command, env, cwd=None, stderr=None):
    """As `subprocess.run` with captured text. `stderr` may be `subprocess.STDOUT`."""
    with tempfile.TemporaryDirectory() as folder:
        out, err = Path(folder, "out"), Path(folder, "err")
        out.touch(), err.touch()
        streams = {1: out, 2: out if stderr == subprocess.STDOUT else err}
        process = _SERVER.Process(target=_run, args=(command, env, cwd or Path.cwd(), streams))
        process.start()
        process.join()
        return subprocess.CompletedProcess(
            command, process.exitcode, out.read_text(), err.read_text()
        )


def _run(command, env, cwd, streams):
    for number, path in streams.items():
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv = command
    start()
