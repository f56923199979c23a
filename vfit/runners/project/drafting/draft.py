"""Tries each build system of a project, and checks the best draft in a fresh copy."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import yaml

from vfit.errors import InputError
from vfit.runners.project.build import ProjectBuild, open_build
from vfit.runners.project.checks import compare_with_reference, doubts_about
from vfit.runners.project.drafting.build_systems import Plan, build_systems
from vfit.runners.project.drafting.finding_tests import best_tests
from vfit.runners.project.drafting.layout import code_files, is_product
from vfit.runners.project.health import NAMED_FAILURES, Health, examine
from vfit.runners.project.workspace import Workspace, failure_of, open_workspace
from vfit.sandbox.sandbox import Sandbox
from vfit.tasks.project import DEFAULT_TIMEOUT, PROJECT_FILE, Project, is_of_tree
from vfit.wording import count, some

Notify = Callable[[str], None]

_NAMED = 20
_FEW_TESTS = 10
_NOT_BUILT, _BUILT, _HAS_TESTS = range(3)


def draft(root: Path, sandbox: Sandbox, notify: Notify) -> Project:
    """A description of a project, whose `tests` are empty if none were found."""
    names = code_files(root)
    if not (sources := tuple(filter(is_product, names))):
        raise InputError(f"{root}: holds no C or C++ file outside tests and examples")
    blank = Project(root / PROJECT_FILE, "", root, sources, "true", None, {}, DEFAULT_TIMEOUT, "")
    blank, attempts = replace(blank, inherits_variables=True), []
    for name, plan_for in build_systems(root):
        notify(f"Building with {name}.")
        with open_workspace(blank, sandbox) as workspace:
            attempts.append(_attempt(workspace, plan_for, notify))
        if attempts[-1][0] == _HAS_TESTS:
            break
    if not attempts:
        raise InputError(f"{root}: has no files of CMake, Meson, Autotools or Make, and no test")
    project = max(attempts, key=lambda each: each[0])[1]
    if others := [name for name in names if name not in sources]:
        notify(f"sources: left out as tests or the like: {some(others, _NAMED)}")
    if unread := [name for name in sources if name not in project.sources]:
        notify(f"sources: left out, as the build does not read them: {some(unread, _NAMED)}")
    return project


def _attempt(
    workspace: Workspace, plan_for: Callable[[Workspace], Plan], notify: Notify
) -> tuple[int, Project]:
    """The draft for one build system, and how far it got."""
    plan = plan_for(workspace)
    project = workspace.project = replace(
        workspace.project, build="\n".join(plan.build), compile_commands=plan.compile_commands
    )
    if (built := workspace.build()).status != 0:
        notify(f"The build fails:\n{failure_of(built, workspace)}")
        return _NOT_BUILT, project
    if read := workspace.sources_read():
        project = replace(
            project, sources=tuple(source for source in project.sources if source in read)
        )
    if not (trial := best_tests(workspace, plan)):
        notify("It builds, but no tests were found.")
        return _BUILT, project
    project = replace(project, tests=trial.tests, timeout=max(trial.timeout, DEFAULT_TIMEOUT))
    return _HAS_TESTS, project


def draft_bytes(project: Project) -> bytes:
    document = {
        "format_version": 1,
        "sources": list(project.sources),
        "build": project.build,
        "compile_commands": project.compile_commands,
        "timeout": project.timeout != DEFAULT_TIMEOUT and project.timeout,
        "environment": project.environment,
        "tests": project.tests,
    }
    given = {key: value for key, value in document.items() if value}
    return yaml.dump(given, Dumper=_Dumper, sort_keys=False, width=1000).encode()


def findings(
    project: Project, sandbox: Sandbox, describe: Callable[[dict[str, str]], None] | None
) -> Iterator[str]:
    """What a fresh copy shows of a project's tests. Raises VfitError if that fails."""
    project = replace(project, inherits_variables=not is_of_tree(project.path))
    with open_build(project, sandbox) as build:
        health = examine(build)
        compared = list(compare_with_reference(build, health, describe))
        failing, used = health.failing, len(health.runs)
        passing = used - len(failing)
        yield f"It has {count(used, 'test')}: {passing} passing, {len(failing)} failing."
        if failing:
            yield f"Failing: {some(failing, NAMED_FAILURES)}"
        yield _coverage(build, health)
        yield from health.warnings()
        yield from doubts_about(build, health)
        yield from compared
    if used < _FEW_TESTS:
        yield (
            "Localizers need many small tests. If one of these runs many, tests.list and tests.run "
            "can select each, or tests.pass and tests.fail can split its output."
        )


def _coverage(build: ProjectBuild, health: Health) -> str:
    lines = count(len(build.coverage.functions), "ranked line")
    files = count(len(build.coverage.files), "source file")
    return f"They run {len(health.reached)} of {lines} in {files}."


class _Dumper(yaml.SafeDumper):
    """Writes a script as a block of lines."""


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "|" if "\n" in text else None
    ),
)
