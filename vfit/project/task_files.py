"""Turns a bug that was kept into the files of a task."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from vfit import __version__
from vfit.project.injection import KeptBug
from vfit.syntax.compiler import clang_version
from vfit.tasks.definition import definition_bytes
from vfit.tasks.diff import diff_bytes
from vfit.tasks.project import Project, hashes_of
from vfit.tasks.source import DataModel, line_count
from vfit.tasks.suite import suite_bytes
from vfit.tasks.task import Difficulty, Evidence, Fault, Kind, ProjectLink, Task, UndefinedBehaviour
from vfit.tasks.tree import PROJECTS_FOLDER, Place


def description_file(project: Project) -> Path:
    """In the tree."""
    return Path(PROJECTS_FOLDER, f"{project.name}.yml")


def task_files(project: Project, texts: Mapping[str, bytes], kept: KeptBug) -> dict[str, bytes]:
    """By their path in the tree, with the definition last."""
    bug, file = kept.bug, kept.bug.version.file
    changes = diff_bytes(texts[file], bug.text, f"a/{file}", f"b/{file}")
    # A localizer knows the task's name, which therefore tells neither the file nor the line.
    number = int.from_bytes(hashlib.sha256(changes).digest()[:5])
    path = Place(project.name, project.name).definition(bug.type, number)
    diff, tests = path.with_suffix(".diff"), path.with_suffix(".tests.json")
    hashes = hashes_of(texts)
    counts = {name: line_count(text) for name, text in {**texts, file: bug.text}.items()}
    fault = Fault(
        bug.type,
        project.name,
        kept.truth,
        f"{project.name}/{file}",
        hashes[file],
        project.license,
        Evidence.of_tests({"vfit": __version__, "clang": clang_version()}),
        UndefinedBehaviour.UNCHECKED,
        (),
        Difficulty.of(sum(test.fails for test in kept.tests), len(kept.tests)),
        bug.made_by,
    )
    link = ProjectLink(
        os.path.relpath(description_file(project), path.parent), file, hashes, counts
    )
    task = Task(path, "", diff.name, tests.name, "", (), DataModel.LP64, fault, Kind.PROJECT, link)
    return {
        str(diff): changes,
        str(tests): suite_bytes(kept.tests),
        str(path): definition_bytes(task),
    }
