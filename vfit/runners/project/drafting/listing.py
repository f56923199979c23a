"""Finds the options with which a program or script lists its tests, and runs one of them."""

import re

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.command import TestCommand
from vfit.runners.project.drafting.layout import runner_of, takes_arguments
from vfit.runners.project.frameworks import listed_tests
from vfit.runners.project.splitting import TestRun
from vfit.runners.runs import step_budget

_LISTING = re.compile(rb"(?<![\w-])--list(?:[_-]tests?|[_-]cases)?(?![\w-])")
_SELECTING = re.compile(rb"(?<![\w-])--(?:one|only|test|case|run|filter|name|select)(?![\w-])")
_LEAST_TESTS, _TRIED_TESTS = 3, 5


def listing_split(build: ProjectBuild, case: TestCommand, whole: TestRun) -> dict[str, str]:
    """Tries the options that the runner's own text mentions. The result is empty if none fits."""
    runner = runner_of(case, build.workspace.root)
    text = runner.read_bytes() if runner and takes_arguments(case) else b""
    options = [option.decode() for option in dict.fromkeys(_SELECTING.findall(text))]
    selections = [f"{option}{gap}{{test}}" for option in options for gap in " ="]
    for listing in dict.fromkeys(_LISTING.findall(text)):
        for selection in (*selections, "{test}"):
            how = {"list": listing.decode(), "select": selection}
            if len(tests := listed_tests(build.workspace, case, how)) < _LEAST_TESTS:
                break
            if _run_singly(build, tests[:: len(tests) // _TRIED_TESTS or 1], whole):
                return how
    return {}


def _run_singly(build: ProjectBuild, tests: list[TestCommand], whole: TestRun) -> bool:
    """Whether each test runs its own part of the whole command, and fails only if that does."""
    covered = set[bytes]()
    for test in tests:
        run = build.run(test, max_steps=step_budget(whole.steps))
        if run.steps >= whole.steps or (run.failed and whole.passed):
            return False
        covered.add(run.statements.tobytes())
    return 2 * len(covered - {b""}) > len(tests)
