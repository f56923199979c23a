"""Writes the manifest, the split and the `.set` files of a tree."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from vfit.generate.adoption import note_manifest, progress_in
from vfit.generate.journal import History
from vfit.generate.licenses import LICENSES_FOLDER
from vfit.tasks import fixes
from vfit.tasks.documents import write_whole
from vfit.tasks.manifest import MANIFEST_FILE, Manifest, checksum, manifest_bytes, read_manifest
from vfit.tasks.task import Task, read_task
from vfit.tasks.tree import PROPERTY_FILE, definitions_in, plain_name

SETS_FOLDER = "sets"
TEST_SHARE = 0.3


def write_index(tree: Path, earlier: Manifest | None = None, trust_files: bool = True) -> Manifest:
    """Each base keeps the side of the split that it has in `earlier`, by default the tree's own.

    Without `trust_files`, a file that something other than vfit changed or removed keeps its
    checksum, so that `validate` still reports it.
    """
    earlier = earlier or read_manifest(tree) or Manifest()
    tasks, history = [read_task(path) for path in definitions_in(tree)], History(tree)
    split = split_bases(
        {task.fault.base_task: task.fault.category for task in tasks}, earlier.split
    )
    sets = _sets(tree, tasks, split)
    for name in earlier.sha256:
        if name.startswith(f"{SETS_FOLDER}/") and name not in sets:
            (tree / name).unlink(missing_ok=True)
    (tree / SETS_FOLDER).mkdir(exist_ok=True)
    for name, content in sets.items():
        write_whole(tree / name, content)
    sums = {
        name: checksum(tree / name)
        for name in published_files(tree, tasks)
        if (tree / name).is_file()
    }
    if not trust_files:
        sums |= {
            name: earlier.sha256[name]
            for name in published_files(tree, tasks)
            if name in earlier.sha256
            and not name.endswith(fixes.SUFFIX)
            and sums.get(name) not in history.written[name]
        }
    sums |= {name: checksum(tree / name) for name in sets}
    progress = {
        label: each
        for label, each in (earlier.progress | progress_in(history, tree)).items()
        if label in split
    }
    manifest = replace(earlier, split=split, progress=progress, sha256=sums)
    write_whole(tree / MANIFEST_FILE, manifest_bytes(manifest))
    if history.bases:
        note_manifest(tree, bool(history.strict))
    return manifest


def refresh_index(tree: Path) -> None:
    """After a command changed a tree. Does nothing unless the tree has a manifest."""
    if (tree / MANIFEST_FILE).exists():
        write_index(tree, trust_files=False)


def published_files(tree: Path, tasks: Sequence[Task]) -> list[str]:
    """The files of the tasks and what they share, by their path in the tree."""
    paths = [tree / PROPERTY_FILE, *license_files(tree, tasks)]
    for task in tasks:
        names = (task.path.name, task.program_file, task.diff_file, task.tests_file, *task.headers)
        paths += [task.path.parent / name for name in names if name]
        paths += filter(Path.exists, [task.path.with_suffix(fixes.SUFFIX)])
    return sorted({os.path.relpath(path, tree) for path in paths})


def license_files(tree: Path, tasks: Sequence[Task]) -> list[Path]:
    folders = {tree / LICENSES_FOLDER / task.path.parts[-3] for task in tasks}
    found = [*tree.glob("LICEN[CS]E*"), *(path for folder in folders for path in folder.glob("*"))]
    return sorted(filter(Path.is_file, found))


def split_bases(categories: Mapping[str, str], earlier: Mapping[str, str]) -> dict[str, str]:
    """New bases, in the order of their labels' hashes, keep each category near TEST_SHARE."""
    split = {label: earlier[label] for label in categories if label in earlier}
    new = sorted(
        set(categories) - set(split),
        key=lambda label: hashlib.sha256(label.encode(errors="replace")).digest(),
    )
    for label in new:
        sides = [side for other, side in split.items() if categories[other] == categories[label]]
        is_due = sides.count("test") + 0.5 <= TEST_SHARE * (len(sides) + 1)
        split[label] = "test" if is_due else "train"
    return split


def _sets(tree: Path, tasks: Sequence[Task], split: Mapping[str, str]) -> dict[str, bytes]:
    members: dict[str, list[str]] = defaultdict(list)
    for task in tasks:
        fault = task.fault
        names = [
            f"type-{fault.type}",
            f"category-{plain_name(fault.category)}",
            f"difficulty-{fault.band}",
        ]
        for name in (*names, split[fault.base_task], *([] if fault.labels else ["headline"])):
            members[f"{SETS_FOLDER}/{name}.set"].append(f"../{task.path.relative_to(tree)}\n")
    return {name: "".join(lines).encode() for name, lines in members.items()}
