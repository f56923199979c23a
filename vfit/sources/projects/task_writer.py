"""The files of a task in a project."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from vfit.tasks.definition import task_files
from vfit.tasks.diff import diff_of_files
from vfit.tasks.documents import Files
from vfit.tasks.fault import Fault
from vfit.tasks.project import hashes_of
from vfit.tasks.source import line_count
from vfit.tasks.suite import Test
from vfit.tasks.task import ProjectLink, ProjectTask


def project_task_files(
    path: Path,
    description: str,
    texts: Mapping[str, bytes],
    faulty: Mapping[str, bytes],
    fault: Fault,
    tests: Sequence[Test],
) -> Files:
    """Both paths are from the tree's root. `faulty` are the sources that differ from `texts`."""
    counts = {name: line_count(text) for name, text in {**texts, **faulty}.items()}
    changed = tuple(sorted(faulty)) if len(faulty) > 1 else min(faulty)
    task = ProjectTask(
        path=path,
        diff_file=f"{path.stem}.diff",
        tests_file=f"{path.stem}.tests.json",
        link=ProjectLink(
            os.path.relpath(description, path.parent), changed, hashes_of(texts), counts
        ),
        fault=fault,
    )
    return task_files(task, tests, {task.diff_file: diff_of_files(texts, faulty)})
