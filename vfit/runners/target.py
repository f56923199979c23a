"""The faulty program that a user's file stands for: a task, a C file or a project."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.catalogue import subject_of
from vfit.runners.project.packing import PackedProject
from vfit.runners.project.runner import ProjectSubject
from vfit.runners.runner import Subject
from vfit.runners.single_file.subject import SingleFileSubject
from vfit.tasks.base import TASK_SUFFIXES, programs_named_by, read_program, read_source
from vfit.tasks.definition import read_task
from vfit.tasks.documents import load_yaml
from vfit.tasks.folders import files_below
from vfit.tasks.project import project_file, read_project
from vfit.tasks.source import DataModel
from vfit.tasks.suite import Test
from vfit.tasks.task import Task


@dataclass(frozen=True)
class Target:
    subject: Subject
    files: list[Path]
    """Those that it is read from."""
    task: Task | None = None
    folder: Path | None = None
    """Of a project that is no task."""


def target_at(path: Path, tests: Sequence[Test] | None, data_model: DataModel | None) -> Target:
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
        if data_model not in (None, task.data_model):
            raise InputError(f"--data-model does not apply to {path}, which is {task.data_model}")
        files = [file for top in task.base_folders() for file in files_below(top, ("",))]
        return Target(subject_of(task, tests or task.tests() or [], {}), files, task)
    source = (read_program if is_definition else read_source)(path, data_model or DataModel.ILP32)
    [program] = programs_named_by(path) if is_definition else [path]
    files = [path, program, *(program.parent / name for name in source.headers)]
    return Target(SingleFileSubject(program.name, source, tests), files)
