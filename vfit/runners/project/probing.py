"""Runs a faulty project's tests on its mutants: forked where that is safe, or else singly."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.execution import Order
from vfit.runners.project.slot import MAX_FORKS, Forks, Switches
from vfit.runners.project.splitting import TestRun, runs_of
from vfit.runners.runs import Cost, Ending, step_budget
from vfit.tasks.suite import NamedTest

_LEAST_FORKS = 3
"""Fewer mutants are not worth the run of a host."""

_Key = tuple[int, Switches]
"""The number of a command, and what it runs with."""


class ProbeRuns:
    def __init__(
        self, build: ProjectBuild, tests: Sequence[NamedTest], runs: Sequence[TestRun]
    ) -> None:
        """`runs` are the tests' first ones, by which later runs are limited."""
        self._build = build
        self._first = {test.name: run for test, run in zip(tests, runs, strict=True)}
        self._tests = [
            test
            if run.outcome is Ending.HUNG
            else replace(test, max_steps=max(test.max_steps, step_budget(run.steps)))
            for test, run in zip(tests, runs, strict=True)
        ]
        self.is_steady = np.ones(len(tests), bool)
        """Whether each test's output repeats. One that does not would kill every probe."""
        commands = [build.case_of(test.name).name for test in tests]
        self.command_of = np.unique(commands, return_inverse=True)[1]
        self._tests_of: dict[int, list[int]] = defaultdict(list)
        for test, command in enumerate(self.command_of.tolist()):
            self._tests_of[command].append(test)
        self._costs = {
            command: Cost(
                runs[own[0]].steps,
                runs[own[0]].seconds,
                sum(runs[test].statements.nbytes + len(runs[test].output) for test in own),
            )
            for command, own in self._tests_of.items()
        }
        self._recent: dict[_Key, dict[int, TestRun]] = {}
        """The runs on the latest mutants, as an analysis may ask for a command's tests in turn."""
        self._own: dict[int, TestRun] = {}
        """The run without a mutant in the present build, of each command that may fork."""

    def is_shared(self, command: int) -> bool:
        return len(self._tests_of[command]) > 1

    def cost_of(self, tests: Iterable[int]) -> Cost:
        costs = [self._costs[command] for command in set(self.command_of[list(tests)].tolist())]
        return Cost(*map(sum, zip(*costs, strict=True)))

    def forget(self) -> None:
        """Drops the runs of the present build."""
        self._recent.clear()
        self._own.clear()

    def of(self, wanted: Sequence[tuple[int, Switches]]) -> list[TestRun]:
        """The run of each test with its switches. Each command runs once with the same ones."""
        command_of = self.command_of.tolist()
        keys = [(command_of[test], switches) for test, switches in wanted]
        if mutants := {switches.mutant for _, switches in keys} - {0}:
            kept = {0, *mutants}
            self._recent = {key: own for key, own in self._recent.items() if key[1].mutant in kept}
        self._fork(key for key in dict.fromkeys(keys) if key not in self._recent)
        self._run_singly([key for key in dict.fromkeys(keys) if key not in self._recent])
        return [self._recent[key][test] for key, (test, _) in zip(keys, wanted, strict=True)]

    def _order(self, command: int, switches: Switches) -> Order:
        # The program's own runs get all their time, lest load make them look flaky.
        tests = [self._tests[test] for test in self._tests_of[command]]
        return self._build.order_for(tests, switches, self._first if switches.mutant else None)

    def _run_singly(self, keys: Sequence[_Key]) -> None:
        orders = [self._order(*key) for key in keys]
        wholes = self._build.run_despite_load(orders)
        for (command, switches), order, whole in zip(keys, orders, wholes, strict=True):
            tests = self._tests_of[command]
            names = [self._tests[test].name for test in tests]
            runs = runs_of(names, order.case, whole)
            self._recent[command, switches] = dict(zip(tests, runs, strict=True))
            if not switches.mutant:
                for test, name, run in zip(tests, names, runs, strict=True):
                    self.is_steady[test] &= run.output_hash == self._first[name].output_hash
                if whole.outcome is not Ending.TIMED_OUT:
                    self._own[command] = whole

    def _fork(self, keys: Iterable[_Key]) -> None:
        """Makes those of these runs that a host can give."""
        groups = defaultdict[_Key, list[int]](list)
        for command, switches in keys:
            if switches.mutant and not switches.flipped and command in self._own:
                groups[command, Switches(switches.fault)].append(switches.mutant)
        per_thread = math.ceil(sum(map(len, groups.values())) / self._build.pool.threads)
        jobs = [
            (key, mutants[start::count])
            for key, mutants in groups.items()
            for count in [math.ceil(len(mutants) / min(per_thread, MAX_FORKS))]
            for start in range(count)
            if len(mutants[start::count]) >= _LEAST_FORKS
        ]
        self._build.pool.each(lambda job: self._host(*job[0], job[1]), jobs)

    def _host(self, command: int, switches: Switches, mutants: Sequence[int]) -> None:
        """The children count only if their host, which has waited for them all, ends as usual."""
        test = self._tests_of[command][0]
        if (usual := self._own.get(command)) is None:
            return
        forks = Forks(mutants, 0.5 + 20 * usual.seconds)
        own, runs = self._build.run_forked(self._order(command, switches), forks) or (usual, {})
        if not runs or not _are_alike(own, usual, self.is_steady[test]):
            self._own.pop(command, None)
            return
        for mutant, run in runs.items():
            self._recent[command, Switches(switches.fault, mutant)] = {test: run}


def _are_alike(one: TestRun, other: TestRun, by_output: bool) -> bool:
    return (
        (one.outcome, one.stack) == (other.outcome, other.stack)
        and np.array_equal(one.statements, other.statements)
        and (not by_output or one.output_hash == other.output_hash)
    )
