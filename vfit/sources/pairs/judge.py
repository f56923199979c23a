"""Makes a task of a pair, if the buggy program fails a test that the fixed one, if any, passes."""

from dataclasses import replace
from pathlib import Path

from vfit import __version__
from vfit.errors import InputError
from vfit.runners.runs import Ending
from vfit.runners.single_file.own_tests import GivenTests
from vfit.runners.single_file.replay import depends_on_compiler, prints_as_expected, run_test
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.sources.imported import RealFaultJudge
from vfit.sources.judgement import Dropped
from vfit.store.records import BaseRecord, Outcome
from vfit.syntax.compiler import compiler_versions
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.real_truth import RealFault, fault_at_lines, fault_from_fix
from vfit.syntax.truth import Elements
from vfit.tasks.base import Base
from vfit.tasks.convention import uses_clock
from vfit.tasks.definition import task_files
from vfit.tasks.diff import diff_bytes
from vfit.tasks.documents import Files
from vfit.tasks.fault import REAL, Difficulty, Fault, Maker, Tested, labels_for
from vfit.tasks.source import Source
from vfit.tasks.suite import StdioTest
from vfit.tasks.task import StdioTask


class PairJudge(RealFaultJudge):
    def __init__(
        self,
        buggy: Source,
        fix: Source | tuple[int, ...],
        given: GivenTests,
        record: BaseRecord,
        machine: Machine,
    ) -> None:
        """`fix` is the fixed program, or else the faulty lines."""
        super().__init__(record, machine)
        self._buggy, self._given = buggy, given
        self._lines = () if isinstance(fix, Source) else fix
        self._base = Base(record.base, Path(), fix if isinstance(fix, Source) else buggy)

    def check_base(self) -> str:
        """Chooses the tests. Without a fix, a run that does not end may be merely long."""
        if uses_clock(self._buggy.text) or uses_clock(self._base.source.text):
            raise InputError("it reads the clock")
        if not self._given.files:
            raise InputError("it has no tests")
        try:
            self._program = Program(self._base.source, stdio=True)
            judged = list(self._given.on(self._program, self.machine))
        except (DoesNotCompile, BuildFailed) as error:
            raise InputError(f"a program does not build: {error}") from error
        self._tests = [test for test, ends in judged if (ends if self._lines else not test.fails)]
        if not (used := len(self._tests)):
            without_fix = "no test has an expected output and ends"
            raise InputError(without_fix if self._lines else "the fixed program passes no test")
        reason = "its tests end" if self._lines else "the fixed program passes tests"
        others = len(self._given.files) - used
        self.conclude(Outcome.TESTED, reason, tests=used, tests_left_out=others)
        return ""

    def task(self) -> Files:
        try:
            return self._task()
        except (DoesNotCompile, BuildFailed) as error:
            raise Dropped(Outcome.DOES_NOT_COMPILE, f"a program does not build: {error}") from error

    def _on_buggy(self, buggy: Program, fault: RealFault) -> list[StdioTest]:
        with SwitchedBuild(buggy, [], self.machine, traces=False) as build:
            runs = {test: run_test(build, test) for test in self._tests}
            slow = (test for test in self._tests if runs[test].outcome is Ending.TIMED_OUT)
            runs |= {test: run_test(build, test) for test in slow}  # it may have been load
        failures = {test: run for test, run in runs.items() if not prints_as_expected(test, run)}
        if not failures:
            which = "" if self._lines else " that the fixed one passes"
            raise Dropped(Outcome.SURVIVED, f"the buggy program fails no test{which}")
        covered = {line for run in failures.values() for line in build.marks.lines(run)}
        if covered.isdisjoint(fault.truth.lines) and not fault.is_in_definition:
            raise Dropped(Outcome.NO_TRUTH, "no failing test runs a changed statement")
        return [replace(test, fails=test in failures) for test in self._tests]

    def _task(self) -> Files:
        buggy, base, folder = self._buggy, self._base, self.record.folder
        elements = Elements(Program(buggy, stdio=True))
        lines = self._lines
        real = fault_at_lines(elements, lines) if lines else fault_from_fix(elements, self._program)
        tests = self._on_buggy(elements.program, real)
        depends = depends_on_compiler(buggy, tests, self.machine)
        fault = Fault(
            REAL,
            folder.category,
            real.truth,
            base.label,
            base.sha256,
            base.license,
            Tested(tools={"vfit": __version__, **compiler_versions(depends is not None)}),
            labels=labels_for(tests, depends),
            difficulty=Difficulty.of(sum(test.fails for test in tests), len(tests)),
            made_by=Maker.PEOPLE,
        )
        task = StdioTask(
            path=(path := folder.definition(REAL, 1)),
            program_file=f"{path.stem}.c",
            diff_file="" if lines else f"{path.stem}.diff",
            tests_file=f"{path.stem}.tests.json",
            data_model=buggy.data_model,
            fault=fault,
        )
        diff = diff_bytes(base.source.text, buggy.text, f"{folder.name}.c", task.program_file)
        texts = {task.program_file: buggy.text} | ({} if lines else {task.diff_file: diff})
        return task_files(task, tests, texts)
