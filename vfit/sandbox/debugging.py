"""The log of all commands that vfit starts, and the folders of builds that the user keeps."""

import logging
import os
import shlex
import sys
import tempfile
import textwrap
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.sandbox.cleanup import recurring_folder, remove_folder
from vfit.sandbox.permissions import allowed_variables, without_values

_HEADING = b"# The commands that vfit started\n"
_QUOTED_LINES = 200
_KEEP_BUILDS_IN = "VFIT_KEEP_BUILDS_IN"

_log = logging.getLogger(__name__)
_thread = threading.local()


class _Writer(logging.Handler):
    """A handler without a buffer, so that forked workers can share its file."""

    def __init__(self, descriptor: int, level: int) -> None:
        super().__init__(level)
        self._descriptor = descriptor

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "vfit:" if record.levelno > logging.INFO else f"[{os.getpid()}]"
        line = os.fsencode(f"{prefix} {record.getMessage()}\n")
        with suppress(OSError):
            os.write(self._descriptor, without_values(line, allowed_variables()))


_terminal = _Writer(2, logging.WARNING)


def show_warnings() -> None:
    """Prints the warnings that vfit's modules log."""
    logging.getLogger("vfit").addHandler(_terminal)


def show_commands() -> None:
    """Prints each command as it starts."""
    _terminal.setLevel(logging.INFO)
    _watch_commands()


def log_commands_to(path: Path) -> None:
    """Appends each command to the file, with its output."""
    file = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600)
    if not os.fstat(file).st_size:
        os.write(file, _HEADING)
    elif os.pread(file, len(_HEADING), 0) != _HEADING:
        raise InputError(f"--command-log {path}: the file exists, and is no such log")
    logging.getLogger("vfit").addHandler(_Writer(file, logging.DEBUG))
    _watch_commands()


@cache
def _watch_commands() -> None:
    logging.getLogger("vfit").setLevel(logging.DEBUG)
    sys.addaudithook(_note_subprocess)


def _note_subprocess(event: str, details: tuple[Any, ...]) -> None:
    """Logs what runs outside the sandbox, such as spatch and git."""
    if event == "subprocess.Popen" and not getattr(_thread, "is_in_command", False):
        _, arguments, folder, _ = details
        _log.info("$ %s", _as_typed(arguments, folder))


def _as_typed(arguments: Sequence[str | Path], folder: Path | None) -> str:
    command = shlex.join(map(os.fsdecode, arguments))
    return f"cd {shlex.quote(str(folder))} && {command}" if folder else command


@dataclass
class LogEntry:
    ending: str = "broken off"
    output: bytes = b""


@contextmanager
def logged(
    arguments: Sequence[str], folder: Path, variables: Sequence[str] = ()
) -> Iterator[LogEntry]:
    """Logs a sandboxed command. The block runs it, and fills in the entry."""
    entry, started = LogEntry(), time.monotonic()
    if not _log.isEnabledFor(logging.INFO):
        yield entry
        return
    _log.info(
        "$ %s", _as_typed(["env", *variables, *arguments] if variables else arguments, folder)
    )
    _thread.is_in_command = True
    try:
        yield entry
    finally:
        _thread.is_in_command = False
        seconds = time.monotonic() - started
        _log.info("%s: %s after %.2f s", Path(arguments[0]).name, entry.ending, seconds)
        if entry.output:
            _log.debug("it printed:\n%s", textwrap.indent(os.fsdecode(entry.output).rstrip(), "  "))


def quoted_output(output: bytes) -> str:
    """A failed tool's own message, indented. Only a very long one loses its start."""
    lines = without_values(output, allowed_variables()).decode(errors="replace").splitlines()
    if len(lines) > _QUOTED_LINES:
        lines[:-_QUOTED_LINES] = [f"({len(lines) - _QUOTED_LINES} lines; --command-log keeps them)"]
    return "\n".join(f"  {line}" for line in lines)


def keep_builds() -> None:
    """Has later builds made outside vfit's scratch folder, and left there."""
    os.environ[_KEEP_BUILDS_IN] = tempfile.mkdtemp(
        prefix="vfit-kept-", dir=os.environ.get("TMPDIR") or "/tmp"
    )
    _log.warning("the builds are kept in %s", os.environ[_KEEP_BUILDS_IN])


@contextmanager
def build_folder(prefix: str, name: str = "") -> Iterator[Path]:
    """A new folder for a build. It is removed afterwards, unless the user keeps builds.

    With a `name`, one that is removed has the same path each time.
    """
    kept_in = os.environ.get(_KEEP_BUILDS_IN)
    if name and not kept_in:
        with recurring_folder(prefix + name) as folder:
            yield folder
        return
    folder = Path(tempfile.mkdtemp(prefix=prefix, dir=kept_in)).resolve()
    try:
        yield folder
    finally:
        if not kept_in:
            remove_folder(folder)
