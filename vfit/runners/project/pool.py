"""Shares the cores among a project's tests, so that no run sees the files of another."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from typing import TypeVar

from vfit.runners.project.slot import Slot
from vfit.runners.project.snapshot import Snapshot
from vfit.runners.project.splitting import TestRun
from vfit.runners.project.workspace import Workspace
from vfit.runners.runs import Ending

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_SLOTS = 8
"""One Python process keeps no more tests than this busy."""


class Pool:
    """All slots share one copy of the project, so a command that writes files must run alone.

    A run beside others counts only if no file has been written by its end. Otherwise it is made
    again, alone.
    """

    def __init__(self, workspace: Workspace, snapshot: Snapshot, resources: ExitStack) -> None:
        self._workspace, self._snapshot, self._resources = workspace, snapshot, resources
        sandbox = workspace.sandbox
        # Without containers, two tests could want the same port.
        self.threads = min(sandbox.cores, _MOST_SLOTS) if sandbox.enforcement.container else 1
        self._slots = [resources.enter_context(Slot(1, workspace.shell, workspace.folder))]
        self._idle, self._taking = SimpleQueue[Slot](), threading.Lock()
        self._idle.put(self._slots[0])
        self._writes: dict[str, bool] = {}
        """Whether each command that has run changed a file."""
        self._latest_wrote = False
        """The guess for a command that has not run yet."""
        self.leaves: dict[str, bool] = {}
        """Whether a file or a process outlasted the first run of each command."""

    def each(self, function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Calls a function that runs tests on each item, on all cores."""
        if (threads := min(len(items), self.threads)) < 2:
            return list(map(function, items))
        while len(self._slots) < threads:  # no other thread may be at work while a container starts
            shell = self._workspace.another_shell()
            slot = Slot(len(self._slots) + 1, shell, self._workspace.folder)
            self._slots.append(self._resources.enter_context(slot))
            self._idle.put(slot)
        executor = ThreadPoolExecutor(threads)
        try:
            return list(executor.map(function, items))
        finally:
            executor.shutdown(cancel_futures=True)

    def run(self, command: str, is_probe: bool, run_in: Callable[[Slot], TestRun]) -> TestRun:
        """A run that starts with the files that the build left, and with no other's process."""
        if len(self._slots) > 1 and not self._writes.get(command, self._latest_wrote):
            with self._taken(1) as slot:
                run = run_in(slot)
                has_left = slot.shell.sweep()
                # A first run may have wanted all cores.
                was_slowed = run.outcome is Ending.TIMED_OUT and command not in self.leaves
                if not (self._snapshot.is_touched() or was_slowed):
                    self._note(command, is_probe, has_left, False)
                    return run
        with self.alone() as slot:
            run = run_in(slot)
            has_left, has_written = slot.shell.sweep(), self._snapshot.is_touched()
            has_left |= self._snapshot.restore()
            has_left &= run.outcome is not Ending.TIMED_OUT
            self._note(command, is_probe, has_left, has_written)
        return run

    def writes(self, command: str) -> bool:
        """Whether the latest run of a command without a probe has changed a file."""
        return self._writes.get(command, True)

    @contextmanager
    def alone(self) -> Iterator[Slot]:
        """A slot while nothing runs in any other, and the files as the build left them."""
        with self._taken(len(self._slots)) as slot:
            self._snapshot.restore()
            yield slot

    def _note(self, command: str, is_probe: bool, has_left: bool, has_written: bool) -> None:
        self.leaves.setdefault(command, has_left)
        if not is_probe:
            self._writes[command] = self._latest_wrote = has_written

    @contextmanager
    def _taken(self, count: int) -> Iterator[Slot]:
        """The first of so many slots, of which none runs anything else meanwhile."""
        with self._taking:
            taken = [self._idle.get() for _ in range(count)]
        try:
            yield min(taken, key=lambda slot: slot.number)
        finally:
            for slot in taken:
                self._idle.put(slot)
