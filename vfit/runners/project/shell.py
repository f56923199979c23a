"""Runs a project's commands in a sandbox (see agent.c), with vfit's compilers and runtime."""

import logging
import os
import re
import shlex
import signal
import struct
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from vfit.errors import VfitError
from vfit.runners.core import compiled, own_text
from vfit.sandbox.debugging import logged
from vfit.sandbox.limits import Deadline, Limits
from vfit.sandbox.machine import Channel
from vfit.sandbox.outside import Outside, link_allowed_siblings
from vfit.sandbox.sandbox import Command, Sandbox
from vfit.syntax.compiler import behind_launchers, clang
from vfit.tasks.project import ROOT, Project

BUILD_SECONDS = 2 * 3600
TOOLS_FOLDER = "tools"
PROFILES_FOLDER = "tools/profiles"
CALLS_FOLDER, HEADERS_FOLDER, LINKS_FOLDER = "tools/calls", "tools/headers", "tools/links"
"""The folders in which compiler.sh notes its calls and their headers, and keeps what it links."""
OFFERS_FOLDER, MADE_FOLDER = "tools/offers", "tools/made"
"""The folders in which compiler.sh finds kept objects, and leaves new ones."""
GUARDS_FOLDER, SLOTS_FOLDER = "tools/guards", "tools/slots"
"""The folders in which runtime.c finds each binary's guards, and the files of each slot."""

_AGENT = "tools/agent"
_ASAN_OPTIONS = (
    "abort_on_error=1:detect_leaks=0:symbolize=0:allocator_may_return_null=1:"
    "max_allocation_size_mb=2048:handle_segv=0:handle_sigbus=0:handle_sigfpe=0"
)
"""The runtime takes the stack where the sanitizer aborts."""
_PRIVATE_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm")
TEST_MEMORY_BYTES = 4 << 30
_STACK_BYTES = 64 << 20
"""Frames are larger at -O0, and with each probe, which must not fail a test."""
_RUNTIME_FLAGS = ("-shared", "-fPIC", "-ldl", "-lgcc_s", "-Wl,-z,nodelete", "-D_FORTIFY_SOURCE=2")
"""The last flag keeps the runtime from calling a project's own `snprintf`."""
_COMPILERS = ("cc", "gcc", "clang", "c++", "g++", "clang++")
_VERSIONED = re.compile(r"(gcc|g\+\+|clang|clang\+\+)-[\d.]+")

_log = logging.getLogger(__name__)
_CPU_SECONDS, _LEAST_MEMORY, _MEMORY_PER_CORE = 7 * 24 * 3600, 8 * 2**30, 2 * 2**30
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGABRT)
_REQUEST, _REPLY = struct.Struct("<7Q"), struct.Struct("<5Q")


class Toolchain(Enum):
    COUNTING = auto()
    """Clang at -O0, with vfit's coverage and runtime."""
    PLAIN = auto()
    """Clang with the project's own flags, and nothing of vfit's."""
    PROFILING = auto()
    """The plain one with Clang's source-based coverage."""


