"""Makes tests of files of input and expected output, by running a program on them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from vfit.runners.run import Ending, Run
from vfit.runners.single_file.outcomes import prints_as_expected, run_test
from vfit.runners.single_file.pool import step_budget
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.syntax.program import Program
from vfit.tasks.stdio_files import StdioFiles
from vfit.tasks.suite import StdioTest

MAX_STEPS = 2_000_000
"""Of a test that counts as ending. Each probe repeats it."""
MAX_INPUT_BYTES = 2**20 - 1

_SPARE_STEPS = 100_000  # a program that is merely slower should not count as hanging


@dataclass(frozen=True)
class GivenTests:
    files: StdioFiles
    is_exact: bool

    def on(self, program: Program, machine: Machine) -> Iterator[tuple[StdioTest, bool]]:
        """Each that has an expected output and a short input, and whether its run comes to an end.

        Raises BuildFailed.
        """
        with SwitchedBuild(program, [], machine, traces=False) as build:
            for name, stdin, stdout in self.files:
                if stdout is not None and len(stdin) <= MAX_INPUT_BYTES:
                    test = StdioTest(name, False, MAX_STEPS, stdin, stdout, self.is_exact)
                    yield _judged(test, run_test(build, test))


def _judged(test: StdioTest, run: Run) -> tuple[StdioTest, bool]:
    if not prints_as_expected(test, run):
        return replace(test, fails=True), run.outcome not in (Ending.HUNG, Ending.TIMED_OUT)
    return replace(test, max_steps=step_budget(run.steps) + _SPARE_STEPS), True
