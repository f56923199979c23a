"""The record of all that vfit did to a tree: one JSON object a line, only ever appended."""

import json
import math
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from msgspec import ValidationError, convert, to_builtins

from vfit.errors import InputError
from vfit.sandbox.machine import Closing
from vfit.store.older_formats import JOURNAL_VERSIONS, current_row, read_task_of_any_format
from vfit.store.records import (
    FAILURES,
    PROGRAMS,
    USABLE,
    BaseRecord,
    CandidateRecord,
    Making,
    Outcome,
    Record,
)
from vfit.tasks.documents import read_bytes
from vfit.tasks.fault import Proved
from vfit.tasks.tree import DEFINITIONS, JOURNAL_FILE, WORK_FOLDER, is_plain, locked, require_inside

_VERSION = 3
_REPEATED = ("base", "type", "reason", "settings", "log")
"""Texts that a million candidates may have in common."""
_DAMAGE = (
    ValueError,
    ValidationError,
    KeyError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)


def other_strictness(tree: Path, was_strict: bool) -> InputError:
    how = "with" if was_strict else "without"
    return InputError(f"{tree}: was generated {how} --strict; keep that, or use another --out")


class History:
    """The state that a journal's lines add up to."""

    def __init__(self, tree: Path) -> None:
        self.strict: bool | None = None
        self.bases: dict[str, BaseRecord] = {}
        self.candidates: dict[str, dict[str, CandidateRecord]] = defaultdict(dict)
        """The candidates' records, by the label of their base and then by name."""
        self.reopened: set[str] = set()
        """The bases that were finished until a near-copy lost a task."""
        self.written: dict[str, set[str]] = defaultdict(set)
        """The hashes of what vfit wrote, by path."""
        self.removed: set[str] = set()
        """The paths that vfit took away, and has not written since."""
        self.cpu_seconds: dict[tuple[str, str | None], float] = defaultdict(float)
        """The time spent, by base and fault type. The type None has the work that all share."""
        self.damaged: set[int] = set()
        """The numbers of the lines that cannot be read, and that no run has made up for."""
        self.left_out: dict[str, str] = {}
        """The files below the latest run's inputs that are no bases, each with the reason."""
        self.left_core: set[str] = set()
        """The checksums of the definitions that were in the core set until they were set aside."""
        self.makings: list[Making] = []
        self.whole_bytes = self._version = 0
        self._location = self._written_at = tree.resolve()
        path = tree / JOURNAL_FILE
        if path.exists():
            require_inside(path, tree)
            with path.open("rb") as lines:
                for number, line in enumerate(lines, 1):
                    if line.endswith(b"\n"):  # else a kill cut it short
                        self._read(line, number, path)
                        self.whole_bytes += len(line)

    def outcomes(self, label: str) -> Counter[Outcome]:
        return Counter(record.outcome for record in self.candidates[label].values())

    def tasks(self, label: str) -> list[CandidateRecord]:
        return [task for task in self.candidates[label].values() if task.outcome is Outcome.TASK]

    def published_by_near_copies(self, base: BaseRecord) -> dict[str, str]:
        """The name of each task of the others in its family, by its `family_edit`."""
        return {
            task.family_edit: f"{other.name}_{task.name}"
            for other in self._near_copies(base)
            for task in self.tasks(other.base)
            if task.family_edit
        }

    def failures(self, labels: Iterable[str]) -> dict[str, Record]:
        """The outcomes of these bases and their candidates that need the user's attention."""
        records: dict[str, Record] = {}
        for label in labels:
            records[label] = self.bases[label]
            records |= {
                f"{label} {name}": record for name, record in self.candidates[label].items()
            }
        return {name: record for name, record in records.items() if record.outcome in FAILURES}

    def unfounded_tasks(self, base: BaseRecord, tree: Path) -> list[Path]:
        """A base's tasks that claim a proof which it lacks, and that someone has edited."""
        if base.proved_by or self.outcomes(base.base)[Outcome.TASK]:
            return []
        return [path for path in base.folder.definitions(tree) if b"proved_by" in read_bytes(path)]

    def _read(self, line: bytes, number: int, path: Path) -> None:
        try:
            row = json.loads(line)
            if row["kind"] == "journal" and row["format_version"] not in (
                *JOURNAL_VERSIONS,
                _VERSION,
            ):
                raise InputError(f"{path}: written by a newer vfit")
            if not math.isfinite(row.get("cpu_seconds", 0)):
                raise ValueError("no time")
            self._apply(row)
        except _DAMAGE:
            self.damaged.add(number)

    def _moved_along(self, path: str) -> str:
        """The path of a base now, if it was moved or copied together with the tree."""
        if not path or self._written_at == self._location:
            return path
        moved = os.path.normpath(self._location / os.path.relpath(path, self._written_at))
        return moved if Path(moved).exists() else path

    def _apply(self, row: dict[str, Any]) -> None:
        kind = row.pop("kind")
        if self._version in JOURNAL_VERSIONS:
            row = current_row(kind, row, self.bases)
        if kind == "journal":
            self.strict, self._version = bool(row["strict"]), row["format_version"]
        elif kind == "left-out":
            self.left_out = {str(path): str(reason) for path, reason in row["files"].items()}
        elif kind == "left-core":
            self.left_core = set(map(str, row["sha256"]))
        elif kind == "mended":
            self.damaged.difference_update(row["lines"])
        elif kind == "files":
            for name, digest in row["sha256"].items():
                self.written[name].add(digest)
                self.removed.discard(name)
        elif kind == "removed":
            self.removed.update(row["paths"])
        elif kind == "run":
            self._written_at = Path(row.get("tree", self._location))
            self.makings += [convert(row["making"], Making)] if row.get("making") else []
        elif kind == "base":
            base = convert(row | {"path": self._moved_along(row["path"])}, BaseRecord)
            if not (is_plain(base.category) and is_plain(base.name)):
                raise ValueError("these become paths")
            self.cpu_seconds[base.base, None] += base.cpu_seconds
            self.bases[base.base] = base
            self.reopened.discard(base.base)
        elif kind == "candidate":
            shared = {key: sys.intern(row[key]) for key in _REPEATED if key in row}
            record = convert(row | shared, CandidateRecord)
            if not is_plain(record.name) or record.base not in self.bases:
                raise ValueError("it has no place in the tree")
            self.cpu_seconds[record.base, record.type] += record.cpu_seconds
            self.candidates[record.base][record.name] = record
        elif kind == "withdrawn":
            gone = self.candidates[row["base"]].pop(f"{row['type']}_{row['number']}", None)
            self._reopen_near_copies(row["base"], [gone] if gone else [])
        elif kind == "forgotten":
            self._reopen_near_copies(row["base"], self.candidates[row["base"]].values())
            self.bases.pop(row["base"], None)
            self.candidates.pop(row["base"], None)
            for key in [key for key in self.cpu_seconds if key[0] == row["base"]]:
                del self.cpu_seconds[key]
        else:
            raise ValueError(f"no such kind: {kind}")

    def _reopen_near_copies(self, label: str, gone: Iterable[CandidateRecord]) -> None:
        """Reopens the near-copies of a base, which may have left out an edit that it has lost."""
        if any(task.family_edit for task in gone):
            for other in self._near_copies(self.bases[label]):
                if other.finished:
                    self.bases[other.base] = replace(other, finished="")
                    self.reopened.add(other.base)

    def _near_copies(self, base: BaseRecord) -> list[BaseRecord]:
        family = [
            other for other in self.bases.values() if base.family and other.family == base.family
        ]
        return [other for other in family if other.base != base.base]


