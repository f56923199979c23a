"""The machine on which programs are built and run, and the commands that keep running on it."""

import contextlib
import shlex
import socket
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Self

from vfit.errors import VfitError
from vfit.sandbox.cleanup import remove_folder
from vfit.sandbox.debugging import build_folder, logged
from vfit.sandbox.limits import Deadline, Limits
from vfit.sandbox.permissions import require_container
from vfit.sandbox.sandbox import MAX_LOG_BYTES, Command, Sandbox
from vfit.tasks.documents import Files

BUILD_SECONDS = 300

_LIMITS = Limits(cpu_seconds=7 * 24 * 3600, memory_bytes=4 * 2**30, reserves_address_space=True)
_SCRIPT = ("sh", "-c", files(__package__).joinpath("container.sh").read_text("utf-8"))


class Closing(ABC):
    """A context manager that closes itself."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class ServerEnded(VfitError):
    pass


class Channel:
    """A command that keeps running in the sandbox, and answers over its standard input."""

    def __init__(self, sandbox: Sandbox, command: Command) -> None:
        require_container(sandbox.enforcement)
        self.failure: BaseException | None = None
        """What kept the command from running, if anything did."""
        self._socket, theirs = socket.socketpair()
        self._replies = self._socket.makefile("rb")
        command = replace(command, channel=theirs.fileno())
        self._thread = threading.Thread(
            target=self._run, args=(sandbox, command, theirs), daemon=True
        )
        self._thread.start()

    def wait_at_most(self, seconds: float) -> None:
        self._socket.settimeout(seconds)

    def ask(self, request: bytes, size: int) -> bytes:
        """Sends the request, and reads that much of the reply."""
        try:
            if request:
                self._socket.sendall(request)
            reply = self._replies.read(size)
        except OSError as error:
            raise VfitError(f"the test server does not answer: {error}") from error
        if len(reply) < size:
            raise ServerEnded("the test server ended early")
        return reply

    def hang_up(self) -> None:
        """Has the command end, and does not wait for that."""
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.hang_up()
        self._replies.close()
        self._socket.close()
        self._thread.join(timeout=30)

    def _run(self, sandbox: Sandbox, command: Command, theirs: socket.socket) -> None:
        with theirs:
            try:
                sandbox.run(command)
            except BaseException as error:  # for the thread that waits for an answer to raise
                self.failure = error


class Container(Closing):
    """A sandboxed folder in which programs are built and run, one after the other.

    Starting a container takes longer than building a small program, so one can serve many.
    """

    def __init__(self, sandbox: Sandbox) -> None:
        require_container(sandbox.enforcement)
        self._sandbox, self._stack = sandbox, ExitStack()
        self._folder = self._stack.enter_context(build_folder("vfit-run-"))

    @cached_property
    def channel(self) -> Channel:
        """The way in. BenchExec clones this process for it, so wait for an answer at once."""
        return Channel(self._sandbox, Command(_SCRIPT, self._folder, _LIMITS))

    def start(self, sources: Files, command: Sequence[str]) -> bool:
        """Whether the command built ./program, which then runs on the channel. Raises VfitError."""
        for left in self._folder.iterdir():
            if left.is_dir() and not left.is_symlink():
                remove_folder(left)
            else:
                left.unlink()
        script = f"exec {shlex.join(command)}".encode()
        for name, content in (sources | {"command": script}).items():
            with (self._folder / name).open("xb") as file:
                file.write(content)
        self.channel.wait_at_most(BUILD_SECONDS)
        with logged(command, self._folder) as entry:
            is_built = self.channel.ask(b"build\n", 1) == b"B"
            entry.ending = "built" if is_built else "failed"
            entry.output = b"" if is_built else self.build_log().encode()
        return is_built

    def build_log(self) -> str:
        with suppress(OSError), (self._folder / "build.log").open("rb") as log:
            return log.read(MAX_LOG_BYTES).decode(errors="replace")
        return ""

    def stop(self, request: bytes) -> bool:
        """Whether the program ended well on this request, so that another may run."""
        with suppress(VfitError):
            return self.channel.ask(request, 1) == b"E"
        return False

    def close(self) -> None:
        self.channel.close()
        self._stack.close()


@dataclass(frozen=True)
class Machine:
    sandbox: Sandbox
    cache: Path
    wall_seconds: int = 10
    """Each run's backstop for a loop that counts no steps, in a macro or the C library."""
    idle: list[Container] | None = None
    """The containers that wait for another program. None unless containers are reused."""
    deadline: Deadline = field(default_factory=Deadline)
    """The end of probes and analyses. A program's own tests are always run to their end."""

    @contextmanager
    def reusing_containers(self) -> Iterator["Machine"]:
        """A machine that keeps its containers. Their CPU time is counted when the block ends."""
        idle: list[Container] = []
        try:
            yield replace(self, idle=idle)
        finally:
            for container in idle:
                container.channel.hang_up()
            for container in idle:
                container.close()

    def container(self) -> Container:
        return self.idle.pop() if self.idle else Container(self.sandbox)
