"""Runs a project's tests as it stands, and finds those that cannot be relied on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice, starmap
from pathlib import PurePath

import numpy as np

from vfit.errors import InputError, VfitError
from vfit.runners.project.build import MAX_STEPS, OWN_CODE, ProjectBuild, open_build
from vfit.runners.project.command import SEPARATOR, TestCommand
from vfit.runners.project.execution import Order
from vfit.runners.project.flags import HEADER_SUFFIXES
from vfit.runners.project.reports import Result, printed_failures
from vfit.runners.project.shell import Toolchain
from vfit.runners.project.slot import Switches
from vfit.runners.project.splitting import REST, TestRun, runs_of, tests_in, up_to_the_last
from vfit.runners.project.together import results_together
from vfit.runners.runs import Ending, NothingFails, step_budget
from vfit.spectra.formulas import Integers
from vfit.tasks.suite import NamedTest
from vfit.wording import some

REPEATS = 4
"""How often a test must end alike for its result to count."""
NAMED_FAILURES = 5
_QUICK_SECONDS = 2
"""The CPU time of a build and its tests, up to which a second build is always worth it."""
_QUICK_REPEAT_SECONDS = 1
"""The time of the failing commands, up to which they get all repeats without any doubt."""
_SLOW_SUITE_SECONDS = 10
_LONG_STEPS = 100 * MAX_STEPS


class Repeats(Enum):
    """Which commands run REPEATS times. One with a failure always runs twice."""

    ALL = auto()
    FAILING = auto()
    DOUBTFUL = auto()
    """The failing commands, but only if they are quick or their second run differs."""


@dataclass
class Health:
    runs: dict[str, TestRun] = field(default_factory=dict)
    """The runs of the tests that are used, passing or failing."""
    flaky: list[str] = field(default_factory=list)
    failing_only_alone: list[str] = field(default_factory=list)
    unconfirmed: list[str] = field(default_factory=list)
    """Tests that fail alone and are used, of which the run of all tests has no result."""
    skipped: list[str] = field(default_factory=list)
    disabled: list[str] = field(default_factory=list)
    disturbed: list[str] = field(default_factory=list)
    """Tests that end otherwise without vfit."""
    hanging: list[str] = field(default_factory=list)
    """Tests that hang. They are used, and count as failing."""
    unsplit: list[str] = field(default_factory=list)
    """Commands that print their results too late to tell what each test covers."""
    without_code: list[str] = field(default_factory=list)
    """Sources, other than headers, of which no binary has any code."""

    @property
    def failing(self) -> list[str]:
        return [name for name, run in self.runs.items() if not run.passed]

    @property
    def left_out(self) -> int:
        groups = self.flaky, self.failing_only_alone, self.disturbed, self.skipped, self.disabled
        return sum(map(len, groups))

    @property
    def reached(self) -> Integers:
        """The statements that any test reaches."""
        return np.unique(
            np.concatenate([np.zeros(0, np.int64), *(run.statements for run in self.runs.values())])
        )

    def warnings(self) -> list[str]:
        uncovered = [name for name, run in self.runs.items() if run.met_unknown_binary]
        named = {
            "Flaky, and left out": self.flaky,
            "Fails only when run alone, and left out": self.failing_only_alone,
            "Ends otherwise without vfit, and left out": self.disturbed,
            "Skipped or not run, and left out": self.skipped,
            "Disabled, and left out": self.disabled,
            "Counts as failing, though the run of all tests has no result for it": self.unconfirmed,
            "Hangs": self.hanging,
            "Most of its results follow no line of the sources, so it is one test": self.unsplit,
            "Runs a binary that the compiler did not link, and has no coverage there": uncovered[
                :1
            ],
            "Has no code in any program that is built, and is not ranked": self.without_code,
        }
        return [f"{what}: {name}" for what, names in named.items() for name in _by_command(names)]

    def tests(self) -> list[NamedTest]:
        return list(starmap(_as_test, self.runs.items()))


def examine(
    build: ProjectBuild,
    names: Mapping[str, list[str]] | None = None,
    repeats: Repeats = Repeats.ALL,
    known: Mapping[TestCommand, TestRun] | None = None,
) -> Health:
    """Runs each test, and repeats all of them or confirms only those that fail.

    `names` are the tests to look at, by command. By default they are all that the runs show.
    `known` holds first runs that have been made.
    """
    health = Health(disabled=build.disabled)
    cases = {name: case for name, case in build.cases.items() if names is None or name in names}
    first, uncounted = dict(known or {}), dict[str, TestRun]()
    new = [case for case in cases.values() if case not in first]
    first.update(zip(new, first_runs(build, new, uncounted), strict=True))
    runs = {name: first[case] for name, case in cases.items()}
    health.without_code = require_code(build)
    tests = {}
    for name, whole in runs.items():
        own = names[name] if names else tests_in(cases[name], whole)
        if _prints_results_late(whole):
            health.unsplit.append(name)
            own = [name]
        tests[name] = dict(zip(own, runs_of(own, cases[name], whole), strict=True))
    flaky, disturbed = _unreliable(build, runs, tests, uncounted, repeats)
    for name, run in (test for own in tests.values() for test in own.items()):
        if run.hangs:
            health.hanging.append(name)
        if name in flaky:
            health.flaky.append(name)
        elif name in disturbed:
            health.disturbed.append(name)
        elif run.skipped:
            health.skipped.append(name)
        else:
            health.runs[name] = run
    alone = (name for name in health.failing if name in runs and name not in health.hanging)
    failing = {name: runs[name] for name in alone}
    seconds = sum(run.seconds for run in runs.values())
    is_slow = seconds > _SLOW_SUITE_SECONDS and repeats is not Repeats.ALL
    if is_slow and len(failing) <= NAMED_FAILURES:
        failing = {name: run for name, run in failing.items() if build.may_need_others(name)}
    limit = build.workspace.project.timeout + 2 * seconds
    for name, result in results_together(build, failing, limit).items():
        if result is Result.PASSED:
            health.failing_only_alone.append(name)
            del health.runs[name]
        elif result is not Result.FAILED:
            health.unconfirmed.append(name)
    return health


def failures_of(build: ProjectBuild) -> tuple[list[NamedTest], list[TestRun], list[str]]:
    """The tests of a project to be localized, their runs, and notes. Raises NothingFails."""
    health = examine(build, repeats=Repeats.DOUBTFUL)
    notes = compare_with_plain_build(build, health) if _is_doubtful(build, health) else []
    notes += health.warnings()
    if not health.failing:
        unheeded = filter(None, starmap(unheeded_failure, health.runs.items()))
        raise NothingFails([*notes, *islice(unheeded, 1)])
    for name in health.failing[:NAMED_FAILURES]:
        place = health.runs[name].reported_place
        notes.append(
            f"Fails: {name}" + (f", at {PurePath(place[0]).name}:{place[1]}" if place else "")
        )
    if not any(len(health.runs[name].statements) for name in health.failing):
        notes.append("No failing test runs a line of the sources, so the ranking says nothing.")
    return health.tests(), list(health.runs.values()), notes


def _is_doubtful(build: ProjectBuild, health: Health) -> bool:
    """Whether a plain build is cheap, or the results look as if vfit had caused them."""
    failing = [health.runs[name] for name in health.failing]
    return (
        build.workspace.shell.cpu_seconds + build.workspace.builder.saved_seconds < _QUICK_SECONDS
        or len(failing) in (0, len(health.runs))
        or not all(len(run.statements) for run in failing)
    )


def compare_with_plain_build(build: ProjectBuild, health: Health) -> list[str]:
    """Leaves out the tests that end otherwise in a build without vfit. Gives a note if it fails."""
    project, sandbox, changes = (
        build.workspace.project,
        build.workspace.sandbox,
        build.workspace.changes,
    )
    try:
        with open_build(project, sandbox, changes, toolchain=Toolchain.PLAIN) as plain:
            leave_out_disturbed(plain, health)
    except VfitError as error:
        return [f"The results were not checked against a build without vfit: {error}"]
    return []


def leave_out_disturbed(plain: ProjectBuild, health: Health) -> None:
    """Runs the tests in a plain build, and once more those commands that end otherwise there.

    A test that ends otherwise only once is flaky.
    """
    tests = [NamedTest(name, False, MAX_STEPS) for name in health.runs]
    differing, parts = list[NamedTest](), defaultdict[str, list[NamedTest]](list)
    for test in tests:  # only vfit's own build shows functions and processes
        case = plain.case_of(test.name)
        is_hidden = case.is_cut_at_processes or not (case.is_split or case.name == test.name)
        (parts[case.name] if is_hidden else differing).append(test)
    times = Counter[str]()
    for _ in range(2):
        again = plain.sharing_a_command(tests, differing)
        differing = [
            test
            for test, run in zip(again, plain.run_tests(again), strict=True)
            if not _end_alike(run, health.runs[test.name])
            and run.outcome is not Ending.TIMED_OUT  # as load can cause
            and not (run.skipped and test.name not in plain.cases)  # a part that never began
        ]
        times.update(test.name for test in differing)
    wholes = plain.run_all([Order(plain.cases[command], OWN_CODE, MAX_STEPS) for command in parts])
    for (command, own), whole in zip(parts.items(), wholes, strict=True):
        passes = all(health.runs[test.name].passed for test in own)
        if whole.passed != passes and plain.run(plain.cases[command]).passed != passes:
            times.update({test.name: 2 for test in own if health.runs[test.name].passed == passes})
    for name, count in times.items():
        (health.flaky if count == 1 else health.disturbed).append(name)
        del health.runs[name]


def require_code(build: ProjectBuild) -> list[str]:
    """The sources but headers that no binary has code of. Raises InputError if none has any."""
    with_code, sources = build.coverage.files, list(build.workspace.texts)
    if not with_code:
        raise InputError(
            f"{build.workspace.project.path}: no program that the build links has code of "
            f"{some(sources)}; check sources and build"
        )
    return [
        name for name in sources if name not in with_code and not name.endswith(HEADER_SUFFIXES)
    ]


def unsteady(
    build: ProjectBuild,
    tests: Sequence[NamedTest],
    runs: Mapping[str, TestRun],
    switches: Switches = OWN_CODE,
    times: int = REPEATS - 1,
    stops_early: bool = False,
) -> set[str]:
    """The tests that end otherwise than in these runs when they are repeated.

    The repeats get all the time that a test may take. So there is only one where a test hangs.
    """
    hangs, found = any(runs[test.name].hangs for test in tests), set[str]()
    for _ in range(1 if hangs else times):
        again = build.run_tests(tests, switches, stops_early=stops_early)
        for test, run in zip(tests, again, strict=True):
            if not _end_alike(run, runs[test.name]):
                found.add(test.name)
    return found


def unheeded_failure(name: str, run: TestRun, before: TestRun | None = None) -> str:
    """A warning if a test that passes prints a failure, and did not before."""
    old = printed_failures(before.output.decode(errors="replace")) if before else []
    new = [
        line for line in printed_failures(run.output.decode(errors="replace")) if line not in old
    ]
    if not (new and run.passed):
        return ""
    return (
        f"{name} prints '{' '.join(new[0].split())[:100]}' and still passes; "
        "tests.fail takes a pattern for such lines."
    )


def _prints_results_late(whole: TestRun) -> bool:
    """Whether most results of a split command follow no line of the sources."""
    covering = [len(part.statements) > 0 for name, part in whole.parts.items() if name != REST]
    return len(covering) > 1 and covering[0] and sum(covering) <= max(1, len(covering) / 4)


def _unreliable(
    build: ProjectBuild,
    wholes: Mapping[str, TestRun],
    tests: Mapping[str, Mapping[str, TestRun]],
    uncounted: dict[str, TestRun],
    repeats: Repeats,
) -> tuple[set[str], set[str]]:
    """The flaky tests, and those that end otherwise when nothing is counted.

    `wholes` and `tests` hold the first runs, by command. A command with a failure runs once more
    without counting.
    """
    ending = [command for command, whole in wholes.items() if not whole.hangs]
    failing = [command for command in ending if any(run.failed for run in tests[command].values())]
    lacking = [build.cases[command] for command in failing if command not in uncounted]
    made = build.run_all([Order(case, OWN_CODE, MAX_STEPS, counts=False) for case in lacking])
    uncounted |= {case.name: run for case, run in zip(lacking, made, strict=True)}
    disturbed = set[str]()
    for command in failing:
        own, case = tests[command], build.cases[command]
        again = zip(own, runs_of(list(own), case, uncounted[command]), strict=True)
        disturbed.update(name for name, run in again if not _end_alike(run, own[name]))
    is_quick = sum(wholes[command].seconds for command in failing) < _QUICK_REPEAT_SECONDS
    repeats_failing = repeats is Repeats.FAILING or is_quick or disturbed
    chosen = ending if repeats is Repeats.ALL else failing if repeats_failing else []
    runs = {name: run for own in tests.values() for name, run in own.items()}
    stops_early = repeats is Repeats.FAILING
    wanted = {name for name, run in runs.items() if run.failed or not stops_early}
    repeated = [
        NamedTest(name, False, max(MAX_STEPS, step_budget(wholes[command].steps)))
        for command in chosen
        for name in up_to_the_last(tests[command], wanted)
    ]
    times = REPEATS - 1 if repeats is Repeats.ALL else REPEATS - 2
    return unsteady(build, repeated, runs, times=times, stops_early=stops_early), disturbed


def _as_test(name: str, run: TestRun) -> NamedTest:
    max_steps = run.steps - 1 if run.outcome is Ending.HUNG else step_budget(run.steps)
    return NamedTest(name, not run.passed, max_steps)


def _by_command(names: list[str]) -> list[str]:
    """The parts of a split command share a line, since a crash can skip hundreds."""
    parts: dict[str, list[str]] = defaultdict(list)
    for command, _, part in (name.partition(SEPARATOR) for name in names):
        parts[command] += [part] if part else []
    return [
        f"{command}{SEPARATOR}{some(own)}" if own else command for command, own in parts.items()
    ]


def _end_alike(one: TestRun, other: TestRun) -> bool:
    return (one.passed, one.skipped) == (other.passed, other.skipped)


def first_runs(
    build: ProjectBuild,
    cases: Iterable[TestCommand],
    uncounted: dict[str, TestRun] | None = None,
    patience: float | None = None,
) -> list[TestRun]:
    """A run of each command, on all cores. Any run that it makes without counting is noted.

    A command that takes too many steps hangs only if it does not end without counting them.
    With `patience`, it gets only that many times its time limit for that.
    """
    orders, found = [Order(case, OWN_CODE, MAX_STEPS) for case in cases], []
    uncounted = {} if uncounted is None else uncounted
    for case, first in zip((order.case for order in orders), build.run_all(orders), strict=True):
        run = first
        if run.outcome is Ending.HUNG:
            seconds = patience and patience * (case.seconds or build.workspace.project.timeout)
            uncounted[case.name] = build.run(case, seconds=seconds, counts=False)
            if not uncounted[case.name].hangs:
                run = build.run(case, max_steps=_LONG_STEPS)
        found.append(_cut_short(build, case, run) if run.hangs else run)
    return found


def _cut_short(build: ProjectBuild, case: TestCommand, hang: TestRun) -> TestRun:
    """A hang with fewer steps, lest every probe wait as long. A timeout so gets a stack."""
    for steps in (min(hang.steps // 2, 10**7), hang.steps // 2) if hang.steps > 10**6 else ():
        if (run := build.run(case, max_steps=steps)).parts.keys() == hang.parts.keys():
            return run
    return hang
