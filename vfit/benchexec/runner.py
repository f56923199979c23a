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
import sysconfig
import tempfile
from pathlib import Path

from vfit import resources
from vfit.errors import VfitError
from vfit.evaluate.run_log import RANKING_ENDS, RANKING_STARTS, Access
from vfit.sandbox.isolation import run_isolated

_TO_FILE = ("sh", "-c", 'exec "$@" >../ranking </dev/null', "sh")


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
        raise VfitError(
            f"--with {missing[0]}: no such folder" + "; add --no-container" * _is_in_container()
        )
    visible = [
        *visible,
        Path(sys.prefix),
        Path(sys.base_prefix),
        Path(sysconfig.get_path("scripts")),
        *resources.INSTALLED,
    ]
    hidden = [*hidden, *resources.WITH_ANSWERS]
    values = {"{program}": program.name, "{tests}": "tests.json", "{data_model}": data_model}
    arguments = [_filled(each, values) for each in command[1:]]
    if not any("{program}" in each for each in command):
        arguments.append(program.name)
    with tempfile.TemporaryDirectory(prefix="vfit-") as scratch:
        folder = Path(scratch)
        shutil.copytree(program.parent, folder / "task", copy_function=_copy)
        if not _stays_visible(Path(executable).resolve(), visible, hidden):
            executable = str(shutil.copy(executable, tempfile.mkdtemp(dir=folder)))
        in_task = ["env", "--chdir=task", *_TO_FILE, executable, *arguments]
        status = run_isolated(in_task, folder, visible, hidden, access.network, access.variables)
        if status != 0:
            raise VfitError(f"the localizer ended with status {status}")
        if sum(os.times()[:4]) > cpu_limit:  # BenchExec lets a run overshoot, and calls it TIMEOUT
            raise VfitError("the localizer exceeded the time limit")
        # A link would be followed out here, where the answers can be read.
        ranking = b"" if (folder / "ranking").is_symlink() else (folder / "ranking").read_bytes()
    sys.stdout.buffer.write(
        b"\n%s\n%s\n%s\n" % (RANKING_STARTS.encode(), ranking, RANKING_ENDS.encode())
    )
    return 0


def _is_in_container() -> bool:
    """BenchExec's has this name."""
    return socket.gethostname() == "benchexec"


def _filled(argument: str, values: dict[str, str]) -> str:
    for placeholder, value in values.items():
        argument = argument.replace(placeholder, value)
    return argument


def _copy(source: str, target: str) -> None:
    """It can be written even if the staged file cannot, and a project's scripts can be run."""
    Path(shutil.copyfile(source, target)).chmod(0o755 if os.access(source, os.X_OK) else 0o644)


def _stays_visible(file: Path, visible: list[Path], hidden: list[Path]) -> bool:
    shown = {folder.resolve(): True for folder in (Path("/usr"), Path("/opt"), *visible)}
    shown |= {folder.resolve(): False for folder in hidden}
    return next((shown[folder] for folder in file.parents if folder in shown), False)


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
