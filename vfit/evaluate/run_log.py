"""What the log of a BenchExec run says: a localizer's ranking, and what it had access to."""

from collections.abc import Sequence
from typing import NamedTuple

RANKING_STARTS = "---- vfit: the ranking ----"
RANKING_ENDS = "---- vfit: end of the ranking ----"
NO_ACCESS = "none"

_ACCESS = "vfit: access: "


class Access(NamedTuple):
    """What a benchmark definition gives a localizer beside its files."""

    network: bool
    variables: Sequence[str]

    def log_line(self) -> str:
        granted = ["network", *self.variables] if self.network else self.variables
        return _ACCESS + (", ".join(granted) or NO_ACCESS)


def access_in(log: str) -> str:
    """The first such line is written before the localizer starts."""
    lines = (line for line in log.splitlines() if line.startswith(_ACCESS))
    return next(lines, NO_ACCESS).removeprefix(_ACCESS)


def ranking_in(log: str) -> str:
    """The ranking that a run printed. One that was cut off counts as empty."""
    text = log.rstrip()
    if not text.endswith(RANKING_ENDS) or RANKING_STARTS not in text:
        return ""
    return text.removesuffix(RANKING_ENDS).rpartition(RANKING_STARTS)[2].partition("\n")[2]
