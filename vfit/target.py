"""What the path that a user gives to `vfit localize` stands for."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from vfit.errors import InputError, VfitError
from vfit.evaluate.observer import usable_tests
from vfit.localization import Localization, OnFirst, localize
from vfit.localize.catalogue import Localizer
from vfit.runners.catalogue import subject_of
from vfit.runners.engine import OUT_OF_TIME
from vfit.runners.project.drafting.draft import unwritten_draft
from vfit.runners.project.drafting.layout import is_build_file
from vfit.runners.project.driver import ProjectSubject
from vfit.runners.project.flags import HEADER_SUFFIXES, UNIT_SUFFIXES
from vfit.runners.project.packing import PackedProject
from vfit.runners.runner import Subject
from vfit.runners.runs import NothingFails, Unobservable
from vfit.runners.single_file.driver import SingleFileSubject
from vfit.runners.single_file.own_tests import GivenTests
from vfit.sandbox.limits import Deadline
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.base import TASK_SUFFIXES, programs_named_by, read_program, read_source
from vfit.tasks.changes import Since
from vfit.tasks.definition import read_task
from vfit.tasks.documents import load_yaml, read_bytes
from vfit.tasks.inputs import files_below
from vfit.tasks.project import PROJECT_FILE, Project, is_of_tree, project_file, read_project
from vfit.tasks.source import DataModel, code_only
from vfit.tasks.stdio_files import BUGGY_FILE, stdio_files_in
from vfit.tasks.suite import Test, read_suite
from vfit.tasks.task import Task, data_model_of
from vfit.workers.local import RECURSION_LIMIT, local_machine


@dataclass(frozen=True)
class Target:
    """What a user's path stands for."""

    path: Path
    subject: Subject
    files: list[Path]
    """The files that the subject is read from."""
    task: Task | None = None
    folder: Path | None = None
    """The root of a project that is no task."""
    since: Since | None = None

    @property
    def source_folder(self) -> Path:
        """The folder from which the subject's files are named. A project's task has none."""
        if self.task:
            return Path() if self.subject.names_files else self.task.path.parent
        names = self.subject.texts()
        return self.folder or next(file for file in self.files if file.name in names).parent

    def explaining(self, failing: Sequence[str]) -> "Target":
        """The target without its other failing tests, if any are named."""
        if not failing:
            return self
        if not isinstance(self.subject, ProjectSubject):
            raise InputError("--failing applies only to a project, whose tests have names")
        return replace(self, subject=replace(self.subject, failing=tuple(failing)))

    def changed_since(self, name: str | None) -> "Target":
        """The target with the commit since which its changes are listed, if it is in a checkout."""
        if self.task and name is not None:
            raise InputError("--since does not apply to a task, whose history would tell its fault")
        return self if self.task else replace(self, since=Since.of(self.source_folder, name))

    def localize(
        self,
        localizer: Localizer,
        budget: Budget,
        cache: Path,
        deadline: Deadline,
        cores: int,
        on_first: OnFirst | None = None,
    ) -> Localization:
        """Localizes it in this process. Errors name the path."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
        # A single file's server answers fastest on one core.
        with local_machine(cores if self.subject.names_files else 1) as machine:
            try:
                found = localize(
                    self.subject,
                    localizer,
                    budget,
                    replace(machine, deadline=deadline),
                    cache,
                    on_first,
                )
            except NothingFails as error:
                observed = replace(Observations.without_tests({}), notes=error.notes)
                return Localization({}, observed, self.subject.texts(), [])
            except VfitError as error:
                kinds = (kind for kind in (InputError, Unobservable) if isinstance(error, kind))
                raise next(kinds, VfitError)(f"{self.path}: {error}") from error
        if deadline.has_passed:
            found.shortfalls.append(f"{OUT_OF_TIME}, and this is the ranking so far")
        return replace(found, since=self.since)


def chosen_target(
    path: Path,
    tests: Path | None,
    data_model: DataModel | None,
    is_exact: bool,
    seed: int,
    notify: Callable[[str], None] = lambda _: None,
) -> Target:
    """`tests` is a suite's file, or a folder of stdin/stdout tests. `seed` is for finding some."""
    is_pair = (path / BUGGY_FILE).is_file() and not project_file(path)
    if (folder := tests or (path if is_pair else None)) and folder.is_dir():
        return _with_stdio_files(path, folder, data_model, is_exact)
    if is_exact:
        raise InputError("--exact-output applies only to a folder of stdin/stdout tests")
    if not tests and (root := _project_around(path)):
        if described := project_file(root):
            notify(f"Using {described}.")
            return _target_at(described, None, data_model, seed)
        notify(f"{root} has no {PROJECT_FILE}, so this drafts one; 'vfit init' would keep it.")
        with local_machine(len(os.sched_getaffinity(0))) as machine:
            return _of_project(path, unwritten_draft(root, machine.sandbox), None)
    return _target_at(path, read_suite(tests) if tests else None, data_model, seed)


