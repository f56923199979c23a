"""The runners of tasks that are one file: for a verifier, or with standard input and output."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import Any, Self

from vfit.errors import VfitError
from vfit.runners.runner import Replay, Runner, Subject
from vfit.runners.runs import Ending
from vfit.runners.single_file.build import SEMANTICS
from vfit.runners.single_file.driver import SingleFileSubject
from vfit.runners.single_file.harness import HARNESS_FILE, build_command, harness
from vfit.runners.single_file.replay import (
    FileTest,
    Replayer,
    can_compare_compilers,
    depends_on_compiler,
    ending,
    mismatch,
    prints_as_expected,
    run_test,
)
from vfit.runners.single_file.result import result_code_for
from vfit.runners.single_file.run import Run
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.syntax.compiler import dialect
from vfit.syntax.injected_truth import injected_truth, single_mutants, truth_of_several
from vfit.syntax.music import operators_of
from vfit.syntax.probes import Probe, Probes
from vfit.syntax.program import Program
from vfit.syntax.real_truth import fault_at_lines, fault_from_fix
from vfit.syntax.specification import Specification
from vfit.syntax.truth import Elements
from vfit.tasks.documents import Files
from vfit.tasks.fault import SEVERAL, Maker
from vfit.tasks.source import Source
from vfit.tasks.suite import InputTest, Test, input_tests, stdio_tests
from vfit.tasks.task import SingleFileTask, VerificationTask
from vfit.tasks.truth import Truth
from vfit.tasks.values import literal


class _Base:
    """Parsed and built once for all its tasks."""

    def __init__(self, source: Source, stdio: bool) -> None:
        self.program = Program(source, stdio=stdio)
        self.specification = Specification(self.program)
        self.replayers: dict[bytes, Replayer] = {}
        """The replayers, by their result code."""


class SingleFileRunner(Runner[SingleFileTask]):
    stdio = False
    _bases: dict[bytes, _Base]
    _resources: ExitStack

    @classmethod
    def open_all(cls, tasks: Sequence[SingleFileTask], machine: Machine) -> Iterator[Self]:
        bases: dict[bytes, _Base] = {}
        try:
            for task in tasks:
                (runner := cls(task, machine))._bases = bases
                with ExitStack() as runner._resources:
                    yield runner
        finally:
            for replayer in (
                opened for base in bases.values() for opened in base.replayers.values()
            ):
                replayer.close()

    @cached_property
    def mutant(self) -> Elements:
        return Elements(Program(self.task.source(), stdio=self.stdio))

    @cached_property
    def base(self) -> _Base:
        source = self.task.base()
        if (key := source.data_model.encode() + source.flattened()) not in self._bases:
            self._bases[key] = _Base(source, self.stdio)
        return self._bases[key]

    @staticmethod
    def subject(task: SingleFileTask, tests: Sequence[Test], shared: dict[str, Any]) -> Subject:
        return SingleFileSubject(task.program_file, task.source(), tests)

    def truth(self) -> Truth:
        if not self.task.diff_file:
            return fault_at_lines(self.mutant, self.task.fault.truth.lines).truth
        if self._has_combined_faults:
            types = [fault.type for fault in self.task.fault.truth.faults]
            return truth_of_several(self.base.program, self.base.specification, self.mutant, types)
        if self.task.fault.made_by is Maker.PEOPLE or self.task.fault.truth.faults:
            return fault_from_fix(self.mutant, self.base.program).truth
        return injected_truth(self.base.program, self.base.specification, self.mutant)

    @property
    def _has_combined_faults(self) -> bool:
        """Whether `generate --faults` made it."""
        fault = self.task.fault
        return fault.type == f"{SEVERAL}{len(fault.truth.faults)}"

    def run(self, test: FileTest) -> tuple[Run, list[tuple[str, int]]]:
        """A test's run, and its stack."""
        build = self._for_replays
        return (run := run_test(build, test)), build.marks.frames(run.stack)

    @cached_property
    def _for_replays(self) -> SwitchedBuild:
        program = self.mutant.program
        code = result_code_for(self.task.tests() or (), program)
        build = SwitchedBuild(program, [], self.machine, not self.stdio, result_code=code)
        return self._resources.enter_context(build)

    def probes_at(self, place: int, budget: Budget) -> Sequence[Probe]:
        return Probes(self.mutant, budget.seed).on(place, operators_of(budget))

    def depends_on_compiler(self) -> bool | None:
        tests = self.task.tests()
        if not tests or not can_compare_compilers(self.task.fault.undefined_behaviour):
            return None
        code = b"" if self.stdio else result_code_for(tests, self.base.program)
        own = stdio_tests(tests) if self.stdio else input_tests(tests)
        return depends_on_compiler(self.task.source(), own, self.machine, code)


