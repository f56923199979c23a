"""A project that is built with marks and switches, and whose tests can be run on any variant."""

import mmap
import struct
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from vfit.errors import InputError, VfitError
from vfit.runners.project.command import TestCommand
from vfit.runners.project.discovery import discover
from vfit.runners.project.output_log import OutputLog
from vfit.runners.project.reports import (
    Report,
    Result,
    combined,
    take_gtest_report,
    take_xml_cases,
)
from vfit.runners.project.runs import SEPARATOR, TestRun, runs_of, split
from vfit.runners.project.shell import Finished
from vfit.runners.project.toolchain import HITS_FILE
from vfit.runners.project.versions import CompiledForm, Versions
from vfit.runners.project.workspace import Workspace, failure_of, open_workspace
from vfit.runners.run import Ending
from vfit.runners.runner import Unobservable
from vfit.sandbox.sandbox import Sandbox
from vfit.sandbox.view import within
from vfit.syntax.program import DoesNotCompile, Program
from vfit.tasks.project import Project
from vfit.tasks.source import DataModel, Source
from vfit.tasks.suite import Test

MAX_STEPS = 2 * 10**9

TestT = TypeVar("TestT", bound=Test)

_MAX_MARKS, _MAX_SWITCHES = 1 << 22, 1 << 20
_HEAD = struct.Struct("<5Q5I32I")
_NOT_STARTED = Finished(0, False, b"Its set-up fails, or a file that it requires is missing.")


