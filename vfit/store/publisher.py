"""Writes and removes the files of a tree, and touches none that vfit did not write."""

import contextlib
import hashlib
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from vfit.errors import VfitError
from vfit.store import testcomp
from vfit.store.journal import Journal
from vfit.store.records import USABLE, CandidateRecord, Outcome
from vfit.tasks.documents import read_bytes, write_whole
from vfit.tasks.fixes import SUFFIX, set_aside
from vfit.tasks.tree import WORK_FOLDER, Place

_BESIDE = (".c", ".i", ".diff", ".tests.json")


class Conflict(VfitError):
    pass


class Publisher:
    def __init__(self, tree: Path, journal: Journal) -> None:
        self._tree, self._journal = tree, journal

    def publish(self, files: Mapping[str, bytes], shared: bool = False) -> None:
        """Each file appears whole, in order. A task exists once its definition, the last, does.

        A `shared` file is one that other tasks may rely on, so that it must not change.
        """
        changed = {}
        for name, content in files.items():
            path = self._tree / name
            if path.is_file() and path.read_bytes() == content:
                continue
            if (path.exists() or path.is_symlink()) and (shared or not self._is_ours(name)):
                raise Conflict(f"{path} exists with other content; move it away and run again")
            changed[name] = content
        # A file that is there already, as vfit would write it, counts as vfit's from now on.
        sums = {name: _sha256(content) for name, content in files.items()}
        if new := {
            n: e for n, e in sums.items() if n in changed or e not in self._journal.written[n]
        }:
            self._journal.append("files", sha256=new)
        partial = self._tree / WORK_FOLDER / "partial"
        for name, content in changed.items():
            try:
                (self._tree / name).parent.mkdir(parents=True, exist_ok=True)
            except (FileExistsError, NotADirectoryError) as error:
                raise Conflict(f"a file is in the way of {error.filename}") from error
            partial.write_bytes(content)
            partial.replace(self._tree / name)

    def is_complete(self, record: CandidateRecord) -> bool:
        """Whether the files of a task are all still there."""
        if record.outcome is not Outcome.TASK:
            return True
        definition = self._definition(record)
        present = [(self._tree / name).is_file() for name in self._files_beside(definition)]
        return (self._tree / definition).is_file() and all(present)

    def withdraw(self, record: CandidateRecord) -> None:
        """Remove a candidate's task, unless someone edited it, and forget its outcome."""
        definition = self._definition(record)
        names = [
            name
            for name in (str(definition), *self._files_beside(definition))
            if (self._tree / name).exists()
        ]
        if all(map(self._is_ours, names)):
            if names or (self._tree / definition).with_suffix(SUFFIX).exists():
                self._journal.append("removed", paths=[*names, str(definition.with_suffix(SUFFIX))])
            set_aside(self._tree, definition)
            for name in names:
                (self._tree / name).unlink()
        if record.outcome is Outcome.TASK:
            self._tidy(definition.parent)
        self._journal.append("withdrawn", **asdict(record))

    def unrecorded(self, name: str, fingerprint: str) -> list[Path]:
        """The tasks of a project that have no outcome, unless a run has used it as it is now."""
        base = self._journal.bases.get(name)
        if base and base.fingerprint == fingerprint and base.outcome in USABLE:
            return []
        known = {f"{name}_{each}" for each in self._journal.candidates[name]}
        return [
            path for path in Place(name, name).definitions(self._tree) if path.stem not in known
        ]

    def claim(self, definition: Path) -> None:
        """A task that the journal lacks may be replaced from now on, as if vfit had written it."""
        paths = (definition.with_suffix(each) for each in (".yml", *_BESIDE))
        self.publish(
            {str(e): read_bytes(self._tree / e) for e in paths if (self._tree / e).exists()}
        )

    def own_files(self, record: CandidateRecord) -> dict[str, bytes]:
        """Those of a task, with its definition last. Empty if someone edited one."""
        definition = self._definition(record)
        names = [*self._files_beside(definition), str(definition)]
        is_ours = all(map(self._is_ours, names))
        return {name: read_bytes(self._tree / name) for name in names if is_ours}

    def has_files_of(self, record: CandidateRecord) -> bool:
        return (self._tree / self._definition(record)).exists()

    def rewrite(self, name: str, content: bytes) -> None:
        """Whoever wrote it. A file that someone had edited stays theirs."""
        if self._is_ours(name):
            self._journal.append("files", sha256={name: _sha256(content)})
        (self._tree / name).parent.mkdir(exist_ok=True)
        write_whole(self._tree / name, content)

    def remove(self, definition: Path) -> None:
        """A task that is wrong goes whoever wrote it, and leaves its base room for another."""
        suffixes = (".yml", *_BESIDE, testcomp.SUFFIX, SUFFIX)
        names = [str(definition.with_suffix(each)) for each in suffixes]
        self._journal.append("removed", paths=names)
        set_aside(self._tree, definition)
        for name in names:
            (self._tree / name).unlink(missing_ok=True)
        for label, base in list(self._journal.bases.items()):
            for record in list(self._journal.candidates[label].values()):
                if self._definition(record) == definition:
                    self.withdraw(record)
                    self._journal.reopen(base)
        self._tidy(definition.parent)

    def forget(self, label: str) -> int:
        """Withdraw all of a base. Gives the number of its tasks that stay, as they were edited."""
        records = self._journal.tasks(label)
        for record in records:
            self.withdraw(record)
        spared = sum(map(self.has_files_of, records))
        self._journal.append("forgotten", base=label)
        return spared

    def _tidy(self, folder: Path) -> None:
        """Once a folder has no task left, its headers go, and then the folder."""
        if not any((self._tree / folder).glob("*.yml")):
            for path in sorted((self._tree / folder).rglob("*"), reverse=True):
                if self._is_ours(str(path.relative_to(self._tree))):
                    self._journal.append("removed", paths=[str(path.relative_to(self._tree))])
                    path.unlink()
        for empty in (folder, *folder.parents[:-1]):
            with contextlib.suppress(OSError):
                (self._tree / empty).rmdir()

    def _definition(self, record: CandidateRecord) -> Path:
        return self._journal.bases[record.base].place.definition(record.type, record.number)

    def _files_beside(self, definition: Path) -> list[str]:
        names = (str(definition.with_suffix(each)) for each in _BESIDE)
        return [name for name in names if self._journal.written.get(name)]

    def _is_ours(self, name: str) -> bool:
        path = self._tree / name
        is_plain = path.is_file() and not path.is_symlink()
        return is_plain and _sha256(path.read_bytes()) in self._journal.written.get(name, ())


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
