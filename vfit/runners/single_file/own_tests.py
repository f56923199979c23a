"""Finds passing and failing tests for a faulty program that comes without a suite."""

from collections.abc import Iterable
from itertools import islice
from random import Random

from vfit.errors import InputError, VfitError
from vfit.runners.run import Run
from vfit.runners.runner import Notify
from vfit.runners.single_file.pool import Pool
from vfit.runners.single_file.replay import Replayer
from vfit.runners.single_file.selection import most_varied_first
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.stdio_tests import GivenTests
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.runners.single_file.trial import Trial
from vfit.sandbox.machine import Machine
from vfit.syntax.program import Program
from vfit.tasks.properties import CANNOT_FAIL, property_of
from vfit.tasks.source import Source
from vfit.tasks.suite import FAILING_TESTS, PASSING_TESTS, NondetTest, Test
from vfit.verify.panel import Answers, Provers


def find_tests(source: Source, machine: Machine, random: Random) -> list[Test]:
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


def tests_from(given: GivenTests, source: Source, machine: Machine, notify: Notify) -> list[Test]:
    try:
        judged = dict(given.on(Program(source, stdio=True), machine))
    except BuildFailed as error:
        raise InputError(f"it does not build: {error}") from error
    used = {test.name for test in judged}
    for name in (name for name, _, _ in given.files if name not in used):
        notify(f"Has no expected output or over 1 MiB of input, and is left out: {name}")
    for test in (test for test, ends in judged.items() if not ends):
        notify(f"Runs more than {test.max_steps:,} statements, and counts as failing: {test.name}")
    if not any(test.fails for test in judged):
        raise VfitError("no test fails, so there is nothing to localize")
    return list(judged)


def _ask(answers: Answers, trial: Trial) -> None:
    if answers.inputs is None or not trial.replay(answers.inputs).failed:
        raise VfitError(f"no input was found on which it calls reach_error ({answers})")


def _clean(runs: Iterable[Run], checked: Replayer, most: int) -> list[Test]:
    varied = most_varied_first(runs)
    clean = (run for run in varied if checked.outcome(run.inputs, run.steps) is run.outcome)
    return [NondetTest(run.inputs, run.failed) for run in islice(clean, most)]
