"""The engine, through which every analysis runs a faulty program and its mutants."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from vfit.errors import VfitError
from vfit.runners.runs import (
    CODES,
    Driver,
    Ending,
    Numbers,
    PlacedEdit,
    Request,
    Runs,
    Unobservable,
)
from vfit.runners.waves import Item, Result, Waves
from vfit.sandbox.limits import Deadline, OutOfTime
from vfit.spectra.analyses import Analysis
from vfit.spectra.formulas import Flags, Floats, Integers, divide, ochiai
from vfit.spectra.observations import Observations
from vfit.syntax.node import Node
from vfit.syntax.operators import Operators
from vfit.syntax.probes import Probe
from vfit.tasks.suite import NamedTest
from vfit.wording import some

OUT_OF_TIME = "the time budget ended"
_QUICK_STEPS, _SLOW_STEPS = 10**6, 2 * 10**7
"""A project's tests cost alike up to the first, and no guided probe meets one past the second."""


class Shortfall(VfitError):
    """An analysis does not apply to a program, or has reached a limit. The message says which."""


@dataclass(frozen=True)
class Effect:
    """What a mutant does to each test: a row of a `ProbeTable`, which explains the fields."""

    tried: Flags
    passes: Flags
    kills: Flags
    aborts: Flags
    advances: Flags
    distance: Floats
    detour: Flags | None = None
    """The blocks that passing tests newly enter as it makes them fail. None if it breaks none."""

    def __or__(self, other: "Effect") -> "Effect":
        """The effect on the tests that either has tried."""
        pairs = ((getattr(other, name), getattr(self, name)) for name in CELLS)
        cells = (np.where(other.tried, new, old) for new, old in pairs)
        return Effect(**dict(zip(CELLS, cells, strict=True)), detour=other.detour)


CELLS = tuple(part.name for part in fields(Effect))[:-1]
"""The fields of an effect that have an entry per test."""


