"""A project that is built with coverage, and whose tests can be run with any switches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from vfit.runners.project.bodies import Bodies
from vfit.runners.project.command import SEPARATOR, Framework, TestCommand
from vfit.runners.project.coverage import Coverage
from vfit.runners.project.execution import Executor, Order
from vfit.runners.project.frameworks import discover, split_up
from vfit.runners.project.gtest import STOP_AT_FAILURE
from vfit.runners.project.pool import Pool
from vfit.runners.project.rebuilding import Rebuilder
from vfit.runners.project.reports import Report, take_xml_cases
from vfit.runners.project.shell import Finished, Toolchain
from vfit.runners.project.slot import Fork, Forks, Slot, Switches
from vfit.runners.project.snapshot import Snapshot
from vfit.runners.project.splitting import TestRun, process_number, runs_of
from vfit.runners.project.workspace import Workspace, open_workspace
from vfit.runners.runs import Ending, Unobservable
from vfit.sandbox.cleanup import temporary_folder
from vfit.sandbox.sandbox import Sandbox
from vfit.tasks.project import Project
from vfit.tasks.suite import NamedTest

MAX_STEPS = 2 * 10**9
OWN_CODE = Switches()

_BUSY_STEPS = 10**7
_FIRST_LEAVING, _NEAREST_LEAVING = 2, 6
"""The earlier commands that may run before one, lest each failure cost a run of the whole suite."""


@dataclass(frozen=True)
class _Allowance:
    """What a command needs in order to end as it does without vfit."""

    earlier: tuple[TestCommand, ...] = ()
    """The commands whose files or processes it builds on."""
    expects_failures: bool = False
    """Whether GoogleTest must go on after a failure."""

    def applied_to(self, case: TestCommand) -> TestCommand:
        if not self.expects_failures:
            return case
        variables = tuple(name for name in case.variables if name != STOP_AT_FAILURE)
        return replace(case, variables=variables)


class ProjectBuild:
    """Each run starts with the files that the build has left, and with no process of another."""

    def __init__(self, workspace: Workspace, resources: ExitStack) -> None:
        self.workspace = workspace
        self._commands = discover(workspace)
        for pattern in {case.junit for case in self._commands if case.junit}:
            take_xml_cases(workspace.matching(pattern))  # the project may come with old ones
        self.coverage, self.bodies = Coverage(workspace), Bodies(workspace)
        self.counts = workspace.toolchain is Toolchain.COUNTING
        """Whether runs give their coverage and steps."""
        self._executor = Executor(workspace, self.coverage)
        self._readings = 0
        """How often new binaries have been read."""
        self._allowances: dict[str, _Allowance] = {}
        """What each command needs, as its first run has shown."""
        store = resources.enter_context(temporary_folder("vfit-files-"))
        self.snapshot = resources.enter_context(Snapshot(workspace, store))
        self.pool = Pool(workspace, self.snapshot, resources)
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
        return self._attempt(Order(case, OWN_CODE, MAX_STEPS, counts=False), _Allowance()).passed

    def build_plainly(self, texts: Mapping[str, bytes]) -> Finished:
        """Builds with these texts in the sources. No later run gives its coverage or steps."""
        self.snapshot.restore()
        self.workspace.write(texts)
        self.counts, built = False, self.workspace.build()
        self.snapshot.take()
        return built

    @contextmanager
    def undoing_builds(self) -> Iterator[None]:
        """A block that ends without an error leaves the build as it was, at no compiler's cost."""
        workspace, state = self.workspace, (self.counts, self.workspace.is_rewritten)
        self._read_binaries()
        workspace.builder.offer_own_objects()
        with temporary_folder("vfit-files-") as store, Snapshot(workspace, store) as before:
            before.take()
            yield
            before.restore()
        self.coverage.forget_new_binaries()
        self.snapshot.take()
        self.counts, workspace.is_rewritten = state

    @contextmanager
    def tracing(self) -> Iterator[None]:
        """A block in which the runs without a mutant give their jumps."""
        self._executor.traces = True
        try:
            yield
        finally:
            self._executor.traces = False

    def rebuild(self) -> None:
        """Builds the copies and mutants that are new, less those that do not compile."""
        if not self.bodies.changed_files:
            return
        self._read_binaries()
        Rebuilder(self.workspace, self.bodies).build()
        for file in self.bodies.changed_files:
            self.coverage.copies[file] = self.bodies.copies(file)
        self.bodies.changed_files.clear()
        self.snapshot.take()
        self._read_binaries()

    def run(
        self,
        case: TestCommand,
        switches: Switches = OWN_CODE,
        max_steps: int = MAX_STEPS,
        seconds: float | None = None,
        counts: bool = True,
    ) -> TestRun:
        """One run of a command. What its set-up runs counts as its coverage."""
        return self.run_all([Order(case, switches, max_steps, seconds, counts)])[0]

    def run_all(self, orders: Sequence[Order]) -> list[TestRun]:
        """The runs of several commands, on all cores."""
        if not self.counts:
            orders = [replace(order, counts=False) for order in orders]
        if not self._readings and any(order.counts for order in orders):
            self._read_binaries()
        readings, runs = self._readings, self.pool.each(self._attempt, orders)
        if any(run.met_unknown_binary for run in runs):  # a test has linked its own program
            self._read_binaries()
        return [
            self._mended(order, run, readings < self._readings)
            for order, run in zip(orders, runs, strict=True)
        ]

    @contextmanager
    def suite_run(
        self, command: Sequence[str], seconds: float
    ) -> Iterator[tuple[Finished, Report | None]]:
        """A run of many tests without coverage, and GoogleTest's report of it if there is one.

        The files that it writes last until the context ends.
        """
        with self.pool.alone() as slot:
            root, variables = self.workspace.root, [slot.asking_for_report]
            finished = slot.shell.run(command, root, seconds, variables, is_test=True)
            slot.shell.sweep()
            yield finished, slot.take_report(finished)
            self.snapshot.restore()

    def can_fork(self, case: TestCommand) -> bool:
        allowance = self._allowances.get(case.name, _Allowance())
        return not allowance.earlier and self._executor.can_fork(case)

    def run_forked(self, order: Order, forks: Forks) -> tuple[TestRun, dict[Fork, TestRun]] | None:
        """A run without a mutant, and the runs that were forked from it for some of the mutants.

        None if the command is of a kind that cannot fork. It may be called from `pool.each`.
        """
        if not self.can_fork(order.case):
            return None
        case = self._allowances.get(order.case.name, _Allowance()).applied_to(order.case)
        hosting, runs = replace(order, case=case), dict[Fork, TestRun]()
        host = partial(self._executor.host, order=hosting, forks=forks, runs=runs)
        return self.pool.run(case.name, True, host), runs

    def run_tests(
        self,
        tests: Sequence[NamedTest],
        switches: Switches = OWN_CODE,
        earlier: Mapping[str, TestRun] | None = None,
        stops_early: bool = False,
    ) -> list[TestRun]:
        """Runs each command once, so give all of a command's tests or none, in their order.

        With `stops_early`, give only its first ones. It then ends after those, if it can.
        """
        by_command, found = defaultdict(list), dict[str, TestRun]()
        for test in tests:
            by_command[self.case_of(test.name).name].append(test)
        orders = [self.order_for(own, switches, earlier) for own in by_command.values()]
        if stops_early:
            last = (process_number(own[-1].name) for own in by_command.values())
            orders = [
                replace(order, last_process=number if order.case.is_cut_at_processes else 0)
                for order, number in zip(orders, last, strict=True)
            ]
        for order, whole in zip(orders, self.run_despite_load(orders), strict=True):
            names = [test.name for test in by_command[order.case.name]]
            found.update(zip(names, runs_of(names, order.case, whole), strict=True))
        return [found[test.name] for test in tests]

    def order_for(
        self, tests: Sequence[NamedTest], switches: Switches, earlier: Mapping[str, TestRun] | None
    ) -> Order:
        """The order that runs the tests of one command.

        Earlier runs shorten the wall time. A hang in the sources is caught by steps.
        """
        first, max_steps = tests[0].name, min(test.max_steps for test in tests)
        seconds = 2 + 20 * earlier[first].seconds if earlier else None
        return Order(self.case_of(first), switches, max_steps, seconds)

    def run_despite_load(self, orders: Sequence[Order]) -> list[TestRun]:
        """Like `run_all`, but a run that exceeds its shortened time is made once more."""
        runs = self.run_all(orders)
        late = [
            at
            for at, run in enumerate(runs)
            if run.outcome is Ending.TIMED_OUT and orders[at].seconds
        ]
        for at, run in zip(late, self.run_all([orders[at] for at in late]), strict=True):
            runs[at] = run
        return runs

    def case_of(self, name: str) -> TestCommand:
        """The command that runs a test."""
        command = name
        while command and command not in self.cases:
            command = command.rpartition(SEPARATOR)[0]
        if not command:
            raise Unobservable(f"the project has no test {name}")
        return self.cases[command]

    def may_need_others(self, command: str) -> bool:
        """Whether a command may fare better in its suite than with the allowance that it tried.

        CTest gives each its own process, so only what earlier ones leave can matter there.
        """
        case = self.cases[command]
        is_apart = case.framework is Framework.CTEST
        return not is_apart or len(self._leaving_before(case)) > _FIRST_LEAVING + _NEAREST_LEAVING

    def sharing_a_command(
        self, tests: Sequence[NamedTest], others: Iterable[NamedTest]
    ) -> list[NamedTest]:
        commands = {self.case_of(test.name).name for test in others}
        return [test for test in tests if self.case_of(test.name).name in commands]

    def _mended(self, order: Order, run: TestRun, has_new_binaries: bool) -> TestRun:
        """The run, or another if it lacked coverage, time or an allowance."""
        name, is_probe = order.case.name, order.switches.mutant
        if run.met_unknown_binary and has_new_binaries:
            run = self._attempt(order)
        if run.steps > _BUSY_STEPS and name not in self._executor.busy and not is_probe:
            self._executor.busy.add(name)
            if run.outcome is Ending.TIMED_OUT:
                run = self._attempt(order)
        if name in self._allowances or is_probe:
            return run
        self._allowances[name] = _Allowance()
        if run.passed or not any(self._allowances_for(order.case, run)):
            return run
        # The project's own code decides, so that all faults and all builds get the same.
        own = Order(order.case, OWN_CODE, max(order.max_steps, MAX_STEPS), counts=order.counts)
        best = self._attempt(own) if order.switches.fault else run
        for allowance in [] if best.passed else list(self._allowances_for(order.case, best)):
            if _progress(other := self._attempt(own, allowance)) > _progress(best):
                best, self._allowances[name] = other, allowance
        return run if self._allowances[name] == _Allowance() else self._attempt(order)

    def _allowances_for(self, case: TestCommand, run: TestRun) -> Iterator[_Allowance]:
        """What may help a command whose run has not passed."""
        is_stopped = STOP_AT_FAILURE in case.variables and run.outcome is Ending.CRASHED
        if is_stopped and b"Failure" not in run.output:  # an expected one is not printed
            yield _Allowance(expects_failures=True)
        leaving = self._leaving_before(case)
        if leaving and case.name in self.cases and run.outcome is not Ending.HUNG:
            first, later = leaving[:_FIRST_LEAVING], leaving[_FIRST_LEAVING:]
            yield _Allowance(earlier=(*first, *later[-_NEAREST_LEAVING:]))

    def _leaving_before(self, case: TestCommand) -> list[TestCommand]:
        """The earlier commands that may leave files or processes."""
        before = takewhile(lambda other: other.name != case.name, self.cases.values())
        return [other for other in before if self.pool.leaves.get(other.name, True)]

    def _attempt(self, order: Order, allowance: _Allowance | None = None) -> TestRun:
        """One run with an allowance, which by default is the command's own."""
        case = order.case
        allowed = allowance or self._allowances.get(case.name, _Allowance())
        order = replace(order, case=allowed.applied_to(case))

        def run_in(slot: Slot) -> TestRun:
            for earlier in allowed.earlier:
                self._executor.execute(slot, earlier)
            return self._executor.run(slot, order)

        return self.pool.run(case.name, bool(order.switches.mutant), run_in)

    def _read_binaries(self) -> None:
        with self.pool.alone():
            if self.coverage.read_new_binaries() or not self._readings:
                self._readings += 1


def _progress(run: TestRun) -> tuple[bool, int]:
    return run.passed, len(run.statements)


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