class ProjectBuild:
    def __init__(self, workspace: Workspace, shared: mmap.mmap) -> None:
        self.workspace, self._shared = workspace, shared
        found = discover(workspace)
        self.cases = {case.name: case for case in found if not case.is_disabled}
        self.disabled = [case.name for case in found if case.is_disabled]
        for pattern in {case.junit for case in found if case.junit}:
            take_xml_cases(workspace.matching(pattern))  # the project may come with old ones
        self._reports = workspace.folder / "reports"
        self._reports.mkdir()
        self._log = OutputLog(workspace.folder)
        self._write_report = f"GTEST_OUTPUT=xml:{self._reports}/"
        self.unread: list[str] = []
        """The sources with a further configuration that libclang cannot read, and why."""
        self._marks = 0
        self.builds = 0
        self._checked = set[CompiledForm]()
        """Those whose syntax has been checked."""

    @cached_property
    def versions(self) -> Versions:
        """The sources are parsed when this is first used. Runs without marks do not need it."""
        return Versions({name: self._parses(name) for name in self.workspace.texts})

    def build_plainly(self, texts: Mapping[str, bytes], variables: Sequence[str] = ()) -> Finished:
        """Without marks, and with these texts in the sources."""
        for name, text in texts.items():
            self.workspace.write(name, text)
        return self.workspace.build(variables)

    def rebuild(self) -> None:
        """With all versions and mutants that there are now, less those that do not compile."""
        workspace, versions = self.workspace, self.versions
        numbers = (m.number for version in versions.all for m in version.mutants.values())
        if versions.mark_count > _MAX_MARKS or max(numbers, default=0) >= _MAX_SWITCHES:
            raise InputError(
                f"{workspace.project.path}: has more than {_MAX_SWITCHES:,} mutants "
                f"or {_MAX_MARKS:,} statements"
            )
        self._marks = versions.mark_count
        while True:
            self._drop_uncompilable()
            self.builds += 1
            if self._build(tagged=False).status == 0:
                return
            if not versions.blame((built := self._build(tagged=True)).text):
                raise VfitError(
                    f"the project does not build with vfit's marks:\n{failure_of(built, workspace)}"
                )

    def run(
        self,
        case: TestCommand,
        version: int = 0,
        mutant: int = 0,
        max_steps: int = MAX_STEPS,
        seconds: float | None = None,
        flipped: int = 0,
    ) -> TestRun:
        """`version` and `mutant` are switches. What its set-up runs counts as its coverage."""
        marks = self._marks
        self._reset(max_steps, version, mutant, case.is_split, flipped)
        start = time.monotonic()
        finished, report, result = _NOT_STARTED, None, Result.SKIPPED
        if all(self._sets_up(each, seconds) for each in case.setup) and case.has_its_files:
            finished, report = self._execute(case, seconds, case.is_split)
            result = case.result(finished, report)
        elapsed = time.monotonic() - start
        _, steps, _, evaluations, flipped_at, _, _, _, hung, frames, *stack = _HEAD.unpack_from(
            self._shared
        )
        if result is Result.SKIPPED:
            outcome = Ending.REJECTED
        elif hung or finished.timed_out:
            outcome = Ending.HUNG if hung else Ending.TIMED_OUT
        elif result is Result.PASSED:
            outcome, frames = Ending.ENDED, 0
        else:
            outcome = Ending.CRASHED if finished.has_crashed else Ending.FAILED
        hits = np.frombuffer(self._shared[_HEAD.size : _HEAD.size + marks], np.uint8)
        open_frames = tuple(mark for mark in stack[:frames] if mark < marks)
        for step in case.cleanup:  # without the switches, lest a fault leave files to the next test
            self._reset(MAX_STEPS, 0, 0)
            self._execute(step, None)
        failures = tuple(name for name, each in (report or {}).items() if each is Result.FAILED)
        whole = TestRun(
            outcome,
            steps,
            elapsed,
            finished.output,
            open_frames,
            hits,
            failures,
            evaluations,
            flipped_at,
        )
        if not (case.lines and case.is_split):
            return whole
        return split(whole, case.lines, self._log.coverage(marks))

    def run_suite(self, command: Sequence[str], seconds: float) -> tuple[Finished, Report | None]:
        """With GoogleTest's report, if the command runs such tests."""
        self._reset(2**63, 0, 0)
        finished = self.workspace.shell.run(
            command, self.workspace.root, seconds, [self._write_report]
        )
        return finished, take_gtest_report(
            within(self.workspace.folder, self._reports), finished.text
        )

    def run_tests(
        self,
        tests: Sequence[Test],
        version: int = 0,
        mutant: int = 0,
        earlier: Mapping[str, TestRun] | None = None,
        flipped: int = 0,
    ) -> list[TestRun]:
        """Each command runs once, so give all of its tests or none, in their order.

        Earlier runs shorten the wall time. A hang in the sources is caught by steps.
        """
        by_command, found = defaultdict(list), dict[str, TestRun]()
        for test in tests:
            by_command[self.case_of(test.name).name].append(test)
        for command, own in by_command.items():
            case, names = self.cases[command], [test.name for test in own]
            seconds = 2 + 20 * earlier[names[0]].seconds if earlier else None
            max_steps = min(test.max_steps for test in own)
            whole = self.run(case, version, mutant, max_steps, seconds, flipped)
            found.update(zip(names, runs_of(names, case, whole), strict=True))
        return [found[test.name] for test in tests]

    def case_of(self, name: str) -> TestCommand:
        """The command that runs a test."""
        command = name
        while command and command not in self.cases:
            command = command.rpartition(SEPARATOR)[0]
        if not command or (command != name and not self.cases[command].is_split):
            raise Unobservable(f"the project has no test {name}")
        return self.cases[command]

    def affected(
        self, tests: Sequence[TestT], runs: Mapping[str, TestRun], marks: Sequence[int]
    ) -> list[TestT]:
        """Those whose command reaches one of the marks."""
        reaching = (test for test in tests if runs[test.name].hits[marks].any())
        return self.sharing_a_command(tests, reaching)

    def sharing_a_command(self, tests: Sequence[TestT], others: Iterable[Test]) -> list[TestT]:
        commands = {self.case_of(test.name).name for test in others}
        return [test for test in tests if self.case_of(test.name).name in commands]

    def ends_as_recorded(self, test: Test, run: TestRun) -> bool:
        return not run.skipped and run.failed == test.fails

    def cpu_clock(self) -> float:
        return time.process_time() + self.workspace.shell.cpu_seconds

    def _sets_up(self, step: TestCommand, seconds: float | None) -> bool:
        return (
            step.has_its_files and step.result(*self._execute(step, seconds)) is not Result.FAILED
        )

    def _execute(
        self, case: TestCommand, seconds: float | None, is_logged: bool = False
    ) -> tuple[Finished, Report | None]:
        limit = case.seconds or self.workspace.project.timeout
        finished = self.workspace.shell.run(
            self._log.command(case.arguments) if is_logged else case.arguments,
            case.folder,
            min(limit, seconds or limit),
            (*case.variables, self._write_report),
            is_test=True,
        )
        if is_logged:
            finished = replace(finished, output=self._log.output(case.name))
        report = take_gtest_report(within(self.workspace.folder, self._reports), finished.text)
        if (
            case.junit
            and (found := take_xml_cases(self.workspace.matching(case.junit))) is not None
        ):
            report = {case.name: combined(each.result for each in found)}
        return finished, report

    def _reset(
        self, max_steps: int, version: int, mutant: int, is_logged: bool = False, flipped: int = 0
    ) -> None:
        head = _HEAD.pack(max_steps, 0, flipped, 0, 0, version, mutant, is_logged, *[0] * 34)
        blank = head + bytes(self._marks)
        self._shared[: len(blank)] = blank
        if is_logged:
            self._log.clear()

    def _drop_uncompilable(self) -> None:
        """A check of the syntax is far quicker than the build, and finds nearly all such mutants.

        A file is checked only if something in it is new, and a unit once for all its files.
        """
        versions = self.versions
        while new := versions.compiled_forms() - self._checked:
            self._checked |= new
            self._write_sources(files := sorted({each.file for each in new}), tagged=True)
            programs = (p for file in files for p in versions.configurations[file])
            units = {(e.main, e.flags): e for p in programs if (e := p.compilation)}
            versions.blame("".join(self.workspace.check_syntax(e).text for e in units.values()))

    def _write_sources(self, names: Iterable[str], tagged: bool) -> None:
        for name in names:
            self.workspace.write(name, self.versions.text_of(name, tagged))

    def _build(self, tagged: bool) -> Finished:
        self._write_sources(self.versions.programs, tagged)
        self._reset(2**63, 0, 0)  # the build may run the project's programs
        return self.workspace.build()

    def _parses(self, name: str) -> Iterator[Program]:
        source = Source(self.workspace.texts[name], DataModel.LP64)
        first, *others = self.workspace.compilations(name)
        try:
            yield Program(source, first)
        except DoesNotCompile as error:
            raise InputError(
                f"{self.workspace.project.root / name}: libclang cannot read it: {error}"
            ) from error
        for compilation in others:
            try:
                yield Program(source, compilation)
            except DoesNotCompile as error:
                self.unread.append(f"{name} ({error})")


@contextmanager
def open_build(
    project: Project,
    sandbox: Sandbox,
    changes: Mapping[str, bytes] | None = None,
    watches_reads: bool = False,
) -> Iterator[ProjectBuild]:
    """Not yet built with marks."""
    with (
        open_workspace(project, sandbox, changes, watches_reads) as workspace,
        within(workspace.folder, workspace.folder / HITS_FILE).open("w+b") as file,
    ):
        file.truncate(_HEAD.size + _MAX_MARKS)
        with mmap.mmap(file.fileno(), 0) as shared:
            yield ProjectBuild(workspace, shared)
