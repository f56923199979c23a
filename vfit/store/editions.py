"""Numbers the editions of a tree, keeps their names for their faults, and compares two trees."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from vfit.errors import InputError
from vfit.store.split import split_of
from vfit.tasks.documents import checksum
from vfit.tasks.edition import Edition, checksum_of, fault_key, own_files
from vfit.tasks.manifest import Manifest, Published, read_manifest
from vfit.tasks.subset import load_tasks
from vfit.tasks.task import ProjectTask, Task
from vfit.tasks.tree import definitions_in


def with_checksum(manifest: Manifest, tree: Path, tasks: Sequence[Task]) -> Manifest:
    """The manifest with the checksum of the tasks, by those of the files that it lists."""
    own = checksum_of(tasks, lambda path: manifest.sha256.get(os.path.relpath(path, tree), ""))
    edition = manifest.edition
    if own == edition.checksum:
        edition = Edition(edition.number, own)
    elif not manifest.checksum:  # a new copy of an edition's tasks
        edition = replace(edition, is_part=bool(edition.number) and not edition.is_changed)
    elif own != manifest.checksum:
        edition = replace(edition, is_part=False, is_changed=bool(edition.number))
    return replace(manifest, checksum=own, edition=edition)


def as_edition(
    manifest: Manifest, tree: Path, tasks: Sequence[Task], number: int | None
) -> Manifest:
    """The manifest of a new edition, unless the tasks are those of the last one."""
    last = manifest.edition
    is_same = last.number and not last.is_changed
    if is_same and number in (None, last.number):
        return manifest
    if number is not None and number <= last.number:
        raise InputError(f"--edition {number}: the tree has had {last}; choose a higher number")
    published = {
        name: replace(own, faults=dict(own.faults)) for name, own in manifest.published.items()
    }
    # The name of a project's task is made of its diff or its commit.
    for task in (task for task in tasks if not isinstance(task, ProjectTask)):
        own = published.setdefault(task.path.parent.name, Published(task.fault.base_sha256, {}))
        key = fault_key(task.path.relative_to(tree), manifest.sha256)
        if own.faults.setdefault(task.name.removeprefix(f"{task.path.parent.name}_"), key) != key:
            raise InputError(f"{task.path}: an earlier edition has another fault of this name")
    edition = Edition(number or last.number + 1, manifest.checksum)
    return replace(manifest, edition=edition, published=published)


@dataclass(frozen=True)
class Provenance:
    """Which tasks a report was made on."""

    edition: Edition
    checksum: str
    """The checksum of just those tasks."""


def provenance_of(tree: Path, tasks: Sequence[Task]) -> Provenance:
    """Reads the files, so that a task which was edited does not pass for the edition's."""
    try:
        manifest = read_manifest(tree) or Manifest()
    except InputError:  # the figures say so themselves
        manifest = Manifest()
    of_file, edition = cache(_checksum_if_present), manifest.edition
    files = (path for task in tasks for path in own_files(task))
    if edition.number and any(
        manifest.sha256.get(os.path.relpath(path, tree)) != of_file(path) for path in files
    ):
        edition = replace(edition, is_part=False, is_changed=True)
    return Provenance(edition, checksum_of(tasks, of_file))


def _checksum_if_present(path: Path) -> str:
    return checksum(path) if path.is_file() else ""


@dataclass(frozen=True)
class Changes:
    """How the tasks of a new tree differ from those of an old one, by their names."""

    old: Provenance
    new: Provenance
    added: list[str]
    removed: list[str]
    changed: dict[str, list[str]]
    """The parts of each task that differ: its fault, program, truth, tests or other details."""
    moved: dict[str, str]
    """The side on which each task is now, if that was the other."""

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed or self.moved)


def changes_between(old_tree: Path, new_tree: Path) -> Changes:
    old, new = (
        {task.name: task for task in (load_tasks(tree) if definitions_in(tree) else ())}
        for tree in (old_tree, new_tree)
    )
    old_sides, new_sides, common = split_of(old_tree), split_of(new_tree), sorted(old.keys() & new)
    return Changes(
        provenance_of(old_tree, list(old.values())),
        provenance_of(new_tree, list(new.values())),
        sorted(new.keys() - old),
        sorted(old.keys() - new),
        {name: parts for name in common if (parts := _differing(old[name], new[name]))},
        {
            name: side
            for name in common
            if (side := new_sides[new[name].fault.base_task])
            != old_sides[old[name].fault.base_task]
        },
    )


def _differing(old: Task, new: Task) -> list[str]:
    if checksum_of([old], _checksum_if_present) == checksum_of([new], _checksum_if_present):
        return []
    truths = [(task.fault.truth.lines, task.fault.truth.elements) for task in (old, new)]
    differs = {
        "fault": old.diff() != new.diff(),
        "program": _program_of(old) != _program_of(new),
        "truth": truths[0] != truths[1],
        "tests": old.tests() != new.tests(),
    }
    return [part for part in differs if differs[part]] or ["details"]


def _program_of(task: Task) -> object:
    """What the task's program is made of, but for its diff."""
    if isinstance(task, ProjectTask):
        return task.link.sha256
    others = (path for path in own_files(task)[1:] if not path.name.startswith(f"{task.name}."))
    return task.fault.base_sha256, list(map(_checksum_if_present, others))
