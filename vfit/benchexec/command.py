"""A localizer that the user names by its command, and one run of it under BenchExec's limits."""

import hashlib
import os
import shlex
import signal
import sysconfig
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from vfit.benchexec.runner import TASK_FOLDER, Launch, reports_in
from vfit.errors import InputError, VfitError
from vfit.evaluate.run_log import Access, Cost, log_ending
from vfit.sandbox.cleanup import temporary_folder
from vfit.sandbox.isolation import localizer_environment, machine_paths
from vfit.sandbox.limits import MEMORY_LIMIT, Limits, parse_size
from vfit.sandbox.machine import Machine
from vfit.sandbox.permissions import without_values
from vfit.sandbox.sandbox import Command, Completed
from vfit.sandbox.toolchains import installation_of
from vfit.tasks.documents import Executable, Files, PathLike, key_of, read_bytes, write_files
from vfit.tasks.outputs import with_one_time
from vfit.tasks.tree import is_plain

TIME_LIMIT = 300
OVER_A_LIMIT = {
    "cputime": "it ran out of CPU time",
    "walltime": "it ran out of wall time",
    "memory": "it ran out of memory",
}
_SHOWN_CHARACTERS = 160


@dataclass(frozen=True)
class Isolation:
    """What the commands of `--external` may use."""

    folders: Sequence[PathLike] = ()
    """The folders that they may read, beside the system's."""
    env: Sequence[str] = ()
    """The names of the variables that they get."""
    network: bool = False
    time_limit: int = TIME_LIMIT
    """CPU seconds for one task."""
    memory_limit: str = MEMORY_LIMIT
    rename: int | None = None
    """The seed of the new names that single programs get, if they get any."""