class VerificationRunner(SingleFileRunner):
    def check_tests(self, tests: Sequence[Test]) -> None:
        tests = input_tests(tests)
        code, bases = result_code_for(tests, self.base.program), self.base.replayers
        if code not in bases:
            bases[code] = Replayer(self.task.base(), self.machine, code)
        with Replayer(self.task.source(), self.machine, code) as mutant:
            runs = [mutant.run(test.inputs) for test in tests]
        for number, (test, run) in enumerate(zip(tests, runs, strict=True), 1):
            if problem := mismatch(test, run):
                raise VfitError(f"test {number} {problem}")
            if mismatch(test, on_base := bases[code].run(test.inputs), fails=False):
                raise VfitError(
                    f"test {number} should pass on the base, but {ending(test, on_base)}"
                )
        has_verdict = isinstance(self.task, VerificationTask) and self.task.property_file
        claims_verdict = has_verdict and any(test.fails for test in tests)
        if claims_verdict and not any(run.outcome is Ending.FAILED for run in runs):
            raise VfitError("it expects the verdict false, and no test calls reach_error")
        if self._has_combined_faults:
            self._check_each_fault([test for test in tests if test.fails], code)

    def _check_each_fault(self, failing: Sequence[InputTest], code: bytes) -> None:
        with SwitchedBuild(program := self.mutant.program, [], self.machine, traces=False) as build:
            covered = {
                line for test in failing for line in build.marks.lines(run_test(build, test))
            }
        faults = zip(
            self.task.fault.truth.faults, single_mutants(self.base.program, program), strict=True
        )
        for number, (fault, single) in enumerate(faults, 1):
            if covered.isdisjoint(fault.lines):
                raise VfitError(f"no failing test runs fault {number}")
            with Replayer(single.source, self.machine, code) as alone:
                if all(mismatch(test, alone.run(test.inputs)) for test in failing):
                    raise VfitError(f"fault {number} fails no test by itself")

    def replay(self, test: Test) -> Replay:
        [test] = input_tests([test])
        run, stack = self.run(test)
        given = f"Inputs: {', '.join(map(literal, test.inputs)) or 'none'}"
        return Replay(
            given, ending(test, run), run.steps, stack, not mismatch(test, run), run.printed
        )

    def harness(self, test: Test) -> tuple[Files, list[str]]:
        with SwitchedBuild(program := self.mutant.program, [], self.machine, traces=False) as build:
            command = build_command(program.source, build.base.server.unresolved)
        files = {HARNESS_FILE: harness(program, self.task.name, input_tests([test])[0], command)}
        return files, [command, "gdb -ex run ./harness"]


class StdioRunner(SingleFileRunner):
    stdio = True

    def check_tests(self, tests: Sequence[Test]) -> None:
        tests = stdio_tests(tests)
        with SwitchedBuild(self.mutant.program, [], self.machine, traces=False) as buggy:
            for test in tests:
                if problem := mismatch(test, run_test(buggy, test)):
                    raise VfitError(f"test {test.name} {problem}")
        if self.task.diff_file:
            with SwitchedBuild(self.base.program, [], self.machine, traces=False) as fixed:
                for test in tests:
                    if not prints_as_expected(test, run_test(fixed, test)):
                        raise VfitError(f"test {test.name} should pass on the fixed program")

    def replay(self, test: Test) -> Replay:
        [test] = stdio_tests([test])
        run, stack = self.run(test)
        output = "the right" if prints_as_expected(test, run) else "a wrong"
        given, ends = f"Standard input: {test.name}", f"{run.outcome.value} with {output} output"
        return Replay(given, ends, run.steps, stack, not mismatch(test, run), run.printed)

    def harness(self, test: Test) -> tuple[Files, list[str]]:
        source, [test] = self.task.source(), stdio_tests([test])
        files = {HARNESS_FILE: source.text, "input": test.stdin, "expected": test.stdout}
        flags = [*dialect(source.data_model), *SEMANTICS, HARNESS_FILE, "-lm", "-o", "harness"]
        loose = "--ignore-all-space --ignore-blank-lines"
        options = "--strip-trailing-cr" if test.is_exact else loose
        compare = f"./harness <input | diff {options} expected -"
        return files, [shlex.join(["clang", "-g", "-w", *flags]), compare]
