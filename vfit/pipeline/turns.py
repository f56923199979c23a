"""Decides which base goes next, and for how long.

The bases of a family go one at a time, so that each knows which edits the others have published.
Under a time budget, every base gets one turn before any gets a second. Since the time may
not be enough even for that, the categories share it, as do the families within each, and those
that give more tasks with both kinds of test get more. Where it is not enough, up to half of it
goes to further turns of the bases that gave the most.
"""

import math
import re
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from vfit.errors import InputError
from vfit.pipeline.jobs import BaseJob, Judged, Message, Unfinished
from vfit.pipeline.sharing import Settled
from vfit.sandbox.limits import Deadline
from vfit.tasks.inputs import Entry
from vfit.workers.pool import Ended

_UNITS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}


def parse_duration(text: str) -> float:
    """The seconds in a text such as 1h30m."""
    parts = re.findall(r"(\d+\.?\d*)(min|[smhd]|$)|(.)", "".join(text.lower().split()))
    is_valid = all(number and (unit or len(parts) == 1) for number, unit, _ in parts)
    if not is_valid or not (seconds := sum(float(n) * _UNITS[unit] for n, unit, _ in parts)):
        raise InputError(f"--time-budget {text}: expected a time such as 90s, 30m or 1h30m")
    return seconds


def deadline_for(time_budget: str | None) -> Deadline:
    return Deadline() if time_budget is None else Deadline.after(parse_duration(time_budget))


@dataclass
class _Category:
    waiting: dict[Entry, str] = field(default_factory=dict)
    """The bases that have had no turn, each with its family once that is known."""
    seconds: float = 0
    tasks: int = 0


@dataclass
class _Turn:
    entry: Entry
    family: str
    start: float
    is_further: bool
    """Whether its base has had one before."""
    tasks: int = 0


@dataclass
class _Spent:
    turns: int = 0
    seconds: float = 0
    tasks: int = 0


@dataclass(frozen=True)
class Begun:
    """A base that an earlier run left unfinished."""

    family: str
    tasks_per_second: float


def _charge(seconds: float, tasks: int) -> float:
    """The time that counts as used. Whatever has used the least goes next.

    Time that gave tasks counts for less: a half at 15 tasks a minute, and a 17th at 60.
    """
    return seconds / (1 + (4 * tasks / max(seconds, 1)) ** 2)


