"""Leaves no run and no temporary folder behind, however vfit ends.

A run can leave links in its folder. The clean-ups of BenchExec and of Python 3.11's
TemporaryDirectory change the mode of whatever such a link leads to, so vfit uses neither.
"""

import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Protocol
from weakref import WeakSet

from vfit.errors import VfitError

MIN_FREE_BYTES = 64 * 2**20

_PLAIN_PATH = re.compile(r"[\w./+-]+")
"""Makefiles and configure scripts break in a folder whose path has a blank or the like."""
# Neither rm nor find follows a link.
_REMOVE = r'rm -rf -- "$0" || { find "$0" -type d -exec chmod u+rwx {} \; ; rm -rf -- "$0"; }'
# The read returns once this process and all that it forked have ended. A tool that they started
# may then still be writing, for a moment.
_JANITOR = f"read _; for _ in 1 2 3 4 5; do {_REMOVE} && exit; sleep 1; done"


class _Stoppable(Protocol):
    def stop(self) -> None: ...


_sandboxes = WeakSet[_Stoppable]()
os.register_at_fork(after_in_child=_sandboxes.clear)


def stop_at_the_end(sandbox: _Stoppable) -> None:
    _sandboxes.add(sandbox)


def stop_all_runs() -> None:
    for sandbox in list(_sandboxes):
        sandbox.stop()


def remove_folder(folder: Path) -> None:
    with _start_script(_REMOVE, folder):
        pass


@contextmanager
def temporary_folder(prefix: str, parent: Path | None = None) -> Iterator[Path]:
    """A folder in which a task's code may run."""
    folder = Path(tempfile.mkdtemp(prefix=prefix, dir=parent)).resolve()
    try:
        yield folder
    finally:
        remove_folder(folder)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder that goes even if vfit is killed."""
    folder = _plain(Path(tempfile.gettempdir())) / f"vfit-{secrets.token_hex(6)}"
    with _start_script(_JANITOR, folder) as janitor:
        try:
            folder.mkdir(0o700)
            yield folder
        finally:
            remove_folder(folder)
            janitor.kill()


@contextmanager
def recurring_folder(name: str) -> Iterator[Path]:
    """A scratch folder that has the same path each time, unless another process holds that."""
    outer = Path(os.environ.get("TMPDIR") or "/tmp")
    parent = _plain(outer if os.access(outer, os.W_OK) else Path(tempfile.gettempdir()))
    for number in count():
        with suppress(FileExistsError):
            (folder := parent / f"{name}-{number}").mkdir(0o700)
            break
    with _start_script(_JANITOR, folder) as janitor:
        try:
            yield folder
        finally:
            remove_folder(folder)
            janitor.kill()


def _plain(folder: Path) -> Path:
    """The folder for temporary files, or /tmp if its path would break a build."""
    is_plain = _PLAIN_PATH.fullmatch(str(folder.resolve()))
    return (folder if is_plain or not os.access("/tmp", os.W_OK) else Path("/tmp")).resolve()


def _start_script(script: str, folder: Path) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        ["/bin/sh", "-c", script, folder.absolute()],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={"PATH": os.environ.get("PATH", "") + os.pathsep + os.defpath},
        start_new_session=True,
    )


def require_space(folder: Path) -> None:
    """Refuses a full disk, on which tools fail in ways that look like a verdict on the program."""
    if shutil.disk_usage(folder).free < MIN_FREE_BYTES:
        raise VfitError(
            f"the disk for temporary files has less than {MIN_FREE_BYTES >> 20} MiB free; "
            "make room, or set TMPDIR, and run again"
        )


@contextmanager
def ending_cleanly(scratch: AbstractContextManager[Path]) -> Iterator[None]:
    """The whole life of a process, whose temporary files all go into `scratch`.

    SIGTERM and SIGHUP raise KeyboardInterrupt in the block, and end the process once it is left.
    """
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second one would break off the cleaning
            raise KeyboardInterrupt

    signals = signal.SIGTERM, signal.SIGHUP
    # An ignored signal stays so, as under nohup.
    handled = [number for number in signals if signal.getsignal(number) != signal.SIG_IGN]
    try:
        for number in handled:
            signal.signal(number, interrupt)
        with scratch as folder:
            tempfile.tempdir = str(folder)
            try:
                yield
            finally:
                stop_all_runs()  # BenchExec removes a run's cgroups only when that returns
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            with suppress(OSError):
                sys.stdout.flush()
            os.kill(os.getpid(), received[0])
