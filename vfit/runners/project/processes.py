"""Runs one process of a script by itself, so that a probe need not cost a run of the whole script.

Only the script knows what a process should print. So a passing test counts as failing once its
process prints something else, and the script is asked only about a failing test's new outputs.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.command import Framework, TestCommand
from vfit.runners.project.execution import Order
from vfit.runners.project.shell import TOOLS_FOLDER
from vfit.runners.project.slot import Switches
from vfit.runners.project.splitting import TestRun
from vfit.runners.runs import Ending, step_budget
from vfit.sandbox.view import within
from vfit.tasks.suite import NamedTest

_LEAST_PROCESSES = 10
"""A script with a few processes is run whole."""
_CHECKED, _PROBE_SECONDS = 3, 5
_ASKED_PROCESSES, _PROCESSES_OF_A_START = 2_000, 30
"""The processes that scripts may start in all to judge new outputs, and a script's own cost."""


class LoneProcesses:
    def __init__(
        self, build: ProjectBuild, tests: Sequence[NamedTest], runs: Sequence[TestRun], fault: int
    ) -> None:
        """`runs` are the tests' first ones, which were traced."""
        self._build, self._tests, self._first = build, tests, runs
        self._verdicts: dict[tuple[int, Ending, int], Ending] = {}
        self._processes_left = _ASKED_PROCESSES
        self._earlier: dict[int, Sequence[NamedTest]] = {}
        """For each test that can run by itself, the tests of its script up to it."""
        self.unasked = 0
        """How many new outputs were taken for failures without asking."""
        scripts, wrapped = defaultdict[str, list[int]](list), list[int]()
        for at, test in enumerate(tests):
            if (case := build.case_of(test.name)).is_cut_at_processes:
                scripts[case.name].append(at)
            elif runs[at].process and not (case.setup or build.can_fork(case)):
                wrapped.append(at)
        for own in scripts.values():
            known = [at for at in own if runs[at].process]
            if len(known) >= _LEAST_PROCESSES and self._repeat(known, fault):
                in_order = [tests[at] for at in own]
                self._earlier |= {
                    at: in_order[:count] for count, at in enumerate(own, 1) if runs[at].process
                }
        if self._repeat(wrapped, fault):
            self._earlier |= {at: [tests[at]] for at in wrapped}

    def __contains__(self, test: int) -> bool:
        return test in self._earlier

    def order(self, test: int, switches: Switches) -> Order:
        process, folder = self._first[test].process, self._build.workspace.folder
        assert process
        given = within(folder, folder / TOOLS_FOLDER / hashlib.sha256(process.input).hexdigest())
        if not given.exists():
            given.write_bytes(process.input)
        name, max_steps = f"{self._tests[test].name} (alone)", self._tests[test].max_steps
        case = TestCommand(
            name, Framework.OTHER, process.arguments, process.folder, variables=process.variables
        )
        limit = min(max_steps, step_budget(self._first[test].own_steps))
        seconds = (
            _PROBE_SECONDS + 5 * self._first[test].own_steps / 10**8 if switches.mutant else None
        )
        return Order(
            replace(case, input=given), switches._replace(moments=range(0)), limit, seconds
        )

    def runs_as_in_its_script(self, test: int, own: TestRun) -> bool:
        """Whether a process runs the same statements by itself, and writes no file."""
        name = self.order(test, Switches()).case.name
        is_alike = np.array_equal(own.statements, self._first[test].statements)
        return is_alike and not self._build.pool.writes(name)

    def judged(self, test: int, switches: Switches, run: TestRun, own: TestRun) -> TestRun:
        """A process's run with the outcome of its test. `own` is its run without a mutant."""
        first = self._first[test]
        if (run.outcome, run.output_hash) == (own.outcome, own.output_hash):
            return replace(run, outcome=first.outcome)
        if run.outcome not in (Ending.ENDED, Ending.FAILED):
            return run
        key = test, run.outcome, run.output_hash
        if first.failed and key not in self._verdicts:
            # A process that tells its failure by its status is mended only once that is 0.
            is_wanted = (
                run.passed if own.failed else _may_be_expected(run.output, own.output, first.output)
            )
            self._verdicts[key] = self._ask(test, switches) if is_wanted else Ending.FAILED
        return replace(run, outcome=self._verdicts.get(key, Ending.FAILED))

    def _ask(self, test: int, switches: Switches) -> Ending:
        """The script's verdict, with the mutant on in this test alone."""
        if self._processes_left < 0:
            self.unasked += 1
            return Ending.FAILED
        self._processes_left -= len(earlier := self._earlier[test]) + _PROCESSES_OF_A_START
        only_there = switches._replace(moments=self._first[test].moments)
        passes = self._build.run_tests(earlier, only_there, stops_early=True)[-1].passed
        return Ending.ENDED if passes else Ending.FAILED

    def _repeat(self, tests: Sequence[int], fault: int) -> bool:
        """Whether the first processes run alone as in their script, and print steadily."""
        for test in sorted(tests, key=lambda at: self._first[at].passed)[:_CHECKED]:
            order = self.order(test, Switches(fault))
            one, other = self._build.run_all([order, order])
            is_alike = self.runs_as_in_its_script(test, one)
            is_steady = one.output_hash == other.output_hash
            if not (is_alike and is_steady):
                return False
        return True


def _may_be_expected(new: bytes, old: bytes, message: bytes) -> bool:
    """A message that shows the wrong output is taken to show each line that should differ."""
    before, after = ({line.strip() for line in text.splitlines()} - {b""} for text in (old, new))
    if not any(line in message for line in before):
        return True
    return bool(after) and all(line in message for line in before ^ after)
