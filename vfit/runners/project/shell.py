"""Runs a project's commands, one after the other, in one sandbox (see agent.c)."""

import logging
import os
import signal
import struct
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from vfit.errors import InputError, VfitError
from vfit.sandbox.channel import Channel
from vfit.sandbox.debugging import logged
from vfit.sandbox.limits import Deadline, Limits
from vfit.sandbox.outside import Outside, link_allowed_siblings
from vfit.sandbox.sandbox import Command, Sandbox
from vfit.syntax.compiler import clang

_log = logging.getLogger(__name__)
_LIMITS = Limits(cpu_seconds=7 * 24 * 3600, memory_bytes=8 * 2**30, reserves_address_space=True)
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGABRT)
_REQUEST, _REPLY = struct.Struct("<5Q"), struct.Struct("<4Q")


@dataclass(frozen=True)
class Finished:
    status: int
    """The exit code, or minus the signal."""
    timed_out: bool
    output: bytes

    @property
    def has_crashed(self) -> bool:
        """A shell reports the crash of its command as 128 and the signal."""
        return self.status < 0 or self.status - 128 in _CRASHES

    @property
    def text(self) -> str:
        return self.output.decode(errors="replace")


class Shell:
    """Commands may write to `folder` alone, and see none of the user's other files."""

    def __init__(self, sandbox: Sandbox, folder: Path, environment: Mapping[str, str]) -> None:
        compile_own("agent.c", folder / "agent")
        self._sandbox = sandbox
        self._outside: Outside | None = None
        self.environment = environment
        self.cpu_seconds = 0.0
        """Of all commands so far."""
        self.deadline = Deadline()
        variables = {"newEnv": environment}
        command = Command(["./agent"], folder, _LIMITS, variables)
        self._view = command.view()
        self._channel = Channel(sandbox, command)
        try:  # BenchExec clones this process, and the clone can hang if this thread is at work
            self.run(["true"], folder, 60)
        except VfitError:
            self.close()
            if self._channel.failure:
                raise self._channel.failure from None
            raise

    def note_copy(self, origin: Path, copy: Path) -> None:
        """Tells the shell of the project in its folder, whose commands may reach outside it."""
        link_allowed_siblings(origin, copy)
        if self._sandbox.enforcement.container:
            self._outside = Outside(self._view, origin, copy)

    def run(
        self,
        arguments: Sequence[str],
        folder: Path,
        seconds: float,
        variables: Sequence[str] = (),
        is_test: bool = False,
    ) -> Finished:
        """A test may use 2 GiB of address space and 64 MiB of stack, and write files of 64 MiB."""
        strings = b"".join(
            os.fsencode(each) + b"\0" for each in (str(folder), *arguments, *variables)
        )
        seconds = min(seconds, self.deadline.seconds_left() + 0.01)
        self._channel.wait_at_most(seconds + 60)
        is_limited = "ASAN_OPTIONS" not in self.environment  # the sanitizer reserves terabytes
        sizes = len(arguments), len(strings)
        request = _REQUEST.pack(int(seconds * 1000), is_test, is_limited, *sizes)
        with logged(arguments, folder, variables) as entry:
            status, timed_out, microseconds, size = _REPLY.unpack(
                self._channel.ask(request + strings, _REPLY.size)
            )
            entry.output = output = self._channel.ask(b"", size)
            entry.ending = "timeout" if timed_out else f"status {os.waitstatus_to_exitcode(status)}"
        self.cpu_seconds += microseconds / 1e6
        self.deadline.seconds_left()  # lest a command that it cut short count as having failed
        if timed_out:
            self._sandbox.wall_timeouts += 1
        if status and self._outside:
            for advice in self._outside.advice(" ".join([*arguments, os.fsdecode(output)])):
                _log.warning(advice)
        return Finished(os.waitstatus_to_exitcode(status), bool(timed_out), output)

    def close(self) -> None:
        self._channel.close()


def compile_own(name: str, output: Path, *flags: str) -> None:
    """One of this package's C files."""
    finished = subprocess.run(
        [clang(), "-O2", "-w", *flags, "-x", "c", "-", "-o", output],
        input=files(__package__).joinpath(name).read_text(encoding="utf-8"),
        capture_output=True,
        text=True,
        check=False,
    )
    if finished.returncode != 0:
        raise InputError(f"Clang cannot build ({finished.stderr.strip()[:200]}); see 'vfit doctor'")
