"""A project that is built with coverage, and whose tests can be run with any switches."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from queue import SimpleQueue

from vfit.errors import VfitError
from vfit.runners.project.bodies import Bodies, Body
from vfit.runners.project.command import SEPARATOR, TestCommand
from vfit.runners.project.coverage import Coverage
from vfit.runners.project.frameworks import discover, split_up
from vfit.runners.project.gtest import STOP_AT_FAILURE
from vfit.runners.project.reports import (
    Report,
    Result,
    combined,
    take_gtest_report,
    take_xml_cases,
)
from vfit.runners.project.shell import Finished, Toolchain
from vfit.runners.project.slot import Counted, Slot, Switches
from vfit.runners.project.snapshot import Snapshot
from vfit.runners.project.splitting import TestRun, runs_of, split
from vfit.runners.project.workspace import Workspace, failure_of, open_workspace
from vfit.runners.runs import Ending, Unobservable
from vfit.sandbox.cleanup import temporary_folder
from vfit.sandbox.sandbox import Sandbox
from vfit.tasks.project import Project
from vfit.tasks.suite import NamedTest

MAX_STEPS = 2 * 10**9
OWN_CODE = Switches()

_MOST_SLOTS = 8
"""One Python process keeps no more tests than this busy."""
_NOT_STARTED = Finished(0, False, b"Its set-up fails, or a file that it requires is missing.")
_SLOWDOWN = 10
"""How many times its limit a test may take that is busy in the sources, where vfit slows it."""
_BUSY_STEPS = 10**7


@dataclass(frozen=True)
class _Allowance:
    """What a command needs in order to end as it does without vfit."""

    earlier: tuple[TestCommand, ...] = ()
    """The commands whose files or processes it builds on."""
    expects_failures: bool = False
    """Whether GoogleTest must go on after a failure."""


class ProjectBuild:
    """Tests may be run from several threads. One that writes files then runs alone.

    Each run starts with the files that the build has left, and without any process of another.
    """

    def __init__(self, workspace: Workspace, resources: ExitStack) -> None:
        self.workspace, self._resources = workspace, resources
        self._commands = discover(workspace)
        for pattern in {case.junit for case in self._commands if case.junit}:
            take_xml_cases(workspace.matching(pattern))  # the project may come with old ones
        self.coverage, self.bodies = Coverage(workspace), Bodies(workspace)
        self.counts = workspace.toolchain is Toolchain.COUNTING
        """Whether runs give their coverage and steps."""
        sandbox = workspace.sandbox
        # Without containers, two tests could want the same port.
        self.threads = min(sandbox.cores, _MOST_SLOTS) if sandbox.enforcement.container else 1
        self._slots = [resources.enter_context(Slot(1, workspace.shell, workspace.folder))]
        self._idle = SimpleQueue[Slot]()
        self._idle.put(self._slots[0])
        self._taking, self._reading = threading.Lock(), threading.Lock()
        self._has_read_binaries = False
        self._writes: dict[str, bool] = {}
        """Whether each command that has run changed a file."""
        self._leaves: dict[str, bool] = {}
        """Whether a file or a process outlasted each command that has run."""
        self._busy = set[str]()
        self._allowances: dict[str, _Allowance] = {}
        """What each command needs, as its first run has shown."""
        store = resources.enter_context(temporary_folder("vfit-files-"))
        self.snapshot = resources.enter_context(Snapshot(workspace, store))
        self.snapshot.take()
        self.split_commands()

    def split_commands(self) -> None:
        """Sets `cases` and `disabled`, by the description's present entries under `split`."""
        split = partial(split_up, self.workspace, run=self.passes)
        found = [part for case in self._commands for part in split(case)]
        self.cases = {case.name: case for case in found if not case.is_disabled}
        self.disabled = [case.name for case in found if case.is_disabled]

    def passes(self, case: TestCommand) -> bool:
        """Whether a command passes in one run that counts nothing."""
        return self._run_afresh(case, OWN_CODE, MAX_STEPS, None, False, _Allowance()).passed

    def build_plainly(self, texts: Mapping[str, bytes]) -> Finished:
        """Builds with these texts in the sources. No later run gives its coverage or steps."""
        self.snapshot.restore()
        for name, text in texts.items():
            self.workspace.write(name, text)
        self.counts, built = False, self.workspace.build()
        self.snapshot.take()
        return built

    def rebuild(self) -> None:
        """Builds the copies and mutants that are new, less those that do not compile."""
        if not self.bodies.changed_files:
            return
        self.snapshot.restore()
        self._read_binaries()
        unchecked = self.bodies.changed_files
        while unchecked:
            unchecked = self.bodies.blame(self._syntax_errors(unchecked))
        if not self._builds():
            self._exclude_some_of(self.bodies.rewritten())
        for file in self.bodies.changed_files:
            self.coverage.copies[file] = self.bodies.copies(file)
        self.bodies.changed_files.clear()
        self.snapshot.take()
        self._read_binaries()

    def open_slots(self) -> None:
        """Lets `threads` tests run at once. No other thread may be at work meanwhile."""
        while len(self._slots) < self.threads:
            slot = Slot(len(self._slots) + 1, self.workspace.another_shell(), self.workspace.folder)
            self._slots.append(self._resources.enter_context(slot))
            self._idle.put(slot)

    def run(
        self,
        case: TestCommand,
        switches: Switches = OWN_CODE,
        max_steps: int = MAX_STEPS,
        seconds: float | None = None,
        counts: bool = True,
    ) -> TestRun:
        """One run of a command. What its set-up runs counts as its coverage."""
        counts &= self.counts
        if counts and not self._has_read_binaries:
            self._read_binaries()
        attempt = partial(self._run_afresh, case, switches, max_steps, seconds, counts)
        run = attempt(self._allowances.get(case.name, _Allowance()))
        if run.met_unknown_binary and self._read_binaries():  # the test has linked its own program
            run = attempt(self._allowances.get(case.name, _Allowance()))
        if run.steps > _BUSY_STEPS and case.name not in self._busy and not switches.mutant:
            self._busy.add(case.name)
            if run.outcome is Ending.TIMED_OUT:
                run = attempt(self._allowances.get(case.name, _Allowance()))
        if case.name in self._allowances or switches.mutant:
            return run
        self._allowances[case.name] = _Allowance()
        if run.passed or not any(self._allowances_for(case, run)):
            return run
        # The project's own code decides, so that all faults and all builds get the same.
        own = partial(self._run_afresh, case, OWN_CODE, max(max_steps, MAX_STEPS), None, counts)
        best = own(_Allowance()) if switches.fault else run
        for allowance in [] if best.passed else list(self._allowances_for(case, best)):
            if _progress(other := own(allowance)) > _progress(best):
                best, self._allowances[case.name] = other, allowance
        return (
            run
            if self._allowances[case.name] == _Allowance()
            else attempt(self._allowances[case.name])
        )

    def run_suite(self, command: Sequence[str], seconds: float) -> tuple[Finished, Report | None]:
        """A run of many tests without coverage, and GoogleTest's report of it if there is one."""
        slot, workspace = self._slots[0], self.workspace
        self.snapshot.restore()
        variables = [_write_report(slot)]
        finished = workspace.shell.run(command, workspace.root, seconds, variables, is_test=True)
        workspace.shell.sweep()
        return finished, take_gtest_report(slot.reports, finished.text)

    def run_tests(
        self,
        tests: Sequence[NamedTest],
        switches: Switches = OWN_CODE,
        earlier: Mapping[str, TestRun] | None = None,
    ) -> list[TestRun]:
        """Runs each command once, so give all of a command's tests or none, in their order.

        Earlier runs shorten the wall time. A hang in the sources is caught by steps.
        """
        by_command, found = defaultdict(list), dict[str, TestRun]()
        for test in tests:
            by_command[self.case_of(test.name).name].append(test)
        for command, own in by_command.items():
            case, names = self.cases[command], [test.name for test in own]
            seconds = 2 + 20 * earlier[names[0]].seconds if earlier else None
            attempt = partial(
                self.run, case, switches, min(test.max_steps for test in own), seconds
            )
            if (whole := attempt()).outcome is Ending.TIMED_OUT and earlier:
                whole = attempt()  # it may have been load
            found.update(zip(names, runs_of(names, case, whole), strict=True))
        return [found[test.name] for test in tests]

    def case_of(self, name: str) -> TestCommand:
        """The command that runs a test."""
        command = name
        while command and command not in self.cases:
            command = command.rpartition(SEPARATOR)[0]
        if not command:
            raise Unobservable(f"the project has no test {name}")
        return self.cases[command]

    def sharing_a_command(
        self, tests: Sequence[NamedTest], others: Iterable[NamedTest]
    ) -> list[NamedTest]:
        commands = {self.case_of(test.name).name for test in others}
        return [test for test in tests if self.case_of(test.name).name in commands]

    def _allowances_for(self, case: TestCommand, run: TestRun) -> Iterator[_Allowance]:
        """What may help a command whose run has not passed."""
        is_stopped = STOP_AT_FAILURE in case.variables and run.outcome is Ending.CRASHED
        if is_stopped and b"Failure" not in run.output:  # an expected one is not printed
            yield _Allowance(expects_failures=True)
        before = takewhile(lambda other: other.name != case.name, self.cases.values())
        leaving = [other for other in before if self._leaves.get(other.name, True)]
        if leaving and case.name in self.cases and run.outcome is not Ending.HUNG:
            # The first and the nearest, lest each failure cost a run of the whole suite.
            yield _Allowance(earlier=(*leaving[:2], *leaving[2:][-6:]))

    def _run_afresh(
        self,
        case: TestCommand,
        switches: Switches,
        max_steps: int,
        seconds: float | None,
        counts: bool,
        allowance: _Allowance,
    ) -> TestRun:
        """A command's first run is alone, and shows whether it can run beside others."""

        def run_in(slot: Slot) -> TestRun:
            for earlier in allowance.earlier:
                self._execute(slot, None, False, earlier)
            own = [name for name in case.variables if name != STOP_AT_FAILURE]
            allowed = replace(case, variables=tuple(own)) if allowance.expects_failures else case
            execute = partial(self._execute, slot, seconds, counts)
            return self._run_in(slot, allowed, switches, max_steps, execute)

        if self.threads > 1 and not self._writes.get(case.name, True):
            with self._taken(1) as slot:
                run = run_in(slot)
                slot.shell.sweep()
                if not self.snapshot.is_touched():  # else a probe has, in this run or beside it
                    return run
        with self._taken(len(self._slots)) as slot:
            self.snapshot.restore()
            run = run_in(slot)
            has_left, has_written = slot.shell.sweep(), self.snapshot.is_touched()
            has_left |= self.snapshot.restore()
            self._leaves.setdefault(case.name, has_left and run.outcome is not Ending.TIMED_OUT)
            if not switches.mutant:
                self._writes[case.name] = has_written
        return run

    @contextmanager
    def _taken(self, count: int) -> Iterator[Slot]:
        """The first of so many slots, of which none runs anything else meanwhile."""
        with self._taking:
            taken = [self._idle.get() for _ in range(count)]
        try:
            yield min(taken, key=lambda slot: slot.number)
        finally:
            for slot in taken:
                self._idle.put(slot)

    def _read_binaries(self) -> bool:
        with self._reading:
            found = self.coverage.read_new_binaries()
            self._has_read_binaries = True
            return found

    def _run_in(
        self,
        slot: Slot,
        case: TestCommand,
        switches: Switches,
        max_steps: int,
        execute: Callable[..., tuple[Finished, Report | None]],
    ) -> TestRun:
        slot.reset(self.coverage.counter_count, max_steps, switches, case.is_split)
        start = time.monotonic()
        finished, report, result = _NOT_STARTED, None, Result.SKIPPED
        is_set_up = all(
            step.has_its_files and step.result(*execute(step)) is not Result.FAILED
            for step in case.setup
        )
        if is_set_up and case.has_its_files:
            finished, report = execute(case, case.is_split)
            result = case.result(finished, report)
        elapsed, counted = time.monotonic() - start, slot.counted()
        for step in case.cleanup:  # without the switches, lest a fault leave files to the next test
            self._execute(slot, None, False, step)
        outcome = _ending(result, finished, counted)
        whole = TestRun(
            outcome,
            counted.steps,
            elapsed,
            finished.output,
            () if outcome is Ending.ENDED else self.coverage.frames(counted.stack),
            self.coverage.statements(counted),
            tuple(name for name, result in (report or {}).items() if result is Result.FAILED),
            counted.evaluations,
            counted.flipped_at,
            counted.met_unknown_binary,
        )
        if case.lines and case.is_split:
            whole = replace(whole, starts=slot.logged_starts())
            return split(whole, case.lines, partial(self.coverage.statements, counted))
        return whole

    def _execute(
        self,
        slot: Slot,
        seconds: float | None,
        counts: bool,
        case: TestCommand,
        is_logged: bool = False,
    ) -> tuple[Finished, Report | None]:
        limit = case.seconds or self.workspace.project.timeout
        limit *= _SLOWDOWN if case.name in self._busy else 1
        finished = slot.shell.run(
            slot.logging(case.arguments) if is_logged else case.arguments,
            case.folder,
            min(limit, seconds or limit),
            (*case.variables, _write_report(slot)),
            is_test=True,
            slot=slot.number if counts or case.is_cut_at_processes else 0,
        )
        if is_logged:
            finished = replace(finished, output=slot.logged_output(case.name))
        report = take_gtest_report(slot.reports, finished.text)
        reported = take_xml_cases(self.workspace.matching(case.junit)) if case.junit else None
        if reported is not None:
            report = {case.name: combined(test.result for test in reported)}
        return finished, report

    def _syntax_errors(self, files: Iterable[str]) -> str:
        """A check of the syntax is far quicker than the build, and finds nearly all errors."""
        self._write_sources(tagged=True)
        parses = (parse for file in sorted(files) for parse in self.bodies.configurations(file))
        units = {(unit.main, unit.flags): unit for parse in parses if (unit := parse.compilation)}
        return "".join(self.workspace.check_syntax(unit).text for unit in units.values())

    def _builds(self) -> bool:
        """Whether the project builds, once all that the compiler's errors name is dropped."""
        while self._build(tagged=False).status != 0:
            if not self.bodies.blame(self._build(tagged=True).text):
                return False
        return True

    def _exclude_some_of(self, suspects: Sequence[Body]) -> None:
        """Finds by bisection the functions that break the build, where no error names them."""
        for body in suspects:
            body.is_viable = False
        halves = [suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]]
        if (built := self._build(tagged=False)).status != 0:
            raise VfitError(
                f"the project does not build again:\n{failure_of(built, self.workspace)}"
            )
        for half in halves if len(suspects) > 1 else ():
            for body in half:
                body.is_viable = True
            if not self._builds():
                self._exclude_some_of(half)

    def _write_sources(self, tagged: bool) -> None:
        for file in self.bodies.changed_files:
            text = self.workspace.with_rows(file, self.bodies.text_of(file, tagged))
            self.workspace.write(file, text)

    def _build(self, tagged: bool) -> Finished:
        self._write_sources(tagged)
        return self.workspace.build()


def _progress(run: TestRun) -> tuple[bool, int]:
    return run.passed, len(run.statements)


def _write_report(slot: Slot) -> str:
    return f"GTEST_OUTPUT=xml:{slot.reports}/"


def _ending(result: Result, finished: Finished, counted: Counted) -> Ending:
    if result is Result.SKIPPED:
        return Ending.REJECTED
    if counted.has_hung or finished.timed_out:
        return Ending.HUNG if counted.has_hung else Ending.TIMED_OUT
    if result is Result.PASSED:
        return Ending.ENDED
    return Ending.CRASHED if finished.has_crashed else Ending.FAILED


@contextmanager
def open_build(
    project: Project,
    sandbox: Sandbox,
    changes: Mapping[str, bytes] | None = None,
    watches_reads: bool = False,
    toolchain: Toolchain = Toolchain.COUNTING,
) -> Iterator[ProjectBuild]:
    """The project's one full build, with other texts in some files. Nothing is parsed for it."""
    with (
        open_workspace(project, sandbox, changes, watches_reads, toolchain) as workspace,
        ExitStack() as resources,
    ):
        yield ProjectBuild(workspace, resources)
