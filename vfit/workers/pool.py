"""What the local workers and a cluster have in common."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol, TypeVar

from vfit.errors import VfitError
from vfit.sandbox.machine import Machine

JobT = TypeVar("JobT")
Item = TypeVar("Item")
Work = Callable[[JobT, Machine], Iterable[Item]]
Progress = Callable[[int, int], None]
"""Is told again and again how many items are done, and of how many."""

TICK_SECONDS = 0.5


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
