"""Runs the commands of `--external` on blind copies of the tasks, and keeps each run's log."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from vfit.benchexec.command import OVER_A_LIMIT, ExternalCommand
from vfit.blind.files import Blinder
from vfit.errors import VfitError
from vfit.evaluate.ranking_folder import read_log
from vfit.evaluate.reading import Rankable
from vfit.evaluate.results import Attempt
from vfit.evaluate.run_log import failure_in
from vfit.sandbox.machine import Machine
from vfit.tasks import outputs
from vfit.tasks.blinding import blind_name
from vfit.tasks.documents import Files, key_of, read_bytes
from vfit.tasks.task import Task, data_model_of
from vfit.wording import count, some
from vfit.workers.pool import Ended, Workers

_KIND = "log"


class _Job(NamedTuple):
    command: ExternalCommand
    task: str
    files: Files
    data_model: str


@dataclass
class ExternalRuns:
    """The runs of some commands on some tasks. A run whose log is in `folder` is not repeated."""

    commands: Sequence[ExternalCommand]
    tasks: Sequence[Task]
    blinder: Blinder
    folder: Path

    def __post_init__(self) -> None:
        self._tasks = {task.name: task for task in self.tasks}
        self._keys = {command.name: command.fingerprint() for command in self.commands}
        self.attempts: dict[tuple[str, str], Attempt] = {}
        """The outcome of each finished run, by the names of its command and its task."""
        for command in self.commands:
            for task in self.tasks:
                if log := self._kept_log(command, task):
                    self.attempts[command.name, task.name] = _attempt(log, task)
        self.reused = len(self.attempts)

    @property
    def waiting(self) -> int:
        return len(self.commands) * len(self.tasks) - len(self.attempts)

    def leave_out_revealing(self, warn: Callable[[str], None]) -> None:
        """Marks the commands as not applicable to the tasks that can have no blind copy."""
        objections = self.blinder.objections(self._unfinished())
        for objection in dict.fromkeys(objections.values()):
            names = [name for name in objections if objections[name] == objection]
            warn(f"--external leaves out {count(len(names), 'task')} {objection}: {some(names)}")
        for command in self.commands:
            self.attempts |= {
                (command.name, name): Attempt({}, lacking="a blind copy") for name in objections
            }

    def run(self, workers: Workers, tick: Callable[..., None]) -> None:
        with closing(workers.run(_run, self._jobs(), tick)) as items:
            for job, item in items:
                name, task = job.command.name, self._tasks[job.task]
                if not isinstance(item, Ended):
                    log = self._stamp_line(job.command, task) + item
                    outputs.write_file(_KIND, self._path(job.command, task), log)
                    self.attempts[name, task.name] = _attempt(log, task)
                    tick(1)
                elif item.failure:  # vfit's own, which must not count against the localizer
                    raise VfitError(f"running {name} on {task.name} broke off: {item.cause}")

    def _unfinished(self) -> list[Task]:
        return [
            task
            for task in self.tasks
            if any((command.name, task.name) not in self.attempts for command in self.commands)
        ]

    def _jobs(self) -> Iterator[_Job]:
        for task, files in self.blinder.copies(self._unfinished()):
            for command in self.commands:
                if (command.name, task.name) not in self.attempts:
                    yield _Job(command, task.name, files, str(data_model_of(task)))

    def _kept_log(self, command: ExternalCommand, task: Task) -> bytes:
        """A run that ended in an error is made again, since the cause may lie outside it."""
        if not outputs.is_written(_KIND, path := self._path(command, task)):
            return b""
        log = read_bytes(path)
        is_final = failure_in(log.decode(errors="replace")) in ("", *OVER_A_LIMIT.values())
        return log if is_final and log.startswith(self._stamp_line(command, task)) else b""

    def _path(self, command: ExternalCommand, task: Task) -> Path:
        return self.folder / command.name / f"{task.name}.yml.log"

    def _stamp_line(self, command: ExternalCommand, task: Task) -> bytes:
        facts = [self._keys[command.name], blind_name(task), self.blinder.renaming_seed]
        return f"vfit: run: {key_of({'run': facts})}\n".encode()


def _run(job: _Job, machine: Machine) -> Iterator[bytes]:
    yield job.command.run(job.files, job.data_model, machine)


def _attempt(log: bytes, task: Task) -> Attempt:
    reading = read_log(log, Rankable.of(task, {blind_name(task): task.name}))
    reasons = reading.shortfalls + [
        f"its ranking is invalid: {error}" for error in reading.errors[:1]
    ]
    return Attempt(
        {} if reading.errors else reading.ranking, reading.cost, shortfalls=tuple(reasons)
    )
