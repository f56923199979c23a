"""Decides which base goes next, and for how long.

The bases of a family go one at a time, so that each knows which edits the others have published.
Under a time budget, every base gets one turn before any gets a second.
"""

import math
import re
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from vfit.errors import InputError
from vfit.pipeline.jobs import BaseJob, Message, Unfinished
from vfit.tasks.inputs import Entry
from vfit.workers.pool import Ended

_UNITS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}


def parse_duration(text: str) -> float:
    """In seconds."""
    parts = re.findall(r"(\d+\.?\d*)(min|[smhd]|$)|(.)", "".join(text.lower().split()))
    is_valid = all(number and (unit or len(parts) == 1) for number, unit, _ in parts)
    if not is_valid or not (seconds := sum(float(n) * _UNITS[unit] for n, unit, _ in parts)):
        raise InputError(f"--time-budget {text}: expected a time such as 90s, 30m or 1h30m")
    return seconds


class TimeSpent(Exception):
    pass


class TimeBudget:
    def __init__(self, seconds: float = math.inf) -> None:
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._end - time.monotonic(), 0)

    def require_time(self) -> None:
        if not self.left:
            raise TimeSpent


class Turns(Iterator[BaseJob]):
    """It may have more jobs after it ran dry, once a running one has ended."""

    def __init__(
        self,
        entries: Iterable[Entry],
        plan: Callable[[Entry], BaseJob | None],
        budget: TimeBudget,
        slots: int,
    ) -> None:
        self._plan, self._budget, self._slots = plan, budget, slots
        self._new = deque(entries)
        self._held: dict[Entry, str] = {}
        """Those that wait for their first turn, each with its family, which was busy."""
        self._again: dict[Entry, str] = {}
        """Those that wait for another turn."""
        self._running: dict[str, tuple[Entry, str]] = {}
        self._ending_their_turn: set[str] = set()

    def __next__(self) -> BaseJob:
        while entry := self._take():
            if not (job := self._plan(entry)):
                continue
            if (family := job.record.family or entry.label) in self._busy():
                self._held[entry] = family
                continue
            self._running[entry.label] = entry, family
            others = len(self._new) + len(self._held) or len(self._again)
            return replace(job, turn=self._budget.left * min(self._slots / (others + 1), 0.9))
        raise StopIteration

    @property
    def unreached(self) -> list[Entry]:
        return [*self._held, *self._new]

    @property
    def unfinished(self) -> list[Entry]:
        return [*self._again, *(entry for entry, _ in self._running.values())]

    def ends_turn(self, job: BaseJob, message: Message | Ended) -> bool:
        """Whether the message only says that a base makes way for others. It goes on later."""
        label, has_others = job.record.base, bool(self._new or self._held or self._again)
        if isinstance(message, Unfinished) and job.turn < math.inf and has_others:
            self._ending_their_turn.add(label)
            return True
        if isinstance(message, Ended) and label in self._ending_their_turn:
            self._ending_their_turn.remove(label)
            if not message.failure:
                entry, self._again[entry] = self._running.pop(label)
                return True
        return False

    def ended(self, label: str) -> None:
        del self._running[label]

    def _take(self) -> Entry | None:
        self._budget.require_time()
        return self._free(self._held) or (
            self._new.popleft() if self._new else self._free(self._again)
        )

    def _free(self, waiting: dict[Entry, str]) -> Entry | None:
        busy = self._busy()
        entry = next((each for each, family in waiting.items() if family not in busy), None)
        if entry:
            del waiting[entry]
        return entry

    def _busy(self) -> set[str]:
        return {family for _, family in self._running.values()}


def spread(entries: Iterable[Entry], size: Callable[[Entry], int]) -> list[Entry]:
    """The categories take turns, and each gives its smallest base first."""
    by_category = defaultdict(list)
    for entry in sorted(entries, key=size):
        by_category[entry.category].append(entry)
    return [entry for turn in zip_longest(*by_category.values()) for entry in turn if entry]
