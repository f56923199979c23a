"""Runs a faulty project's tests on its mutants: forked where that is safe, or else singly."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.execution import Order
from vfit.runners.project.processes import LoneProcesses
from vfit.runners.project.slot import MAX_FORKS, Fork, Forks, Switches
from vfit.runners.project.splitting import TestRun, runs_of, split
from vfit.runners.runs import Cost, Ending, step_budget
from vfit.tasks.suite import NamedTest

_GROWTH, _LEAST_MEMORY_BYTES = 10, 256 << 20
"""A probe may use this many times a test's usual memory, and at least so many bytes."""
_LEAST_FORKS = 3
"""Fewer mutants are not worth the run of a host."""
_FORK_STEPS, _START_STEPS, _SCRIPT_STEPS, _PART_STEPS = 250_000, 10**6, 5 * 10**6, 3_000
"""The steps that take as long as it does to start a run, and to read one part of its output."""
_PROCESS_SECONDS = 0.005
_MOST_UNLOGGED_BYTES = 200_000


@dataclass(eq=False)
class _Command:
    """One way to run some tests together."""

    tests: list[int]
    cost: Cost
    overhead: int
    """What a run costs beside its steps, in steps."""
    is_logged: bool = True
    """Whether each of its tests gets a coverage of its own, if it is split."""
    quick: "_Command | None" = None
    """A quicker way, for runs that need no coverage of their own."""
    is_lone: bool = False
    """Whether it runs its test's one process, without the script around that."""
    results: dict[tuple[bytes, Ending, bool], list[TestRun]] = field(default_factory=dict)
    """The runs of its tests for the latest outputs of an unlogged run."""


_Key = tuple[_Command, Switches]


