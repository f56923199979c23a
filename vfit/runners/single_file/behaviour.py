"""The behaviour oracle: holds the result of a mutant's run against the base's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from operator import or_

from vfit.runners.run import Ending, Run, packed_values
from vfit.runners.single_file.pool import step_budget
from vfit.runners.single_file.switched_build import Variant
from vfit.runners.single_file.trial import MORE_INPUTS
from vfit.tasks.result import Result
from vfit.tasks.suite import BehaviourTest, Test
from vfit.tasks.values import Inputs

_KEPT_RUNS = 4096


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

    def test(self, run: Run) -> Test | None:
        """None if the base has no result on its inputs."""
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
