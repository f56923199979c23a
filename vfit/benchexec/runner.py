"""Runs one localizer on its own copy of one blind task, for BenchExec and for `--external`.

BenchExec's container would show the whole staged folder, so the localizer gets one of its own.
Under BenchExec this process is timed with the localizer, and therefore imports little.
"""

import argparse
import math
import os
import shutil
import socket
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vfit import resources
from vfit.errors import VfitError
from vfit.evaluate.run_log import Access, Cost, log_ending
from vfit.sandbox.cleanup import temporary_folder
from vfit.sandbox.isolation import run_isolated
from vfit.sandbox.permissions import NO_CONTAINER, without_values
from vfit.sandbox.toolchains import vfit_paths
from vfit.sandbox.view import View
from vfit.tasks.report_files import PAGE, has_report

TASK_FOLDER, COVERAGE_FOLDER = "task", "coverage"

_TO_FILE = ("sh", "-c", 'exec "$@" >../ranking </dev/null', "sh")
_HOLDING_BACK_ERRORS = ("sh", "-c", 'exec "$@" 2>errors', "sh")


@dataclass(frozen=True)
class Launch:
    """A localizer's command, and what its container shows."""

    command: Sequence[str]
    folders: Sequence[Path]
    """The folders that the user lets it read."""
    answers: Sequence[Path]
    """The folders that are hidden even within those."""
    access: Access

    @property
    def hidden(self) -> list[Path]:
        return [*self.answers, *resources.WITH_ANSWERS]

    def executable(self) -> Path:
        """Raises VfitError unless the command can start."""
        if unset := [name for name in self.access.variables if name not in os.environ]:
            raise VfitError(f"--env {unset[0]}: no such variable is set")
        if self.access.network and _is_in_container() and len(socket.if_nameindex()) < 2:
            raise VfitError("--network: BenchExec's own container has none; add --no-container")
        if (found := resources.find_program(self.command[0])) is None:
            raise VfitError(f"{self.command[0]}: no such executable")
        if missing := [folder for folder in self.folders if not folder.is_dir()]:
            hint = "; add --no-container" if _is_in_container() else ""
            raise VfitError(f"--with {missing[0]}: no such folder{hint}")
        return Path(found)

    def shows(self, path: Path, writable: Sequence[Path] = ()) -> bool:
        return View.of(writable, [*self.folders, *vfit_paths()], self.hidden).shows(path)

    def in_folder(
        self, folder: Path, program: str, data_model: str
    ) -> tuple[list[str], list[Path]]:
        """The arguments of a run whose task lies in the folder, and the paths that it may read."""
        executable, visible = self.executable(), [*self.folders, *vfit_paths()]
        if self.shows(executable, [folder]):
            visible.append(executable)  # with the links that lead to it
        else:
            executable = Path(shutil.copy(executable, tempfile.mkdtemp(dir=folder)))
        inputs = {"{program}": program, "{coverage}": COVERAGE_FOLDER}
        values = {**inputs, "{tests}": "tests.json", "{data_model}": data_model}
        arguments = [_filled(word, values) for word in self.command[1:]]
        if not any(name in word for word in self.command for name in inputs):
            arguments.append(program)
        # The localizer has a container already, and vfit's own need not make one within it.
        start = [
            "env",
            f"--chdir={TASK_FOLDER}",
            f"{NO_CONTAINER}=1",
            f"VFIT_DATA_MODEL={data_model}",
        ]
        return [*start, *_TO_FILE, str(executable), *arguments], visible

    def printed(self, file: Path) -> bytes:
        """What the localizer wrote, with the name of each variable in place of its value."""
        if file.is_symlink() or not file.is_file():  # a link could lead to the answers out here
            return b""
        with file.open("rb") as opened:
            return without_values(opened.read(_MOST_BYTES), self.access.variables)


_MOST_BYTES = 64 * 2**20 + 1
"""Just more than a ranking may have."""


def reports_in(folder: Path) -> list[Path]:
    """The reports below a folder that a localizer may read. They hold the answers."""
    if has_report(folder):
        raise VfitError(
            f"--with {folder}: is the folder of a report, which holds the answers; move the report"
        )
    return [page.parent for page in folder.absolute().rglob(PAGE) if has_report(page.parent)]


def run(launch: Launch, program: Path, data_model: str, cpu_limit: float) -> None:
    """Prints the log of a run under BenchExec. Raises VfitError if it gives no ranking."""
    access = launch.access
    print(access.log_line(), flush=True)
    with temporary_folder("vfit-") as folder:
        arguments, visible = launch.in_folder(folder, program.name, data_model)
        shutil.copytree(program.parent, folder / TASK_FOLDER, copy_function=_copy)
        if access.variables:
            arguments = [*_HOLDING_BACK_ERRORS, *arguments]
        status = run_isolated(arguments, folder, visible, launch.hidden, *access)
        sys.stderr.buffer.write(launch.printed(folder / "errors"))
        sys.stderr.flush()
        if status != 0:
            raise VfitError(f"the localizer ended with status {status}")
        if (seconds := sum(os.times()[:4])) > cpu_limit:  # BenchExec lets a run overshoot
            raise VfitError("the localizer exceeded the time limit")
        sys.stdout.buffer.write(log_ending(Cost(seconds), launch.printed(folder / "ranking")))


def _is_in_container() -> bool:
    """Whether this runs in BenchExec's container, which has that host name."""
    return socket.gethostname() == "benchexec"


def _filled(argument: str, values: dict[str, str]) -> str:
    for placeholder, value in values.items():
        argument = argument.replace(placeholder, value)
    return argument


def _copy(source: str, target: str) -> None:
    """Makes a writable copy with the file's time, by which a project's build may go."""
    Path(shutil.copy2(source, target)).chmod(0o755 if os.access(source, os.X_OK) else 0o644)


def main() -> int:
    parser = argparse.ArgumentParser(prog="vfit.benchexec.localizer")
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--data-model", required=True)
    parser.add_argument("--cpu-limit", type=float, default=math.inf)
    parser.add_argument("--hide", type=Path, action="append", default=[])
    parser.add_argument("--with", type=Path, action="append", default=[], dest="visible")
    parser.add_argument("--network", action="store_true")
    parser.add_argument("--env", action="append", default=[])
    parser.add_argument("--run", nargs=argparse.REMAINDER, required=True, metavar="EXECUTABLE")
    given = parser.parse_args()
    launch = Launch(given.run or [""], given.visible, given.hide, Access(given.network, given.env))
    try:
        run(launch, given.program, given.data_model, given.cpu_limit)
    except (VfitError, OSError) as error:
        print(f"vfit: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