class Journal(History, Closing):
    """A history that is open for writing, by one run at a time."""

    def __init__(self, tree: Path, strict: bool | None = None) -> None:
        """`strict` is by default what the tree was made with."""
        self._tree = tree
        with ExitStack() as stack:
            stack.enter_context(locked(tree))
            (tree / WORK_FOLDER / "logs").mkdir(exist_ok=True)
            self._file = stack.enter_context((tree / JOURNAL_FILE).open("ab", buffering=0))
            super().__init__(tree)
            self._begin(strict)
            self._open = stack.pop_all()

    def _begin(self, strict: bool | None) -> None:
        self._file.truncate(self.whole_bytes)
        is_bound = any(
            base.proved_by or (base.source == PROGRAMS and base.outcome in USABLE)
            for base in self.bases.values()
        )
        was_strict = self.strict
        if was_strict is None and (self.damaged or strict is None):  # each task says it too
            is_bound = True
            for path in sorted(self._tree.glob(DEFINITIONS))[:1]:
                evidence = read_task_of_any_format(path).fault.evidence
                was_strict = isinstance(evidence, Proved) and evidence.strict
        strict = bool(was_strict) if strict is None else strict
        if is_bound and was_strict not in (None, strict):
            raise other_strictness(self._tree, not strict)
        if self._version != _VERSION or not is_bound:
            self.append("journal", format_version=_VERSION, strict=strict)

    def append(self, kind: str, **values: object) -> None:
        row = {"kind": kind, **values}
        unwritten = json.dumps(row).encode() + b"\n"
        while unwritten:  # a disk that fills up takes a part, and refuses the rest
            unwritten = unwritten[self._file.write(unwritten) :]
        self._apply(row)

    def mend(self) -> int:
        """A damaged line may have held any outcome, so each base is gone through again."""
        for record in list(self.bases.values()):
            self.reopen(record)
        self.append("mended", lines=(lines := sorted(self.damaged)))
        return len(lines)

    def reopen(self, record: BaseRecord) -> None:
        """Makes the next run go through a base again."""
        self.append("base", **asdict(replace(record, finished="", cpu_seconds=0)))

    def rename_keys(self, label: str, keys: Mapping[str, str]) -> None:
        """Gives the records of a base other keys that mean the same. The base's own goes last."""
        for candidate in list(self.candidates[label].values()):
            self._rename(candidate, "candidate", ("settings", "edit"), keys)
        self._rename(self.bases[label], "base", ("settings", "finished", "fingerprint"), keys)

    def _rename(
        self, record: Record, kind: str, names: Iterable[str], keys: Mapping[str, str]
    ) -> None:
        stored = {name: getattr(record, name) for name in names}
        if (renamed := {name: keys.get(key, key) for name, key in stored.items()}) != stored:
            self.append(kind, **(to_builtins(record) | renamed | {"cpu_seconds": 0}))

    def record(self, record: BaseRecord | CandidateRecord, log: str) -> None:
        """A base and its candidates share a log file, with a section for each."""
        is_base = isinstance(record, BaseRecord)
        base = record if isinstance(record, BaseRecord) else self.bases[record.base]
        path = WORK_FOLDER / "logs" / f"{base.name}.log"
        title = record.base if is_base else f"{base.name}_{record.name}"
        with (self._tree / path).open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"== {title}: {record.outcome}: {record.reason}\n{log}")
        record = replace(record, log=str(path), cpu_seconds=round(record.cpu_seconds, 3))
        self.append("base" if is_base else "candidate", **to_builtins(record))

    def close(self) -> None:
        self._open.close()
