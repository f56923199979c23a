"""Writes the manifest, the split and the `.set` files of a tree."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from vfit.store.editions import with_checksum
from vfit.store.journal import History, Journal
from vfit.store.manifest_progress import progress_in, rewriting_manifest
from vfit.store.split import HandedOut, split_tasks
from vfit.store.tallies import OUTCOMES_FILE, outcomes_bytes
from vfit.tasks import fixes
from vfit.tasks.definition import read_task
from vfit.tasks.documents import checksum
from vfit.tasks.edition import Edition
from vfit.tasks.fault import Fault
from vfit.tasks.manifest import MANIFEST_FILE, Manifest, manifest_bytes, read_manifest
from vfit.tasks.outputs import write_into
from vfit.tasks.relatives import with_relatives
from vfit.tasks.result import Oracle
from vfit.tasks.task import ProjectTask, Task
from vfit.tasks.tree import (
    GOAL_FILE,
    LICENSES_FOLDER,
    PROJECTS_FOLDER,
    PROPERTY_FILE,
    TEST_SUITE_SUFFIX,
    WITNESS_SUFFIX,
    definitions_in,
    plain_name,
)
from vfit.wording import some

SETS_FOLDER = "sets"


@dataclass(frozen=True)
class Indexed:
    tasks: int
    files: int
    sides: Counter[str]
    """The number of bases with tasks on each side of the split."""
    core: int
    edition: Edition
    moved: list[str]
    """The bases that were for testing until their family was joined to one for training."""

    def warnings(self) -> list[str]:
        reason = "Moved from test to train, as near-copies of a base for training"
        return [f"{reason}: {some(self.moved)}"] if self.moved else []


def write_index(
    tree: Path,
    earlier: Manifest | None = None,
    written: Collection[Path] | None = None,
    choose_core: Callable[[Sequence[Task]], Collection[str]] | None = None,
    numbered: Callable[[Manifest, Path, Sequence[Task]], Manifest] | None = None,
) -> Indexed:
    """Writes the index. A base keeps its side of the split in `earlier`, by default the tree's.

    The core set stays too, less the tasks that are gone, unless it is chosen anew.

    `written` are the files that a command wrote outside the journal. If they are given, a file that
    something else changed or removed keeps its checksum, so that `validate` still reports it.

    `numbered` makes an edition of the tasks as they are now, with the outcomes of their bases.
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
        manifest = with_checksum(manifest, tree, tasks)
        manifest = numbered(manifest, tree, tasks) if numbered else manifest
        sets = _sets(tree, tasks, manifest.split, manifest.core)
        manifest.sha256.update({n: hashlib.sha256(text).hexdigest() for n, text in sets.items()})
        files = sets | {MANIFEST_FILE: manifest_bytes(manifest)}
        if numbered and (outcomes := outcomes_bytes(tree, history, tasks)):
            files[OUTCOMES_FILE] = outcomes  # its times vary, so the manifest does not list it
        _write(tree, files, earlier)
    split = {task.fault.base_task: manifest.split[task.fault.base_task] for task in tasks}
    before = HandedOut.by(tree).sides | earlier.split
    moved = [base for base in split if (before.get(base), split[base]) == ("test", "train")]
    sides = Counter(split.values())
    return Indexed(
        len(tasks), len(manifest.sha256), sides, len(manifest.core), manifest.edition, moved
    )


def _manifest_of(
    tree: Path,
    tasks: Sequence[Task],
    history: History,
    earlier: Manifest,
    written: Collection[Path] | None,
) -> Manifest:
    labels = {task.fault.base_task for task in tasks}
    progress = {
        label: state
        for label, state in (earlier.progress | progress_in(history, tree)).items()
        if label in labels
    }
    split = earlier.split | split_tasks(tasks, HandedOut.by(tree).sides | earlier.split)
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
    return replace(earlier, split=split, progress=progress, sha256=sums)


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


def refresh_index(tree: Path, written: Collection[Path] = ()) -> list[str]:
    """Brings a tree's index up to date, if it has one, after a change. Gives the warnings."""
    return write_index(tree, written=written).warnings() if (tree / MANIFEST_FILE).exists() else []


def _write(tree: Path, files: Mapping[str, bytes], earlier: Manifest) -> None:
    """Replaces the index, whose files a clone knows by the earlier manifest alone."""
    vouched = {n: sha256 for n, sha256 in earlier.sha256.items() if n.startswith(f"{SETS_FOLDER}/")}
    unlisted = {MANIFEST_FILE, OUTCOMES_FILE} & files.keys()
    vouched |= {name: checksum(tree / name) for name in unlisted if (tree / name).exists()}
    write_into("index", tree, files, obsolete=vouched, vouched=vouched)


def published_files(tree: Path, tasks: Sequence[Task]) -> list[str]:
    """The files of the tasks and what they share, by their path in the tree."""
    paths = [
        *filter(Path.exists, [tree / PROPERTY_FILE, tree / GOAL_FILE]),
        *licenses_in(tree, tasks),
    ]
    projects = {Path(task.link.file).stem for task in tasks if isinstance(task, ProjectTask)}
    for name in projects:  # an archive holds their files
        paths += filter(Path.is_file, (tree / PROJECTS_FOLDER / f"{name}-files").rglob("*"))
    for task in tasks:
        paths += [task.path, *task.files()]
        paths += filter(
            Path.exists,
            map(task.path.with_suffix, (fixes.SUFFIX, TEST_SUITE_SUFFIX, WITNESS_SUFFIX)),
        )
    return sorted({os.path.relpath(path, tree) for path in paths})


def licenses_in(tree: Path, tasks: Sequence[Task]) -> list[Path]:
    folders = {tree / LICENSES_FOLDER / task.path.parts[-3] for task in tasks}
    found = [*tree.glob("LICEN[CS]E*"), *(path for folder in folders for path in folder.glob("*"))]
    return sorted(filter(Path.is_file, found))


def _sets(
    tree: Path, tasks: Sequence[Task], split: Mapping[str, str], core: Collection[str]
) -> dict[str, bytes]:
    members: dict[str, list[str]] = defaultdict(list)
    for task in tasks:
        for name in _set_names(task.fault, split[task.fault.base_task], task.name in core):
            members[f"{SETS_FOLDER}/{name}.set"].append(f"../{task.path.relative_to(tree)}\n")
    return {name: "".join(lines).encode() for name, lines in members.items()}


def _set_names(fault: Fault, side: str, is_core: bool) -> Iterator[str]:
    yield side
    yield f"type-{fault.type}"
    yield f"category-{plain_name(fault.category)}"
    yield f"difficulty-{fault.band}"
    yield f"evidence-{fault.evidence.level}"
    if fault.oracle is not Oracle.ASSERTION:
        yield f"oracle-{fault.oracle}"
    if fault.truth.faults:
        yield "several-faults"
    if fault.is_strict:
        yield "strict"
    if fault.is_headline:
        yield "headline"
    if fault.project:
        yield from ("projects", f"projects-{side}")
    if is_core:
        yield from ("core", f"core-{side}")
