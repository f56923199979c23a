"""Where programs are built and run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from vfit.sandbox.container import Container
from vfit.sandbox.deadline import Deadline
from vfit.sandbox.sandbox import Sandbox


@dataclass(frozen=True)
class Machine:
    sandbox: Sandbox
    cache: Path
    wall_seconds: int = 10
    """Per run: the backstop for a loop that counts no steps, in a macro or the C library."""
    idle: list[Container] | None = None
    """None unless containers are reused."""
    deadline: Deadline = field(default_factory=Deadline)
    """For probes and analyses. A program's own tests are always run to their end."""

    @contextmanager
    def reusing_containers(self) -> Iterator["Machine"]:
        """The sandbox's clock has the CPU time of what ran in them only once this ends."""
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
