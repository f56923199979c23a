"""Runs a project's tests as it stands, and finds those that cannot be relied on."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.command import TestCommand
from vfit.runners.project.reports import Result
from vfit.runners.project.runs import REST, SEPARATOR, TestRun, runs_of, tests_in
from vfit.runners.project.together import results_together
from vfit.runners.run import Ending
from vfit.runners.single_file.pool import step_budget
from vfit.tasks.suite import NamedTest
from vfit.wording import some

REPEATS = 4
NAMED_FAILURES = 5


@dataclass
class Health:
    runs: dict[str, TestRun] = field(default_factory=dict)
    """Of the tests that are used, passing or failing."""
    flaky: list[str] = field(default_factory=list)
    failing_only_alone: list[str] = field(default_factory=list)
    unconfirmed: list[str] = field(default_factory=list)
    """They fail alone and are used, but the run of all tests does not tell how they end in it."""
    skipped: list[str] = field(default_factory=list)
    disabled: list[str] = field(default_factory=list)
    disturbed: list[str] = field(default_factory=list)
    """They end otherwise with vfit's marks than without."""
    hanging: list[str] = field(default_factory=list)
    """They are used, and count as failing."""
    unsplit: list[str] = field(default_factory=list)
    """Commands that print their results too late to tell what each test covers."""
    unmarked: list[str] = field(default_factory=list)
    """The functions that do not compile with marks."""
    unread: list[str] = field(default_factory=list)
    """The sources with a configuration that libclang cannot read."""

    @property
    def failing(self) -> list[str]:
        return [name for name, run in self.runs.items() if not run.passed]

    @property
    def left_out(self) -> int:
        groups = self.flaky, self.failing_only_alone, self.disturbed, self.skipped, self.disabled
        return sum(map(len, groups))

    def coverage(self, build: ProjectBuild) -> NDArray[np.bool_]:
        """For each mark, whether any test reaches it."""
        reached = np.zeros(build.versions.mark_count, bool)
        for run in self.runs.values():
            reached |= run.hits.astype(bool)
        return reached

    def warnings(self) -> list[str]:
        named = {
            "Flaky, and left out": self.flaky,
            "Fails only when run alone, and left out": self.failing_only_alone,
            "Ends otherwise with vfit's marks, and left out": self.disturbed,
            "Skipped or not run, and left out": self.skipped,
            "Disabled, and left out": self.disabled,
            "Counts as failing, though the run of all tests has no result for it": self.unconfirmed,
            "Hangs": self.hanging,
            "Most of its results follow no line of the sources, so it is one test": self.unsplit,
            "Does not compile with marks, and counts as never run": self.unmarked,
            "Has a configuration that cannot be read, and is not ranked in it": self.unread,
        }
        return [f"{what}: {name}" for what, names in named.items() for name in _by_command(names)]

    def tests(self) -> list[NamedTest]:
        return [
            NamedTest(
                name,
                not run.passed,
                run.steps - 1 if run.outcome is Ending.HUNG else step_budget(run.steps),
            )
            for name, run in self.runs.items()
        ]


def _by_command(names: list[str]) -> list[str]:
    """The parts of a split command share a line, since a crash can skip hundreds."""
    parts: dict[str, list[str]] = defaultdict(list)
    for command, _, part in (name.partition(SEPARATOR) for name in names):
        parts[command] += [part] * bool(part)
    return [f"{e}{SEPARATOR}{some(own)}" if own else e for e, own in parts.items()]


def examine(build: ProjectBuild, names: Mapping[str, list[str]] | None = None) -> Health:
    """The build must have no marks, and has them afterwards.

    `names` are the tests to look at, by command. By default they are all that the runs show.
    """
    health = Health(disabled=build.disabled, unread=build.unread)
    cases = {name: case for name, case in build.cases.items() if names is None or name in names}
    plain = {name: build.run(case) for name, case in cases.items()}
    build.rebuild()
    health.unmarked = list(dict.fromkeys(e.name for e in build.versions.own if not e.is_viable))
    runs = {name: build.run(case) for name, case in cases.items()}
    for name, case in cases.items():
        own = names[name] if names else tests_in(case, runs[name])
        _examine_command(build, case, own, (runs[name], plain[name]), health)
    alone = (name for name in health.failing if name in runs and name not in health.hanging)
    failing = {name: runs[name] for name in alone}
    seconds = build.workspace.project.timeout + 2 * sum(run.seconds for run in runs.values())
    for name, result in results_together(build, failing, seconds).items():
        if result is Result.PASSED:
            health.failing_only_alone.append(name)
            del health.runs[name]
        elif result is not Result.FAILED:
            health.unconfirmed.append(name)
    return health


def _examine_command(
    build: ProjectBuild,
    case: TestCommand,
    names: list[str],
    first_runs: tuple[TestRun, TestRun],
    health: Health,
) -> None:
    """`first_runs` are one with marks and one without."""
    whole, plain = first_runs
    covering = [part.hits.any() for name, part in whole.parts.items() if name != REST]
    if len(covering) > 1 and covering[0] and sum(covering) <= max(1, len(covering) / 4):
        health.unsplit.append(case.name)
        names = [case.name]
    whole = _cut_short(build, case, whole) if _hangs(whole) else whole
    repeats = [build.run(case) for _ in range(0 if _hangs(whole) else REPEATS - 1)]
    tables = (runs_of(names, case, each) for each in (whole, plain, *repeats))
    for name, run, without_marks, *again in zip(names, *tables, strict=True):
        if _hangs(run):
            health.hanging.append(name)
        if not all(_end_alike(each, run) for each in again):
            health.flaky.append(name)
        elif not _end_alike(run, without_marks):
            health.disturbed.append(name)
        elif run.skipped:
            health.skipped.append(name)
        else:
            health.runs[name] = run


def _hangs(run: TestRun) -> bool:
    return run.outcome in (Ending.HUNG, Ending.TIMED_OUT)


def _end_alike(one: TestRun, other: TestRun) -> bool:
    return (one.passed, one.skipped) == (other.passed, other.skipped)


def _cut_short(build: ProjectBuild, case: TestCommand, hang: TestRun) -> TestRun:
    """Else every probe would wait as long. It also gives the stack of a run that timed out."""
    for steps in (min(hang.steps // 2, 10**7), hang.steps // 2) if hang.steps > 10**6 else ():
        if (run := build.run(case, max_steps=steps)).parts.keys() == hang.parts.keys():
            return run
    return hang
