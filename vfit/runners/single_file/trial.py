"""Tries one mutant on the pool's inputs and on inputs of its own, and chooses among its runs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import product, zip_longest
from operator import or_
from random import Random

from vfit.runners.runs import Ending, step_budget
from vfit.runners.single_file.run import Run, packed_values
from vfit.runners.single_file.search import MAX_STEPS, RUN_COST, Search, cost
from vfit.runners.single_file.server import VARYING_FILL
from vfit.runners.single_file.switched_build import Variant
from vfit.tasks.fault import Difficulty
from vfit.tasks.result import Result
from vfit.tasks.suite import BehaviourTest
from vfit.tasks.values import Inputs

# In the cost of that many short runs.
_POOL_EFFORT = 400
_QUIET_EFFORT = 40
_SEARCH_EFFORT = 300
_VARIETY_EFFORT = 100

MORE_INPUTS = 64
"""Drawn so that a run ends, where the run that it is compared with has ended."""

_ENOUGH = 10
_REFILLED_RUNS = 20
FILLS = (0x00, VARYING_FILL | 0x41, 0x01, 0x80, 0xFE)
_KEPT_RUNS = 4096


class Trial:
    def __init__(self, mutant: Variant, pool: Sequence[Run], random: Random) -> None:
        self.failing: dict[bytes, Run] = {}
        self.passing: dict[bytes, Run] = {}
        """Runs of the mutant by their inputs, among them the base's runs that do not reach it."""
        self.refilled_failure: tuple[Run, int] | None = None
        """A run that passes, but fails with this byte in uninitialized memory."""
        self.reads_inputs = False
        self.reached = False
        self.survives_a_run = False
        """Whether some run reaches the mutated place and still passes."""
        self._mutant, self._pool = mutant, pool
        self._differs = False
        self._other_ends: Counter[Ending] = Counter()
        self._pool_tried = self._pool_failures = 0
        longest = max((run.steps for run in pool), default=MAX_STEPS // 10)
        self._search = Search(mutant, random, step_budget(longest))

    def find_failure(self) -> bool:
        """A mutant that never strays from the base's trace gets less of a search."""
        self._run_pool()
        if not self.failing and (self.reached or not self._pool):
            self._search_on(
                _SEARCH_EFFORT if self._differs else _QUIET_EFFORT, stop_at_failure=True
            )
        if not self.failing and self._pool_rests_on_uninitialized():
            self._try_other_fills(self._reaching()[:_REFILLED_RUNS])
        return bool(self.failing or self.refilled_failure)

    def survives_the_pool(self) -> bool:
        self._run_pool(stop_at_failure=True)
        return not self.failing and (self.survives_a_run or not self.reached)

    def looks_safe(self) -> bool:
        """A mutant that reads uninitialized memory does not, as a verifier tries every content."""
        return self.survives_the_pool() and not self._pool_rests_on_uninitialized()

    def replay(self, inputs: Inputs) -> Run:
        """Run a verifier's counterexample."""
        run = self._mutant.run(inputs, MAX_STEPS)
        self._search.consider(run)
        self._note(run)
        self._try_other_fills([run] if run.passed else [])
        return run

    def diversify(self) -> None:
        """Look for more of whichever outcome is scarce."""
        if min(len(self.failing), len(self.passing)) < _ENOUGH:
            self._search_on(_VARIETY_EFFORT)

    @property
    def usual_end(self) -> Ending:
        """The commonest ending of the runs that neither passed nor failed."""
        return self._other_ends.most_common(1)[0][0]

    def difficulty(self) -> Difficulty | None:
        """Over the pool alone, which is the same for all mutants of the base."""
        tried = self._pool_tried
        return Difficulty.of(self._pool_failures, tried) if tried else None

    def repeats(self, run: Run) -> bool:
        return self._mutant.run(run.inputs, step_budget(run.steps)).outcome is run.outcome

    def rests_on_uninitialized(self, run: Run) -> bool:
        """Whether the run reads memory that nothing wrote."""
        steps = step_budget(run.steps)
        one, other = (self._mutant.run(run.inputs, steps, fill=fill) for fill in FILLS[:2])
        return one.trace != other.trace

    def _reaching(self) -> list[Run]:
        return [run for run in self._pool if self._mutant.is_reached_by(run)]

    def _pool_rests_on_uninitialized(self) -> bool:
        reaching = self._reaching()
        return any(map(self.rests_on_uninitialized, reaching[:1] + reaching[1:][-2:]))

    def _try_other_fills(self, runs: list[Run]) -> None:
        for passing, fill in product(runs, FILLS):
            run = self._mutant.run(passing.inputs, step_budget(passing.steps), fill=fill, extra=16)
            if run.failed:
                self.refilled_failure = run, fill
                return

    def _run_pool(self, stop_at_failure: bool = False) -> None:
        spent = 0
        for original in self._pool:
            run = original
            if self._mutant.is_reached_by(original):
                limit = _POOL_EFFORT if self._differs else _QUIET_EFFORT
                if spent >= limit * RUN_COST:
                    break
                run = self._mutant.run(original.inputs, step_budget(original.steps))
                if run.outcome is Ending.INCOMPARABLE and original.outcome is Ending.ENDED:
                    steps = step_budget(original.steps)
                    run = self._mutant.run(original.inputs, steps, extra=MORE_INPUTS)
                spent += cost(run)
                self.reached = True
                self.survives_a_run |= run.passed
                self._differs |= (run.outcome, run.trace) != (original.outcome, original.trace)
                self._search.consider(run)
            self._pool_tried += 1
            self._pool_failures += run.failed
            self._note(run)
            if stop_at_failure and self.failing:
                return

    def _search_on(self, effort: int, stop_at_failure: bool = False) -> None:
        for run, _ in self._search.runs(effort):
            # A run that is cut short says little, and there are enough of them in the pool.
            if run.outcome is not Ending.EXHAUSTED:
                self._note(run)
            if stop_at_failure and self.failing:
                return

    def _note(self, run: Run) -> None:
        self.reads_inputs |= run.outcome is Ending.EXHAUSTED or bool(run.input_count)
        if run.failed or run.passed:
            (self.failing if run.failed else self.passing).setdefault(run.packed_inputs, run)
        else:
            self._other_ends[run.outcome] += 1


def most_varied_first(runs: Iterable[Run]) -> Iterator[Run]:
    """One of each coverage, then a second of each, and so on. Short inputs and runs come first."""
    by_coverage: dict[int, dict[bytes, list[Run]]] = {}
    for run in sorted(runs, key=lambda run: (run.input_count, run.steps)):
        by_coverage.setdefault(run.covered, {}).setdefault(run.hits, []).append(run)
    return _in_turn(_in_turn(by_counts.values()) for by_counts in by_coverage.values())


def _in_turn(groups: Iterable[Iterable[Run]]) -> Iterator[Run]:
    return (run for turn in zip_longest(*groups) for run in turn if run is not None)


class BehaviourOracle:
    def __init__(
        self,
        base: Variant,
        pool: Sequence[Run],
        ignores_output: bool,
        ignored_globals: tuple[str, ...],
    ) -> None:
        """The base's build must leave out the `ignored_globals`."""
        self._base, self._ignores_output, self._ignored = base, ignores_output, ignored_globals
        self._max_steps = step_budget(max((run.steps for run in pool), default=0))
        complete = (run.covered for run in pool if run.outcome is Ending.ENDED)
        self._in_complete_runs = reduce(or_, complete, 0)
        self._run_base = lru_cache(_KEPT_RUNS)(self._run_base_anew)

    def judge(self, run: Run, given: Inputs) -> Run:
        """The run with the outcome that this oracle gives it, and the inputs that a test needs.

        Those are the inputs that it took, and any more that the base takes: `given` ones first.
        """
        if not (run.passed or run.failed):
            return run
        packed = run.packed_inputs
        unread = given[len(run.inputs) :] if run.input_count < len(given) else ()
        if unread or (
            run.outcome is Ending.ENDED and self._run_base(packed).outcome is Ending.EXHAUSTED
        ):
            on_base = self._run_base(packed_values(run.inputs + unread), MORE_INPUTS)
            packed = packed_values(run.inputs + on_base.inputs[len(run.inputs) :])
        outcome = run.outcome if run.failed else self._outcome(run, self._run_base(packed))
        is_same = outcome is run.outcome and packed is run.packed_inputs
        return run if is_same else replace(run, outcome=outcome, packed_inputs=packed)

    def test(self, run: Run) -> BehaviourTest | None:
        """The test of a run's inputs, or None if the base has no result on them."""
        on_base = self._run_base(run.packed_inputs)
        if not _has_result(on_base):
            return None
        return BehaviourTest(run.inputs, run.failed, self._expected(on_base), self._ignored)

    def _outcome(self, run: Run, on_base: Run) -> Ending:
        """More inputs might bring two runs to one result, if one of them was cut short.

        So such a difference counts only in code that no run was seen to end after.
        """
        if run.outcome is not on_base.outcome or not (_has_result(run) and _has_result(on_base)):
            return Ending.INCOMPARABLE
        if not self._expected(on_base).differences(run.result):
            return run.outcome
        could_end = (
            run.outcome is Ending.EXHAUSTED and not on_base.covered & ~self._in_complete_runs
        )
        return Ending.INCOMPARABLE if could_end else Ending.DEVIATES

    def _expected(self, on_base: Run) -> Result:
        return replace(on_base.result, output=None) if self._ignores_output else on_base.result

    def _run_base_anew(self, packed: bytes, extra: int = 0) -> Run:
        return self._base.server.run_packed(packed, self._max_steps, extra=extra)


def _has_result(run: Run) -> bool:
    """`_exit` ends a run before its result is taken."""
    return run.outcome is Ending.EXHAUSTED or (run.passed and run.exit_status is not None)
