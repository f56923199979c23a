"""One run of a test's command in a slot, with its set-up, its verdict and its coverage."""

import time
from dataclasses import dataclass, replace
from functools import partial

from vfit.runners.project.command import TestCommand
from vfit.runners.project.coverage import Coverage
from vfit.runners.project.reports import (
    Report,
    Result,
    combined,
    take_gtest_report,
    take_xml_cases,
)
from vfit.runners.project.shell import Finished
from vfit.runners.project.slot import Counted, Slot, Switches
from vfit.runners.project.splitting import TestRun, split
from vfit.runners.project.workspace import Workspace
from vfit.runners.runs import Ending

_NOT_STARTED = Finished(0, False, b"Its set-up fails, or a file that it requires is missing.")
_SLOWDOWN = 10
"""How many times its limit a test may take that is busy in the sources, where vfit slows it."""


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


class Executor:
    def __init__(self, workspace: Workspace, coverage: Coverage) -> None:
        self._workspace, self._coverage = workspace, coverage
        self.busy = set[str]()
        """The commands that take many steps, and so get more time."""

    def run(self, slot: Slot, order: Order) -> TestRun:
        """What the command's set-up runs counts as its coverage."""
        case, coverage = order.case, self._coverage
        execute = partial(self.execute, slot, seconds=order.seconds, counts=order.counts)
        slot.reset(coverage.counter_count, order.max_steps, order.switches, case.is_split)
        start = time.monotonic()
        finished, report, result = _NOT_STARTED, None, Result.SKIPPED
        is_set_up = all(
            step.has_its_files and step.result(*execute(step)) is not Result.FAILED
            for step in case.setup
        )
        if is_set_up and case.has_its_files:
            finished, report = execute(case, is_logged=case.is_split)
            result = case.result(finished, report)
        elapsed, counted = time.monotonic() - start, slot.counted()
        for step in case.cleanup:  # without the switches, lest a fault leave files to the next test
            self.execute(slot, step)
        outcome = _ending(result, finished, counted)
        whole = TestRun(
            outcome,
            counted.steps,
            elapsed,
            finished.output,
            () if outcome is Ending.ENDED else coverage.frames(counted.stack),
            coverage.statements(counted),
            tuple(name for name, result in (report or {}).items() if result is Result.FAILED),
            counted.evaluations,
            counted.flipped_at,
            counted.met_unknown_binary,
        )
        if case.lines and case.is_split:
            whole = replace(whole, starts=slot.logged_starts())
            return split(whole, case.lines, partial(coverage.statements, counted))
        return whole

    def execute(
        self,
        slot: Slot,
        case: TestCommand,
        seconds: float | None = None,
        counts: bool = False,
        is_logged: bool = False,
    ) -> tuple[Finished, Report | None]:
        """Runs just the command, without its set-up."""
        limit = case.seconds or self._workspace.project.timeout
        limit *= _SLOWDOWN if case.name in self.busy else 1
        finished = slot.shell.run(
            slot.logging(case.arguments) if is_logged else case.arguments,
            case.folder,
            min(limit, seconds or limit),
            (*case.variables, slot.asking_for_report),
            is_test=True,
            slot=slot.number if counts or case.is_cut_at_processes else 0,
        )
        if is_logged:
            finished = replace(finished, output=slot.logged_output(case.name))
        report = take_gtest_report(slot.reports, finished.text)
        reported = take_xml_cases(self._workspace.matching(case.junit)) if case.junit else None
        if reported is not None:
            report = {case.name: combined(test.result for test in reported)}
        return finished, report


def _ending(result: Result, finished: Finished, counted: Counted) -> Ending:
    if result is Result.SKIPPED:
        return Ending.REJECTED
    if counted.has_hung or finished.timed_out:
        return Ending.HUNG if counted.has_hung else Ending.TIMED_OUT
    if result is Result.PASSED:
        return Ending.ENDED
    return Ending.CRASHED if finished.has_crashed else Ending.FAILED
