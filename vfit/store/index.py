"""Writes the manifest, the split and the `.set` files of a tree."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from vfit.store import testcomp, witness
from vfit.store.journal import History, Journal
from vfit.store.licenses import LICENSES_FOLDER
from vfit.store.manifest_progress import progress_in, rewriting_manifest
from vfit.tasks import fixes
from vfit.tasks.definition import read_task
from vfit.tasks.documents import write_whole
from vfit.tasks.manifest import MANIFEST_FILE, Manifest, checksum, manifest_bytes, read_manifest
from vfit.tasks.relatives import with_relatives
from vfit.tasks.result import Oracle
from vfit.tasks.task import Task
from vfit.tasks.tree import PROJECTS_FOLDER, PROPERTY_FILE, definitions_in, plain_name

SETS_FOLDER = "sets"
TEST_SHARE = 0.3


@dataclass(frozen=True)
class Indexed:
    tasks: int
    files: int
    sides: Counter[str]
    """Of the bases that have tasks. The manifest also remembers those that had."""
    core: int


def write_index(
    tree: Path,
    earlier: Manifest | None = None,
    written: Collection[Path] | None = None,
    choose_core: Callable[[Sequence[Task]], Collection[str]] | None = None,
) -> Indexed:
    """Each base keeps the side of the split that it has in `earlier`, by default the tree's own.

    The core set stays too, less the tasks that are gone, unless it is chosen anew.

    `written` are the files that a command wrote outside the journal. If they are given, a file that
    something else changed or removed keeps its checksum, so that `validate` still reports it.
    """
    with rewriting_manifest(tree) as history:
        earlier = earlier or read_manifest(tree) or Manifest()
        paths = definitions_in(tree)
        tasks = with_relatives([read_task(path) for path in paths], paths)
        if choose_core:
            core, left_core = frozenset(choose_core(tasks)), set[str]()
        else:
            core, left_core = _kept_core(tree, tasks, history, earlier)
        if isinstance(history, Journal) and left_core != history.left_core:
            history.append("left-core", sha256=sorted(left_core))
        manifest = _manifest_of(tree, tasks, history, replace(earlier, core=core), written)
        write_whole(tree / MANIFEST_FILE, manifest_bytes(manifest))
    sides = Counter(manifest.split[base] for base in {task.fault.base_task for task in tasks})
    return Indexed(len(tasks), len(manifest.sha256), sides, len(manifest.core))


def _manifest_of(
    tree: Path,
    tasks: Sequence[Task],
    history: History,
    earlier: Manifest,
    written: Collection[Path] | None,
) -> Manifest:
    # A project is a category with one family, so the projects are split as one category.
    categories = {t.fault.base_task: "" if t.fault.project else t.fault.category for t in tasks}
    progress = {
        label: each
        for label, each in (earlier.progress | progress_in(history, tree)).items()
        if label in categories
    }
    # A base that was only renamed keeps its side too.
    sides = {each.fingerprint: earlier.split[label] for label, each in earlier.progress.items()}
    renamed = {
        label: sides[e.fingerprint] for label, e in progress.items() if e.fingerprint in sides
    }
    families = {task.fault.base_task: task.fault.family for task in tasks}
    split = earlier.split | split_bases(categories, renamed | earlier.split, families)
    sums = {n: checksum(tree / n) for n in published_files(tree, tasks) if (tree / n).is_file()}
    if written is not None:
        own = {os.path.relpath(path, tree) for path in written} | history.removed
        sums |= {
            name: listed
            for name, listed in earlier.sha256.items()
            if name not in own
            and not name.startswith(f"{SETS_FOLDER}/")
            and sums.get(name) not in history.written[name]
        }
    sums |= _write_sets(tree, _sets(tree, tasks, split, earlier.core), earlier)
    return Manifest(split, progress, sums, earlier.core)


def _kept_core(
    tree: Path, tasks: Sequence[Task], history: History, earlier: Manifest
) -> tuple[frozenset[str], set[str]]:
    """The names in the core set, and the checksums of the definitions that have left it.

    A task that comes back is in the set again. A changed base's new task of an old name is not.
    """
    changed = {
        label
        for label, progress in progress_in(history, tree).items()
        if earlier.progress.get(label, progress).fingerprint != progress.fingerprint
    }
    stayed = earlier.core & {task.name for task in tasks if task.fault.base_task not in changed}
    left = history.left_core | {
        listed
        for name, listed in earlier.sha256.items()
        if name.endswith(".yml") and Path(name).stem in earlier.core - stayed
    }
    present = {checksum(task.path): task.name for task in tasks} if left else {}
    return stayed | {present[listed] for listed in left & present.keys()}, left - present.keys()


def refresh_index(tree: Path, written: Collection[Path] = ()) -> None:
    """After a command changed a tree. Does nothing unless the tree has a manifest."""
    if (tree / MANIFEST_FILE).exists():
        write_index(tree, written=written)


def _write_sets(tree: Path, sets: Mapping[str, bytes], earlier: Manifest) -> dict[str, str]:
    """Gives their checksums."""
    for name in earlier.sha256:
        if name.startswith(f"{SETS_FOLDER}/") and name not in sets:
            (tree / name).unlink(missing_ok=True)
    (tree / SETS_FOLDER).mkdir(exist_ok=True)
    for name, content in sets.items():
        write_whole(tree / name, content)
    return {name: checksum(tree / name) for name in sets}


def published_files(tree: Path, tasks: Sequence[Task]) -> list[str]:
    """The files of the tasks and what they share, by their path in the tree."""
    paths = [
        *filter(Path.exists, [tree / PROPERTY_FILE, tree / testcomp.GOAL_FILE]),
        *licenses_in(tree, tasks),
    ]
    for name in {Path(task.project.file).stem for task in tasks if task.project}:  # in an archive
        paths += filter(Path.is_file, (tree / PROJECTS_FOLDER / f"{name}-files").rglob("*"))
    for task in tasks:
        paths += [task.path, *task.files()]
        paths += filter(
            Path.exists, map(task.path.with_suffix, (fixes.SUFFIX, testcomp.SUFFIX, witness.SUFFIX))
        )
    return sorted({os.path.relpath(path, tree) for path in paths})


def licenses_in(tree: Path, tasks: Sequence[Task]) -> list[Path]:
    folders = {tree / LICENSES_FOLDER / task.path.parts[-3] for task in tasks}
    found = [*tree.glob("LICEN[CS]E*"), *(path for folder in folders for path in folder.glob("*"))]
    return sorted(filter(Path.is_file, found))


def split_bases(
    categories: Mapping[str, str], earlier: Mapping[str, str], families: Mapping[str, str]
) -> dict[str, str]:
    """New families, in the order of their labels' hashes, keep each category near TEST_SHARE.

    All three are by the label of a base. One that `families` lacks is a family of its own.
    """
    split = {label: earlier[label] for label in categories if label in earlier}
    new = sorted(
        set(categories) - set(split),
        key=lambda label: hashlib.sha256(label.encode(errors="replace")).digest(),
    )
    # A family that an earlier split parted has been trained on, so none of it is fit for testing.
    trained = {families.get(label, label) for label, side in split.items() if side == "train"}
    split |= {label: "train" for label in split if families.get(label, label) in trained}
    side_of: dict[str, str] = {}
    sides: dict[str, list[str]] = defaultdict(list)
    for label in (*split, *new):
        if (family := families.get(label, label)) not in side_of:
            others = sides[categories[label]]
            is_due = others.count("test") + 0.5 <= TEST_SHARE * (len(others) + 1)
            side_of[family] = split.get(label, "test" if is_due else "train")
            others.append(side_of[family])
        split.setdefault(label, side_of[family])
    return split


def _sets(
    tree: Path, tasks: Sequence[Task], split: Mapping[str, str], core: Collection[str]
) -> dict[str, bytes]:
    members: dict[str, list[str]] = defaultdict(list)
    for task in tasks:
        fault = task.fault
        names = [
            f"type-{fault.type}",
            f"category-{plain_name(fault.category)}",
            f"difficulty-{fault.band}",
            # Format version 1 has no levels.
            *[f"evidence-{fault.evidence.level}"] * (fault.truth.version > 1),
            *[f"oracle-{fault.oracle}"] * (fault.oracle is not Oracle.ASSERTION),
            *["several-faults"] * bool(fault.truth.faults),
            *["core", f"core-{split[fault.base_task]}"] * (task.name in core),
        ]
        for name in (*names, split[fault.base_task], *["headline"] * fault.is_headline):
            members[f"{SETS_FOLDER}/{name}.set"].append(f"../{task.path.relative_to(tree)}\n")
    return {name: "".join(lines).encode() for name, lines in members.items()}
