"""Runs each unit of work in a process of its own, which never outlives this one."""

import contextlib
import multiprocessing
import os
import re
import shutil
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Generic, TypeVar

from vfit.execute.server import Machine
from vfit.sandbox.limits import Enforcement
from vfit.sandbox.sandbox import Sandbox

Unit = TypeVar("Unit")
Item = TypeVar("Item")

_FORK = multiprocessing.get_context("fork")
_TICK_SECONDS = 0.5


@dataclass(frozen=True)
class Ended:
    """A unit's last message."""

    failure: str = ""
    """The traceback or the signal, if it did not end by itself."""

    @property
    def cause(self) -> str:
        """The exception alone."""
        lines = self.failure.strip().splitlines()
        start = max((at for at, line in enumerate(lines) if not line.startswith(" ")), default=0)
        return re.sub(r"^vfit\.[\w.]+: ", "", "\n".join(lines[start:]))


@dataclass(frozen=True)
class _Worker(Generic[Unit]):
    unit: Unit
    process: multiprocessing.process.BaseProcess
    slot: int


def run_units(
    work: Callable[[Unit, Machine], Iterable[Item]],
    units: Iterable[Unit],
    jobs: int,
    enforcement: Enforcement,
    tick: Callable[[], None] = lambda: None,
) -> Generator[tuple[Unit, Item | Ended], None, None]:
    """What the units yield, as it arrives. A unit that crashes takes no other with it."""
    running: dict[Connection, _Worker[Unit]] = {}
    waiting = iter(units)
    scratch = Path(tempfile.mkdtemp(prefix="vfit-"))
    lifeline, held = os.pipe()
    try:
        while True:
            while len(running) < jobs and (unit := next(waiting, None)) is not None:
                slot = min(set(range(jobs)) - {worker.slot for worker in running.values()})
                receiver, sender = _FORK.Pipe(duplex=False)
                machine = Machine(Sandbox(enforcement, os.getpid() + slot), scratch)
                process = _FORK.Process(
                    target=_work, args=(work, unit, machine, sender, lifeline, held)
                )
                process.start()
                sender.close()
                running[receiver] = _Worker(unit, process, slot)
            if not running:
                return
            ready = wait(list(running), _TICK_SECONDS)
            tick()
            for receiver, worker in [each for each in running.items() if each[0] in ready]:
                try:
                    item = receiver.recv()
                except (EOFError, OSError):
                    worker.process.join()
                    item = Ended(f"its process died with status {worker.process.exitcode}")
                if isinstance(item, Ended):
                    running.pop(receiver).process.join()
                    receiver.close()
                yield worker.unit, item
    finally:
        os.close(held)
        for worker in running.values():
            worker.process.join()
        os.close(lifeline)
        shutil.rmtree(scratch, ignore_errors=True)


def _work(
    work: Callable[[Unit, Machine], Iterable[Item]],
    unit: Unit,
    machine: Machine,
    sender: Connection,
    lifeline: int,
    held: int,
) -> None:
    os.close(held)
    os.setpgid(0, 0)  # Ctrl-C goes to the parent alone, which then lets go of the lifeline
    machine.sandbox.move_to_core()
    sys.setrecursionlimit(10_000)  # an else-if chain nests as deep as it is long
    tempfile.tempdir = tempfile.mkdtemp(dir=machine.cache)
    watchdog = threading.Thread(target=_end_with_parent, args=(lifeline, machine), daemon=True)
    watchdog.start()
    try:
        ended = Ended()
        try:
            for item in work(unit, machine):
                sender.send(item)
        except Exception:
            ended = Ended(traceback.format_exc())
        shutil.rmtree(tempfile.tempdir, ignore_errors=True)
        sender.send(ended)
    except (KeyboardInterrupt, BrokenPipeError):
        watchdog.join(timeout=60)


def _end_with_parent(lifeline: int, machine: Machine) -> None:
    """The read returns when the parent closes the pipe or dies, by kill -9 too."""
    os.read(lifeline, 1)
    machine.sandbox.stop()
    shutil.rmtree(tempfile.gettempdir(), ignore_errors=True)
    with contextlib.suppress(OSError):
        if not any(path.is_dir() for path in machine.cache.iterdir()):  # this is the last worker
            shutil.rmtree(machine.cache)
    os.killpg(0, signal.SIGKILL)
