"""Where a command does its work: in this process, in local workers, or on a cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from vfit.cli import console
from vfit.sandbox.sandbox import detect_enforcement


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
