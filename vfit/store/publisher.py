"""Puts tasks into a tree and takes them out. It touches no file that vfit did not write.

A task that leaves the tree is set aside. Only `prune` deletes.
"""

import contextlib
import hashlib
import os
import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path

from vfit.errors import InputError, VfitError
from vfit.store.journal import Journal
from vfit.store.older_formats import read_task_of_any_format
from vfit.store.records import BaseRecord, CandidateRecord, Outcome
from vfit.store.set_aside import SetAside, SetAsideTask
from vfit.tasks import fixes
from vfit.tasks.documents import Files, read_bytes, write_whole
from vfit.tasks.fault import REAL, EvidenceLevel
from vfit.tasks.project import hashes_of
from vfit.tasks.task import SingleFileTask
from vfit.tasks.tree import PROJECTS_FOLDER, TEST_SUITE_SUFFIX, WITNESS_SUFFIX, WORK_FOLDER

_PARTS = (".c", ".i", ".diff", ".tests.json", ".recording.npz")
"""The suffixes of the files that a judge makes beside a definition."""
_ADDITIONS = (fixes.SUFFIX, TEST_SUITE_SUFFIX, WITNESS_SUFFIX)
"""The suffixes of the files that other commands add to a task."""


class Conflict(VfitError):
    pass


