"""The runners of tasks that are one file: for a verifier, or with standard input and output."""

import shlex
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Self

from vfit.errors import VfitError
from vfit.runners.run import Ending, Run
from vfit.runners.runner import Replay, Runner, Subject
from vfit.runners.single_file.build import SEMANTICS
from vfit.runners.single_file.harness import HARNESS_FILE, build_command, harness
from vfit.runners.single_file.outcomes import mismatch, prints_as_expected, run_test
from vfit.runners.single_file.replay import Replayer
from vfit.runners.single_file.second_compiler import can_compare_compilers, depends_on_compiler
from vfit.runners.single_file.subject import SingleFileSubject
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.syntax.compiler import dialect
from vfit.syntax.guards import injected_truth
from vfit.syntax.probes import Probe, Probes
from vfit.syntax.program import Program
from vfit.syntax.repair import truth_from_fix
from vfit.syntax.specification import Specification
from vfit.syntax.truth import Elements
from vfit.tasks.documents import Files
from vfit.tasks.fault import Maker
from vfit.tasks.source import Source
from vfit.tasks.suite import Test
from vfit.tasks.task import SingleFileTask
from vfit.tasks.truth import Truth
from vfit.tasks.values import literal

_PASSES = (Ending.ENDED, Ending.EXHAUSTED)


class _Base:
    """Parsed and built once for all its tasks."""

    def __init__(self, source: Source, stdio: bool) -> None:
        self.program = Program(source, stdio=stdio)
        self.specification = Specification(self.program)
        self.replayer: Replayer | None = None


class SingleFileRunner(Runner[SingleFileTask]):
    stdio = False
    _bases: dict[bytes, _Base]

    @classmethod
    def open_all(
        cls, tasks: Sequence[SingleFileTask], machine: Machine, version: int
    ) -> Iterator[Self]:
        bases: dict[bytes, _Base] = {}
        try:
            for task in tasks:
                (runner := cls(task, machine, version))._bases = bases
                yield runner
        finally:
            for replayer in filter(None, (base.replayer for base in bases.values())):
                replayer.close()

    @cached_property
    def mutant(self) -> Elements:
        return Elements(Program(self.task.source(), stdio=self.stdio), self.version)

    @cached_property
    def base(self) -> _Base:
        source = self.task.base()
        if (key := source.data_model.encode() + source.flattened()) not in self._bases:
            self._bases[key] = _Base(source, self.stdio)
        return self._bases[key]

    @staticmethod
    def subject(task: SingleFileTask, tests: Sequence[Test], shared: dict[str, Any]) -> Subject:
        return SingleFileSubject(task.program_file, task.source(), tests, task.fault.truth.version)

    def truth(self) -> Truth:
        if self.task.fault.made_by is Maker.PEOPLE or self.task.fault.truth.faults:
            return truth_from_fix(self.mutant, self.base.program)
        return injected_truth(self.base.program, self.base.specification, self.mutant)

    def run(self, test: Test) -> tuple[Run, list[tuple[str, int]]]:
        """With its stack."""
        program = self.mutant.program
        with SwitchedBuild(program, [], self.machine, checks_memory=not self.stdio) as build:
            return (run := run_test(build, test)), build.marks.frames(run.stack)

    def probes_at(self, place: int, seed: int) -> Sequence[Probe]:
        return Probes(self.mutant, seed).on(place)

    def depends_on_compiler(self) -> bool | None:
        tests = self.task.tests()
        if not tests or not can_compare_compilers(
            self.version, self.task.fault.undefined_behaviour
        ):
            return None
        return depends_on_compiler(self.task.source(), tests, self.machine)


class VerificationRunner(SingleFileRunner):
    def check_tests(self, tests: Sequence[Test]) -> None:
        base = self.base.replayer = self.base.replayer or Replayer(self.task.base(), self.machine)
        with Replayer(self.task.source(), self.machine) as mutant:
            for number, test in enumerate(tests, 1):
                outcome, expected = mutant.outcome(test.inputs), "fail" if test.fails else "pass"
                if outcome not in ((Ending.FAILED,) if test.fails else _PASSES):
                    raise VfitError(f"test {number} should {expected}, but {outcome.value}")
                if (outcome := base.outcome(test.inputs)) not in _PASSES:
                    raise VfitError(f"test {number} should pass on the base, but {outcome.value}")

    def replay(self, test: Test) -> Replay:
        run, stack = self.run(test)
        given = f"Inputs: {', '.join(map(literal, test.inputs)) or 'none'}"
        return Replay(given, run.outcome.value, run.steps, stack, not mismatch(test, run))

    def harness(self, test: Test) -> tuple[Files, list[str]]:
        source = self.task.source()
        files = {HARNESS_FILE: harness(source, self.task.name, test.inputs)}
        return files, [build_command(source), "gdb -ex run ./harness"]


class StdioRunner(SingleFileRunner):
    stdio = True

    def check_tests(self, tests: Sequence[Test]) -> None:
        with (
            SwitchedBuild(self.mutant.program, [], self.machine, traces=False) as buggy,
            SwitchedBuild(self.base.program, [], self.machine, traces=False) as fixed,
        ):
            for test in tests:
                if problem := mismatch(test, run_test(buggy, test)):
                    raise VfitError(f"test {test.name} {problem}")
                if not prints_as_expected(test, run_test(fixed, test)):
                    raise VfitError(f"test {test.name} should pass on the fixed program")

    def replay(self, test: Test) -> Replay:
        run, stack = self.run(test)
        output = "the right" if prints_as_expected(test, run) else "a wrong"
        given, ending = f"Standard input: {test.name}", f"{run.outcome.value} with {output} output"
        return Replay(given, ending, run.steps, stack, not mismatch(test, run))

    def harness(self, test: Test) -> tuple[Files, list[str]]:
        source = self.task.source()
        files = {HARNESS_FILE: source.text, "input": test.stdin or b"", "expected": test.stdout}
        flags = [*dialect(source.data_model), *SEMANTICS, HARNESS_FILE, "-lm", "-o", "harness"]
        compare = "./harness <input | diff --ignore-all-space --ignore-blank-lines expected -"
        return files, [shlex.join(["clang", "-g", "-w", *flags]), compare]
