"""The record of all that `generate` did to a tree: one JSON object a line, only ever appended."""

import json
import os
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Self

from vfit.errors import InputError
from vfit.generate.records import BaseRecord, CandidateRecord, Result
from vfit.tasks.documents import checked
from vfit.tasks.tree import WORK_FOLDER, locked

JOURNAL_FILE = WORK_FOLDER / "journal.jsonl"


def other_strictness(tree: Path, was_strict: bool) -> InputError:
    how = "with" if was_strict else "without"
    return InputError(f"{tree}: was generated {how} --strict; keep that, or use another --out")


class History:
    """The state that a journal's lines add up to."""

    def __init__(self, tree: Path) -> None:
        self.strict: bool | None = None
        self.bases: dict[str, BaseRecord] = {}
        self.candidates: dict[str, dict[str, CandidateRecord]] = defaultdict(dict)
        """By the label of the base, and then by name."""
        self.written: dict[str, set[str]] = defaultdict(set)
        """The hashes of what vfit wrote, by path."""
        self.removed: set[str] = set()
        """The paths that vfit took away, and has not written since."""
        self.cpu_seconds: dict[tuple[str, str | None], float] = defaultdict(float)
        """By base and fault type; by None for the work that the types share."""
        self.whole_bytes = 0
        self._location = self._written_at = tree.resolve()
        path = tree / JOURNAL_FILE
        if path.exists():
            with path.open("rb") as lines:
                for number, line in enumerate(lines, 1):
                    if line.endswith(b"\n"):  # else a kill cut it short
                        self._read(line, number, path)
                        self.whole_bytes += len(line)

    def outcomes(self, label: str) -> Counter[Result]:
        return Counter(record.outcome for record in self.candidates[label].values())

    def _read(self, line: bytes, number: int, path: Path) -> None:
        try:
            row = json.loads(line)
            if number == 1 and row.get("format_version") != 1:
                raise InputError(f"{path}: written by another version of vfit")
            self._apply(checked(row, "journal", path) if number == 1 else row)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"{path}: line {number} is damaged; delete it to redo its work"
            ) from error

    def _moved_along(self, path: str) -> str:
        """Where a base is now, if it was moved or copied together with the tree."""
        if not path or self._written_at == self._location:
            return path
        moved = os.path.normpath(self._location / os.path.relpath(path, self._written_at))
        return moved if Path(moved).exists() else path

    def _apply(self, row: dict[str, Any]) -> None:
        kind = row.pop("kind")
        if kind == "journal":
            self.strict = row["strict"]
        elif kind == "files":
            for name, digest in row["sha256"].items():
                self.written[name].add(digest)
                self.removed.discard(name)
        elif kind == "removed":
            self.removed.update(row["paths"])
        elif kind == "run":
            self._written_at = Path(row.get("tree", self._location))
        elif kind == "base":
            row |= {"outcome": Result(row["outcome"]), "unparsed": tuple(row["unparsed"])}
            row["path"] = self._moved_along(row["path"])
            self.bases[row["base"]] = BaseRecord(**row)
            self.cpu_seconds[row["base"], None] += row["cpu_seconds"]
        elif kind == "candidate":
            row["outcome"] = Result(row["outcome"])
            record = CandidateRecord(**row)
            self.candidates[record.base][record.name] = record
            self.cpu_seconds[record.base, record.type] += record.cpu_seconds
        elif kind == "withdrawn":
            self.candidates[row["base"]].pop(f"{row['type']}_{row['number']}", None)
        elif kind == "forgotten":
            self.bases.pop(row["base"], None)
            self.candidates.pop(row["base"], None)
            for key in [key for key in self.cpu_seconds if key[0] == row["base"]]:
                del self.cpu_seconds[key]


class Journal(History):
    """A history that is open for writing, by one run at a time."""

    def __init__(self, tree: Path, strict: bool) -> None:
        self._tree = tree
        try:
            (tree / WORK_FOLDER / "logs").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"--out {tree}: {error.strerror}") from error
        with ExitStack() as stack:
            stack.enter_context(locked(tree))
            self._file = stack.enter_context((tree / JOURNAL_FILE).open("ab", buffering=0))
            super().__init__(tree)
            self._begin(strict)
            self._open = stack.pop_all()

    def _begin(self, strict: bool) -> None:
        self._file.truncate(self.whole_bytes)
        if self.strict is None or not any(each.proved_by for each in self.bases.values()):
            self.append("journal", format_version=1, strict=strict)
        elif self.strict != strict:
            raise other_strictness(self._tree, self.strict)

    def append(self, kind: str, **values: object) -> None:
        row = {"kind": kind, **values}
        self._file.write(json.dumps(row).encode() + b"\n")
        self._apply(row)

    def record(self, record: BaseRecord | CandidateRecord, log: str) -> None:
        """A base and its candidates share a log file, with a section for each."""
        is_base = isinstance(record, BaseRecord)
        base = record if isinstance(record, BaseRecord) else self.bases[record.base]
        path = WORK_FOLDER / "logs" / f"{base.name}.log"
        title = record.base if is_base else f"{base.name}_{record.name}"
        with (self._tree / path).open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"== {title}: {record.outcome}: {record.reason}\n{log}")
        record = replace(record, log=str(path), cpu_seconds=round(record.cpu_seconds, 3))
        self.append("base" if is_base else "candidate", **asdict(record))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()
