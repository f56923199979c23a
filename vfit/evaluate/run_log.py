"""What the log of a localizer's run says: its ranking, its cost, and what it had access to."""

import re
from collections.abc import Sequence
from typing import NamedTuple

RANKING_STARTS = "---- vfit: the ranking ----"
RANKING_ENDS = "---- vfit: end of the ranking ----"
NO_ACCESS = "none"

_ACCESS, _FAILURE = "vfit: access: ", "vfit: no ranking: "


class Access(NamedTuple):
    """What the user gives a localizer beside its files."""

    network: bool
    variables: Sequence[str]

    def log_line(self) -> str:
        granted = ["network", *self.variables] if self.network else self.variables
        return _ACCESS + (", ".join(granted) or NO_ACCESS)


class Cost(NamedTuple):
    """What a localizer spent on one task, as far as that is known."""

    cpu_seconds: float | None = None
    memory_bytes: float | None = None
    tokens: float | None = None
    """A localizer reports these itself, with lines such as `vfit: tokens: 1200`."""


NO_COST = Cost()


def log_ending(cost: Cost, ranking: bytes, failure: str = "") -> bytes:
    """The part of a log after the localizer's own messages."""
    known = ((name, value) for name, value in cost._asdict().items() if value is not None)
    head = "".join(f"\nvfit: {name}: {round(value, 3)}" for name, value in known).encode()
    if failure:
        return head + f"\n{_FAILURE}{failure}\n".encode(errors="replace")
    return head + b"\n%s\n%s\n%s\n" % (RANKING_STARTS.encode(), ranking, RANKING_ENDS.encode())


def access_in(log: str) -> str:
    """The first such line is written before the localizer starts."""
    lines = (line for line in log.splitlines() if line.startswith(_ACCESS))
    return next(lines, NO_ACCESS).removeprefix(_ACCESS)


def cost_in(log: str) -> Cost:
    """vfit's lines follow those of the localizer, so the last ones count. Tokens add up."""
    text = log.rpartition(RANKING_STARTS)[0] or log
    seconds, memory, tokens = (
        list(map(float, re.findall(rf"(?m)^vfit: {name}: (\d{{1,15}}(?:\.\d+)?)$", text)))
        for name in Cost._fields
    )
    spent = seconds[-1] if seconds else None
    return Cost(spent, memory[-1] if memory else None, sum(tokens) if tokens else None)


def failure_in(log: str) -> str:
    """Why a run gave no ranking, if its log ends by saying so."""
    last = log.rstrip().rpartition("\n")[2]
    return last.removeprefix(_FAILURE) if last.startswith(_FAILURE) else ""


def ranking_in(log: str) -> str:
    """The ranking that a run printed. One that was cut off counts as empty."""
    text = log.rstrip()
    if not text.endswith(RANKING_ENDS) or RANKING_STARTS not in text:
        return ""
    return text.removesuffix(RANKING_ENDS).rpartition(RANKING_STARTS)[2].partition("\n")[2]
