"""Checks that a project's tests can fail, by running them on a few probes."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.health import Health
from vfit.runners.project.reports import printed_failures
from vfit.runners.project.runs import TestRun
from vfit.runners.project.versions import Mutant
from vfit.runners.run import Ending

_PROBES, _FILES, _TESTS_PER_PROBE = 30, 3, 10
_ENOUGH_NOTICED, _ENOUGH_UNNOTICED = 3, 8


def doubts_about(build: ProjectBuild, health: Health) -> list[str]:
    """Reasons to think that a failure would count as a pass. It builds the project again."""
    if not health.coverage(build).any():
        return ["The tests cannot fail for a bug in the sources, since none runs a line of them."]
    mutants, tests = list(islice(_covered_probes(build, health), _PROBES)), health.tests()
    build.rebuild()
    build.versions.drop_mutants()
    tried = noticed = 0
    for mutant in (each for each in mutants if each.is_viable):
        affected = build.affected(tests, health.runs, mutant.sites)
        chosen = build.sharing_a_command(affected, affected[:_TESTS_PER_PROBE])
        runs = build.run_tests(chosen, 0, mutant.number, health.runs)
        changed = [(e.name, run) for e, run in zip(chosen, runs, strict=True) if not e.fails]
        for name, run in changed if all(run.passed for _, run in changed) else ():
            if said := unheeded_failure(name, run, health.runs[name]):
                return [f"The tests may be unable to fail. With a statement changed, {said}"]
        tried, noticed = tried + 1, noticed + any(_fails_by_a_check(run) for _, run in changed)
        if noticed == _ENOUGH_NOTICED:
            break
    if noticed or tried < _ENOUGH_UNNOTICED:
        return []
    return [
        f"The tests may be unable to fail. With each of {tried} changes to statements that they "
        "run, none failed except by crashing or hanging."
    ]


def unheeded_failure(name: str, run: TestRun, before: TestRun | None = None) -> str:
    """Empty unless a test that passes prints a failure, and did not before."""
    old = printed_failures(before.output.decode(errors="replace")) if before else []
    new = [e for e in printed_failures(run.output.decode(errors="replace")) if e not in old]
    if not (new and run.passed):
        return ""
    return (
        f"{name} prints '{' '.join(new[0].split())[:100]}' and still passes; "
        "tests.fail takes a pattern for such lines."
    )


def _fails_by_a_check(run: TestRun) -> bool:
    """A failed `assert` in a test is a crash, but one outside the sources."""
    return run.outcome is Ending.FAILED or (run.outcome is Ending.CRASHED and not run.stack)


def _covered_probes(build: ProjectBuild, health: Health) -> Iterator[Mutant]:
    """One to a line, in few files, so that the build is quick."""
    hits = health.coverage(build)
    lines = [
        (version, line)
        for version in build.versions.own
        for line, nodes in version.probes(0).statements.items()
        if version.is_viable and hits[version.mark_of(nodes[0])]
    ]
    Random(0).shuffle(lines)
    files = list(dict.fromkeys(version.file for version, _ in lines))[:_FILES]
    for version, line in lines:
        for probe in version.probes(0).on(line)[:1] if version.file in files else ():
            yield build.versions.add_mutant(version, probe.edit)
