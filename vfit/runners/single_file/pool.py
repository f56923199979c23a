"""A varied pool of inputs on which a program passes."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from vfit.runners.run import Ending, Run
from vfit.runners.single_file.search import Search
from vfit.runners.single_file.switched_build import Variant
from vfit.tasks.values import Inputs

POOL_SIZE = 200
MAX_STEPS = 20_000_000
"""No test runs longer than this on the base."""

_QUICK_STEPS = 100_000
_ROUND_EFFORT = 400
_MAX_ROUNDS = 12
_THOROUGHNESS = 4
_FEW = 5
_LONG_INPUT, _ENDLESS_INPUT = 64, 1024


def step_budget(steps_of_base: int) -> int:
    """A mutant that runs longer than this counts as hanging."""
    return 10 * steps_of_base + 10_000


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
        """Those that did something new come first.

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
        """In rounds that find nothing. Much unreached code is worth more of them."""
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
