"""A faulty program that is one file, as a localizer may see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from vfit.runners.runner import Notify, Subject
from vfit.runners.single_file.observe import observe
from vfit.runners.single_file.own_tests import find_tests, tests_from
from vfit.runners.single_file.stdio_tests import GivenTests
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.source import Source
from vfit.tasks.suite import Test
from vfit.tasks.truth import FORMAT_VERSION


@dataclass(frozen=True)
class SingleFileSubject(Subject):
    file: str
    source: Source
    tests: Sequence[Test] | None
    version: int = FORMAT_VERSION
    given: GivenTests | None = None
    """Files to make its tests of. Without any, they are found by search."""

    def identity(self) -> bytes:
        return repr((tuple(self.source), self.version)).encode()

    def texts(self) -> dict[str, bytes]:
        return {self.file: self.source.text}

    def observe(self, budget: Budget, machine: Machine, notify: Notify) -> Observations:
        tests = self.tests
        if tests is None and self.given:
            tests = tests_from(self.given, self.source, machine, notify)
        elif tests is None:
            tests = find_tests(self.source, machine, Random(budget.seed))
        return observe(self.source, tests, budget, machine, self.version)
