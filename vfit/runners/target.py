"""The faulty program that a user's file stands for: a task, a C file or a project."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.catalogue import subject_of
from vfit.runners.project.packing import PackedProject
from vfit.runners.project.runner import ProjectSubject
from vfit.runners.runner import Subject
from vfit.runners.single_file.stdio_tests import GivenTests
from vfit.runners.single_file.subject import SingleFileSubject
from vfit.tasks.base import TASK_SUFFIXES, programs_named_by, read_program, read_source
from vfit.tasks.definition import read_task
from vfit.tasks.documents import load_yaml
from vfit.tasks.inputs import files_below
from vfit.tasks.project import project_file, read_project
from vfit.tasks.source import DataModel
from vfit.tasks.stdio_files import BUGGY_FILE, stdio_files_in
from vfit.tasks.suite import Test, read_suite
from vfit.tasks.task import Task, data_model_of


@dataclass(frozen=True)
class Target:
    subject: Subject
    files: list[Path]
    """Those that it is read from."""
    task: Task | None = None
    folder: Path | None = None
    """Of a project that is no task."""

    @property
    def source_folder(self) -> Path:
        """From which the subject's files are named. A project's task has no copy of them."""
        if self.task:
            return Path() if self.subject.names_files else self.task.path.parent
        names = self.subject.texts()
        return self.folder or next(each for each in self.files if each.name in names).parent


def chosen_target(
    path: Path, tests: Path | None, data_model: DataModel | None, is_exact: bool, seed: int
) -> Target:
    """`tests` is a suite's file, or a folder of stdin/stdout tests. `seed` is for finding some."""
    is_pair = (path / BUGGY_FILE).is_file() and not project_file(path)
    if (folder := tests or (path if is_pair else None)) and folder.is_dir():
        return _with_stdio_files(path, folder, data_model, is_exact)
    if is_exact:
        raise InputError("--exact-output applies only to a folder of stdin/stdout tests")
    return _target_at(path, read_suite(tests) if tests else None, data_model, seed)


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
    return Target(subject, [program, *folder.glob("*"), *folder.glob("tests/*")])


def _target_at(
    path: Path, tests: Sequence[Test] | None, data_model: DataModel | None, seed: int
) -> Target:
    if described := project_file(path):
        if data_model is DataModel.ILP32:
            raise InputError(f"--data-model does not apply to {described}, which has its own build")
        project = read_project(described)
        files = [described, *project.files().values()]
        return Target(ProjectSubject(PackedProject(project), tests), files, folder=project.root)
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
        return Target(subject_of(task, tests or task.tests() or [], {}), files, task)
    source = (read_program if is_definition else read_source)(path, data_model or DataModel.ILP32)
    [program] = programs_named_by(path) if is_definition else [path]
    files = [path, program, *(program.parent / name for name in source.headers)]
    return Target(SingleFileSubject(program.name, source, tests, seed=seed), files)
