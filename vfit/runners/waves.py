"""Gathers the requests of many items, so that a driver can share its work and its cores among them.

An analysis is written for one item, as if each request were answered at once. Where an answer is
lacking, the call is broken off. A wave then answers many items, and each is called again.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from vfit.runners.runs import Cost, Driver, Request, Runs
from vfit.sandbox.limits import Deadline

Item = TypeVar("Item")
Result = TypeVar("Result")

_WAVE_BYTES = 128 << 20
_FIRST_SECONDS, _GROWTH = 8, 3
"""The first wave and the growth of the others, where an analysis may stop at an early result."""
_SHARE_OF_TIME_LEFT = 1 / 8
"""The items that are under way at the deadline are lost."""


class _Unanswered(Exception):
    def __init__(self, request: Request, cost: Cost) -> None:
        self.request, self.cost = request, cost


@dataclass
class _Call(Generic[Item, Result]):
    item: Item
    answers: list[tuple[Request, Runs]] = field(default_factory=list)
    waits_for: tuple[Request, Cost] | None = None
    results: list[Result] = field(default_factory=list)
    """Its one result, once it has ended."""
    steps: int = 0
    seconds: float = 0
    """Its share of the waves."""


class Waves:
    def __init__(self, driver: Driver, deadline: Deadline) -> None:
        self._driver, self._deadline = driver, deadline
        self._answers: list[tuple[Request, Runs]] | None = None
        """What the item that is being called has got so far."""
        self._steps = 0
        self.seconds_ahead = 0.0
        """The cost of the waves that falls to the items which `each` has yet to yield."""

    def run(self, request: Request) -> Runs:
        runs = next((runs for asked, runs in self._answers or () if asked == request), None)
        if runs is None:
            if self._answers is not None and (cost := self._driver.cost_of(request)):
                raise _Unanswered(request, cost)
            runs = self._driver.run(request)
        self._steps += int(runs.steps.sum()) + self._driver.overhead_of(request)
        return runs

    def each(
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        max_steps: float,
        may_stop: bool,
    ) -> Iterator[tuple[Result, int]]:
        """The result for each item, and its steps. No wave goes far beyond `max_steps`."""
        calls = deque(_Call[Item, Result](item) for item in items)
        self.seconds_ahead, planned_seconds = 0, 0.0
        while calls:
            self._advance(function, first := calls[0])
            if first.results:
                calls.popleft()
                self.seconds_ahead -= first.seconds
                max_steps -= first.steps
                yield first.results[0], first.steps
            else:
                seconds = max(_FIRST_SECONDS, _GROWTH * planned_seconds) if may_stop else math.inf
                seconds = min(seconds, self._deadline.left * _SHARE_OF_TIME_LEFT)
                planned_seconds += self._answer(self._wave(function, calls, max_steps, seconds))

    def _advance(self, function: Callable[[Item], Result], call: _Call[Item, Result]) -> None:
        """Calls the function, unless it has ended or would stop at the same request."""
        if call.results or call.waits_for:
            return
        self._answers, self._steps = call.answers, 0
        try:
            call.results.append(function(call.item))
            call.answers.clear()
        except _Unanswered as unanswered:
            call.waits_for = unanswered.request, unanswered.cost
        finally:
            self._answers, call.steps = None, self._steps

    def _wave(
        self,
        function: Callable[[Item], Result],
        calls: Iterable[_Call[Item, Result]],
        steps: float,
        seconds: float,
    ) -> list[_Call[Item, Result]]:
        """The first calls that wait, as many as the steps, the seconds and the memory allow."""
        waiting, memory = list[_Call[Item, Result]](), _WAVE_BYTES
        for call in calls:
            self._advance(function, call)
            steps -= call.steps
            if call.waits_for:
                waiting.append(call)
                cost = call.waits_for[1]
                steps, seconds = steps - cost.steps, seconds - cost.seconds
                memory -= cost.memory
            if min(steps, seconds, memory) < 0 and len(waiting) >= self._driver.threads:
                break
        return waiting

    def _answer(self, calls: Sequence[_Call[Item, Result]]) -> float:
        """Makes the runs for which the calls wait, and gives the seconds that were planned."""
        asked = [call.waits_for for call in calls if call.waits_for]
        start = self._driver.clock()
        answers = self._driver.run_all([request for request, _ in asked])
        seconds, planned = self._driver.clock() - start, sum(cost.seconds for _, cost in asked)
        self.seconds_ahead += seconds
        for call, (request, cost), runs in zip(calls, asked, answers, strict=True):
            call.answers.append((request, runs))
            call.waits_for = None
            call.seconds += seconds * cost.seconds / planned
        return planned
