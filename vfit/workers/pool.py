"""What local workers and a cluster share: jobs, and the tools that must be the same on each."""

import hashlib
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from typing import Protocol, TypeVar

from vfit import __version__
from vfit.errors import VfitError
from vfit.inject import spatch
from vfit.resources import INSTALLED
from vfit.sandbox.machine import Machine
from vfit.syntax.compiler import clang_version, gcc_version
from vfit.syntax.libclang import library
from vfit.verify.verifier import Configuration, Verifier

JobT = TypeVar("JobT")
Item = TypeVar("Item")
Work = Callable[[JobT, Machine], Iterable[Item]]
Progress = Callable[[int, int], None]
"""Is told again and again how many items are done, and of how many."""

TICK_SECONDS = 0.5

_CODE = (".py", ".c", ".h", ".sh", ".j2", ".yml")


@dataclass(frozen=True)
class Ended:
    """A job's last message."""

    failure: str = ""
    """The traceback or the signal, if the job did not end by itself."""

    @property
    def cause(self) -> str:
        """The exception alone."""
        lines = self.failure.strip().splitlines()
        start = max((at for at, line in enumerate(lines) if not line.startswith(" ")), default=0)
        return re.sub(r"^vfit\.[\w.]+: ", "", "\n".join(lines[start:]))


class Workers(Protocol):
    @property
    def slots(self) -> int:
        """How many jobs can run at once."""

    @property
    def splits_work(self) -> bool:
        """Whether anything is gained by a long job ending early, and handing its rest back."""

    @property
    def limits(self) -> str:
        """How the limits are enforced, for the record."""

    def run(
        self, work: Work[JobT, Item], jobs: Iterable[JobT], tick: Callable[[], None] = ...
    ) -> Generator[tuple[JobT, Item | Ended], None, None]:
        """What the jobs yield, as it arrives. A job that crashes takes no other with it.

        While any job runs, `jobs` is asked again after it ran dry, so results can add work.
        """


def results(
    workers: Workers,
    work: Work[JobT, Item],
    jobs: Iterable[JobT],
    tick: Callable[[], None],
    doing: Callable[[JobT], str],
) -> Iterator[Item]:
    """The items of work that is of no use unless all jobs end. `doing` names one that fails."""
    with closing(workers.run(work, jobs, tick)) as items:
        for job, item in items:
            if not isinstance(item, Ended):
                yield item
            elif item.failure:
                raise VfitError(f"{doing(job)} broke off: {item.cause}")


@dataclass(frozen=True)
class Tools:
    """The tools that a command needs, beside vfit and Clang."""

    coccinelle: bool = False
    verifiers: tuple[Configuration, ...] = ()

    def versions(self) -> dict[str, str]:
        """The versions on this machine. A tool that is missing has the reason instead."""
        askers: dict[str, Callable[[], str]] = {
            "vfit": _own_version,
            "python": lambda: f"{sys.version_info.major}.{sys.version_info.minor}",
            "benchexec": partial(version, "benchexec"),
            "libclang": lambda: library().version,
            "clang": clang_version,
            **({"coccinelle": spatch.version} if self.coccinelle else {}),
            **({"gcc": gcc_version} if self.verifiers else {}),
            **{tool.name: partial(_verifier_version, tool) for tool in self.verifiers},
        }
        found = {}
        for name, ask in askers.items():
            try:
                found[name] = ask()
            except VfitError as error:
                found[name] = f"missing ({error})"
        return found


def differences(found: Mapping[str, str], expected: Mapping[str, str]) -> str:
    differing = (name for name in expected if found.get(name) != expected[name])
    return "; ".join(
        f"{name} is {found.get(name)} there, and {expected[name]} here" for name in differing
    )


def _verifier_version(configuration: Configuration) -> str:
    return Verifier(configuration).version


@cache
def _own_version() -> str:
    """vfit's version with a digest, since two checkouts can differ under one number."""
    files = {path for top in INSTALLED for path in top.rglob("*") if path.suffix in _CODE}
    digests = sorted(hashlib.sha256(path.read_bytes()).digest() for path in files)
    return f"{__version__} (code {hashlib.sha256(b''.join(digests)).hexdigest()[:8]})"
