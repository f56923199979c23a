"""Runs each job of work in a process of its own, which never outlives this one."""

import contextlib
import gc
import multiprocessing
import os
import resource
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Generic

from vfit.errors import InputError
from vfit.install.plan import pip_command
from vfit.sandbox.cleanup import (
    ending_cleanly,
    require_space,
    scratch_folder,
    stop_all_runs,
    temporary_folder,
)
from vfit.sandbox.machine import Machine
from vfit.sandbox.permissions import NoContainer
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.workers.pool import TICK_SECONDS, Ended, Item, JobT, Tools, Work, Workers, results

MAX_WORKER_BYTES = 8 * 2**30
"""The memory for vfit's own analysis of a program. Its tools have their own limits."""

RECURSION_LIMIT = 30_000
"""A few frames for each level that a program may nest."""

_FORK = multiprocessing.get_context("fork")


@dataclass(frozen=True)
class _Worker(Generic[JobT]):
    job: JobT
    process: multiprocessing.process.BaseProcess

    def death(self) -> Ended:
        with contextlib.suppress(ProcessLookupError):  # the tools that it had started
            os.killpg(self.process.pid or 0, signal.SIGKILL)
        self.process.join()
        return Ended(f"its process died with status {self.process.exitcode}")


@dataclass(frozen=True)
class LocalWorkers:
    slots: int

    @property
    def splits_work(self) -> bool:
        return self.slots > 1

    @property
    def limits(self) -> str:
        return detect_enforcement().name

    def run(
        self, work: Work[JobT, Item], jobs: Iterable[JobT], tick: Callable[[], None] = lambda: None
    ) -> Generator[tuple[JobT, Item | Ended], None, None]:
        enforcement, waiting = detect_enforcement(), iter(jobs)
        running: dict[Connection, _Worker[JobT]] = {}
        with scratch_folder() as scratch:
            require_space(scratch)
            lifeline, held = os.pipe()
            try:
                while True:
                    while len(running) < self.slots and (job := next(waiting, None)) is not None:
                        receiver, sender = _FORK.Pipe(duplex=False)
                        machine = Machine(Sandbox(enforcement), scratch)
                        arguments = work, job, machine, sender, lifeline, held
                        (process := _FORK.Process(target=_work, args=arguments)).start()
                        sender.close()
                        running[receiver] = _Worker(job, process)
                    if not running:
                        return
                    yield from _arrivals(running)
                    tick()
            finally:
                os.close(held)
                for worker in running.values():
                    worker.process.join()
                os.close(lifeline)


@contextlib.contextmanager
def local_machine(cores: int = 1) -> Iterator[Machine]:
    """A machine for work that is done in this process."""
    with scratch_folder() as cache:
        require_space(cache)
        yield Machine(Sandbox(detect_enforcement(), cores), cache)


def run_locally(
    work: Work[JobT, Item],
    jobs: Iterable[JobT],
    slots: int,
    doing: Callable[[JobT], str],
    count: Callable[[int], None],
) -> list[Item]:
    """All that the jobs yield, in any order. `count` is told how many items there are so far."""
    items: list[Item] = []
    for item in results(LocalWorkers(slots), work, jobs, lambda: count(len(items)), doing):
        items.append(item)
    return items


def _arrivals(running: dict[Connection, _Worker[JobT]]) -> Iterable[tuple[JobT, Ended]]:
    ready = wait(list(running), TICK_SECONDS)
    for receiver, worker in list(running.items()):
        if receiver not in ready:
            continue
        try:
            item = receiver.recv()
        except (EOFError, OSError):
            item = worker.death()
        if isinstance(item, NoContainer):
            raise item
        if isinstance(item, Ended):
            running.pop(receiver).process.join()
            receiver.close()
        yield worker.job, item


def _work(
    work: Work[JobT, Item],
    job: JobT,
    machine: Machine,
    sender: Connection,
    lifeline: int,
    held: int,
) -> None:
    os.close(held)
    os.setpgid(0, 0)  # Ctrl-C goes to the parent alone, which then lets go of the lifeline
    machine.sandbox.move_to_core()
    sys.setrecursionlimit(RECURSION_LIMIT)
    gc.set_threshold(20_000, 5, 5)  # a syntax tree is many small objects, and none is garbage
    sending = threading.Lock()

    def send(item: Item | Ended | NoContainer) -> None:
        with sending:
            sender.send(item)

    watchdog = threading.Thread(target=_watch, args=(lifeline, machine, send), daemon=True)
    watchdog.start()
    try:
        ended: Ended | NoContainer = Ended()
        try:
            with ending_cleanly(temporary_folder("job-", machine.cache)):
                for item in work(job, machine):
                    require_space(machine.cache)
                    send(item)
        except NoContainer as refusal:
            ended = refusal
        except Exception:
            ended = Ended(traceback.format_exc())
        send(ended)
    except (KeyboardInterrupt, BrokenPipeError):
        watchdog.join(timeout=60)


def _watch(lifeline: int, machine: Machine, send: Callable[[Ended], None]) -> None:
    """Ends this worker once the parent closes the lifeline or dies, by kill -9 too."""
    while not wait([lifeline], TICK_SECONDS):
        if _own_bytes() > MAX_WORKER_BYTES:
            send(Ended(f"analysing it takes more than the limit of {MAX_WORKER_BYTES >> 30} GiB"))
            break
    machine.sandbox.stop()  # even if it has not run anything yet
    stop_all_runs()
    os.killpg(0, signal.SIGKILL)


def _own_bytes() -> int:
    """The memory of this process without mapped files, which the kernel can drop and read again."""
    _, resident, mapped, *_ = map(int, Path("/proc/self/statm").read_bytes().split())
    return (resident - mapped) * resource.getpagesize()


@contextlib.contextmanager
def open_workers(
    jobs: int, scheduler: str | None, tools: Tools, warn: Callable[[str], None]
) -> Iterator[Workers]:
    """Local workers, or those of a cluster if its scheduler is named."""
    if scheduler is None:
        for shortfall in detect_enforcement().shortfalls:
            warn(shortfall)
        yield LocalWorkers(jobs)
        return
    if find_spec("distributed") is None:
        raise InputError(f"--scheduler needs Dask; run: {pip_command('cluster')}")
    from vfit.workers.cluster import connect

    with connect(scheduler, tools, warn) as cluster:
        yield cluster