class Publisher:
    def __init__(self, tree: Path, journal: Journal) -> None:
        self._tree, self._journal = tree, journal
        self.set_aside = SetAside(tree)

    def base(self, label: str) -> BaseRecord | None:
        """The record of the base for which the tree has tasks."""
        return self._journal.bases.get(label)

    def publish(self, files: Mapping[str, bytes], shared: bool = False) -> None:
        """Writes files whole and in order. A task exists once its definition, the last, does.

        A `shared` file is one that other tasks may rely on, so that it must not change.
        """
        changed = {}
        for name, content in files.items():
            path = self._tree / name
            if path.is_file() and path.read_bytes() == content:
                continue
            if (path.exists() or path.is_symlink()) and (shared or not self.is_ours(name)):
                raise Conflict(f"{path} exists with other content; move it away and run again")
            changed[name] = content
        # A file that is there already, as vfit would write it, counts as vfit's from now on.
        journal = self._journal
        if new := {
            name: digest
            for name, digest in hashes_of(files).items()
            if name in changed or name in journal.removed or digest not in journal.written[name]
        }:
            journal.append("files", sha256=new)
        partial = self._tree / WORK_FOLDER / "partial"
        for name, content in changed.items():
            try:
                (self._tree / name).parent.mkdir(parents=True, exist_ok=True)
            except (FileExistsError, NotADirectoryError) as error:
                raise Conflict(f"a file is in the way of {error.filename}") from error
            partial.write_bytes(content)
            partial.replace(self._tree / name)

    def publish_task(self, record: CandidateRecord, files: Files) -> None:
        """A task that was set aside with the same files gets back what had been added to it."""
        self.publish(files)
        for earlier in self.set_aside.of_base(record.base):
            if earlier.main_file in files and self._is_repeated(earlier):
                self._publish_additions(self.set_aside.files(earlier), earlier.main_file)
                self.set_aside.delete(earlier)

    def bring_back(self, task: SetAsideTask) -> None:
        """Raises Conflict if a file of the user's is in the way."""
        files = self.set_aside.files(task)
        assert task.record
        self.publish_task(task.record, {n: files[n] for n in files if not n.endswith(_ADDITIONS)})

    def withdraw(self, record: CandidateRecord, reason: str, is_wrong: bool = False) -> None:
        """Forgets a candidate's outcome, and sets its task aside unless someone has edited it.

        The task comes back when its base is as it is now, unless the task `is_wrong`.
        """
        definition = self._definition(record)
        names = self._present([str(definition), *self._parts(definition)])
        if all(map(self.is_ours, names)):
            holds = record.outcome is Outcome.TASK and self.is_complete(record) and not is_wrong
            base = self._journal.bases[record.base] if holds else None
            self._set_aside(
                SetAsideTask(reason, record.base, str(definition), {}, record, holds_for=base)
            )
        self._journal.append("withdrawn", **asdict(record))

    def withdraw_wrong(self, definition: Path, label: str, reason: str) -> None:
        """Sets a task aside whoever wrote it, and leaves its base room for another."""
        self._claim(definition)
        self._set_aside(SetAsideTask(reason, label, str(definition), {}))
        for record in self._journal.tasks(label):
            if self._definition(record) == definition:
                self._journal.append("withdrawn", **asdict(record))
                self._journal.reopen(self._journal.bases[label])

    def prune(self, label: str) -> int:
        """Deletes what a base has set aside, and gives the number of those tasks."""
        entries = [entry for entry in self.set_aside.of_base(label) if not entry.is_the_users]
        for entry in entries:
            self.set_aside.delete(entry)
        return len(entries)

    def forget(self, label: str) -> int:
        """Deletes all of a base. Gives the number of its tasks that stay, as they were edited."""
        records = self._journal.tasks(label)
        for record in records:
            self.withdraw(record, "its base is gone")
        spared = sum(map(self.has_files_of, records))
        self.prune(label)
        self._journal.append("forgotten", base=label)
        return spared

    def adopt_unrecorded(self, base: BaseRecord) -> None:
        """Enters the base's tested tasks in the journal where it lacks them, as in a clone."""
        known = {record.name for record in self._journal.tasks(base.base)}
        for path in base.folder.definitions(self._tree):
            found = re.fullmatch(rf"{re.escape(base.name)}_(([A-Z0-9]+)_(\d+))", path.stem)
            if found and found[1] not in known:
                record = CandidateRecord(
                    base=base.base,
                    outcome=Outcome.TASK,
                    reason="it was in the tree",
                    type=found[2],
                    number=int(found[3]),
                    edit="",
                    level=EvidenceLevel.TESTED,
                )
                if base.base not in self._journal.bases:
                    self._journal.record(base, "")
                self._claim(path.relative_to(self._tree))
                self._journal.record(record, "")

    def is_complete(self, record: CandidateRecord) -> bool:
        """Whether the files of a task are all still there."""
        definition = self._definition(record)
        names = [str(definition), *self._parts(definition), *self._own_project(definition)]
        needed = [names[0], *(name for name in names[1:] if name not in self._journal.removed)]
        return self._present(needed) == needed

    def own_files(self, record: CandidateRecord) -> Files:
        """The files of a task, with its definition last. Empty if someone edited one."""
        definition = self._definition(record)
        names = self._present([*self._parts(definition), str(definition)])
        return self._read(names) if all(map(self.is_ours, names)) else {}

    def has_files_of(self, record: CandidateRecord) -> bool:
        return (self._tree / self._definition(record)).exists()

    def rewrite(self, name: str, content: bytes) -> None:
        """Replaces a file whoever wrote it. One that someone had edited stays theirs."""
        if read_bytes(self._tree / name) == content:
            return
        if self.is_ours(name):
            self._journal.append("files", sha256=hashes_of({name: content}))
        write_whole(self._tree / name, content)

    def supersede(self, label: str, name: str, content: bytes) -> None:
        """Replaces a file of a base. If that is not as vfit wrote it, it is set aside."""
        old = self._read(self._present([name]))
        if old and old[name] != content and not self.is_ours(name):
            reason = "it may have been edited, and its project has changed"
            self.set_aside.add(
                SetAsideTask(reason, label, name, hashes_of(old), is_the_users=True), old
            )
            self._journal.append("files", sha256=hashes_of(old))
        self.publish({name: content})

    def is_ours(self, name: str) -> bool:
        """Whether a file is as vfit wrote it."""
        path = self._tree / name
        if not path.is_file() or path.is_symlink():
            return False
        return hashlib.sha256(path.read_bytes()).hexdigest() in self._journal.written.get(name, ())

    def _set_aside(self, task: SetAsideTask) -> None:
        """The copy is whole before the first file goes, which is the definition."""
        definition = Path(task.main_file)
        additions = (str(definition.with_suffix(suffix)) for suffix in _ADDITIONS)
        leaving = self._present([task.main_file, *self._parts(definition), *additions])
        if not leaving:
            return
        project = self._present(self._own_project(definition))
        files = self._read([*leaving, *project, *self._present(self._headers(definition))])
        self.set_aside.add(replace(task, sha256=hashes_of(files)), files)
        leaving += filter(self.is_ours, project)
        self._journal.append("removed", paths=leaving)
        fixes.keep_contributed(self._tree, definition)
        for name in leaving:
            (self._tree / name).unlink(missing_ok=True)
        self._tidy(definition.parent)

    def _is_repeated(self, task: SetAsideTask) -> bool:
        """Whether the tree has an entry's files again. Its project may have moved since."""
        definition = Path(task.main_file)
        passed_over = (*_ADDITIONS, *self._own_project(definition))
        wanted = {name: d for name, d in task.sha256.items() if not name.endswith(passed_over)}
        return hashes_of(self._read(self._present(list(wanted)))) == wanted

    def _publish_additions(self, files: Files, definition: str) -> None:
        for name, content in files.items():
            if name.endswith(_ADDITIONS) and not (self._tree / name).exists():
                self.publish({name: content})
                fixes.orphan_file(self._tree, Path(definition), content).unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            (self._tree / fixes.ORPHANS_FOLDER).rmdir()

    def _claim(self, definition: Path) -> None:
        """The files of a task count as vfit's, unless the journal knows that they were edited."""
        names = [str(definition.with_suffix(suffix)) for suffix in (".yml", *_PARTS)]
        present = self._present([*names, *_project_files(definition)])
        self.publish(self._read([name for name in present if not self._journal.written.get(name)]))

    def _tidy(self, folder: Path) -> None:
        """Once a folder has no task left, its headers go, and then the folder."""
        if not any((self._tree / folder).glob("*.yml")):
            for path in sorted((self._tree / folder).rglob("*"), reverse=True):
                if self.is_ours(str(path.relative_to(self._tree))):
                    self._journal.append("removed", paths=[str(path.relative_to(self._tree))])
                    path.unlink()
        for empty in (folder, *folder.parents[:-1]):
            with contextlib.suppress(OSError):
                (self._tree / empty).rmdir()

    def _definition(self, record: CandidateRecord) -> Path:
        return self._journal.bases[record.base].folder.definition(record.type, record.number)

    def _parts(self, definition: Path) -> list[str]:
        names = (str(definition.with_suffix(suffix)) for suffix in _PARTS)
        return [name for name in names if self._journal.written.get(name)]

    def _own_project(self, definition: Path) -> list[str]:
        return [name for name in _project_files(definition) if self._journal.written.get(name)]

    def _headers(self, definition: Path) -> list[str]:
        with contextlib.suppress(InputError):
            task = read_task_of_any_format(self._tree / definition)
            if isinstance(task, SingleFileTask):
                return [os.path.normpath(definition.parent / name) for name in task.headers]
        return []

    def _present(self, names: list[str]) -> list[str]:
        return [name for name in names if (self._tree / name).is_file()]

    def _read(self, names: list[str]) -> Files:
        return {name: read_bytes(self._tree / name) for name in names}


def _project_files(definition: Path) -> list[str]:
    """The description and the patch that a real bug of a project has to itself."""
    if definition.parts[0] != REAL:
        return []
    return [f"{PROJECTS_FOLDER}/{definition.parent.name}{suffix}" for suffix in (".yml", ".patch")]
