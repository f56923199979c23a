"""What `vfit init` tells its user of a description."""

import logging
import math
from collections.abc import Callable, Collection, Iterator

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.checks import doubts_about
from vfit.runners.project.environment import is_no_secret
from vfit.runners.project.health import NAMED_FAILURES, Health
from vfit.runners.project.reference import Reference, lines_of, reference_for
from vfit.wording import count, some

Notify = Callable[[str], None]

_FEW_TESTS = 10
_NAMED_LINES = 20

_log = logging.getLogger(__name__)


def report_on(
    build: ProjectBuild,
    health: Health,
    notify: Notify,
    proven: Collection[str] = (),
    describe: Callable[[dict[str, str]], None] | None = None,
) -> None:
    """`describe` is given the variables that the description should hold.

    `doubts_about` explains `proven`.
    """
    reference, project = reference_for(build, health), build.workspace.project
    health.disturbed += reference.disturbed
    health.flaky += reference.flaky
    for name in (*reference.disturbed, *reference.flaky):
        del health.runs[name]
    harmless = {
        name: value
        for name, value in reference.variables.items()
        if is_no_secret(name, value, project)
    }
    if harmless and describe:
        describe(harmless)
    for finding in (*_counts(build, health), *health.warnings()):
        notify(finding)
    for doubt in doubts_about(build, health, proven):
        notify(doubt)
    for name in reference.variables:
        notify(_advice_on_variable(name, name in harmless, bool(describe)))
    notify(_ranked_lines(build, reference))
    if len(health.runs) < _FEW_TESTS and "split" not in project.tests:
        notify(
            "Localizers need many small tests. If one of these runs many, tests.list and tests.run "
            "can select each, or tests.split can cut it into parts."
        )


def _counts(build: ProjectBuild, health: Health) -> Iterator[str]:
    failing, used = health.failing, len(health.runs)
    yield f"It has {count(used, 'test')}: {used - len(failing)} passing, {len(failing)} failing."
    if failing:
        yield f"Failing: {some(failing, NAMED_FAILURES)}"
    lines = count(len(build.coverage.functions), "ranked line")
    files = count(len(build.coverage.files), "source file")
    yield f"They run {len(health.reached)} of {lines} in {files}."


def _advice_on_variable(name: str, is_harmless: bool, is_drafting: bool) -> str:
    if not is_harmless:
        return (
            f"The build or the tests need ${name}, which may be a secret. 'vfit localize' passes "
            f"it on; give other commands --allow-env {name}, or add it to the key environment."
        )
    step = "it is now in" if is_drafting else "add it to"
    return f"The build or the tests need ${name}; {step} the key environment."


def _ranked_lines(build: ProjectBuild, reference: Reference) -> str:
    if not reference.has_built:
        return (
            f"A fresh copy without vfit does not work, so nothing was compared: {reference.problem}"
        )
    if reference.problem:
        return f"The ranked lines were not checked against Clang's coverage: {reference.problem}"
    unranked = sorted(reference.lines - lines_of(build, build.coverage.functions))
    if not unranked:
        return "Each line that Clang's own coverage says they run is ranked."
    names = [f"{file}:{line}" for file, line in unranked]
    _log.info("Not ranked: %s", " ".join(names))
    share = math.floor(10_000 * (1 - len(unranked) / len(reference.lines))) / 100
    return (
        f"By Clang's own coverage they run {count(len(reference.lines), 'line')}, and {share:g}% "
        f"are ranked. These are not ranked: {some(names, _NAMED_LINES)}"
    )
