"""Tries each build system of a project, and writes the best description that it finds."""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import yaml

from vfit.errors import InputError, VfitError
from vfit.runners.project.build import ProjectBuild, open_build
from vfit.runners.project.drafting.build_systems import build_systems, missing_packages
from vfit.runners.project.drafting.cutting import split_large_tests, time_limit_for
from vfit.runners.project.drafting.finding_tests import best_tests, cases_of
from vfit.runners.project.drafting.findings import Notify, report_on
from vfit.runners.project.drafting.layout import code_files, is_product, is_test, sources_of
from vfit.runners.project.drafting.plan import Plan
from vfit.runners.project.health import Repeats, examine
from vfit.runners.project.workspace import Workspace, failure_of, open_workspace
from vfit.sandbox.sandbox import Sandbox
from vfit.tasks.outputs import claim_file, write_file
from vfit.tasks.project import DEFAULT_TIMEOUT, PROJECT_FILE, Project, is_of_tree, read_project
from vfit.wording import some

_NAMED = 20
_TRIAL_SECONDS = 300
_NOT_BUILT, _BUILT, _HAS_TESTS = range(3)


@dataclass(frozen=True)
class _Attempt:
    """The outcome of trying one build system."""

    progress: int
    project: Project
    read: Collection[str] = ()
    """The code files that its build reads."""
    is_clean: bool = False
    """Whether its copy holds only what the draft's `build` makes."""


def initialize(folder: Path, check: bool, sandbox: Sandbox, notify: Notify) -> None:
    """Writes a draft and tries it. With `check`, it only tries the description that is there."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    path = folder / PROJECT_FILE
    if check:
        project = replace(read_project(path), inherits_variables=not is_of_tree(path))
        with open_build(project, sandbox) as build:
            report_on(build, examine(build), notify)
        return
    if path.exists():
        raise InputError(f"{path}: exists already; --check tries it")
    claim_file("draft", path)
    with first_draft(_blank(folder), sandbox, notify) as (draft, open_trial):
        write_file("draft", path, draft_bytes(draft))
        notify(f"Wrote {path}.")
        if not draft.tests:
            notify("Mend its build if that fails, and add its tests.")
            return
        try:
            _refine(open_trial(), notify, lambda project: path.write_bytes(draft_bytes(project)))
        except VfitError as error:
            notify(f"The draft does not work yet: {error}")


def unwritten_draft(folder: Path, sandbox: Sandbox) -> Project:
    """The project as `vfit init` would describe it. Raises InputError if it finds no tests."""
    said = list[str]()
    with first_draft(_blank(folder), sandbox, said.append) as (draft, open_trial):
        if not draft.tests:
            advice = f"{folder}: has no {PROJECT_FILE}, and no draft works; see 'vfit init'"
            raise InputError("\n".join([*said, advice]))
        _refine(build := open_trial(), said.append, lambda _: None)
        return build.workspace.project


def _blank(folder: Path) -> Project:
    root = folder.resolve()
    blank = Project(root / PROJECT_FILE, "", root, (), "", None, {}, DEFAULT_TIMEOUT, "")
    return replace(blank, inherits_variables=True)


@contextmanager
def first_draft(
    project: Project, sandbox: Sandbox, notify: Notify = lambda _: None
) -> Iterator[tuple[Project, Callable[[], ProjectBuild]]]:
    """The project with drafted sources, build and tests, and what gives a build to try them."""
    with ExitStack() as resources:
        attempt, workspace = _best_attempt(project, sandbox, resources, notify)
        yield attempt.project, partial(_trial_build, attempt, workspace, resources)


def _trial_build(attempt: _Attempt, workspace: Workspace, resources: ExitStack) -> ProjectBuild:
    """A build by the draft's own commands, whose tests get ample time."""
    if not attempt.is_clean:
        resources.close()
        workspace = resources.enter_context(open_workspace(attempt.project, workspace.sandbox))
    workspace.project = replace(attempt.project, timeout=_TRIAL_SECONDS)
    return ProjectBuild(workspace, resources)


def _best_attempt(
    project: Project, sandbox: Sandbox, resources: ExitStack, notify: Notify
) -> tuple[_Attempt, Workspace]:
    """The attempt that gets furthest, and the latest workspace, which `resources` keeps open."""
    names = code_files(root := project.root)
    if not any(map(is_product, names)):
        raise InputError(f"{root}: holds no C or C++ file outside tests and examples")
    own = tuple(name for name in names if is_product(name) or is_test(name))
    blank = replace(project, sources=own, build="true", compile_commands=None, tests={})
    blank, attempts = replace(blank, timeout=_TRIAL_SECONDS), list[_Attempt]()
    for name, plan_for in build_systems(blank):
        notify(f"Building with {name}.")
        resources.close()
        workspace = resources.enter_context(open_workspace(blank, sandbox))
        attempts.append(_attempt(workspace, plan_for(workspace), notify))
        if attempts[-1].progress == _HAS_TESTS:
            break
    if not attempts:
        raise InputError(f"{root}: has no files of CMake, Meson, Autotools or Make, and no test")
    best = max(attempts, key=attrgetter("progress"))
    left_out = [name for name in names if name not in best.project.sources]
    if others := [name for name in left_out if name in best.read or not is_product(name)]:
        notify(f"sources: left out as tests or the like: {some(others, _NAMED)}")
    if unread := [name for name in left_out if name not in others]:
        notify(f"sources: left out, as the build does not read them: {some(unread, _NAMED)}")
    return best, workspace


def _attempt(workspace: Workspace, plan: Plan, notify: Notify) -> _Attempt:
    workspace.project = replace(
        workspace.project, build="\n".join(plan.build), compile_commands=plan.compile_commands
    )
    sources = tuple(filter(is_product, workspace.project.sources))
    project = replace(workspace.project, sources=sources, timeout=DEFAULT_TIMEOUT)
    if (built := plan.built or workspace.build()).status != 0:
        notify(f"The build fails:\n{failure_of(built, workspace)}")
        for missing in missing_packages(built.text):
            notify(missing)
        return _Attempt(_NOT_BUILT, project)
    tests = best_tests(workspace, plan)
    sources = tuple(sources_of(workspace, cases_of(workspace, tests))) or sources
    project, read = replace(project, sources=sources, tests=tests), workspace.sources_read()
    if not tests:
        notify("It builds, but no tests were found.")
        for missing in missing_packages(plan.said):
            notify(missing)
        return _Attempt(_BUILT, project, read)
    workspace.texts = {name: workspace.texts[name] for name in sources}
    return _Attempt(_HAS_TESTS, project, read, plan.is_listed)


def _refine(build: ProjectBuild, notify: Notify, save: Callable[[Project], object]) -> None:
    """Adds to a draft what runs of its tests show: splits, a time limit and variables."""
    workspace = build.workspace

    def describe(**keys: Any) -> None:
        workspace.project = replace(workspace.project, **keys)
        save(workspace.project)

    splits = split_large_tests(build)
    health = examine(build, repeats=Repeats.DOUBTFUL, known=splits.runs)
    limit = time_limit_for([*splits.runs.values(), *health.runs.values()])
    describe(timeout=max(limit, DEFAULT_TIMEOUT))
    report_on(build, health, notify, splits.proven, lambda needed: describe(environment=needed))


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


class _Dumper(yaml.SafeDumper):
    """Writes a script as a block of lines."""


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "|" if "\n" in text else None
    ),
)
