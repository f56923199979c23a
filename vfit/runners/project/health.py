"""Runs a project's tests as it stands, and finds those that cannot be relied on."""

from dataclasses import dataclass, field

from vfit.runners.project.build import ProjectBuild, TestRun
from vfit.runners.project.reports import Result
from vfit.runners.project.together import results_together
from vfit.runners.run import Ending
from vfit.runners.single_file.pool import step_budget
from vfit.tasks.suite import NamedTest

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
    unmarked: list[str] = field(default_factory=list)
    """The functions that do not compile with marks."""
    unread: list[str] = field(default_factory=list)
    """The sources with a configuration that libclang cannot read."""

    @property
    def failing(self) -> list[str]:
        return [name for name, run in self.runs.items() if not run.passed]

    def warnings(self) -> list[str]:
        named = {
            "Flaky, and left out": self.flaky,
            "Fails only when run alone, and left out": self.failing_only_alone,
            "Ends otherwise with vfit's marks, and left out": self.disturbed,
            "Skipped or not run, and left out": self.skipped,
            "Disabled, and left out": self.disabled,
            "Counts as failing, though the run of all tests has no result for it": self.unconfirmed,
            "Hangs": self.hanging,
            "Does not compile with marks, and counts as never run": self.unmarked,
            "Has a configuration that cannot be read, and is not ranked in it": self.unread,
        }
        return [f"{what}: {name}" for what, names in named.items() for name in names]

    def tests(self) -> list[NamedTest]:
        return [
            NamedTest(
                name,
                not run.passed,
                run.steps - 1 if run.outcome is Ending.HUNG else step_budget(run.steps),
            )
            for name, run in self.runs.items()
        ]


def examine(build: ProjectBuild) -> Health:
    """The build must be fresh, and has marks afterwards."""
    health = Health(disabled=build.disabled, unread=build.unread)
    plain = {name: build.run(case) for name, case in build.cases.items()}
    build.rebuild()
    health.unmarked = list(dict.fromkeys(e.name for e in build.versions.own if not e.is_viable))
    runs = {name: build.run(case) for name, case in build.cases.items()}
    health.hanging = [
        n for n, run in runs.items() if run.outcome in (Ending.HUNG, Ending.TIMED_OUT)
    ]
    for name, case in build.cases.items():
        run, repeats = runs[name], 0 if name in health.hanging else REPEATS - 1
        if any(not _end_alike(build.run(case), run) for _ in range(repeats)):
            health.flaky.append(name)
        elif not _end_alike(run, plain[name]):
            health.disturbed.append(name)
        elif run.skipped:
            health.skipped.append(name)
        else:
            health.runs[name] = _cut_short(build, name, run) if name in health.hanging else run
    failing = {name: runs[name] for name in health.failing if name not in health.hanging}
    seconds = build.workspace.project.timeout + 2 * sum(run.seconds for run in runs.values())
    for name, result in results_together(build, failing, seconds).items():
        if result is Result.PASSED:
            health.failing_only_alone.append(name)
            del health.runs[name]
        elif result is not Result.FAILED:
            health.unconfirmed.append(name)
    return health


def _end_alike(one: TestRun, other: TestRun) -> bool:
    return (one.passed, one.skipped) == (other.passed, other.skipped)


def _cut_short(build: ProjectBuild, name: str, hang: TestRun) -> TestRun:
    """Else every probe would wait as long. It also gives the stack of a run that timed out."""
    return (
        build.run(build.cases[name], max_steps=min(hang.steps // 2, 10**7))
        if hang.steps > 10**6
        else hang
    )
