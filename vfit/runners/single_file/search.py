"""Seeded, coverage-guided search for inputs, and the pool of those on which a program passes.

Effort is counted in steps, never in seconds, so a search gives the same runs under any load.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from vfit.runners.runs import CODES, Ending
from vfit.runners.single_file.run import Run
from vfit.runners.single_file.switched_build import Variant
from vfit.tasks.values import Inputs, Value

RUN_COST = 10_000
"""Starting a run takes about as long as this many steps."""

_EXTRA_INPUTS = (16, 64, 64, 256, 2048)
_LONGEST_WAY = 256
POOL_SIZE = 200
MAX_STEPS = 20_000_000
"""No test runs longer than this on the base."""

_QUICK_STEPS = 100_000
_ROUND_EFFORT = 400
_MAX_ROUNDS = 12
_THOROUGHNESS = 4
_FEW = 5
_LONG_INPUT, _ENDLESS_INPUT = 64, 1024


def cost(run: Run) -> int:
    return (
        10**12 if run.outcome is Ending.TIMED_OUT else RUN_COST + run.steps + 20 * run.input_count
    )


class Search:
    def __init__(
        self, variant: Variant, random: Random, max_steps: int, is_thorough: bool = False
    ) -> None:
        self._is_thorough, self._extras = is_thorough, _EXTRA_INPUTS + (640,) * is_thorough
        self.max_steps = max_steps
        self._variant, self._random = variant, random
        self._parents: list[Run] = []
        self._seen = 0
        self._furthest: Run | None = None
        """The latest run that took the most inputs, of those that an assumption rejected."""
        self._widest: Run | None = None
        """The latest run that covered the most, in a thorough search."""
        self._states: set[int] = set()
        self._ways: list[Inputs] = []
        """Inputs for each state that the globals were left in, where the build reports that."""

    def consider(self, run: Run) -> bool:
        """Breed from the run if it did something new, and say whether it did."""
        if self._is_thorough and run.input_count <= _LONGEST_WAY:
            self._widest = max(run, self._widest or run, key=lambda each: each.covered.bit_count())
        if run.outcome is Ending.REJECTED and (
            self._furthest is None or run.input_count >= self._furthest.input_count
        ):
            self._furthest = run
        if run.globals and run.globals not in self._states and run.input_count <= _LONGEST_WAY:
            self._states.add(run.globals)
            self._ways.append(run.inputs)
        hits = int.from_bytes(run.hits, "little") << 8 * len(Ending) | 1 << CODES[run.outcome]
        if is_new := bool(hits & ~self._seen):
            self._seen |= hits
            self._parents.append(run)
        return is_new

    def runs(self, effort: int) -> Iterator[tuple[Run, bool]]:
        """Gives each new run and whether it did something new, for about `effort` runs' cost."""
        left = effort * RUN_COST
        while left > 0:
            extra, seed = self._random.choice(self._extras), self._random.getrandbits(64)
            run = self._variant.run(self._next_inputs(), self.max_steps, extra=extra, seed=seed)
            left -= cost(run)
            yield run, self.consider(run)
            if not run.input_count:
                return  # a program that reads nothing has one run

    def _next_inputs(self) -> Inputs:
        random = self._random
        choice = random.random()
        if not self._parents or choice < 0.25:
            return ()
        if self._widest and 0.4 < choice < 0.65:
            return self._varied(self._widest, from_end=False)
        if len(self._ways) > 1 and choice > 0.8:
            # The last input may be the one that ended the run. The runtime draws what follows.
            way = self._ways[int(len(self._ways) * random.random() ** 0.5)]
            return way[: len(way) - random.randrange(2)]
        if self._furthest is not None and choice < 0.4:
            return self._varied(self._furthest, from_end=True)
        # Later parents reach further, so they get more turns.
        parent = self._parents[int(len(self._parents) * random.random() ** 0.5)]
        return self._varied(parent, from_end=random.random() < 0.3)

    def _varied(self, parent: Run, from_end: bool) -> Inputs:
        random, inputs = self._random, list(parent.inputs)
        if not inputs:
            return ()
        back = min(int(random.expovariate(0.7)), len(inputs) - 1)
        at = len(inputs) - 1 - back if from_end else random.randrange(len(inputs))
        if self._is_thorough and random.random() < 0.3:  # a condition often ties two inputs
            inputs[at] = inputs[at - min(random.randint(1, 4), at)] = random.randrange(16)
            return tuple(inputs)
        choice = random.random()
        if choice < 0.25:
            return tuple(inputs[:at])  # the runtime draws the rest
        if choice < 0.6 and parent.comparisons:
            self._solve(inputs, at, random.choice(parent.comparisons))
        elif choice < 0.7:
            other = random.choice(self._parents).inputs
            inputs[at:] = other[random.randrange(len(other) + 1) :]
        elif choice < 0.8:
            inputs[at] = random.choice(random.choice(self._parents).inputs or (0,))
        else:
            inputs[at] = self._nudged(inputs[at])
        return tuple(inputs)

    def _solve(self, inputs: list[Value], at: int, comparison: tuple[int, int]) -> None:
        """Move an input so that a comparison comes out equal, or just beside that."""
        have, want = comparison if self._random.random() < 0.7 else comparison[::-1]
        want += self._random.choice((0, 0, 1, -1))
        holders = [index for index, value in enumerate(inputs) if value in (have, have % 2**32)]
        if holders:
            inputs[min(holders, key=lambda index: abs(index - at))] = _wrapped(want)
        elif isinstance(value := inputs[at], int):
            inputs[at] = _wrapped(value + self._random.choice((1, 1, -1)) * (want - have))

    def _nudged(self, value: Value) -> Value:
        random = self._random
        if isinstance(value, float):
            moved = (-value, value * 2, value / 2, value + 1, value * random.uniform(0.9, 1.1))
            return 0.0 if math.isnan(chosen := random.choice(moved)) else chosen
        flipped = value ^ 1 << random.randrange(32)
        return _wrapped(
            random.choice((value + 1, value - 1, -value, value * 2, value // 2, 0, flipped))
        )


def _wrapped(value: int) -> int:
    return (value + 2**63) % 2**64 - 2**63


class Pool:
    def __init__(self, base: Variant, random: Random, is_thorough: bool = False) -> None:
        """A thorough search goes on for longer, as is needed where no verifier helps it."""
        self._is_thorough = is_thorough
        self.failing: list[Run] = []
        """Runs on which the base itself calls `reach_error`."""
        self.covered = 0
        """The marks that any run hit."""
        self.reads_inputs = False
        self.endings: Counter[Ending] = Counter()
        self._base = base
        self._search = Search(base, random, _QUICK_STEPS, is_thorough)
        self._new: dict[bytes, Run] = {}
        self._others: dict[bytes, Run] = {}
        self._explore()
        if not self._new and not self._others:
            self._search.max_steps = MAX_STEPS
            self._explore()

    def add(self, inputs: Inputs) -> None:
        """Take inputs from a verifier, and search on from them."""
        for extra in (0, _LONG_INPUT):
            run = self._base.run(inputs, MAX_STEPS, extra=extra)
            self._keep([(run, self._search.consider(run))])
        self._explore()

    def runs(self) -> list[Run]:
        """The runs, of which those that did something new come first.

        A run that stops for want of inputs is left out if a complete one covers all it does.
        """
        found = [*self._new.values(), *self._others.values()]
        complete = {run.covered for run in found if run.outcome is Ending.ENDED}
        return [
            run
            for run in found
            if run.outcome is Ending.ENDED or all(run.covered & ~other for other in complete)
        ][: max(POOL_SIZE, len(self._new))]

    def _explore(self) -> None:
        """Search in rounds, until one finds nothing new and few inputs that the pool lacks."""
        quiet = 0
        for _ in range(_MAX_ROUNDS * (_THOROUGHNESS if self._is_thorough else 1)):
            size = len(self._others)
            progress = self._keep(self._search.runs(_ROUND_EFFORT))
            filling = size + _FEW <= len(self._others) < POOL_SIZE
            quiet = 0 if progress or filling else quiet + 1
            if not self.reads_inputs or quiet >= self._patience:
                return

    @property
    def _patience(self) -> int:
        """The rounds that may find nothing. Much unreached code is worth more of them."""
        misses_most = self.covered.bit_count() < self._base.server.marks / 2
        return _THOROUGHNESS * (1 + misses_most) if self._is_thorough else 1

    @property
    def _long_input(self) -> int:
        """A program that never ends by itself may take many inputs for each round of its loop."""
        return (
            _ENDLESS_INPUT if self._is_thorough and not self.endings[Ending.ENDED] else _LONG_INPUT
        )

    def _keep(self, runs: Iterable[tuple[Run, bool]]) -> bool:
        progress = False
        for run, is_new in runs:
            progress |= is_new
            self.endings[run.outcome] += 1
            self.reads_inputs |= bool(run.input_count)
            reaches_more = is_new and bool(run.covered & ~self.covered)
            self.covered |= run.covered if is_new else 0
            bulky = run.outcome is Ending.EXHAUSTED and run.input_count > self._long_input
            if run.failed and len(self.failing) < 10:
                self.failing.append(run)
            elif run.passed and (reaches_more or not bulky):
                if is_new:
                    self._new[run.packed_inputs] = run
                elif len(self._others) < 3 * POOL_SIZE and run.packed_inputs not in self._new:
                    self._others[run.packed_inputs] = run
        return progress
