"""A project that is built with marks and switches, and whose tests can be run on any variant."""

import mmap
import re
import struct
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vfit.errors import InputError, VfitError
from vfit.runners.project.command import TestCommand
from vfit.runners.project.discovery import discover
from vfit.runners.project.reports import Report, Result, take_gtest_report
from vfit.runners.project.shell import Finished
from vfit.runners.project.toolchain import HITS_FILE
from vfit.runners.project.versions import Versions
from vfit.runners.project.workspace import Workspace, failure_of, open_workspace
from vfit.runners.run import Ending
from vfit.runners.runner import Unobservable
from vfit.sandbox.sandbox import Sandbox
from vfit.syntax.program import DoesNotCompile, Program
from vfit.tasks.project import Project
from vfit.tasks.source import DataModel, Source
from vfit.tasks.suite import Test
from vfit.tasks.truth import FORMAT_VERSION

MAX_STEPS = 2 * 10**9

_MAX_MARKS, _MAX_SWITCHES = 1 << 22, 1 << 20
_HEAD = struct.Struct("<2Q4I32I")
_NOT_STARTED = Finished(0, False, b"Its set-up fails, or a file that it requires is missing.")
# Times and addresses differ from run to run.
_UNSTABLE = re.compile(rb"\d[\d.]* ?(?:[mun]?s|sec|seconds)\b|0x[0-9a-f]{6,}")
_REPORTED = re.compile(r"([\w./+-]+\.(?:c|cc|cpp|cxx|h|hh|hpp))[:(](\d+)(?!.*:PASS$)", re.MULTILINE)


@dataclass(frozen=True)
class TestRun:
    __test__ = False  # not one of pytest's

    outcome: Ending
    """ENDED if it passes, and REJECTED if it is skipped or cannot start."""
    steps: int
    seconds: float
    """Wall time."""
    output: bytes
    stack: tuple[int, ...]
    """The marks of the open frames where it crashed, hung or broke off, innermost first."""
    hits: NDArray[np.uint8]
    gtest_failures: tuple[str, ...]
    """The GoogleTest tests that failed in it."""

    @property
    def passed(self) -> bool:
        return self.outcome is Ending.ENDED

    @property
    def skipped(self) -> bool:
        return self.outcome is Ending.REJECTED

    @property
    def failed(self) -> bool:
        return not (self.passed or self.skipped)

    @property
    def output_hash(self) -> int:
        return zlib.crc32(_UNSTABLE.sub(b"", self.output))

    @property
    def reported_place(self) -> tuple[str, int] | None:
        """The first file and line that its output names."""
        found = _REPORTED.search(self.output.decode(errors="replace"))
        return (found[1], int(found[2])) if found else None