class ProbeRuns:
    def __init__(
        self, build: ProjectBuild, tests: Sequence[NamedTest], runs: Sequence[TestRun], fault: int
    ) -> None:
        """`runs` are the tests' first ones, by which later runs are limited."""
        self._build, self._own_code = build, Switches(fault)
        self._first = {test.name: run for test, run in zip(tests, runs, strict=True)}
        self._tests = [
            test
            if run.outcome is Ending.HUNG
            else replace(test, max_steps=max(test.max_steps, step_budget(run.steps)))
            for test, run in zip(tests, runs, strict=True)
        ]
        self.is_steady = np.ones(len(tests), bool)
        """Whether each test's output repeats. One that does not would kill every probe."""
        self.lone = LoneProcesses(build, self._tests, runs, fault)
        names = [build.case_of(test.name).name for test in tests]
        tests_of = defaultdict(list)
        for test, name in enumerate(names):
            tests_of[name].append(test)
        commands = {name: self._command_for(own, runs) for name, own in tests_of.items()}
        self._commands = [commands[name] for name in names]
        """The command of each test."""
        self._alone = {at: _alone(at, run) for at, run in enumerate(runs) if at in self.lone}
        """The command that runs a test's one process, until that shows to need its script."""
        apart = [test.name if at in self.lone else names[at] for at, test in enumerate(tests)]
        self.command_of = np.unique(apart, return_inverse=True)[1]
        self._recent: dict[_Key, TestRun | dict[int, TestRun]] = {}
        """The runs on the latest mutants, as an analysis may ask for a command's tests in turn."""
        self._may_fork: dict[_Command, TestRun] = {}
        """The run without a mutant in the present build, of each command that may fork."""

    @property
    def steps(self) -> list[int]:
        """The steps of the command that runs each test in the quickest way, with its overhead."""
        quickest = (self._command_of(test, covers=False) for test in range(len(self._tests)))
        return [command.cost.steps + command.overhead for command in quickest]

    def cost_of(self, tests: Iterable[int], covers: bool) -> tuple[Cost, int]:
        """The cost of running these tests once, and the overhead."""
        commands = {self._command_of(test, covers) for test in tests}
        cost = Cost(*map(sum, zip(*(command.cost for command in commands), strict=True)))
        return cost, sum(command.overhead for command in commands)

    def forget(self) -> None:
        """Drops the runs of the present build."""
        self._recent.clear()
        self._may_fork.clear()

    def of(self, wanted: Sequence[tuple[int, Switches]], covers: bool) -> list[TestRun]:
        """The run of each test with its switches. Each command runs once with the same ones."""
        if mutants := {switches.mutant for _, switches in wanted} - {0}:
            kept = {0, *mutants}
            self._recent = {key: own for key, own in self._recent.items() if key[1].mutant in kept}
        while own := self._lacking(
            (self._command_of(test, covers), self._own_code) for test, _ in wanted
        ):
            self._run_singly(own)
        keys = [(self._command_of(test, covers), switches) for test, switches in wanted]
        self._fork(self._lacking(keys))
        self._run_singly(self._lacking(keys))
        return [self._run_of(test, *key) for key, (test, _) in zip(keys, wanted, strict=True)]

    def _command_for(self, tests: list[int], runs: Sequence[TestRun]) -> _Command:
        run, case = runs[tests[0]], self._build.case_of(self._tests[tests[0]].name)
        output = sum(len(runs[test].output) for test in tests)
        memory = output + sum(runs[test].statements.nbytes for test in tests)
        cost, reading = Cost(run.steps, run.seconds, memory), _PART_STEPS * len(tests)
        if not self._build.can_fork(replace(case, is_logged=False)):
            return _Command(tests, cost, _SCRIPT_STEPS + _START_STEPS * run.process_count + reading)
        if not case.is_split:
            return _Command(tests, cost, _FORK_STEPS)
        logged = _Command(tests, cost, _SCRIPT_STEPS + reading)
        if output < _MOST_UNLOGGED_BYTES and not case.is_cut_at_processes:
            quick = cost._replace(memory=output + run.statements.nbytes)
            logged.quick = _Command(tests, quick, _FORK_STEPS + reading, is_logged=False)
        return logged

    def _command_of(self, test: int, covers: bool) -> _Command:
        command = self._commands[test]
        if test in self._alone and (len(command.tests) > 1 or not covers):
            return self._alone[test]
        return command if covers else command.quick or command

    def _lacking(self, keys: Iterable[_Key]) -> list[_Key]:
        return [key for key in dict.fromkeys(keys) if key not in self._recent]

    def _run_of(self, test: int, command: _Command, switches: Switches) -> TestRun:
        found, own = self._recent[command, switches], self._recent[command, self._own_code]
        if isinstance(found, dict):
            return found[test]
        if command.is_lone and isinstance(own, TestRun):
            return self.lone.judged(test, switches, found, own)
        return found if command.is_logged else self._part_of(test, command, found)

    def _part_of(self, test: int, command: _Command, whole: TestRun) -> TestRun:
        """A test's share of an unlogged run. It keeps the coverage of its first run."""
        if (key := (whole.output, whole.outcome, bool(whole.stack))) not in command.results:
            names = [self._tests[at].name for at in command.tests]
            case, nothing = self._build.case_of(names[0]), whole.statements[:0]
            assert case.lines
            if len(command.results) > _LEAST_FORKS:
                del command.results[list(command.results)[1]]  # the first is the commonest
            parted = split(whole, case.lines, lambda _: nothing)
            command.results[key] = runs_of(names, case, parted)
        part, first = command.results[key][command.tests.index(test)], self._tests[test].name
        return replace(
            whole,
            outcome=part.outcome,
            output=part.output,
            stack=whole.stack if part.stack else (),
            statements=self._first[first].statements,
        )

    def _order(self, command: _Command, switches: Switches) -> Order:
        if command.is_lone:
            return self.lone.order(command.tests[0], switches)
        # The program's own runs get all their time, lest load make them look flaky.
        tests = [self._tests[test] for test in command.tests]
        order = self._build.order_for(tests, switches, self._first if switches.mutant else None)
        return replace(order, case=replace(order.case, is_logged=command.is_logged))

    def _probing_order(self, command: _Command, switches: Switches) -> Order:
        """The order for a run with mutants, whose memory is limited by that of the first run.

        A mutant that wraps a size fills gigabytes, which takes seconds and no steps. The run of a
        failing test gives no limit, since a repair may take it much further.
        """
        order, tests = self._order(command, switches), self._commands[command.tests[0]].tests
        runs = [self._first[self._tests[test].name] for test in tests]
        if any(run.failed for run in runs):
            return order
        most = max(_GROWTH * runs[0].peak_bytes, _LEAST_MEMORY_BYTES)
        return replace(order, memory_bytes=min(most, order.memory_bytes))

    def _run_singly(self, keys: Sequence[_Key]) -> None:
        orders = [(self._probing_order if key[1].mutant else self._order)(*key) for key in keys]
        wholes = self._build.run_despite_load(orders) if orders else []
        for (command, switches), order, whole in zip(keys, orders, wholes, strict=True):
            self._recent[command, switches] = whole
            if whole.parts:
                names = [self._tests[test].name for test in command.tests]
                runs = zip(command.tests, runs_of(names, order.case, whole), strict=True)
                self._recent[command, switches] = dict(runs)
            if not switches.mutant:
                if command.is_lone and not self.lone.runs_as_in_its_script(command.tests[0], whole):
                    del self._alone[command.tests[0]]
                for test in () if command.is_lone else command.tests:
                    run, first = self._run_of(test, command, switches), self._tests[test].name
                    self.is_steady[test] &= run.output_hash == self._first[first].output_hash
                if whole.outcome is not Ending.TIMED_OUT:
                    self._may_fork[command] = whole

    def _fork(self, keys: Iterable[_Key]) -> None:
        """Makes those of these runs that a host can give."""
        groups = defaultdict[_Key, list[Fork]](list)
        for command, switches in keys:
            if command in self._may_fork:
                shared = self._own_code._replace(moments=switches.moments)
                groups[command, shared].append(Fork(switches.mutant, switches.flipped))
        per_thread = math.ceil(sum(map(len, groups.values())) / self._build.pool.threads)
        jobs = [
            (key, forks[start::count])
            for key, forks in groups.items()
            for count in [math.ceil(len(forks) / min(per_thread, MAX_FORKS))]
            for start in range(count)
            if len(forks[start::count]) >= _LEAST_FORKS
        ]
        self._build.pool.each(lambda job: self._host(*job[0], job[1]), jobs)

    def _host(self, command: _Command, switches: Switches, wanted: Sequence[Fork]) -> None:
        """The children count only if their host, which has waited for them all, ends as usual."""
        if (usual := self._may_fork.get(command)) is None:
            return
        order = self._probing_order(command, switches)
        forks = Forks(wanted, 0.5 + 20 * usual.seconds, order.memory_bytes)
        own, runs = self._build.run_forked(order, forks) or (usual, {})
        if not runs or not _are_alike(own, usual, all(self.is_steady[command.tests])):
            self._may_fork.pop(command, None)
            return
        for (mutant, flipped), run in runs.items():
            self._recent[command, switches._replace(mutant=mutant, flipped=flipped)] = run


def _alone(test: int, first: TestRun) -> _Command:
    cost = Cost(first.own_steps, _PROCESS_SECONDS, len(first.output) + first.statements.nbytes)
    return _Command([test], cost, _FORK_STEPS, is_lone=True)


def _are_alike(one: TestRun, other: TestRun, by_output: bool) -> bool:
    return (
        (one.outcome, one.stack) == (other.outcome, other.stack)
        and np.array_equal(one.statements, other.statements)
        and (not by_output or one.output_hash == other.output_hash)
    )
