"""The engine's driver for a faulty project. All that differ from one project share its builds."""

import math
import os
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Self

import numpy as np

from vfit.errors import InputError
from vfit.runners.project.bodies import BUGS_PER_BUILD, OutsideFunctions
from vfit.runners.project.body import Body, Mutant
from vfit.runners.project.build import ProjectBuild, open_build
from vfit.runners.project.checks import follow_on_failures
from vfit.runners.project.clues import FailureReader, traces_of
from vfit.runners.project.command import SEPARATOR
from vfit.runners.project.environment import users_variables
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.health import failures_of, require_code
from vfit.runners.project.packing import PackedProject
from vfit.runners.project.probing import ProbeRuns
from vfit.runners.project.slot import Switches
from vfit.runners.project.splitting import TestRun
from vfit.runners.runner import Subject
from vfit.runners.runs import (
    CODES,
    SHOWN_BYTES,
    Baseline,
    Cost,
    Driver,
    Effort,
    Ending,
    NotBuilt,
    PlacedEdit,
    Request,
    Runs,
    Unobservable,
)
from vfit.sandbox.machine import Machine
from vfit.spectra.formulas import Flags, Integers
from vfit.spectra.observations import Observations
from vfit.spectra.places import file_and_line
from vfit.syntax.probes import Probes
from vfit.syntax.program import DoesNotCompile
from vfit.syntax.terms import terms_of
from vfit.tasks.suite import NamedTest, Test, named_tests
from vfit.wording import count, some

_STEPS_OF_A_TIMEOUT = 3 * 10**8
_READ_FAILURES, _USUAL_OUTPUTS, _USUAL_BYTES = 20, 2000, 1 << 16


@dataclass(frozen=True)
class ProjectSubject(Subject):
    names_files = True
    most_per_build = BUGS_PER_BUILD

    packed: PackedProject
    tests: Sequence[Test] | None
    changes: Mapping[str, bytes] = field(default_factory=dict)
    """The sources whose text is not the project's."""
    has_own_build: bool = False
    """Whether the changes are built as they stand, and so may lie outside the functions."""
    failing: tuple[str, ...] = ()
    """The failing tests that are to be explained, if not all are. The others are left out."""

    @property
    def build_key(self) -> Hashable:
        return id(self) if self.has_own_build else self.packed.project.path

    def identity(self) -> bytes:
        project = self.packed.project
        path = os.environ.get("PATH") if project.inherits_variables else None
        variables = sorted(users_variables(project).items())
        return repr((self.packed.digest, self.changes, variables, path, *self.failing)).encode()

    def texts(self) -> dict[str, bytes]:
        return {**self.packed.project.texts(), **self.changes}

    @classmethod
    @contextmanager
    def built(cls, subjects: Sequence[Self], machine: Machine) -> Iterator[Sequence[Driver]]:
        first = subjects[0]
        changes = first.changes if first.has_own_build else {}
        with (
            first.packed.opened() as project,
            open_build(replace(project, marks_labels=True), machine.sandbox, changes) as build,
        ):
            start = build.workspace.cpu_clock() - build.workspace.shell.cpu_seconds
            drivers = [ProjectDriver(build, subject, machine) for subject in subjects]
            build.rebuild()
            for driver in drivers:
                driver.build_seconds = (build.workspace.cpu_clock() - start) / len(drivers)
            yield drivers


