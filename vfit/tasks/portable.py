"""What a task needs from outside its tree, for a copy of the tree that is sent elsewhere."""

from collections.abc import Iterable

from vfit.tasks.documents import Files
from vfit.tasks.task import ProjectTask, Task
from vfit.tasks.tree import PROJECTS_FOLDER


def outside_files(tasks: Iterable[Task]) -> Files:
    """By their path in the copy: each project without a fault, and its description."""
    files: Files = {}
    for task in {task.base_key: task for task in tasks}.values():
        if isinstance(task, ProjectTask):
            task.check_files()
            project = task.read_project()
            folder = f"{task.project_file.stem}-files"
            files |= project.copy(f"{PROJECTS_FOLDER}/{folder}", {})
            files[str(task.project_file.relative_to(task.tree))] = project.description(folder)
    return files
