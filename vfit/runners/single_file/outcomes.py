"""Runs a stored test on a program that is one file, and holds the run against its record."""

from vfit.runners.batch import ExpectedOutput
from vfit.runners.run import Ending, Run
from vfit.runners.single_file.pool import MAX_STEPS, step_budget
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.tasks.suite import Test


def run_test(build: SwitchedBuild, test: Test) -> Run:
    return build.base.run(test.inputs, test.max_steps or step_budget(MAX_STEPS), test.stdin or b"")


def prints_as_expected(test: Test, run: Run) -> bool:
    """Whether a stdio test passes. The exit status does not count."""
    expected = ExpectedOutput.of(test)
    return run.outcome is Ending.ENDED and run.output & expected.mask == expected.hash


def differences(test: Test, run: Run) -> list[str]:
    """The parts of its result that a run which ended does not have as the test expects."""
    return test.expected.differences(run.result) if test.expected and run.passed else []


def ending(test: Test, run: Run) -> str:
    """It reads on from "the run"."""
    parts = differences(test, run)
    return run.outcome.value + (f", and lacks the expected {' and '.join(parts)}" if parts else "")


def mismatch(test: Test, run: Run, fails: bool | None = None) -> str:
    """Empty if the test ends as recorded, or as `fails` says. Else it reads on from its name."""
    fails = test.fails if fails is None else fails
    expected = "fail" if fails else "pass"
    if test.stdin is not None:
        return "" if prints_as_expected(test, run) != fails else f"should {expected}, and does not"
    differs = bool(differences(test, run))
    is_right = (run.failed or differs) if fails else (run.passed and not differs)
    return "" if is_right else f"should {expected}, but {ending(test, run)}"
