"""A sandboxed folder in which programs are built and run, one after the other.

Starting a container takes longer than building a small program, so one can serve many.
"""

import shlex
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from importlib.resources import files
from pathlib import Path

from vfit.errors import VfitError
from vfit.sandbox.channel import Channel
from vfit.sandbox.closing import Closing
from vfit.sandbox.limits import Limits
from vfit.sandbox.sandbox import MAX_LOG_BYTES, Command, Sandbox
from vfit.tasks.documents import Files

BUILD_SECONDS = 300

_LIMITS = Limits(cpu_seconds=7 * 24 * 3600, memory_bytes=4 * 2**30, reserves_address_space=True)
_SCRIPT = ("sh", "-c", files(__package__).joinpath("container.sh").read_text("utf-8"))


class Container(Closing):
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox, self._top = sandbox, Path(tempfile.mkdtemp(prefix="vfit-run-"))
        self._folder = self._top / "work"
        self._folder.mkdir()

    @cached_property
    def channel(self) -> Channel:
        """BenchExec clones this process, so use it only just before waiting for an answer."""
        command = Command(_SCRIPT, self._folder, self._top / "log", _LIMITS, isolated=True)
        return Channel(self._sandbox, command)

    def start(self, sources: Files, command: Sequence[str]) -> bool:
        """Whether the command built ./program, which then runs on the channel. Raises VfitError."""
        for left in self._folder.iterdir():
            (shutil.rmtree if left.is_dir() and not left.is_symlink() else Path.unlink)(left)
        for name, content in (
            sources | {"command": f"exec {shlex.join(command)}".encode()}
        ).items():
            with (self._folder / name).open("xb") as file:
                file.write(content)
        self.channel.wait_at_most(BUILD_SECONDS)
        return self.channel.ask(b"build\n", 1) == b"B"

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
        shutil.rmtree(self._top, ignore_errors=True)
