"""Runs a stored test on a program that is one file, and holds the run against its record."""

from vfit.runners.batch import output_hash
from vfit.runners.run import Ending, Run
from vfit.runners.single_file.pool import MAX_STEPS, step_budget
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.tasks.suite import Test


def run_test(build: SwitchedBuild, test: Test) -> Run:
    return build.base.run(test.inputs, test.max_steps or step_budget(MAX_STEPS), test.stdin or b"")


def prints_as_expected(test: Test, run: Run) -> bool:
    """Whether a stdio test passes. The exit status does not count."""
    return run.outcome is Ending.ENDED and run.output == output_hash(test.stdout)


def mismatch(test: Test, run: Run) -> str:
    """Empty if the test ends as recorded. Else it reads on from the test's name."""
    expected = "fail" if test.fails else "pass"
    if test.stdin is not None:
        is_right = prints_as_expected(test, run) != test.fails
        return "" if is_right else f"should {expected}, and does not"
    is_right = run.failed if test.fails else run.passed
    return "" if is_right else f"should {expected}, but {run.outcome.value}"
