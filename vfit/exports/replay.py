"""Repeats one test of a task, and writes the files that repeat it without vfit."""

from dataclasses import dataclass
from pathlib import Path

from vfit.runners.catalogue import open_runners
from vfit.runners.runner import Replay
from vfit.tasks.outputs import claim_folder, write_into
from vfit.tasks.suite import Test
from vfit.tasks.task import Task
from vfit.workers.local import local_machine


@dataclass(frozen=True)
class Replayed:
    number: int
    test: Test
    run: Replay
    harness: Path | None = None
    """The folder that was written, or its only file."""
    commands: tuple[str, ...] = ()
    """The shell commands that repeat the run in the harness's folder."""


def replay(task: Task, number: int | None = None, folder: Path | None = None) -> Replayed:
    """Runs the test of that number, or else the first that fails. `folder` gets a harness."""
    number, test = task.numbered_test(number)
    kind = f"harness of test {number} of {task.name}"  # lest two be mixed
    if folder:
        task.require_outside(folder)
        claim_folder(kind, folder, ())  # the files' names come with the build
    with local_machine() as machine:
        for runner in open_runners([task], machine):
            run = runner.replay(test)
            files, commands = runner.harness(test) if folder else ({}, [])
    if not folder:
        return Replayed(number, test, run)
    write_into(kind, folder, files)
    written = folder / min(files) if len(files) == 1 else folder
    return Replayed(number, test, run, written, tuple(commands))
