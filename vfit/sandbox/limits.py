"""What a run may use, and how this machine can hold it to that."""

import errno
import itertools
import math
import os
import re
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from textwrap import indent

from vfit.errors import InputError

TIME_LIMIT = 30
MEMORY_LIMIT = "4GB"

_MIN_MEMORY = 50 * 10**6
_MAX_MEMORY = 10**15


@dataclass(frozen=True)
class Limits:
    cpu_seconds: int
    memory_bytes: int
    reserves_address_space: bool = False
    """Whether a limit on address space would break the tool, as it does Java and sanitizers."""


@dataclass(frozen=True)
class Enforcement:
    cgroups: bool
    container: bool
    cgroups_remedy: str = field(default="", compare=False)
    """What BenchExec said of the missing cgroups, if anything."""
    container_remedy: str = field(default="", compare=False)
    """What BenchExec said when it could make no container, if anything."""

    @property
    def name(self) -> str:
        limits = "cgroups" if self.cgroups else "rlimits"
        return f"{limits}+container" if self.container else limits

    @property
    def shortfalls(self) -> list[str]:
        """What is weaker here than BenchExec's full set-up, and the fix."""
        found = []
        if not self.cgroups:
            found.append(
                "No usable cgroups: limits are per process (prlimit) plus a wall-time limit. "
                + _advice(
                    self.cgroups_remedy,
                    "For exact limits, set up cgroups as BenchExec's installation guide describes.",
                )
            )
        if not self.container:
            found.append(
                "No user namespaces: programs run without a container, with your rights. "
                + _advice(
                    self.container_remedy, "To isolate them, allow unprivileged user namespaces."
                )
            )
        return found


def _advice(remedy: str, otherwise: str) -> str:
    return f"BenchExec says:\n{indent(remedy, '  ')}" if remedy else otherwise


def parse_size(text: str) -> int:
    """The bytes of a size such as 4GB. As in BenchExec, GB is 10^9, and GiB is 2^30."""
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:([KMGT])(I?))?B?", text.strip().upper())
    if found is None:
        raise InputError(f"--memory-limit {text}: expected a size such as 4GB or 500MB")
    size = float(found[1]) * (1024 if found[3] else 1000) ** " KMGT".index(found[2] or " ")
    if size < _MIN_MEMORY:
        raise InputError(f"--memory-limit {text}: no verifier starts in less than 50MB")
    if size > _MAX_MEMORY:
        raise InputError(f"--memory-limit {text}: expected a size of at most 1000TB")
    return int(size)


@contextmanager
def claimed_cores(count: int) -> Iterator[list[int]]:
    """Cores of this process on which the fewest runs of any vfit on this machine are at work."""
    allowed, chosen = sorted(os.sched_getaffinity(0)), list[int]()
    if count >= len(allowed):
        yield allowed
        return
    places = ((rank, core) for rank in itertools.count() for core in allowed if core not in chosen)
    with ExitStack() as claims:
        while len(chosen) < count:
            rank, core = next(places)
            if claim := _claim(f"vfit-core-{core}-{rank}"):
                claims.enter_context(claim)
                chosen.append(core)
        yield sorted(chosen)


def _claim(name: str) -> socket.socket | None:
    """An abstract socket, which is a lock that needs no file and ends with its process."""
    claim = socket.socket(socket.AF_UNIX)
    try:
        claim.bind(f"\0{name}")
    except OSError as error:
        claim.close()
        if error.errno != errno.EADDRINUSE:
            raise
        return None
    return claim


class OutOfTime(Exception):
    """A deadline has passed. The work that it ends keeps what it has found."""


@dataclass(eq=False)
class Deadline:
    """The moment at which a user's time budget ends."""

    at: float = math.inf
    """Seconds on the monotonic clock."""

    @staticmethod
    def after(seconds: float) -> "Deadline":
        return Deadline(time.monotonic() + seconds)

    def set_after(self, seconds: float) -> None:
        self.at = time.monotonic() + seconds

    @property
    def has_passed(self) -> bool:
        return time.monotonic() >= self.at

    @property
    def left(self) -> float:
        """The seconds that remain, which are 0 once it has passed."""
        return max(self.at - time.monotonic(), 0)

    def seconds_left(self) -> float:
        """The time that remains. Raises OutOfTime if there is none."""
        if (left := self.at - time.monotonic()) <= 0:
            raise OutOfTime
        return left