class Turns(Iterator[BaseJob]):
    """The jobs in the order of their turns. There may be more once a running one has ended."""

    def __init__(
        self,
        entries: Iterable[Entry],
        plan: Callable[[Entry], BaseJob | None],
        budget: Deadline,
        slots: int,
        has_room: Callable[[Collection[str]], bool] = lambda running: True,
        begun: Mapping[str, Begun] | None = None,
    ) -> None:
        """`has_room` says whether another base may begin beside the running ones.

        `begun` is by label.
        """
        self._has_room = has_room
        self._plan, self._budget, self._slots = plan, budget, slots
        self._categories: dict[str, _Category] = defaultdict(_Category)
        self._again: dict[Entry, str] = {}
        """The bases that wait for another turn, each with its family."""
        self._rates: dict[Entry, float] = {}
        """The tasks per second of each base's latest turn."""
        for entry in entries:
            if earlier := (begun or {}).get(entry.label):
                self._again[entry], self._rates[entry] = earlier.family, earlier.tasks_per_second
            else:
                self._category_of(entry).waiting[entry] = ""
        self._first, self._further = _Spent(), _Spent()
        self._running: dict[str, _Turn] = {}
        self._making_way: set[str] = set()
        self._charged: dict[str, float] = {}
        """The time that counts as used, by family. A family runs out of new edits as it goes."""

    def __next__(self) -> BaseJob:
        while self._has_room(self._running) and (taken := self._take()):
            entry, waiting = taken
            job = self._plan(entry)
            family = (job and job.record.family) or entry.label
            if job and not waiting[entry] and (family in self._busy() or family in self._charged):
                waiting[entry] = family
                continue
            del waiting[entry]
            if job:
                is_further = waiting is self._again
                self._running[entry.label] = _Turn(entry, family, time.monotonic(), is_further)
                self._category_of(entry).seconds += 1  # so that the next worker takes another
                share = self._slots / ((self._new or len(self._again)) + 1)
                return replace(job, turn=self._budget.left * min(share, 0.9))
        raise StopIteration

    @property
    def unreached(self) -> list[Entry]:
        return [entry for category in self._categories.values() for entry in category.waiting]

    @property
    def unfinished(self) -> list[Entry]:
        return [*self._again, *(turn.entry for turn in self._running.values())]

    def makes_way(self, job: BaseJob, message: Message | Ended) -> bool:
        """Whether the message only says that a base's turn is over. It goes on later."""
        label = job.record.base
        if isinstance(message, Unfinished) and job.turn < math.inf and (self._new or self._again):
            self._making_way.add(label)
            return True
        if isinstance(message, Ended) and label in self._making_way and not message.failure:
            turn = self._end(label)
            self._again[turn.entry] = turn.family
            return True
        return False

    def note(self, label: str, message: Settled) -> None:
        if isinstance(message, Judged) and message.judgement.is_headline_task:
            self._running[label].tasks += 1
        elif isinstance(message, Ended):
            self._end(label)

    @property
    def _new(self) -> int:
        return sum(len(category.waiting) for category in self._categories.values())

    def _end(self, label: str) -> _Turn:
        self._making_way.discard(label)
        turn = self._running.pop(label)
        if self._budget.left < math.inf:
            category, seconds = self._category_of(turn.entry), max(time.monotonic() - turn.start, 1)
            spent = self._further if turn.is_further else self._first
            spent.turns, spent.seconds = spent.turns + 1, spent.seconds + seconds
            spent.tasks += turn.tasks
            self._rates[turn.entry] = turn.tasks / seconds
            category.seconds += seconds
            category.tasks += turn.tasks
            charge = _charge(seconds, turn.tasks)
            self._charged[turn.family] = self._charged.get(turn.family, 0) + charge
        return turn

    def _take(self) -> tuple[Entry, dict[Entry, str]] | None:
        """The next base, and the queue that holds it."""
        self._budget.seconds_left()  # raises OutOfTime
        categories = sorted(self._categories.values(), key=lambda e: _charge(e.seconds, e.tasks))
        busy = self._busy()
        if best := self._worth_a_further_turn(busy):
            return best, self._again
        for queue in *(category.waiting for category in categories), self._again:
            if entry := self._least_charged(queue, busy):
                return entry, queue
        return None

    def _least_charged(self, queue: dict[Entry, str], busy: set[str]) -> Entry | None:
        """The first of the free bases whose family has used the least time."""
        best, least = None, math.inf
        for entry, family in queue.items():
            if family not in busy and (charge := self._charged.get(family, 0)) < least:
                best, least = entry, charge
                if not charge:  # as a rule it is the first of thousands
                    break
        return best

    def _worth_a_further_turn(self, busy: set[str]) -> Entry | None:
        """One that gave more than first turns do, if those cannot reach every base anyway."""
        first, time_left = self._first, self._budget.left * self._slots
        if not first.turns or first.seconds * self._new <= first.turns * time_left:
            return None
        free = (entry for entry, family in self._again.items() if family not in busy)
        best = max(free, key=self._rates.__getitem__, default=None)
        is_better = best and self._rates[best] * first.seconds > first.tasks
        return best if is_better and self._further.seconds < first.seconds else None

    def _category_of(self, entry: Entry) -> _Category:
        """A base's category. Without a time budget there is one, so that all keep their order."""
        return self._categories[entry.category if self._budget.left < math.inf else ""]

    def _busy(self) -> set[str]:
        return {turn.family for turn in self._running.values()}
