"""One run of a test's command in a slot, with its set-up, its verdict and its coverage."""

import os
import re
import signal
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from vfit.runners.project.command import Criteria, TestCommand
from vfit.runners.project.coverage import Coverage
from vfit.runners.project.reports import Report, Result, combined, take_gtest_report, take_xml_cases
from vfit.runners.project.shell import TEST_MEMORY_BYTES, Finished
from vfit.runners.project.slot import Counted, Fork, Forks, Slot, Switches
from vfit.runners.project.splitting import TestRun, split
from vfit.runners.project.workspace import Workspace
from vfit.runners.runs import Ending

_NOT_STARTED = Finished(0, False, b"Its set-up fails, or a file that it requires is missing.")
_SLOWDOWN = 10
"""How many times its limit a test may take that is busy in the sources, where vfit slows it."""
_REFUSALS = -signal.SIGSYS, -signal.SIGKILL
"""The ends of a host that made a forbidden call, or took too much time or memory."""
_PLAIN_WORDS = re.compile(r"[\w.+-]*/[\w./+-]+(?: +[\w./+=:,@-]+)*\s*", re.ASCII)
"""A script that only starts one program, by its path."""


@dataclass(frozen=True)
class Order:
    """A command to run, and how."""

    case: TestCommand
    switches: Switches
    max_steps: int
    seconds: float | None = None
    """A limit below the command's own."""
    counts: bool = True
    """Whether the run gives its coverage and steps."""
    last_process: int = 0
    """The number of the process after which a command that is cut at processes ends. 0 for none."""
    memory_bytes: int = TEST_MEMORY_BYTES
    """The memory that each of its processes may use."""


