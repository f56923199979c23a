"""Runs one localizer on its own copy of one staged program, and prints the ranking.

BenchExec's container would show the whole staged folder, so the localizer gets one of its own.
This process is timed with the localizer, and therefore imports little.
"""

import argparse
import math
import os
import shutil
import socket
import sys
import tempfile
from pathlib import Path

from vfit import resources
from vfit.errors import VfitError
from vfit.evaluate.run_log import RANKING_ENDS, RANKING_STARTS, Access
from vfit.sandbox.cleanup import temporary_folder
from vfit.sandbox.isolation import run_isolated
from vfit.sandbox.permissions import NO_CONTAINER, without_values
from vfit.sandbox.toolchains import vfit_paths
from vfit.sandbox.view import View

_TO_FILE = ("sh", "-c", 'exec "$@" >../ranking </dev/null', "sh")
_HOLDING_BACK_ERRORS = ("sh", "-c", 'exec "$@" 2>errors', "sh")


def run(
    program: Path,
    data_model: str,
    command: list[str],
    visible: list[Path],
    hidden: list[Path],
    cpu_limit: float,
    access: Access,
) -> int:
    print(access.log_line(), flush=True)
    if unset := [name for name in access.variables if name not in os.environ]:
        raise VfitError(f"--env {unset[0]}: no such variable is set")
    if access.network and _is_in_container() and len(socket.if_nameindex()) < 2:
        raise VfitError("--network: BenchExec's own container has none; add --no-container")
    executable = resources.find_program(command[0])
    if executable is None:
        raise VfitError(f"{command[0]}: no such executable")
    if missing := [folder for folder in visible if not folder.is_dir()]:
        hint = "; add --no-container" if _is_in_container() else ""
        raise VfitError(f"--with {missing[0]}: no such folder{hint}")
    visible = [*visible, *vfit_paths()]
    hidden = [*hidden, *resources.WITH_ANSWERS]
    values = {"{program}": program.name, "{tests}": "tests.json", "{data_model}": data_model}
    arguments = [_filled(word, values) for word in command[1:]]
    if not any("{program}" in word for word in command):
        arguments.append(program.name)
    with temporary_folder("vfit-") as folder:
        shutil.copytree(program.parent, folder / "task", copy_function=_copy)
        if not View.of([], visible, hidden).shows(Path(executable)):
            executable = str(shutil.copy(executable, tempfile.mkdtemp(dir=folder)))
        else:
            visible.append(Path(executable))  # with the links that lead to it
        # The localizer has a container already, and vfit's own need not make one within it.
        in_task = ["env", "--chdir=task", f"{NO_CONTAINER}=1", *_TO_FILE, executable, *arguments]
        if access.variables:
            in_task = [*_HOLDING_BACK_ERRORS, *in_task]
        status = run_isolated(in_task, folder, visible, hidden, access.network, access.variables)
        sys.stderr.buffer.write(_written_to(folder / "errors", access))
        sys.stderr.flush()
        if status != 0:
            raise VfitError(f"the localizer ended with status {status}")
        if sum(os.times()[:4]) > cpu_limit:  # BenchExec lets a run overshoot, and calls it TIMEOUT
            raise VfitError("the localizer exceeded the time limit")
        ranking = _written_to(folder / "ranking", access)
    sys.stdout.buffer.write(
        b"\n%s\n%s\n%s\n" % (RANKING_STARTS.encode(), ranking, RANKING_ENDS.encode())
    )
    return 0


def _written_to(file: Path, access: Access) -> bytes:
    """What the localizer printed, with the name of each variable in place of its value."""
    if file.is_symlink() or not file.is_file():  # a link could lead to the answers out here
        return b""
    return without_values(file.read_bytes(), access.variables)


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
    try:
        return run(
            given.program,
            given.data_model,
            given.run or [""],
            given.visible,
            given.hide,
            given.cpu_limit,
            Access(given.network, given.env),
        )
    except (VfitError, OSError) as error:
        print(f"vfit: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
