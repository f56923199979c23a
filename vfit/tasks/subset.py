"""Reads the tasks of a tree, or those of them that the user chose."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from fnmatch import fnmatchcase
from functools import cache, partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from random import Random
from typing import TypeVar

from vfit.errors import InputError
from vfit.tasks.base import expand
from vfit.tasks.definition import read_task
from vfit.tasks.inputs import list_entries
from vfit.tasks.relatives import with_relatives
from vfit.tasks.task import Task
from vfit.tasks.tree import definitions_in
from vfit.wording import count, some

T = TypeVar("T")


@dataclass(frozen=True)
class Subset:
    """A task must fit each field that is given, and any one value of it."""

    fault_types: Sequence[str] = ()
    categories: Sequence[str] = ()
    names: Sequence[str] = ()
    """Shell patterns."""
    sets: Sequence[Path] = ()
    """`.set` files, whose patterns are relative to their folder."""
    sample: int | None = None
    """How many of the fitting tasks are drawn, if not all."""
    seed: int = 0

    def __post_init__(self) -> None:
        if any(isinstance(values, str) for values in vars(self).values()):
            raise TypeError("each choice is a list, as in fault_types=['MIA']")
        if self.sample is not None and self.sample < 1:
            raise InputError(f"--sample {self.sample}: expected at least 1")
        object.__setattr__(self, "sets", tuple(map(Path, self.sets)))  # a script may give strings

    def described(self) -> dict[str, object]:
        """The fields that are given. A set is named without its folder, which is the user's."""
        fields = asdict(self) | {"sets": [path.name for path in self.sets]}
        sample, seed = fields.pop("sample"), fields.pop("seed")
        given: dict[str, object] = {name: list(values) for name, values in fields.items() if values}
        return given | ({"sample": sample, "sample_seed": seed} if sample else {})


def load_tasks(tree: Path, subset: Subset | None = None) -> list[Task]:
    """The chosen tasks by name. A value that fits no task is an error, as it may be a slip."""
    subset, paths = subset or Subset(), definitions_in(tree)
    if not paths:
        raise InputError(f"{tree}: holds no task")
    if twice := [name for name, count in Counter(p.stem for p in paths).items() if count > 1]:
        raise InputError(f"{tree}: two tasks are named {twice[0]}; see 'vfit validate'")
    chosen = set(paths)
    for matches in (
        {
            f"--fault-type {t}": {p for p in paths if p.parts[-5] == t.upper()}
            for t in subset.fault_types
        },
        {f"--category {c}": {p for p in paths if p.parts[-3] == c} for c in subset.categories},
        {f"--name {n}": {p for p in paths if fnmatchcase(p.stem, n)} for n in subset.names},
        {f"--set {file}": _listed(file, paths) for file in subset.sets},
    ):
        if unmatched := [option for option, found in matches.items() if not found]:
            raise InputError(f"{unmatched[0]}: fits no task of {tree}")
        if matches:
            chosen &= set().union(*matches.values())
    if not chosen:
        raise InputError(f"{tree}: no task fits all of the options")
    ordered = sorted(chosen, key=lambda path: path.stem)
    if subset.sample:
        return _sample(ordered, paths, subset.sample, subset.seed)
    return with_relatives(list(map(read_task, ordered)), paths)


def _sample(chosen: Sequence[Path], paths: Sequence[Path], size: int, seed: int) -> list[Task]:
    """The families take turns, and so do a family's bases. Headline tasks come first.

    A smaller sample is part of a larger one. Few tasks are read beyond those that it has.
    """

    def shuffled(items: Iterable[T], name: Callable[[T], str]) -> list[T]:
        return sorted(items, key=lambda item: Random(f"{seed} {name(item)}").random())

    read, bases, families = cache(read_task), defaultdict(list), defaultdict(list)
    for path in shuffled(chosen, lambda path: path.stem):
        bases[path.parts[-3:-1]].append(path)
    firsts = with_relatives([read(own[0]) for own in bases.values()], paths)
    for task, own in zip(firsts, bases.values(), strict=True):
        families[task.fault.family].append(own)
    members = [list(_in_turns(families[family])) for family in shuffled(families, str)]
    drawn = (
        _in_turns(map(partial(_of_kind, read, is_headline), members))
        for is_headline in (True, False)
    )
    sample = sorted(islice(chain.from_iterable(drawn), size), key=lambda path: path.stem)
    return with_relatives(list(map(read, sample)), paths)


def _of_kind(read: Callable[[Path], Task], is_headline: bool, paths: list[Path]) -> Iterator[Path]:
    return (path for path in paths if read(path).fault.is_headline == is_headline)


def _in_turns(groups: Iterable[Iterable[Path]]) -> Iterator[Path]:
    return (path for turn in zip_longest(*groups) for path in turn if path)


def _listed(file: Path, paths: list[Path]) -> set[Path]:
    known, found = {path.resolve(): path for path in paths}, set()
    for entry in list_entries(file):
        for path in expand(entry, file.parent):
            if path.resolve() not in known:
                raise InputError(f"{file}: {entry} is no task of this tree")
            found.add(known[path.resolve()])
    return found


def tree_holding(tasks: Sequence[Task]) -> Path:
    """The one tree that the tasks were read from, by the path that was given for it."""
    if isinstance(tasks, str | Path):
        raise InputError(f"{tasks}: expected tasks, as load_tree gives them")
    trees = {task.path.parents[4] for task in tasks}
    if len(trees) != 1:
        raise InputError(f"expected the tasks of one tree, and not of {len(trees)}")
    return trees.pop()


def kept(
    tasks: Sequence[Task], objections: Mapping[str, str], warn: Callable[[str], None]
) -> list[Task]:
    """The tasks whose names have no objection, which is a text that reads on from "a task"."""
    by_objection = defaultdict(list)
    for task in tasks:
        by_objection[objections.get(task.name, "")].append(task)
    remaining = by_objection.pop("", [])
    notes = [
        f"Left out {count(len(others), 'task')} {reason}: {some([task.name for task in others])}"
        for reason, others in by_objection.items()
    ]
    if not remaining:
        raise InputError(". ".join(["no task is left to hand out", *notes]))
    for note in notes:
        warn(note)
    return remaining