class ProjectDriver(Driver):
    # Each run starts a process, which costs as much as a million steps. So the limits are wider.
    effort = Effort(
        lines=250,
        conditions=300,
        first_probes=3,
        promising_lines=12,
        further_probes=20,
        failing_tests=2,
        first_passing_tests=3,
        broken_share=0,
        passing_tests=10,
        test_steps=math.inf,
        evaluations=8,
        earlier_evaluations=4,
        probe_steps=400 * 10**9,
        guided_steps=12 * 10**8,
        flip_steps=10**9,
    )

    def __init__(self, build: ProjectBuild, subject: ProjectSubject, machine: Machine) -> None:
        """The build must be rebuilt before the tests are run."""
        self._build, self._given, self._deadline = build, subject.tests, machine.deadline
        self._is_real, self._chosen = subject.has_own_build, subject.failing
        self.threads, self.build_seconds = build.pool.threads, 0.0
        self._problem: Unobservable | None = None
        try:
            self._faulty = FaultyProject(build, {} if subject.has_own_build else subject.changes)
        except (OutsideFunctions, DoesNotCompile) as error:
            self._problem = Unobservable(str(error))
        self._mutants: dict[PlacedEdit, tuple[Body, Mutant]] = {}
        self._is_rewritten: dict[str, bool] = {}
        """Whether each function got any probes, of those for which they were wanted."""
        self._unreadable: dict[int, str] = {}
        """Why libclang cannot read a source, by its index."""

    def run_tests(self) -> Baseline:
        if self._problem:
            raise self._problem
        start = self.clock()
        with self._build.tracing():
            tests, runs, notes = self._first_runs()
        if self._chosen:
            kept = _with_chosen_failures(tests, self._chosen)
            if others := [test.name for at, test in enumerate(tests) if at not in kept]:
                notes.append(f"Left out by --failing: {some(others)}")
            tests, runs = [tests[at] for at in kept], [runs[at] for at in kept]
        self._keep(tests, runs)
        observed = Observations.of_runs(
            dict(zip(self._lines.tolist(), self._functions, strict=True)),
            [test.fails for test in tests],
            np.array([self._covered(run) for run in runs]),
            [self._faulty.frames(run) for run in runs],
            [self._message(run) for run in runs],
        )
        seconds = self.build_seconds + self.clock() - start
        # A task is observed for all localizers at once. `localize` adds only the terms it needs.
        is_task = self._given is not None
        terms = terms_of(observed, self._faulty.texts.values()) if is_task else observed.terms
        self._observed = replace(observed, cpu_seconds=seconds, terms=terms, notes=tuple(notes))
        reader = FailureReader(self._faulty, self._build)
        failing = np.flatnonzero(observed.failing).tolist()
        return Baseline(
            tests,
            self._record(range(len(tests)), runs),
            self._runs.steps,
            self._observed,
            self._faulty.texts,
            is_task and not self._is_real,  # a real bug may depend on the layout of memory
            self._block_of,
            traces_of(runs, self._faulty, self._build.coverage.blocks),
            {at: reader.read(tests[at].name, runs[at]) for at in failing[:_READ_FAILURES]},
            [run.output[:_USUAL_BYTES] for run in runs if run.passed][:_USUAL_OUTPUTS],
        )

    def probes_at(self, place: int, seed: int) -> tuple[Probes, int] | None:
        self._build.workspace.keep(self._deadline)
        found, index = None, file_and_line(place)[0]
        try:
            found = None if index in self._unreadable else self._faulty.body_at(place)
        except InputError as error:
            self._unreadable[index] = str(error)
        function = self._function_at(place)
        self._is_rewritten[function] = self._is_rewritten.get(function) or found is not None
        return found and (found[0].probes(seed), found[1])

    def plan(self, mutants: Sequence[PlacedEdit]) -> None:
        places = {mutant.place for mutant in mutants}
        bodies = {place: found[0] for place in places if (found := self._faulty.body_at(place))}
        edits = [(bodies[mutant.place], mutant.edit) for mutant in mutants]
        added = self._build.bodies.set_mutants(self._faulty.switch, edits)
        self._mutants = {
            mutant: (bodies[mutant.place], built)
            for mutant, built in zip(mutants, added, strict=True)
        }

    def build(self) -> None:
        self._build.rebuild()
        self._runs.forget()
        for mutant, (body, _) in self._mutants.items():
            if not body.is_viable:
                self._is_rewritten[self._function_at(mutant.place)] = False

    def is_switched(self, mutant: PlacedEdit) -> bool:
        return self._faulty.has_built(*self._mutants[mutant])

    def reaching(self, mutant: PlacedEdit) -> Flags:
        """A test is also affected by what the other tests of its command run."""
        covers = self._observed.coverage[:, np.searchsorted(self._lines, mutant.place)]
        return np.isin(self._runs.command_of, self._runs.command_of[covers])

    def run(self, request: Request) -> Runs:
        if request.mutant and not self.is_switched(request.mutant):
            raise NotBuilt
        return self.run_all([request])[0]

    def cost_of(self, request: Request) -> Cost | None:
        if not (request.tests and request.mutant and self.is_switched(request.mutant)):
            return None
        steps, seconds, memory = self._runs.cost_of(request.tests, request.covers)[0]
        times = len(request.flips) or 1
        steps = times * steps + self.overhead_of(request)
        return Cost(steps, times * seconds, times * memory + len(request.tests) * self._block_count)

    def overhead_of(self, request: Request) -> int:
        if not request.tests:
            return 0
        return (len(request.flips) or 1) * self._runs.cost_of(request.tests, request.covers)[1]

    def run_all(self, requests: Sequence[Request]) -> list[Runs]:
        wanted = []
        for tests, mutant, flips, _ in requests:
            number = self._mutants[mutant][1].number if mutant else 0
            switches = Switches(self._faulty.switch, number)
            if flips:  # only the test's own part of a split command counts evaluations
                wanted += [
                    (test, switches._replace(flipped=at, moments=self._moments[test]))
                    for test, at in zip(tests, flips, strict=True)
                ]
            else:
                wanted += [(test, switches) for test in tests]
        runs = iter(self._runs.of(wanted, any(request.covers for request in requests)))
        return [
            self._record(request.tests, list(islice(runs, len(request.tests))), bool(request.flips))
            for request in requests
        ]

    def clock(self) -> float:
        return self._build.workspace.cpu_clock()

    def finish(self, observed: Observations) -> Observations:
        self._build.bodies.forget(self._faulty.switch)
        self._runs.forget()
        unread = (
            f"Has a configuration that cannot be read: {why}" for why in self._build.bodies.unread
        )
        notes = [*observed.notes, *self._unreadable.values(), *unread]
        if functions := [
            name for name, is_rewritten in self._is_rewritten.items() if not is_rewritten
        ]:
            notes.append(
                f"Cannot be rewritten, and so has coverage but no probes: {some(functions, 10)}"
            )
        if unasked := self._runs.lone.unasked:
            notes.append(
                f"The test script takes too long to judge {count(unasked, 'further output')} "
                "of probes, which so count as wrong."
            )
        return replace(observed, notes=tuple(notes))

    def _first_runs(self) -> tuple[Sequence[NamedTest], list[TestRun], list[str]]:
        """The tests that are given or found, their runs, and notes."""
        build = self._build
        if self._given is not None:
            runs = self._faulty.run_tests(given := named_tests(self._given))
            require_code(build)
            return given, runs, []
        tests, runs, notes = failures_of(build)
        if following := follow_on_failures(build, tests, runs):
            names = some([test.name for test in tests if test.name in following])
            notes.append(f"Fails only after an earlier failure, and left out: {names}")
        kept = [at for at, test in enumerate(tests) if test.name not in following]
        return [tests[at] for at in kept], [runs[at] for at in kept], notes

    def _keep(self, tests: Sequence[NamedTest], runs: Sequence[TestRun]) -> None:
        """Notes what later runs are measured by."""
        self._runs = ProbeRuns(self._build, tests, runs, self._faulty.switch)
        self._moments, coverage = [run.moments for run in runs], self._build.coverage
        statements = np.fromiter(coverage.functions, np.int64)
        places = self._faulty.places(statements)
        self._lines, first = np.unique(places[places > 0], return_index=True)
        statements = statements[places > 0][first].tolist()
        self._functions = [coverage.functions[statement] for statement in statements]
        counters = [coverage.first_counters[statement] for statement in statements]
        blocks, self._block_of = np.unique(counters, return_inverse=True)
        self._block_count = len(blocks)

    def _function_at(self, place: int) -> str:
        return self._functions[np.searchsorted(self._lines, place)]

    def _rows(self, run: TestRun) -> Integers:
        """The indices in `lines` of what a run covered."""
        places = self._faulty.places(run.statements)
        at = np.searchsorted(self._lines, places).clip(max=len(self._lines) - 1)
        return np.asarray(at[self._lines[at] == places])

    def _covered(self, run: TestRun) -> Flags:
        covered = np.zeros(len(self._lines), bool)
        covered[self._rows(run)] = True
        return covered

    def _message(self, run: TestRun) -> str:
        output = run.output.replace(os.fsencode(self._build.workspace.root) + b"/", b"")
        output = output.partition(b"\nShadow bytes around the buggy address")[0]
        return output[-SHOWN_BYTES:].decode(errors="replace") if run.failed else ""

    def _record(
        self, tests: Sequence[int], runs: Sequence[TestRun], are_apart: bool = False
    ) -> Runs:
        """Unless the runs `are_apart`, those of one command share one count of steps."""
        blocks, rows = np.zeros((len(runs), self._block_count), bool), []
        counted = set[int]()
        commands, is_steady = self._runs.command_of[list(tests)].tolist(), self._runs.is_steady
        for at, (test, run) in enumerate(zip(tests, runs, strict=True)):
            blocks[at, self._block_of[self._rows(run)]] = True
            is_counted = not are_apart and commands[at] in counted
            counted.add(commands[at])
            steps = run.steps + (_STEPS_OF_A_TIMEOUT if run.outcome is Ending.TIMED_OUT else 0)
            result = run.output_hash if is_steady[test] else 0
            # The limit may stop a hang at any statement of its loop.
            stack = 0 if run.outcome is Ending.HUNG else hash(run.stack) % 2**64
            counts = 0 if is_counted else steps, result, stack, run.evaluations, run.flipped_at
            rows.append((CODES[run.outcome], *counts))
        ending, *numbers = np.array(rows, np.uint64).reshape(-1, 6).T
        steps_taken, results, stacks, evaluations, flipped_at = numbers
        passes = ending == CODES[Ending.ENDED]
        return Runs(ending, passes, steps_taken, results, stacks, evaluations, flipped_at, blocks)


def _with_chosen_failures(tests: Sequence[NamedTest], names: Sequence[str]) -> list[int]:
    """The passing tests, and the failing ones that are named in full, by command or by part."""
    failing, chosen = [test.name for test in tests if test.fails], set[str]()
    for name in names:
        if not (meant := [test for test in failing if name in (test, *test.split(SEPARATOR, 1))]):
            raise InputError(f"--failing {name}: is none of the failing tests: {some(failing, 10)}")
        chosen.update(meant)
    return [at for at, test in enumerate(tests) if test.name in chosen or not test.fails]
