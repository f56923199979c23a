"""A task's checked repairs, which say where else its fault can be mended, and their file."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

from msgspec import convert

from vfit.errors import InputError
from vfit.tasks.diff import signature
from vfit.tasks.documents import checksum, read_json, write_whole
from vfit.tasks.task import Task
from vfit.tasks.tree import BaseFolder
from vfit.tasks.truth import Truth

SUFFIX = ".fixes.json"
ORPHANS_FOLDER = "orphaned-fixes"


@dataclass(frozen=True)
class Fix:
    origin: Literal["search", "contributed"]
    lines: tuple[int, ...]
    """The lines of the mutant's elements at which the fix makes its change."""
    proved_by: dict[str, str]
    """Verifiers and their versions."""
    diff: bytes
    """The change from the mutant to the repaired program."""


@dataclass(frozen=True)
class FixList:
    base: str
    fault: str
    """The signature of the task's diff, by which it is found again after the base changed."""
    mutant_sha256: str
    searched: bool = False
    undecided: int = 0
    """How many repairs of the search no verifier decided."""
    fixes: tuple[Fix, ...] = ()

    @property
    def contributed(self) -> tuple[Fix, ...]:
        return tuple(fix for fix in self.fixes if fix.origin == "contributed")


def fixes_file(task: Task) -> Path:
    return task.path.with_suffix(SUFFIX)


def fixes_of(task: Task) -> FixList:
    """The recorded fixes, of which there may be none."""
    path, folder = fixes_file(task), task.path.parent
    program_file = task.single_file().program_file
    mutant = checksum(folder / program_file)
    if not path.exists():
        return FixList(task.fault.base_task, signature(task.diff()), mutant)
    if (found := read_fixes(path)).mutant_sha256 != mutant:
        raise InputError(f"{path}: belongs to another version of {program_file}")
    return found


def truth_of(task: Task, alternatives: bool) -> Truth:
    """The injected location, and on request those of its fixes too."""
    truth = task.fault.truth
    if not alternatives or not task.has_property:
        return truth
    others = (line for fix in fixes_of(task).fixes for line in fix.lines)
    return replace(truth, lines=tuple(sorted({*truth.lines, *others})))


def read_fixes(path: Path) -> FixList:
    document = read_json(path, "fixes")
    try:
        for fix in document["fixes"]:
            fix["diff"] = fix["diff"].encode(errors="surrogateescape")
    except UnicodeEncodeError as error:
        raise InputError(f"{path}: a diff holds broken text") from error
    return convert(document, FixList)


def write_fixes(path: Path, fixes: FixList) -> None:
    """Writes the file with one fix to a line."""
    head = {"format_version": 1, **asdict(fixes)}
    rows = (
        fix | {"diff": fix["diff"].decode(errors="surrogateescape")} for fix in head.pop("fixes")
    )
    body = ",".join(f"\n  {json.dumps(row)}" for row in rows)
    write_whole(path, f'{json.dumps(head).removesuffix("}")}, "fixes": [{body}\n]}}\n'.encode())


def orphans_in(tree: Path) -> list[Path]:
    """The files of contributed fixes whose task is gone."""
    return sorted((tree / ORPHANS_FOLDER).glob(f"*{SUFFIX}"))


def faults_with_contributions(tree: Path, base: str, place: BaseFolder) -> frozenset[str]:
    """The signatures of a base's faults that people have repaired, in its tasks or in orphans."""
    own = (definition.with_suffix(SUFFIX) for definition in place.definitions(tree))
    found = set()
    for path in (*orphans_in(tree), *filter(Path.exists, own)):
        with suppress(InputError):  # reported when the orphans are matched again
            if (fixes := read_fixes(path)).base == base and fixes.contributed:
                found.add(fixes.fault)
    return frozenset(found)


def keep_contributed(tree: Path, definition: Path) -> None:
    """Makes orphans of the fixes of a task that leaves the tree, if people contributed any."""
    path = (tree / definition).with_suffix(SUFFIX)
    if not path.exists():
        return
    try:
        is_precious = bool(read_fixes(path).contributed)
    except InputError:
        is_precious = True
    if is_precious:
        (tree / ORPHANS_FOLDER).mkdir(exist_ok=True)
        path.replace(orphan_file(tree, definition, path.read_bytes()))


def orphan_file(tree: Path, definition: Path, content: bytes) -> Path:
    mark = hashlib.sha256(content).hexdigest()[:8]
    return tree / ORPHANS_FOLDER / f"{definition.stem}-{mark}{SUFFIX}"
