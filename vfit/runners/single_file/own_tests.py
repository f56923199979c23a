"""Makes the tests of a single file: by a search, or of files of input and expected output."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from vfit.errors import InputError, VfitError
from vfit.runners.runs import Ending, NothingFails, step_budget
from vfit.runners.single_file.replay import Replayer, prints_as_expected, run_test
from vfit.runners.single_file.run import Run
from vfit.runners.single_file.search import Pool
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.runners.single_file.trial import Trial, most_varied_first
from vfit.sandbox.machine import Machine
from vfit.syntax.program import Program
from vfit.tasks.properties import CANNOT_FAIL, property_of
from vfit.tasks.source import Source
from vfit.tasks.stdio_files import StdioFiles
from vfit.tasks.suite import FAILING_TESTS, PASSING_TESTS, NondetTest, StdioTest
from vfit.verify.panel import Answers, Provers

MAX_STDIO_STEPS = 2_000_000
"""A longer run counts as hanging, since each probe would repeat it."""
MAX_INPUT_BYTES = 2**20 - 1

_SPARE_STEPS = 100_000  # a program that is merely slower should not count as hanging


@dataclass(frozen=True)
class GivenTests:
    files: StdioFiles
    is_exact: bool

    def on(self, program: Program, machine: Machine) -> Iterator[tuple[StdioTest, bool]]:
        """Gives the tests with an expected output and a short input, and whether each run ends.

        Raises BuildFailed.
        """
        with SwitchedBuild(program, [], machine, traces=False) as build:
            for name, stdin, stdout in self.files:
                if stdout is not None and len(stdin) <= MAX_INPUT_BYTES:
                    test = StdioTest(name, False, MAX_STDIO_STEPS, stdin, stdout, self.is_exact)
                    yield _judged(test, run_test(build, test))


def _judged(test: StdioTest, run: Run) -> tuple[StdioTest, bool]:
    if not prints_as_expected(test, run):
        return replace(test, fails=True), run.outcome not in (Ending.HUNG, Ending.TIMED_OUT)
    return replace(test, max_steps=step_budget(run.steps) + _SPARE_STEPS), True


def find_tests(source: Source, machine: Machine, random: Random) -> list[NondetTest]:
    """A verifier is asked only if the search finds no failure."""
    if not property_of(source.flattened()):
        raise InputError(f"{CANNOT_FAIL}, so no run can fail")
    try:
        with (
            SwitchedBuild(Program(source), [], machine) as build,
            Replayer(source, machine) as checked,
        ):
            pool = Pool(build.base, random)
            trial = Trial(build.base, pool.runs(), random)
            for run in (*pool.failing, *pool.runs()):
                trial.replay(run.inputs)
            if not trial.failing:
                _ask(Provers.chosen().panel(machine.sandbox).refute(source, [], True), trial)
            trial.diversify()
            failing = _clean(trial.failing.values(), checked, FAILING_TESTS)
            passing = _clean(trial.passing.values(), checked, PASSING_TESTS)
    except BuildFailed as error:
        raise InputError(f"it does not build: {error}") from error
    if not failing:
        raise VfitError("every failing run that was found has undefined behaviour")
    return failing + passing


def tests_from(
    given: GivenTests, source: Source, machine: Machine
) -> tuple[list[StdioTest], list[str]]:
    """The tests that the files make, and notes on those that are odd. Raises NothingFails."""
    try:
        judged = dict(given.on(Program(source, stdio=True), machine))
    except BuildFailed as error:
        raise InputError(f"it does not build: {error}") from error
    used = {test.name for test in judged}
    notes = [
        f"Has no expected output or over 1 MiB of input, and is left out: {name}"
        for name, _, _ in given.files
        if name not in used
    ]
    notes += [
        f"Runs more than {test.max_steps:,} statements, and counts as failing: {test.name}"
        for test, ends in judged.items()
        if not ends
    ]
    if not any(test.fails for test in judged):
        raise NothingFails(notes)
    return list(judged), notes


def _ask(answers: Answers, trial: Trial) -> None:
    if answers.inputs is None or not trial.replay(answers.inputs).failed:
        raise VfitError(f"no input was found on which it calls reach_error ({answers})")


def _clean(runs: Iterable[Run], checked: Replayer, most: int) -> list[NondetTest]:
    varied = most_varied_first(runs)
    clean = (run for run in varied if checked.outcome(run.inputs, run.steps) is run.outcome)
    return [NondetTest(run.inputs, run.failed) for run in islice(clean, most)]
