"""Where a command does its work: in this process, in local workers, or on a cluster."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

import typer

from vfit.cli import console
from vfit.errors import InputError
from vfit.install.extras import pip_command
from vfit.sandbox.machine import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.sandbox.scratch import require_space, scratch_folder
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Workers
from vfit.workers.tools import Tools


def warn_of_weak_limits() -> None:
    for shortfall in detect_enforcement().shortfalls:
        console.warn(shortfall)


@contextmanager
def resumable(hint: str = "") -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        console.warn(f"Interrupted. The same command goes on from here. {hint}".strip())
        raise typer.Exit(130) from None


@contextmanager
def local_machine() -> Iterator[Machine]:
    """For a command that needs no workers."""
    warn_of_weak_limits()
    with scratch_folder() as cache:
        require_space(cache)
        yield Machine(Sandbox(detect_enforcement(), os.getpid()), cache)


@contextmanager
def open_workers(jobs: int, scheduler: str | None, tools: Tools) -> Iterator[Workers]:
    if scheduler is None:
        warn_of_weak_limits()
        yield LocalWorkers(jobs)
        return
    if find_spec("distributed") is None:
        raise InputError(f"--scheduler needs Dask; run: {pip_command('cluster')}")
    from vfit.workers.cluster import connect

    with connect(scheduler, tools, console.warn) as cluster:
        yield cluster
