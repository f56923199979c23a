"""Finds the fault in one program: a task, a C file or a project."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from vfit.analyses.observe import analyse, before_probes, prepare
from vfit.errors import InputError
from vfit.evaluate.cache import CacheEntry, default_cache
from vfit.localize.catalogue import FIRST_RANKING, Localizer
from vfit.report.view import FailingTest, Ranked, RankingView
from vfit.runners.engine import Engine
from vfit.runners.runner import Subject
from vfit.runners.runs import Baseline, Ending, Failure, Unobservable
from vfit.sandbox.machine import Machine
from vfit.spectra.analyses import A_PROJECT
from vfit.spectra.budget import GUIDED, Budget
from vfit.spectra.observations import SOURCE, Observations, Ranking
from vfit.spectra.places import file_and_line
from vfit.syntax.terms import terms_of
from vfit.tasks.cache import prune
from vfit.tasks.changes import Since
from vfit.tasks.suite import InputTest, Test
from vfit.tasks.values import literal
from vfit.wording import some

DEFAULT_LOCALIZER = "combined"
REFINING_SECONDS = 60
"""The time after a project's first ranking in which `vfit localize` refines it, by default."""


@dataclass(frozen=True)
class Localization:
    """A ranking of one program's lines. It is empty if no test fails."""

    ranking: Ranking
    observed: Observations
    texts: dict[str, bytes]
    """The files whose lines are ranked."""
    shortfalls: list[str]
    """The reasons why an analysis did not apply, or was cut short."""
    failures: Sequence[FailingTest] = ()
    since: Since | None = None

    @cached_property
    def view(self) -> RankingView:
        return RankingView(self.ranking, self.observed, self.texts, self.failures, self.since)

    @property
    def lines(self) -> list[Ranked]:
        return self.view.lines

    @property
    def changed(self) -> list[Ranked]:
        return self.view.changed

    @property
    def functions(self) -> list[Ranked]:
        return self.view.functions


OnFirst = Callable[[Localization], None]
"""Hears of a project's first ranking, before any probe is built."""


def localize(
    subject: Subject,
    localizer: Localizer,
    budget: Budget,
    machine: Machine,
    cache: Path,
    on_first: OnFirst | None = None,
) -> Localization:
    """Build, run, probe, rank. Raises Unobservable."""
    recorded = subject.recorded(budget)
    observed, baseline = (
        (recorded, None) if recorded else _observed(subject, budget, machine, cache, on_first)
    )
    if isinstance(observed, Unobservable):
        raise observed
    if lacking := localizer.lacking(observed):
        if lacking == A_PROJECT:
            raise InputError("the localizer applies only to a project that can be run")
        raise InputError(f"the localizer is not applicable, as the program lacks {lacking}")
    observed = _with_terms(observed, texts := subject.texts(), localizer)
    ranking = localizer(observed)
    tests, noted = (baseline.tests, baseline.failures) if baseline else (subject.tests or (), {})
    endings = dict(enumerate(baseline.runs.ending.tolist() if baseline else ()))
    failures = [
        _failing_test(at, test, noted.get(at, Failure()), endings.get(at), observed, list(texts))
        for at, test in enumerate(tests)
        if test.fails
    ]
    return Localization(ranking, observed, texts, localizer.shortfalls(observed), failures)


def _failing_test(
    at: int,
    test: Test,
    failure: Failure,
    code: int | None,
    observed: Observations,
    files: Sequence[str],
) -> FailingTest:
    name = f"test {at + 1}" if isinstance(test, InputTest) else test.name
    if isinstance(test, InputTest):
        name += f", with the inputs {some([literal(value) for value in test.inputs], 8) or 'none'}"
    stack = map(file_and_line, observed.frames.line[observed.frames.test == at].tolist())
    place = failure.place or next(((files[index], line) for index, line in stack), ("", 0))
    ending = Ending.FAILED if code is None else list(Ending)[code]
    end = "" if ending in (Ending.ENDED, Ending.FAILED) else f"It {ending.value}.\n"
    return FailingTest(name, end + "".join(observed.messages[at : at + 1]), *place)


def _observed(
    subject: Subject, budget: Budget, machine: Machine, cache: Path, on_first: OnFirst | None
) -> tuple[Observations | Unobservable, Baseline | None]:
    """Takes the observations from the cache only if the tests and their outcomes are given."""
    entry = None if subject.tests is None else CacheEntry(cache, subject, subject.tests, budget)
    if entry and (found := entry.load()):
        return found, None
    is_worth_keeping = entry or budget.probes_per_line or budget.analyses
    if is_worth_keeping:
        subject.identity()  # a project notes its files now, lest the user edit them meanwhile
    with subject.built([subject], machine) as [driver]:  # build
        engine = Engine(driver, machine.deadline)  # run
        if is_worth_keeping and not entry:  # with the same files, they may run other lines
            seen = np.packbits(np.asarray(engine.observed.coverage)).tobytes()
            entry = CacheEntry(cache, subject, engine.baseline.tests, budget, seen)
        lacking = entry.lacking() if entry else budget
        if on_first and engine.baseline.traces and GUIDED in lacking.analyses:
            first = before_probes(engine)
            on_first(Localization(FIRST_RANKING(first), first, subject.texts(), []))
        [prepared] = prepare([engine], lacking)  # build probes
        fresh = analyse(prepared)  # run them
    if not entry:
        return fresh, engine.baseline
    observed = entry.completed(fresh, is_whole=not machine.deadline.has_passed)
    if cache == default_cache():
        prune(cache)
    return observed, engine.baseline


def _with_terms(
    observed: Observations, texts: Mapping[str, bytes], localizer: Localizer
) -> Observations:
    """A project's terms cost more than its coverage, so it gets only those that are used."""
    reads_all = SOURCE in localizer.needs
    has_all = len(observed.terms.counts) or SOURCE in observed.lacks
    # The features of projects read no terms.
    if has_all or not (reads_all or (localizer.has_features and not observed.has_signals)):
        return observed
    wanted = None if reads_all else observed.spectrum.ef > 0
    return replace(observed, terms=terms_of(observed, texts.values(), wanted=wanted))
