"""The split of a tree into training and test families, and what the tree has handed out."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from vfit.tasks.definition import read_task
from vfit.tasks.family import family_in_label
from vfit.tasks.manifest import Manifest, read_manifest
from vfit.tasks.relatives import with_relatives
from vfit.tasks.task import Task
from vfit.tasks.tree import WORK_FOLDER, definitions_in

TEST_SHARE = 0.3

HANDED_OUT_FILE = WORK_FOLDER / "handed-out.jsonl"


@dataclass(frozen=True)
class HandedOut:
    """What exports have published of a tree, and what later ones must keep to."""

    sides: dict[str, str] = field(default_factory=dict)
    """`train` or `test`, by the marks of each family."""
    blind: dict[str, str] = field(default_factory=dict)
    """The family of each task of a blind export, by its name, oldest first."""

    @staticmethod
    def by(tree: Path) -> "HandedOut":
        found, path = HandedOut(), tree / HANDED_OUT_FILE
        for line in path.read_bytes().splitlines() if path.exists() else ():
            with suppress(ValueError, KeyError, TypeError):  # a kill may have cut it short
                row = json.loads(line)
                found.sides.update(row["sides"])
                found.blind.update(row["blind"])
        return found

    def record(self, tree: Path) -> None:
        """Adds what the tree does not know yet. Raises OSError if it is read-only."""
        known = HandedOut.by(tree)
        sides = dict(sorted(self.sides.items() - known.sides.items()))
        blind = dict(row for row in self.blind.items() if row not in known.blind.items())
        if sides or blind:
            (tree / WORK_FOLDER).mkdir(exist_ok=True)
            with (tree / HANDED_OUT_FILE).open("ab", buffering=0) as file:
                file.write(b"\n" + json.dumps({"sides": sides, "blind": blind}).encode())


def split_of(tree: Path) -> dict[str, str]:
    """The side of each base, as `vfit index` would give it now."""
    definitions, tasks = definitions_in(tree), list[Task]()
    programs = set[tuple[str, ...]]()
    for path in definitions:  # reading all tasks of each single program would be slow
        if path.parts[-3:-1] not in programs:
            tasks.append(read_task(path))
            if not tasks[-1].fault.project:
                programs.add(path.parts[-3:-1])
    earlier = (read_manifest(tree) or Manifest()).split
    return split_tasks(with_relatives(tasks, definitions), HandedOut.by(tree).sides | earlier)


def split_tasks(tasks: Sequence[Task], earlier: Mapping[str, str]) -> dict[str, str]:
    """The side of each base. `earlier` has sides by the labels of bases, or other family marks."""
    sides_by_mark = defaultdict(set)
    for mark, side in earlier.items():
        if side in ("train", "test"):
            sides_by_mark[mark].add(side)
            sides_by_mark[family_in_label(mark) or mark].add(side)
    faults = {task.fault.base_task: task.fault for task in tasks}
    known = {}
    for label, fault in faults.items():
        if sides := set[str]().union(*(sides_by_mark[mark] for mark in fault.family_marks)):
            known[label] = "train" if "train" in sides else "test"
    # A project is a category with one family, so the projects are split as one category.
    categories = {label: "" if fault.project else fault.category for label, fault in faults.items()}
    return split_bases(categories, known, {label: fault.family for label, fault in faults.items()})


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
