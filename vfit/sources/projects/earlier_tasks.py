"""Finds a project among those of a tree, and which of its tasks still hold once it has changed."""

import tempfile
from collections.abc import Mapping, Set
from contextlib import suppress
from pathlib import Path

from vfit.errors import InputError
from vfit.sandbox.machine import Machine
from vfit.store.validation import check_group
from vfit.tasks.definition import read_task
from vfit.tasks.documents import Files, read_yaml, write_files
from vfit.tasks.project import Project, descriptions_in, hashes_of
from vfit.tasks.suite import named_tests
from vfit.tasks.task import ProjectTask
from vfit.tasks.tree import BaseFolder


def name_in_tree(project: Project, tree: Path) -> str:
    """The name under which the tree has the project, whatever it or its folder is called now."""
    stored = {path: stated for path, stated in descriptions_in(tree) if "commit" not in stated}
    if any(path.stem == project.name for path in stored):
        return project.name
    sources = hashes_of(project.texts())
    for path, stated in stored.items():
        root, known = path.parent / stated.get("root", "."), _sources_of(path.stem, tree)
        same_names = known.keys() & sources.keys()
        same_texts = known.items() & sources.items()
        if not root.is_dir():  # it has moved
            is_same = bool(same_texts or (same_names and stated["build"] == project.build))
        elif root.samefile(project.root):  # one folder may have several descriptions
            is_same = bool(same_names)
        else:  # a copy is another project only if its description says so
            is_named = "name" in read_yaml(project.path, "project")
            is_same = not is_named and 2 * len(same_texts) > len(known)
        if is_same:
            return path.stem
    return project.name


def _sources_of(name: str, tree: Path) -> Mapping[str, str]:
    """The checksums of a project's sources, as one of its tasks has them."""
    for path in BaseFolder(name, name).definitions(tree):
        with suppress(InputError):
            if isinstance(task := read_task(path), ProjectTask):
                return task.link.sha256
    return {}


def why_outdated(
    tasks: Mapping[str, Files], project: Project, tests: Set[str], machine: Machine
) -> dict[str, str]:
    """The reason for each task, which is empty if it replays on the project as it is now."""
    sources = hashes_of(project.texts())
    with tempfile.TemporaryDirectory(prefix="vfit-replay-") as scratch:
        tree = Path(scratch)
        write_files(tree, [(project.file_in_tree, project.description(str(project.root)))])
        paths = {}
        for name, files in tasks.items():
            write_files(tree, files.items())
            paths[name] = tree / list(files)[-1]
        reasons = {path: _difference(path, project, sources, tests) for path in paths.values()}
        alike = [path for path, reason in reasons.items() if not reason]
        for checked in check_group(tree, True, alike, machine):
            if checked.problem:
                reasons[checked.path] = f"it no longer replays: {checked.problem}"
    return {name: reasons[path] for name, path in paths.items()}


def _difference(path: Path, project: Project, sources: Mapping[str, str], tests: Set[str]) -> str:
    """What speaks against a task without a build."""
    try:
        task = read_task(path)
        own_tests = {test.name for test in named_tests(task.tests() or ())}
    except InputError as error:
        return f"it cannot be read: {str(error).removeprefix(f'{path}: ')}"
    known = task.link.sha256 if isinstance(task, ProjectTask) else {}
    if changed := known.items() ^ sources.items():
        return f"the source {min(changed)[0]} has changed"
    if own_tests != tests:
        return "the project has other tests now"
    return "" if task.fault.license == project.license else "the project has another licence now"
