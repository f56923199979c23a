"""Observes subjects as far as a budget asks. The mutants of all its analyses share their builds."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from vfit.analyses.analyser import Analyser, Rounds
from vfit.analyses.formula import FormulaSolver
from vfit.analyses.guided import GuidedProber
from vfit.analyses.probing import Prober
from vfit.analyses.slices import Slicer
from vfit.analyses.switching import PredicateSwitcher
from vfit.runners.runner import Notify, Subject, Unobservable
from vfit.runners.tested import DoesNotApply, PlacedEdit, TestedSubject
from vfit.sandbox.limits import OutOfTime
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations

OUT_OF_TIME = "the time budget ended"


def observe(
    subject: Subject, budget: Budget, machine: Machine, notify: Notify = lambda _: None
) -> Observations:
    """Finds tests first if the subject has none. Raises Unobservable."""
    if recorded := subject.recorded(budget):
        return recorded
    [observed] = subject.observe_all([subject], partial(analyse, budget), machine, notify)
    if isinstance(observed, str):
        raise Unobservable(observed)
    return observed


def observe_all(
    subjects: Sequence[Subject], budget: Budget, machine: Machine
) -> Iterator[Observations | str]:
    """They have tests, and one `build_key`. A string is the reason why one has no result."""
    return subjects[0].observe_all(subjects, partial(analyse, budget), machine, lambda _: None)


def analyse(budget: Budget, tested: Sequence[TestedSubject | str]) -> Iterator[Observations | str]:
    """In their order, each as soon as it is done."""
    results = deque(each if isinstance(each, str) else _Work(each, budget) for each in tested)
    waiting = [each for each in results if isinstance(each, _Work)]
    with suppress(OutOfTime):
        while waiting:
            for work in waiting:
                work.advance()
                while results and (isinstance(results[0], str) or not results[0].unfinished):
                    yield _result_of(results.popleft())
            if waiting := [work for work in waiting if work.unfinished]:
                _build(waiting)
    yield from map(_result_of, results)


class _Work:
    """All that is done to one subject."""

    def __init__(self, tested: TestedSubject, budget: Budget) -> None:
        self.tested, self._budget, self._problem = tested, budget, ""
        named = Slicer, GuidedProber, PredicateSwitcher, FormulaSolver
        self._analysers: list[Analyser] = [Prober(tested, budget)]
        self._analysers += [each(tested, budget) for each in named if each.name in budget.analyses]
        self.unfinished: dict[Analyser, Rounds] = {each: each.rounds() for each in self._analysers}
        self.wanted: dict[Analyser, Sequence[PlacedEdit]] = {}

    def advance(self) -> None:
        """To the point where each analyser is done, or waits for a build."""
        self.wanted.clear()
        for analyser, rounds in list(self.unfinished.items()):
            if analyser.runs_last and self.wanted:
                continue
            start = self.tested.clock()
            try:
                self.wanted[analyser] = next(rounds)
            except StopIteration:
                del self.unfinished[analyser]
            except DoesNotApply as reason:
                analyser.fall_short(str(reason))
                del self.unfinished[analyser]
            except Unobservable as error:
                return self.give_up(error)
            finally:
                analyser.seconds += self.tested.clock() - start
        return None

    def give_up(self, error: Unobservable) -> None:
        self._problem, self.unfinished, self.wanted = str(error), {}, {}

    def result(self) -> Observations | str:
        observed = replace(self.tested.observed, budget=self._budget)
        for analyser in self._analysers:
            if analyser in self.unfinished:
                analyser.fall_short(OUT_OF_TIME)
            observed = analyser.added_to(observed)
        return self._problem or observed


def _result_of(work: _Work | str) -> Observations | str:
    return work if isinstance(work, str) else work.result()


def _build(works: Sequence[_Work]) -> None:
    """Each analyser is charged an equal share."""
    tested = works[0].tested
    start = tested.clock()
    try:
        tested.build({w.tested: [e for each in w.wanted.values() for e in each] for w in works})
    except Unobservable as error:
        for work in works:
            work.give_up(error)
    analysers = [analyser for work in works for analyser in work.wanted]
    for analyser in analysers:
        analyser.seconds += (tested.clock() - start) / len(analysers)