def _project_around(path: Path) -> Path | None:
    """The top of the project that a folder or a source file is a part of, if it is one's."""
    is_code = path.is_file() and path.suffix in (*UNIT_SUFFIXES, *HEADER_SUFFIXES)
    if project_file(path) or not (is_code or path.is_dir()):
        return None
    code = code_only(read_bytes(path)) if is_code else b""
    if re.search(rb"\b(__VERIFIER_|reach_error\b)", code):
        return None
    own = path.resolve().parent if is_code else path.resolve()
    above = [own, *own.parents]
    checkout = next((at for at, top in enumerate(above) if (top / ".git").exists()), None)
    if described := next(
        filter(project_file, above[: None if checkout is None else checkout + 1]), None
    ):
        return described
    if path.suffix == ".c" and re.search(rb"\bmain\s*\(", code):
        return None
    # The outermost folder with a build file, since those within it are often its parts.
    inner = above[: (checkout or 0) + 1]
    built = [top for top in inner if any(is_build_file(entry.name) for entry in top.iterdir())]
    return built[-1] if built else inner[-1]


def _of_project(path: Path, project: Project, tests: Sequence[Test] | None) -> Target:
    files = [project.path, *project.files().values()]
    return Target(path, ProjectSubject(PackedProject(project), tests), files, folder=project.root)


def _with_stdio_files(
    path: Path, folder: Path, data_model: DataModel | None, is_exact: bool
) -> Target:
    """A C file, or a folder that holds a buggy one, with a folder of stdin/stdout tests."""
    program = path / BUGGY_FILE if path.is_dir() else path
    if program.suffix in TASK_SUFFIXES or project_file(path):
        raise InputError(f"{folder}: a folder of tests applies only to a C file")
    if not (files := stdio_files_in(folder)):
        raise InputError(f"{folder}: holds no test, such as NAME.in with NAME.out")
    source = read_source(program, data_model or DataModel.LP64)
    subject = SingleFileSubject(program.name, source, None, given=GivenTests(files, is_exact))
    return Target(path, subject, [program, *folder.glob("*"), *folder.glob("tests/*")])


def _target_at(
    path: Path, tests: Sequence[Test] | None, data_model: DataModel | None, seed: int
) -> Target:
    if described := project_file(path):
        if data_model is DataModel.ILP32:
            raise InputError(f"--data-model does not apply to {described}, which has its own build")
        is_own = not is_of_tree(described)
        project = replace(read_project(described), inherits_variables=is_own, keeps_builds=is_own)
        return _of_project(path, project, tests)
    if path.is_dir():
        raise InputError(f"{path}: has no vfit.yml; 'vfit init' drafts one")
    is_definition = path.suffix in TASK_SUFFIXES
    if is_definition and isinstance(document := load_yaml(path), dict) and "fault" in document:
        task = read_task(path)
        if data_model not in (None, own := data_model_of(task)):
            raise InputError(f"--data-model does not apply to {path}, which is {own}")
        if tests:
            task.require_source("--tests")
        files = [file for top in task.base_folders() for file in files_below(top, ("",))]
        try:
            return Target(path, subject_of(task, tests or usable_tests(task), {}), files, task)
        except Unobservable as error:
            raise Unobservable(f"{task.name}: {error}") from error
    source = (read_program if is_definition else read_source)(path, data_model or DataModel.ILP32)
    [program] = programs_named_by(path) if is_definition else [path]
    files = [path, program, *(program.parent / name for name in source.headers)]
    return Target(path, SingleFileSubject(program.name, source, tests, seed=seed), files)