@dataclass(frozen=True)
class ExternalCommand:
    """Holds the user's files that the command names, so that any worker can run it."""

    name: str
    launch: Launch
    limits: Limits
    paths: Mapping[str, Path]
    """The file that each word of the command names, or the part of it after a `=`."""
    files: Mapping[Path, bytes]
    """The contents of those of the files that the container does not show."""

    @staticmethod
    def of(
        name: str, text: str, isolation: Isolation, answers: Sequence[Path]
    ) -> "ExternalCommand":
        """Raises InputError unless the command can start."""
        folders = [Path(folder).absolute() for folder in isolation.folders]
        try:
            if not is_plain(name):
                raise ValueError("a name has only letters, digits and ._+-")
            if not (words := shlex.split(text)):
                raise ValueError("expected NAME=COMMAND")
            hidden = [*answers, *(report for folder in folders for report in reports_in(folder))]
            launch = Launch(words, folders, hidden, Access(isolation.network, isolation.env))
            executable = launch.executable()
        except (ValueError, VfitError) as error:
            raise InputError(f"--external {name}: {error}") from error
        installed = installation_of(executable) - {executable}
        launch = replace(launch, folders=[*folders, *sorted(filter(Path.is_dir, installed))])
        named = (part for word in words[1:] for part in (word, word.partition("=")[2]))
        paths = {part: Path(part).absolute() for part in named if os.path.isfile(part)}  # noqa: PTH113
        paths = {words[0]: executable, **paths}
        files = {path: _content(path) for path in paths.values() if not launch.shows(path)}
        limits = Limits(isolation.time_limit, parse_size(isolation.memory_limit), True)
        return ExternalCommand(name, launch, limits, paths, files)

    def fingerprint(self) -> str:
        """A key that changes with the command, its limits, and the user's files that it sees."""
        hidden = {path.resolve() for path in self.launch.hidden}
        shown = [*self.paths.values(), Path(sysconfig.get_path("purelib"))]
        shown += (path for folder in self.launch.folders for path in _below(folder, hidden))
        network, variables = self.launch.access
        return key_of(
            {
                "command": list(self.launch.command),
                "limits": [self.limits.cpu_seconds, self.limits.memory_bytes, network],
                "variables": {name: os.fsencode(os.environ[name]) for name in variables},
                "files": list(self.files.values()),
                "shown": [_stamp(path) for path in shown if path not in self.files],
            }
        )

    def described(self) -> dict[str, object]:
        """The command for a report's record, without the user's folders."""
        words = (Path(word).name if word.startswith("/") else word for word in self.launch.command)
        return {
            "command": shlex.join(words),
            "sha256": {
                path.name: hashlib.sha256(self.files.get(path) or read_bytes(path)).hexdigest()
                for path in self.paths.values()
            },
            "time_limit": self.limits.cpu_seconds,
            "memory_limit": self.limits.memory_bytes,
        }

    def run(self, task: Files, data_model: str, machine: Machine) -> bytes:
        """Gives the log of a run on a blind task, whose first file is the program."""
        if not machine.sandbox.enforcement.container:
            raise VfitError("no container can be made, so the answers cannot be hidden")
        with temporary_folder("vfit-") as folder:
            write_files(folder / TASK_FOLDER, task.items())
            with_one_time(folder / TASK_FOLDER)
            launch = replace(self.launch, command=self._words_in(folder, task))
            arguments, visible = launch.in_folder(folder, next(iter(task)), data_model)
            network, variables = launch.access
            ended = machine.sandbox.run(
                Command(
                    arguments,
                    folder,
                    self.limits,
                    {"newEnv": localizer_environment(folder, variables)},
                    [*visible, *machine_paths(network)],
                    hidden=launch.hidden,
                    has_network=network,
                )
            )
            ranking = launch.printed(folder / "ranking")
        said = without_values(ended.output, variables)
        cost, failure = Cost(ended.cpu_seconds, ended.memory_bytes), self._failure(ended, said)
        return f"{launch.access.log_line()}\n".encode() + said + log_ending(cost, ranking, failure)

    def _words_in(self, folder: Path, task: Files) -> list[str]:
        """The command with the paths that its files have in a run. A task's files go first."""
        places = {path: folder / "tool" / path.relative_to("/") for path in self.files}
        write_files(folder, ((str(places[path]), content) for path, content in self.files.items()))
        words = []
        for word in self.launch.command:
            part = word if word in self.paths else word.partition("=")[2]
            if (path := self.paths.get(part)) and part not in task:
                word = word.removesuffix(part) + str(places.get(path, path))
            words.append(word)
        return words

    def _failure(self, ended: Completed, said: bytes) -> str:
        if ended.stopped_for in OVER_A_LIMIT:
            return OVER_A_LIMIT[ended.stopped_for]
        if ended.cpu_seconds > self.limits.cpu_seconds:
            return OVER_A_LIMIT["cputime"]
        if ended.signal:
            return f"it was ended by signal {ended.signal} ({signal.strsignal(ended.signal)})"
        if not ended.exit_code:
            return ""
        lines = said.decode(errors="replace").strip().splitlines()
        last = "".join(filter(str.isprintable, "".join(lines[-1:])))[:_SHOWN_CHARACTERS]
        return f"it ended with status {ended.exit_code}" + (f": {last}" if last else "")


def _content(path: Path) -> bytes:
    content = read_bytes(path)
    return Executable(content) if os.access(path, os.X_OK) else content


def _below(top: Path, hidden: set[Path]) -> Iterator[Path]:
    """The files below a folder, without the hidden folders and those that change with use."""
    if top.resolve().is_relative_to("/usr"):  # the system's programs have a folder of these
        return
    for folder, folders, files in os.walk(top):
        names = sorted(set(folders) - {".git", "__pycache__"})
        folders[:] = [name for name in names if Path(folder, name).resolve() not in hidden]
        yield from (Path(folder, name) for name in sorted(files))


def _stamp(path: Path) -> list[object]:
    with suppress(OSError):
        status = path.stat()
        return [str(path), status.st_size, status.st_mtime_ns]
    return [str(path)]