@dataclass(frozen=True)
class Finished:
    status: int
    """The exit code, or minus the signal."""
    timed_out: bool
    output: bytes
    peak_bytes: int = 0
    """The most memory that one of its processes had in use."""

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
        """`install_toolchain` must have prepared the folder."""
        self._sandbox, self._turn = sandbox, threading.Lock()
        self._outside: Outside | None = None
        self.environment = environment
        self.cpu_seconds = 0.0
        """The CPU time of all commands so far."""
        self.deadline = Deadline()
        variables = {"newEnv": environment}
        private = _PRIVATE_FOLDERS if sandbox.enforcement.container else ()
        memory = max(_LEAST_MEMORY, sandbox.cores * _MEMORY_PER_CORE)
        limits = Limits(_CPU_SECONDS, memory, reserves_address_space=True)
        command = Command([_AGENT, *private], folder, limits, variables)
        self._view = command.view()
        self._channel = Channel(sandbox, command)
        try:  # BenchExec clones this process, and the clone can hang if this thread is at work
            self.run(["true"], folder, 60)
        except VfitError:
            self.close()
            if self._channel.failure:
                raise self._channel.failure from None
            raise

    def shows(self, path: Path) -> bool:
        """Whether commands can read a file. vfit reads no other on their word."""
        return not self._sandbox.enforcement.container or self._view.shows(path)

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
        slot: int = 0,
        memory_bytes: int = TEST_MEMORY_BYTES,
    ) -> Finished:
        """A test may print 64 MiB. What it leaves stays until `sweep`.

        A process of it is killed when it is seen to use more than `memory_bytes`.
        The runtime counts in the files of the `slot`. Without one, it does nothing.
        """
        strings = b"".join(
            os.fsencode(word) + b"\0" for word in (str(folder), *arguments, *variables)
        )
        seconds = min(seconds, self.deadline.seconds_left() + 0.01)
        stack = _STACK_BYTES if is_test and "VFIT_PLAIN" not in self.environment else 0
        sizes = len(arguments), len(strings)
        request = _REQUEST.pack(int(seconds * 1000), is_test, stack, memory_bytes, slot, *sizes)
        with self._turn, logged(arguments, folder, variables) as entry:
            self._channel.wait_at_most(seconds + 60)
            status, timed_out, microseconds, peak, size = _REPLY.unpack(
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
        return Finished(os.waitstatus_to_exitcode(status), bool(timed_out), output, peak)

    def sweep(self) -> bool:
        """Removes the processes that tests have left, and their files in the container's /tmp.

        It says whether there were any.
        """
        with self._turn:
            self._channel.wait_at_most(60)
            return bool(_REPLY.unpack(self._channel.ask(bytes(_REQUEST.size), _REPLY.size))[0])

    def close(self) -> None:
        self._channel.close()


def install_toolchain(
    folder: Path, sanitizes: bool, kind: Toolchain = Toolchain.COUNTING
) -> dict[str, str]:
    """Writes vfit's tools into the folder, and gives the environment in which a build uses them."""
    tools, path = folder / TOOLS_FOLDER, os.environ.get("PATH", os.defpath)
    notes = CALLS_FOLDER, HEADERS_FOLDER, LINKS_FOLDER, OFFERS_FOLDER, MADE_FOLDER
    for name in *notes, GUARDS_FOLDER, "tools/responses":
        (folder / name).mkdir(parents=True)
    runtime = [
        "core.c",
        *(f"project/{name}.c" for name in ("runtime", "forks", "trace", "processes")),
    ]
    programs = {
        folder / _AGENT: compiled(["project/agent.c"], [], "projects"),
        tools / "libvfit.so": compiled(runtime, _RUNTIME_FLAGS, "projects"),
    }
    with suppress(VfitError):  # a machine that cannot build this has no 32-bit projects either
        programs[tools / "libvfit32.so"] = compiled(runtime, [*_RUNTIME_FLAGS, "-m32"], "projects")
    compilers = (tools / name for name in (*_COMPILERS, *_versioned_compilers(path)))
    for program, content in (
        programs | dict.fromkeys(compilers, own_text("project/compiler.sh"))
    ).items():
        program.write_bytes(content)
        program.chmod(0o755)
    return {
        "PATH": f"{tools}{os.pathsep}{path}",
        "HOME": str(folder),
        "CC": f"{tools}/cc",
        "CXX": f"{tools}/c++",
        # A launcher that poses as `clang`, as ccache does, runs the next `clang` on PATH. In a
        # build that is compiler.sh, so the two would call each other without end.
        "VFIT_CLANG": behind_launchers(clang()),
        "CCACHE_DISABLE": "1",  # a call that is answered from a cache would not be noted
        **({"VFIT_SANITIZE": "1", "ASAN_OPTIONS": _ASAN_OPTIONS} if sanitizes else {}),
        **({} if kind is Toolchain.COUNTING else {"VFIT_PLAIN": "1"}),
        **({"VFIT_PROFILES": f"{folder}/{PROFILES_FOLDER}"} if kind is Toolchain.PROFILING else {}),
    }


MORE_FLAGS = "VFIT_FLAGS"
"""The variable whose words those compilers take too."""


def compilers_for(project: Project) -> list[str]:
    """Shell commands after which a build without vfit uses Clang likewise, whatever it calls."""
    flags = "-O0 -w -Wno-error -fdebug-default-version=4 -ftrivial-auto-var-init=pattern"
    if project.is_sanitized:
        flags += " -fsanitize=address"
    script = (
        rf"""'#!/bin/sh\nPATH="%s"\nexec clang --driver-mode=%s "$@" {flags} ${MORE_FLAGS}\n'"""
    )
    return [
        "tools=$(mktemp -d) && trap 'rm -r \"$tools\"' EXIT",
        f"for name in {' '.join(_COMPILERS)}; do",
        "  case $name in *++) mode=g++ ;; *) mode=gcc ;; esac",
        f'  printf {script} "$PATH" $mode >"$tools/$name" && chmod +x "$tools/$name"',
        "done",
        'export PATH="$tools:$PATH" CC=cc CXX=c++',
        *(
            f"export {name}=" + '"$PWD"'.join(map(shlex.quote, value.split(ROOT)))
            for name, value in project.environment.items()
        ),
    ]


def _versioned_compilers(search_path: str) -> set[str]:
    found = set[str]()
    for folder in search_path.split(os.pathsep):
        with suppress(OSError):
            found.update(
                filter(_VERSIONED.fullmatch, (path.name for path in Path(folder).iterdir()))
            )
    return found
