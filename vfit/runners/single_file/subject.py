"""A faulty program that is one file, as a localizer may see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from vfit.runners.runner import Analyse, Notify, Subject, Unobservable
from vfit.runners.single_file.build import runtime_object
from vfit.runners.single_file.own_tests import find_tests, tests_from
from vfit.runners.single_file.stdio_tests import GivenTests
from vfit.runners.single_file.tested import TestedProgram
from vfit.sandbox.machine import Machine
from vfit.spectra.observations import Observations
from vfit.tasks.source import Source
from vfit.tasks.suite import Test


@dataclass(frozen=True)
class SingleFileSubject(Subject):
    file: str
    source: Source
    tests: Sequence[Test] | None
    given: GivenTests | None = None
    """Files to make its tests of. Without any, they are found by search."""
    seed: int = 0
    """For that search."""

    def identity(self) -> bytes:
        return repr(tuple(self.source)).encode()

    def texts(self) -> dict[str, bytes]:
        return {self.file: self.source.text}

    @classmethod
    def observe_all(
        cls, subjects: Sequence[Self], analyse: Analyse, machine: Machine, notify: Notify
    ) -> Iterator[Observations | str]:
        for subject in subjects:
            try:
                yield subject._observe(analyse, machine, notify)
            except Unobservable as error:
                yield str(error)

    def _observe(self, analyse: Analyse, machine: Machine, notify: Notify) -> Observations | str:
        tests = self.tests
        if tests is None and self.given:
            tests = tests_from(self.given, self.source, machine, notify)
        elif tests is None:
            tests = find_tests(self.source, machine, Random(self.seed))
        runtime_object(self.source.data_model, machine.cache)  # no part of any one task's cost
        start = machine.sandbox.cpu_clock()
        with (
            machine.reusing_containers() as reusing,
            TestedProgram(self.source, tests, reusing) as tested,
        ):
            [observed] = analyse([tested])
        seconds = machine.sandbox.cpu_clock() - start
        return observed if isinstance(observed, str) else observed.costing(seconds)