class Executor:
    def __init__(self, workspace: Workspace, coverage: Coverage) -> None:
        self._workspace, self._coverage = workspace, coverage
        self.busy = set[str]()
        """The commands that take many steps, and so get more time."""
        self.traces = False
        """Whether the runs that count also give their jumps."""
        self._reporting = set[str]()
        """The commands that have given a report."""

    def run(self, slot: Slot, order: Order) -> TestRun:
        """What the command's set-up runs counts as its coverage."""
        case, coverage = order.case, self._coverage
        execute = partial(self.execute, slot, seconds=order.seconds, counts=order.counts)
        traces = self.traces and order.counts and not order.switches.mutant
        is_logged = case.is_split and case.is_logged
        slot.reset(coverage.counter_count, order.max_steps, order.switches, is_logged, traces)
        if order.last_process:
            slot.stop_after(order.last_process)
        start = time.monotonic()
        finished, report, result = _NOT_STARTED, None, Result.SKIPPED
        is_set_up = all(
            step.has_its_files and step.result(*execute(step)) is not Result.FAILED
            for step in case.setup
        )
        if is_set_up and case.has_its_files:
            finished, report = execute(case, is_logged=is_logged, memory_bytes=order.memory_bytes)
            result = case.result(finished, report)
        elapsed, counted = time.monotonic() - start, slot.counted()
        for step in case.cleanup:  # without the switches, lest a fault leave files to the next test
            self.execute(slot, step)
        whole = self._run_of(result, finished, report, counted, elapsed)
        processes = slot.processes() if traces else {}
        if traces:
            count = slot.process_count()
            only = processes.get(0) if count == 1 else None
            whole = replace(whole, jumps=slot.jumps(), process_count=count, process=only)
        if case.lines and is_logged:
            whole = replace(whole, starts=slot.logged_starts())
            if 0 < order.last_process < len(whole.starts):
                whole = replace(whole, outcome=Ending.ENDED, stack=())
            processes = processes if case.is_cut_at_processes else {}
            return split(whole, case.lines, partial(coverage.statements, counted), processes)
        return whole

    def host(self, slot: Slot, order: Order, forks: Forks, runs: dict[Fork, TestRun]) -> TestRun:
        """A run that forks for some mutants. It adds to `runs` those that need no plain run.

        The command must be one that `can_fork`.
        """
        case, start = _without_shell(order.case), time.monotonic()

        def run_of(finished: Finished, counted: Counted) -> TestRun:
            report = take_gtest_report([], finished.text)
            result = case.result(finished, report)
            return self._run_of(result, finished, report, counted, time.monotonic() - start)

        slot.reset(self._coverage.counter_count, order.max_steps, order.switches, forks=forks)
        seconds = self._limit(case, order.seconds) + len(forks.wanted) * forks.seconds
        finished = slot.shell.run(
            case.launched,
            case.folder,
            seconds,
            case.variables,
            is_test=True,
            slot=slot.number,
            memory_bytes=order.memory_bytes,
        )
        own = run_of(finished, counted := slot.counted())
        runs.clear()
        # No report can be written, so the output must tell the same.
        is_told = case.name not in self._reporting or take_gtest_report([], finished.text)
        if counted.is_hosted and finished.status not in _REFUSALS and is_told:
            runs.update(dict.fromkeys(forks.wanted, own))  # for those that it does not reach
            for child in slot.children():
                runs.pop(fork := forks.wanted[child.number], None)
                # A shell would have made an exit code of the signal, and few of those are crashes.
                by_shell = replace(child.finished, status=128 - child.finished.status)
                is_alike = case is order.case or child.finished.status >= 0 or by_shell.has_crashed
                if child.counted and is_alike:
                    runs[fork] = run_of(child.finished, child.counted)
        return own

    def can_fork(self, case: TestCommand) -> bool:
        """Whether a command just starts one program that the build made."""
        is_logged = case.is_split and case.is_logged
        if case.setup or case.cleanup or case.junit or is_logged or not case.has_its_files:
            return False
        name = _without_shell(case).arguments[0]
        program = Path(os.path.realpath(case.folder / name))
        with suppress(OSError):
            if "/" in name and program.is_relative_to(self._workspace.folder) and program.is_file():
                with program.open("rb") as file:
                    return file.read(4) == b"\x7fELF"
        return False

    def execute(
        self,
        slot: Slot,
        case: TestCommand,
        seconds: float | None = None,
        counts: bool = False,
        is_logged: bool = False,
        memory_bytes: int = TEST_MEMORY_BYTES,
    ) -> tuple[Finished, Report | None]:
        """Runs just the command, without its set-up."""
        finished = slot.shell.run(
            slot.logging(case.arguments) if is_logged else case.launched,
            case.folder,
            self._limit(case, seconds),
            (*case.variables, slot.asking_for_report),
            is_test=True,
            slot=slot.number if counts or case.is_cut_at_processes else 0,
            memory_bytes=memory_bytes,
        )
        if finished.peak_bytes > memory_bytes:  # it ended before the agent next looked
            finished = replace(finished, status=-signal.SIGKILL)
        if is_logged:
            finished = replace(finished, output=slot.logged_output(case.name))
        report = slot.take_report(finished)
        reported = take_xml_cases(self._workspace.matching(case.junit)) if case.junit else None
        if reported is not None:
            report = {case.name: combined(test.result for test in reported)}
        if report is not None:
            self._reporting.add(case.name)
        return finished, report

    def _limit(self, case: TestCommand, seconds: float | None) -> float:
        limit = case.seconds or self._workspace.project.timeout
        limit *= _SLOWDOWN if case.name in self.busy else 1
        return min(limit, seconds or limit)

    def _run_of(
        self,
        result: Result,
        finished: Finished,
        report: Report | None,
        counted: Counted,
        seconds: float,
    ) -> TestRun:
        outcome = _ending(result, finished, counted)
        return TestRun(
            outcome,
            counted.steps,
            seconds,
            finished.output,
            () if outcome is Ending.ENDED else self._coverage.frames(counted.stack),
            self._coverage.statements(counted),
            tuple(name for name, said in (report or {}).items() if said is Result.FAILED),
            counted.evaluations,
            counted.flipped_at,
            counted.met_unknown_binary,
            peak_bytes=finished.peak_bytes,
        )


def _without_shell(case: TestCommand) -> TestCommand:
    """The command itself, or the one program that its script starts."""
    *shell, script = case.arguments
    if shell != ["sh", "-ec"] or case.criteria != Criteria() or not _PLAIN_WORDS.fullmatch(script):
        return case
    variables = *case.variables, f"PWD={case.folder}"
    return replace(case, arguments=tuple(script.split()), variables=variables)


def _ending(result: Result, finished: Finished, counted: Counted) -> Ending:
    if result is Result.SKIPPED:
        return Ending.REJECTED
    if counted.has_hung or finished.timed_out:
        return Ending.HUNG if counted.has_hung else Ending.TIMED_OUT
    if result is Result.PASSED:
        return Ending.ENDED
    return Ending.CRASHED if finished.has_crashed else Ending.FAILED
