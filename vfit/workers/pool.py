"""What the local workers and a cluster have in common."""

import re
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from vfit.sandbox.machine import Machine

Unit = TypeVar("Unit")
Item = TypeVar("Item")
Work = Callable[[Unit, Machine], Iterable[Item]]

TICK_SECONDS = 0.5


@dataclass(frozen=True)
class Ended:
    """A unit's last message."""

    failure: str = ""
    """The traceback or the signal, if it did not end by itself."""

    @property
    def cause(self) -> str:
        """The exception alone."""
        lines = self.failure.strip().splitlines()
        start = max((at for at, line in enumerate(lines) if not line.startswith(" ")), default=0)
        return re.sub(r"^vfit\.[\w.]+: ", "", "\n".join(lines[start:]))


class Workers(Protocol):
    @property
    def slots(self) -> int:
        """How many units can run at once."""

    @property
    def splits_work(self) -> bool:
        """Whether anything is gained by a long unit ending early, and handing its rest back."""

    @property
    def limits(self) -> str:
        """How they are enforced, for the record."""

    def run(
        self, work: Work[Unit, Item], units: Iterable[Unit], tick: Callable[[], None] = ...
    ) -> Generator[tuple[Unit, Item | Ended], None, None]:
        """What the units yield, as it arrives. A unit that crashes takes no other with it.

        While any unit runs, `units` is asked again after it ran dry, so results can add work.
        """
