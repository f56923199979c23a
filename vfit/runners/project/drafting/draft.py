"""Tries each build system of a project, and checks the best draft in a fresh copy."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from operator import itemgetter
from pathlib import Path

import yaml

from vfit.errors import InputError, VfitError
from vfit.runners.project.build import ProjectBuild, open_build
from vfit.runners.project.checks import compare_with_reference, doubts_about
from vfit.runners.project.drafting.build_systems import Plan, build_systems, missing_packages
from vfit.runners.project.drafting.cutting import splits_of
from vfit.runners.project.drafting.finding_tests import best_tests, cases_of
from vfit.runners.project.drafting.layout import code_files, is_product, is_test, sources_of
from vfit.runners.project.health import NAMED_FAILURES, Health, examine
from vfit.runners.project.workspace import Workspace, failure_of, open_workspace
from vfit.sandbox.sandbox import Sandbox
from vfit.tasks.outputs import claim_file, write_file
from vfit.tasks.project import DEFAULT_TIMEOUT, PROJECT_FILE, Project, is_of_tree, read_project
from vfit.wording import count, some

Notify = Callable[[str], None]

_NAMED = 20
_FEW_TESTS = 10
_TRIAL_SECONDS = 300
_NOT_BUILT, _BUILT, _HAS_TESTS = range(3)


def initialize(folder: Path, check: bool, sandbox: Sandbox, notify: Notify) -> None:
    """Writes a draft and tries it. With `check`, it only tries the description that is there."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    path = folder / PROJECT_FILE
    if check:
        for finding in findings(read_project(path), sandbox, None):
            notify(finding)
        return
    if path.exists():
        raise InputError(f"{path}: exists already; --check tries it")
    claim_file("draft", path)
    write_file("draft", path, draft_bytes(project := draft(folder.resolve(), sandbox, notify)))
    notify(f"Wrote {path}.")
    if not project.tests:
        notify("Mend its build if that fails, and add its tests.")
        return

    def describe(variables: dict[str, str]) -> None:
        path.write_bytes(draft_bytes(replace(project, environment=variables)))

    try:
        for finding in findings(read_project(path), sandbox, describe):
            notify(finding)
    except VfitError as error:
        notify(f"The draft does not work yet: {error}")


def draft(root: Path, sandbox: Sandbox, notify: Notify) -> Project:
    """A description of a project, whose `tests` are empty if none were found."""
    names = code_files(root)
    if not any(map(is_product, names)):
        raise InputError(f"{root}: holds no C or C++ file outside tests and examples")
    own = tuple(name for name in names if is_product(name) or is_test(name))
    blank = Project(root / PROJECT_FILE, "", root, own, "true", None, {}, _TRIAL_SECONDS, "")
    blank, attempts = replace(blank, inherits_variables=True), []
    for name, plan_for in build_systems(blank):
        notify(f"Building with {name}.")
        with open_workspace(blank, sandbox) as workspace:
            attempts.append(_attempt(workspace, plan_for, notify))
        if attempts[-1][0] == _HAS_TESTS:
            break
    if not attempts:
        raise InputError(f"{root}: has no files of CMake, Meson, Autotools or Make, and no test")
    _, project, read = max(attempts, key=itemgetter(0))
    left_out = [name for name in names if name not in project.sources]
    if others := [name for name in left_out if name in read or not is_product(name)]:
        notify(f"sources: left out as tests or the like: {some(others, _NAMED)}")
    if unread := [name for name in left_out if name not in others]:
        notify(f"sources: left out, as the build does not read them: {some(unread, _NAMED)}")
    return project


def _attempt(
    workspace: Workspace, plan_for: Callable[[Workspace], Plan], notify: Notify
) -> tuple[int, Project, set[str]]:
    """How far a build system gets, its description, and the files that its build reads."""
    plan = plan_for(workspace)
    workspace.project = replace(
        workspace.project, build="\n".join(plan.build), compile_commands=plan.compile_commands
    )
    sources = tuple(filter(is_product, workspace.project.sources))
    project = replace(workspace.project, sources=sources, timeout=DEFAULT_TIMEOUT)
    if (built := workspace.build()).status != 0:
        notify(f"The build fails:\n{failure_of(built, workspace)}")
        for missing in missing_packages(built.text):
            notify(missing)
        return _NOT_BUILT, project, set()
    tests = best_tests(workspace, plan)
    sources = tuple(sources_of(workspace, cases_of(workspace, tests))) or sources
    project, read = replace(project, sources=sources, tests=tests), workspace.sources_read()
    if not tests:
        notify("It builds, but no tests were found.")
        for missing in missing_packages(plan.said):
            notify(missing)
        return _BUILT, project, read
    workspace.texts = {name: workspace.texts[name] for name in sources}
    try:
        with ExitStack() as resources:
            splits, timeout = splits_of(ProjectBuild(workspace, resources))
    except VfitError as error:
        notify(f"The tests could not be split or timed: {error}")
        return _HAS_TESTS, project, read
    tests = tests | {"split": splits} if splits else tests
    return _HAS_TESTS, replace(project, tests=tests, timeout=max(timeout, DEFAULT_TIMEOUT)), read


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
            "can select each, or tests.split can cut it into parts."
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
