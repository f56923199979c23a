"""Finds passing and failing tests for a faulty program that comes without any."""

from collections.abc import Callable, Iterable
from itertools import islice
from random import Random

from vfit.errors import InputError, VfitError
from vfit.execute.pool import Pool
from vfit.execute.replay import Replayer
from vfit.execute.run import Run
from vfit.execute.selection import most_varied_first
from vfit.execute.server import BuildFailed
from vfit.execute.subject import Subject
from vfit.execute.trial import Trial
from vfit.generate.settings import Settings
from vfit.sandbox.machine import Machine
from vfit.syntax.program import Program
from vfit.tasks.properties import CANNOT_FAIL, property_of
from vfit.tasks.source import Source
from vfit.tasks.suite import Test
from vfit.verify.panel import Answers


def find_tests(
    source: Source, machine: Machine, random: Random, refute: Callable[[Source], Answers]
) -> list[Test]:
    """A verifier is asked only if the search finds no failure."""
    if not property_of(source.flattened()):
        raise InputError(f"{CANNOT_FAIL}, so no run can fail")
    try:
        with Subject(Program(source), [], machine) as subject, Replayer(source, machine) as checked:
            pool = Pool(subject.base, random)
            trial = Trial(subject.base, pool.runs(), random)
            for run in (*pool.failing, *pool.runs()):
                trial.replay(run.inputs)
            if not trial.failing:
                _ask(refute(source), trial)
            trial.diversify()
            failing = _clean(trial.failing.values(), checked, Settings.max_failing)
            passing = _clean(trial.passing.values(), checked, Settings.max_passing)
    except BuildFailed as error:
        raise InputError(f"it does not build: {error}") from error
    if not failing:
        raise VfitError("every failing run that was found has undefined behaviour")
    return failing + passing


def _ask(answers: Answers, trial: Trial) -> None:
    if answers.counterexample is None or not trial.replay(answers.counterexample).failed:
        raise VfitError(f"no input was found on which it calls reach_error ({answers})")


def _clean(runs: Iterable[Run], checked: Replayer, most: int) -> list[Test]:
    varied = most_varied_first(runs)
    clean = (run for run in varied if checked.outcome(run.inputs, run.steps) is run.outcome)
    return [Test(run.inputs, run.failed) for run in islice(clean, most)]
