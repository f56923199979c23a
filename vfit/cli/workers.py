"""Where a command does its work: in this process, in local workers, or on a cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

import typer

from vfit.cli import console
from vfit.errors import InputError
from vfit.install.extras import pip_command
from vfit.sandbox.sandbox import detect_enforcement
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
