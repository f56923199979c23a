"""Makes a task of a pair, if the fixed program passes a test that the buggy one fails."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from vfit import __version__
from vfit.errors import InputError
from vfit.runners.single_file.outcomes import prints_as_expected, run_test
from vfit.runners.single_file.pool import step_budget
from vfit.runners.single_file.second_compiler import depends_on_compiler
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import CandidateEntry, Dropped, Judgement, VerifierBudget
from vfit.sources.source import Judge
from vfit.store.records import BaseRecord, Outcome
from vfit.syntax.compiler import compiler_versions
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.repair import Rejected, truth_from_fix
from vfit.syntax.truth import Elements
from vfit.tasks.base import Base
from vfit.tasks.convention import uses_clock
from vfit.tasks.definition import task_files
from vfit.tasks.diff import diff_bytes
from vfit.tasks.documents import Files
from vfit.tasks.fault import Difficulty, Fault, Maker, Tested, labels_for
from vfit.tasks.source import Source
from vfit.tasks.suite import StdioTest
from vfit.tasks.task import StdioTask

FAULT_TYPE = "REAL"
MAX_FIXED_STEPS = 2_000_000
"""A test on which the fixed program runs more statements is left out: each probe repeats it."""
MAX_INPUT_BYTES = 2**20 - 1

_SPARE_STEPS = 100_000  # a buggy program that is merely slower should not count as hanging


class PairJudge(Judge):
    def __init__(
        self,
        buggy: Source,
        fixed: Source,
        given: Sequence[tuple[str, bytes, bytes | None]],
        version: int,
        record: BaseRecord,
        machine: Machine,
    ) -> None:
        super().__init__(record, machine)
        self._buggy, self._base = buggy, Base(record.base, Path(), fixed)
        self._given, self._version = given, version

    def check_base(self) -> str:
        if uses_clock(self._buggy.text) or uses_clock(self._base.source.text):
            raise InputError("it reads the clock")
        if not self._given:
            raise InputError("it has no tests")
        try:
            self._fixed = Program(self._base.source, stdio=True)
            self._tests = list(self._passed_by_fixed())
        except (DoesNotCompile, BuildFailed) as error:
            raise InputError(f"a program does not build: {error}") from error
        if not (used := len(self._tests)):
            raise InputError("the fixed program passes no test")
        reason, others = "the fixed program passes tests", len(self._given) - used
        self.conclude(Outcome.TESTED, reason, tests=used, tests_left_out=others)
        return ""

    def prepare(self, wanted: Collection[str]) -> tuple[list[CandidateEntry], str]:
        return [CandidateEntry(FAULT_TYPE, 1, self.record.fingerprint)], ""

    def judge(
        self, entries: Iterator[CandidateEntry], tasks: float, budget: VerifierBudget
    ) -> Iterator[tuple[CandidateEntry, Judgement]]:
        try:
            judgement = Judgement(Outcome.TASK, "confirmed by tests", self._task())
        except Dropped as dropped:
            judgement = Judgement(dropped.outcome, str(dropped))
        except Rejected as error:
            judgement = Judgement(Outcome.NO_TRUTH, str(error))
        except (DoesNotCompile, BuildFailed) as error:
            judgement = Judgement(Outcome.DOES_NOT_COMPILE, f"a program does not build: {error}")
        yield next(entries), judgement

    def _passed_by_fixed(self) -> Iterator[StdioTest]:
        with SwitchedBuild(self._fixed, [], self.machine, traces=False) as build:
            for name, stdin, stdout in self._given:
                if stdout is not None and len(stdin) <= MAX_INPUT_BYTES:
                    test = StdioTest(name, False, MAX_FIXED_STEPS, stdin, stdout)
                    if prints_as_expected(test, run := run_test(build, test)):
                        yield replace(test, max_steps=step_budget(run.steps) + _SPARE_STEPS)

    def _on_buggy(self, buggy: Program, faulty: Sequence[int]) -> list[StdioTest]:
        with SwitchedBuild(buggy, [], self.machine, traces=False) as build:
            runs = {test: run_test(build, test) for test in self._tests}
        failures = {test: run for test, run in runs.items() if not prints_as_expected(test, run)}
        if not failures:
            raise Dropped(
                Outcome.SURVIVED, "the buggy program fails no test that the fixed one passes"
            )
        if all(build.marks.lines(run).isdisjoint(faulty) for run in failures.values()):
            raise Dropped(Outcome.NO_TRUTH, "no failing test runs a changed statement")
        return [replace(test, fails=test in failures) for test in self._tests]

    def _task(self) -> Files:
        buggy, base, place = self._buggy, self._base, self.record.place
        elements = Elements(Program(buggy, stdio=True), self._version)
        truth = truth_from_fix(elements, self._fixed)
        tests = self._on_buggy(elements.program, truth.lines)
        depends = depends_on_compiler(buggy, tests, self.machine) if self._version > 1 else None
        fault = Fault(
            FAULT_TYPE,
            place.category,
            truth,
            base.label,
            base.sha256,
            base.license,
            Tested(tools={"vfit": __version__, **compiler_versions(depends is not None)}),
            labels=labels_for(tests, depends),
            difficulty=Difficulty.of(sum(test.fails for test in tests), len(tests)),
            made_by=Maker.PEOPLE,
        )
        task = StdioTask(
            path=(path := place.definition(FAULT_TYPE, 1)),
            program_file=f"{path.stem}.c",
            diff_file=f"{path.stem}.diff",
            tests_file=f"{path.stem}.tests.json",
            data_model=buggy.data_model,
            fault=fault,
        )
        diff = diff_bytes(base.source.text, buggy.text, f"{place.name}.c", task.program_file)
        return task_files(task, tests, {task.program_file: buggy.text, task.diff_file: diff})