class Engine:
    """Builds mutants when they are needed, counts their steps, and keeps the deadline."""

    def __init__(self, driver: Driver, deadline: Deadline) -> None:
        """Runs the program's tests, to their end. Raises Unobservable."""
        self.driver, self.effort, self.deadline = driver, driver.effort, deadline
        self.baseline = driver.run_tests()
        self.observed = self.baseline.observed
        self.shortfalls: dict[str, None] = {}
        """The reasons why the present analysis is incomplete."""
        self.flaky = np.zeros(len(self.observed.failing), bool)
        """The tests that have ended otherwise in a later build, and are no longer run."""
        self.analyses: dict[str, Analysis] = {}
        """The analyses that have been made."""
        self.guide: dict[int, float] | None = None
        self._probes: dict[tuple[int, int, int], tuple[int, list[Probe]]] = {}
        self._planned, self._is_built = set[PlacedEdit](), True
        self._reference = deepcopy(self.baseline.runs)
        """The program's own runs, against which those of mutants are held."""
        self._sizes = self._reference.blocks.sum(axis=1)
        self._is_current = np.zeros(len(self.flaky), bool)
        """Whether each test's reference is from the present build."""
        self._covers = True
        self._waves = Waves(driver, deadline)

    def suspicious_lines(self) -> dict[int, float]:
        """The places that a failing test covers, with scores from 0 to 1, highest first.

        The scores are Ochiai's, unless a first ranking has been set as the `guide`.
        """
        if self.guide is not None:
            return self.guide
        scores = ochiai(self.observed.spectrum)
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
        return dict(zip(self.observed.lines[order].tolist(), scores[order].tolist(), strict=True))

    def shortest(self, tests: Flags, most: int) -> list[int]:
        """The shortest of these tests: as many as the effort allows, and at least one."""
        steps = self.baseline.steps
        order = sorted(np.flatnonzero(tests).tolist(), key=steps.__getitem__)[:most]
        is_within = np.cumsum([steps[test] for test in order]) <= self.effort.test_steps
        return order[: max(1, int(is_within.sum()))]

    def telling(self, tests: Flags, most: int) -> list[int]:
        """The passing tests that a probe meets: in a project, quick ones most like a failing one.

        Probes then share their tests, and so can be forked from few runs.
        """
        if not self.baseline.traces:
            return self.shortest(tests, most)
        return list(map(int, self._by_likeness[tests[self._by_likeness]][:most]))

    @cached_property
    def _by_likeness(self) -> Integers:
        blocks = self.baseline.runs.blocks
        failing = blocks[self.observed.failing].any(axis=0)
        shared = blocks[:, failing].sum(axis=1)
        likeness = divide(shared, blocks.sum(axis=1) + failing.sum() - shared)
        steps = np.array(self.baseline.steps)
        is_beside = np.isin(steps, steps[self.observed.failing])  # its run is made anyway
        costs = np.where(is_beside, _QUICK_STEPS, steps.clip(_QUICK_STEPS))
        order = np.lexsort((-likeness, np.ceil(np.log10(costs))))
        return order[costs[order] <= _SLOW_STEPS]

    def probes_on(self, place: int, seed: int, operators: Operators) -> tuple[int, list[Probe]]:
        """A place's line as the parse of its probes counts it, and those in their seeded order."""
        self.deadline.seconds_left()
        if (key := (place, seed, id(operators))) not in self._probes:
            found = self.driver.probes_at(place, seed)
            self._probes[key] = (found[1], found[0].on(found[1], operators)) if found else (0, [])
        return self._probes[key]

    def editable_on(self, place: int, seed: int) -> Iterable[Node]:
        """The statements and expressions of a place that a mutant may change."""
        self.deadline.seconds_left()
        found = self.driver.probes_at(place, seed)
        return found[0].editable_on(found[1]) if found else ()

    def add(self, mutants: Sequence[PlacedEdit]) -> None:
        """Makes these mutants ready to run. Earlier ones go, unless these were all among them."""
        if not self._planned.issuperset(mutants):
            self.driver.plan(mutants)
            self._planned, self._is_built = set(mutants), False

    def switched(self, mutants: Sequence[PlacedEdit]) -> list[PlacedEdit]:
        """Adds and builds mutants, and gives those that are part of the build."""
        self.add(mutants)
        self.build()
        return list(filter(self.driver.is_switched, mutants))

    def build(self) -> None:
        if not self._is_built:
            self.deadline.seconds_left()
            self.driver.build()
            self._is_built, self._is_current[:] = True, False

    def run(self, request: Request) -> Runs:
        """Raises NotBuilt."""
        self.build()
        self.deadline.seconds_left()
        return self._waves.run(request)

    def effect(self, mutant: PlacedEdit, tests: Sequence[int] | None = None) -> Effect:
        """What a mutant does to these tests, or to all. Only those that reach it are run.

        Raises NotBuilt.
        """
        self.build()
        tried = np.full(len(self.flaky), tests is None)
        tried[[] if tests is None else list(tests)] = True
        at = self._with_reference(
            np.flatnonzero(tried & self.driver.reaching(mutant)), tests is None
        )
        runs = self.run(Request(at.tolist(), mutant, covers=tests is None))
        before = self._reference
        ends_otherwise = runs.ending != before.ending[at]
        fails_elsewhere = (runs.stack != before.stack[at]) & (
            before.ending[at] >= CODES[Ending.FAILED]
        )
        shared = (runs.blocks & before.blocks[at]).sum(axis=1)
        cosine = np.sqrt(shared**2 / np.maximum(runs.blocks.sum(axis=1) * self._sizes[at], 1))
        kills, aborts, advances = np.zeros((3, len(tried)), bool)
        passes, distance = ~self.observed.failing, (self._sizes == 0) * 1.0
        effect = Effect(tried, passes, kills, aborts, advances, distance)
        effect.passes[at], effect.distance[at] = runs.passes, 1 - cosine
        effect.kills[at] = ends_otherwise | (runs.result != before.result[at]) | fails_elsewhere
        effect.aborts[at] = ends_otherwise & (runs.ending > CODES[Ending.FAILED])
        is_longer = self.is_longer(runs.steps, before.steps[at])
        effect.advances[at] = effect.kills[at] & ~effect.aborts[at] & is_longer
        if (broken := before.passes[at] & (runs.ending == CODES[Ending.FAILED])).any():
            return replace(effect, detour=(runs.blocks & ~before.blocks[at])[broken].any(axis=0))
        return effect

    @staticmethod
    def is_longer(steps: Numbers, before: Numbers | int) -> Flags:
        """Whether runs are longer than a mutant's own few steps explain."""
        return np.asarray(steps > 1.01 * before + 10)

    def each(
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        max_steps: float = math.inf,
        may_stop: bool = False,
    ) -> Iterator[Result]:
        """Calls a function that runs mutants on each item, and yields the results in order.

        The function may be called again for an item, so it must change nothing. Raises Shortfall
        once the results so far took more than `max_steps`, so that the same items get done on any
        number of cores. `may_stop` says that the caller may want only the first results.
        """
        self.build()
        spent, results = 0, self._waves.each(function, items, max_steps, may_stop)
        for _ in items:
            if spent > max_steps:
                raise Shortfall(f"it stopped after {max_steps:,} statements")
            result, steps = next(results)
            spent += steps
            yield result

    def clock(self) -> float:
        """The driver's clock, less the cost of the runs whose items `each` has yet to yield."""
        return self.driver.clock() - self._waves.seconds_ahead

    def fall_short(self, reason: str) -> None:
        self.shortfalls[reason] = None

    @contextmanager
    def until_stopped(self) -> Iterator[None]:
        """Leaves the block at a shortfall or at the deadline. What it has found by then stays."""
        try:
            yield
        except Shortfall as shortfall:
            self.fall_short(str(shortfall))
        except OutOfTime:
            self.fall_short(OUT_OF_TIME)

    def finish(self, observed: Observations) -> Observations:
        """Frees the mutants, and gives the observations with their cost and their last notes."""
        tests = zip(self.baseline.tests, self.flaky, strict=True)
        if flaky := [
            test.name for test, is_flaky in tests if is_flaky and isinstance(test, NamedTest)
        ]:
            note = f"Ended otherwise in a later build, and was not run on probes: {some(flaky)}"
            observed = replace(observed, notes=(*observed.notes, note))
        return self.driver.finish(observed)

    def _with_reference(self, tests: Integers, covers: bool) -> Integers:
        """Runs these tests once in the present build, and gives those that are not flaky."""
        if covers != self._covers:  # a driver may then run the tests in another way
            self._covers, self._is_current[:] = covers, False
        if len(new := tests[~self._is_current[tests]]):
            runs = self.driver.run(Request(new.tolist(), covers=covers))
            for part in fields(runs):
                getattr(self._reference, part.name)[new] = getattr(runs, part.name)
            self._sizes[new], self._is_current[new] = runs.blocks.sum(axis=1), True
            self.flaky[new] |= runs.passes == self.observed.failing[new]
            if self.baseline.is_recorded and self.flaky.any():
                raise Unobservable("its tests end otherwise when it is built again")
        return tests[~self.flaky[tests]]