class ProjectBuild:
    def __init__(self, workspace: Workspace, shared: mmap.mmap, format_version: int) -> None:
        self.workspace, self._shared = workspace, shared
        found = discover(workspace)
        self.cases = {case.name: case for case in found if not case.is_disabled}
        self.disabled = [case.name for case in found if case.is_disabled]
        self._reports = workspace.folder / "reports"
        self._reports.mkdir()
        self._write_report = f"GTEST_OUTPUT=xml:{self._reports}/"
        self.unread: list[str] = []
        """The sources with a further configuration that libclang cannot read, and why."""
        self.versions = Versions(
            {name: self._parses(name, format_version) for name in workspace.texts}, format_version
        )
        self.builds = 0
        self._checked: dict[str, bytes] = {}

    def rebuild(self) -> None:
        """With all versions and mutants that there are now, less those that do not compile."""
        workspace, versions = self.workspace, self.versions
        numbers = (m.number for version in versions.all for m in version.mutants.values())
        if versions.mark_count > _MAX_MARKS or max(numbers, default=0) >= _MAX_SWITCHES:
            raise InputError(
                f"{workspace.project.path}: has more than {_MAX_SWITCHES:,} mutants "
                f"or {_MAX_MARKS:,} statements"
            )
        while True:
            for name in versions.programs:
                self._drop_uncompilable(name)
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
    ) -> TestRun:
        """`version` and `mutant` are switches. What its set-up runs counts as its coverage."""
        marks = self.versions.mark_count
        self._reset(max_steps, version, mutant)
        start = time.monotonic()
        finished, report, result = _NOT_STARTED, None, Result.SKIPPED
        if all(self._sets_up(each, seconds) for each in case.setup) and case.has_its_files:
            finished, report = self._execute(case, seconds)
            result = case.result(finished, report)
        elapsed = time.monotonic() - start
        _, steps, _, _, hung, frames, *stack = _HEAD.unpack_from(self._shared)
        if result is Result.SKIPPED:
            outcome = Ending.REJECTED
        elif hung or finished.timed_out:
            outcome = Ending.HUNG if hung else Ending.TIMED_OUT
        elif result is Result.PASSED:
            outcome, frames = Ending.ENDED, 0
        else:
            outcome = Ending.CRASHED if finished.status < 0 else Ending.FAILED
        hits = np.frombuffer(self._shared[_HEAD.size : _HEAD.size + marks], np.uint8)
        open_frames = tuple(mark for mark in stack[:frames] if mark < marks)
        for step in case.cleanup:  # without the switches, lest a fault leave files to the next test
            self._reset(MAX_STEPS, 0, 0)
            self._execute(step, None)
        failures = tuple(name for name, each in (report or {}).items() if each is Result.FAILED)
        return TestRun(outcome, steps, elapsed, finished.output, open_frames, hits, failures)

    def run_suite(self, command: Sequence[str], seconds: float) -> tuple[Finished, Report | None]:
        """With GoogleTest's report, if the command runs such tests."""
        self._reset(2**63, 0, 0)
        finished = self.workspace.shell.run(
            command, self.workspace.root, seconds, [self._write_report]
        )
        return finished, take_gtest_report(self._reports, finished.text)

    def run_test(
        self, test: Test, version: int = 0, mutant: int = 0, earlier: TestRun | None = None
    ) -> TestRun:
        """An earlier run shortens its wall time. A hang in the sources is caught by steps."""
        if test.name not in self.cases:
            raise Unobservable(f"the project has no test {test.name}")
        seconds = 2 + 20 * earlier.seconds if earlier else None
        return self.run(self.cases[test.name], version, mutant, test.max_steps, seconds)

    def ends_as_recorded(self, test: Test, run: TestRun) -> bool:
        """Format version 1 recorded a skipped test as passing or failing, by its exit status."""
        if run.skipped:
            return self.versions.format_version == 1
        return run.failed == test.fails

    def cpu_clock(self) -> float:
        return time.process_time() + self.workspace.shell.cpu_seconds

    def _sets_up(self, step: TestCommand, seconds: float | None) -> bool:
        return (
            step.has_its_files and step.result(*self._execute(step, seconds)) is not Result.FAILED
        )

    def _execute(self, case: TestCommand, seconds: float | None) -> tuple[Finished, Report | None]:
        limit = case.seconds or self.workspace.project.timeout
        finished = self.workspace.shell.run(
            case.arguments,
            case.folder,
            min(limit, seconds or limit),
            (*case.variables, self._write_report),
            is_test=True,
        )
        return finished, take_gtest_report(self._reports, finished.text)

    def _reset(self, max_steps: int, version: int, mutant: int) -> None:
        blank = _HEAD.pack(max_steps, 0, version, mutant, *[0] * 34) + bytes(
            self.versions.mark_count
        )
        self._shared[: len(blank)] = blank

    def _drop_uncompilable(self, name: str) -> None:
        """Far quicker than the build, and it finds nearly all that does not compile."""
        while (text := self.versions.text_of(name, True)) != self._checked.get(name):
            self._checked[name] = text
            self.workspace.write(name, text)
            compilations = filter(None, (e.compilation for e in self.versions.configurations[name]))
            self.versions.blame("".join(self.workspace.check_syntax(e).text for e in compilations))

    def _build(self, tagged: bool) -> Finished:
        for name in self.versions.programs:
            self.workspace.write(name, self.versions.text_of(name, tagged))
        self._reset(2**63, 0, 0)  # the build may run the project's programs
        return self.workspace.build()

    def _parses(self, name: str, format_version: int) -> Iterator[Program]:
        """The tasks of format version 1 hold the elements of the first configuration alone."""
        source = Source(self.workspace.texts[name], DataModel.LP64)
        first, *others = self.workspace.compilations(name)
        try:
            yield Program(source, first)
        except DoesNotCompile as error:
            raise InputError(
                f"{self.workspace.project.root / name}: libclang cannot read it: {error}"
            ) from error
        for compilation in others if format_version > 1 else ():
            try:
                yield Program(source, compilation)
            except DoesNotCompile as error:
                self.unread.append(f"{name} ({error})")


@contextmanager
def open_build(
    project: Project, sandbox: Sandbox, format_version: int = FORMAT_VERSION
) -> Iterator[ProjectBuild]:
    """Not yet built with marks."""
    with (
        open_workspace(project, sandbox) as workspace,
        (workspace.folder / HITS_FILE).open("w+b") as file,
    ):
        file.truncate(_HEAD.size + _MAX_MARKS)
        with mmap.mmap(file.fileno(), 0) as shared:
            yield ProjectBuild(workspace, shared, format_version)
