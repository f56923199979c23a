"""A command that keeps running in the sandbox, and answers over its standard input, a socket."""

import contextlib
import socket
import threading
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Self

from vfit.errors import VfitError
from vfit.sandbox.permissions import require_container
from vfit.sandbox.sandbox import Command, Sandbox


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
