"""Seeded, coverage-guided search for inputs.

Effort is counted in steps, never in seconds, so a search gives the same runs under any load.
"""

from collections.abc import Iterator
from random import Random

from vfit.runners.batch import CODES
from vfit.runners.run import Ending, Run
from vfit.runners.single_file.switched_build import Variant
from vfit.tasks.values import Inputs, Value

RUN_COST = 10_000
"""Starting a run takes about as long as this many steps."""

_EXTRA_INPUTS = (16, 64, 64, 256, 2048)
_LONGEST_WAY = 256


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
        """Of the runs that an assumption rejected, the latest that took the most inputs."""
        self._widest: Run | None = None
        """In a thorough search, the latest run that covered the most."""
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
        """Each new run, and whether it did something new, until about `effort` runs' cost."""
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
            return next((each for each in [random.choice(moved)] if each == each), 0.0)
        flipped = value ^ 1 << random.randrange(32)
        return _wrapped(
            random.choice((value + 1, value - 1, -value, value * 2, value // 2, 0, flipped))
        )


def _wrapped(value: int) -> int:
    return (value + 2**63) % 2**64 - 2**63
