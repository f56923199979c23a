"""Writes chosen tasks as an archive: a tree of its own, or a blind copy without the answers."""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import yaml

from vfit.errors import InputError
from vfit.resources import PROPERTY
from vfit.store import testcomp, witness
from vfit.store.answers import PROGRAMS, blind_definition
from vfit.store.archive import Members, write_members
from vfit.store.handing_out import files_to_hand_out
from vfit.store.index import licenses_in, published_files, write_index
from vfit.store.key import key_bytes
from vfit.tasks.blinding import blind_name
from vfit.tasks.containment import require_inside
from vfit.tasks.documents import read_bytes, write_files, write_whole
from vfit.tasks.manifest import Manifest, checksum, read_manifest
from vfit.tasks.portable import outside_files
from vfit.tasks.task import Task
from vfit.tasks.tree import PROPERTY_FILE

_NOTICE = re.compile(rb"(?:SPDX-\w[\w-]*:|Copyright\b)[^\r\n]*", re.IGNORECASE)


@dataclass(frozen=True)
class Export:
    tree: Path
    tasks: Sequence[Task]
    blind: bool = False
    test_suites: bool = False
    renaming_seed: int | None = None
    witnesses: Mapping[str, bytes] = field(default_factory=dict)
    """By the name of their task."""

    def write(self, archive: Path) -> None:
        """The key of a blind archive goes beside it, to `key_file`."""
        for task in self.tasks if self.test_suites else ():
            task.require_property("--test-suites")
        write_members(archive, self._blind() if self.blind else self._whole())
        if self.blind:
            write_whole(key_file(archive), key_bytes(self.tasks))

    def _whole(self) -> Members:
        with tempfile.TemporaryDirectory(prefix="vfit-") as scratch:
            copy, manifest = Path(scratch), self._intact_manifest()
            names = published_files(self.tree, self.tasks)
            files = chain(((name, read_bytes(self.tree / name)) for name in names), self._suites())
            write_files(copy, chain(files, self._witnesses()))
            write_files(copy, (outside := outside_files(self.tasks)).items())
            bases = {task.fault.base_task for task in self.tasks}
            write_index(
                copy,
                Manifest(
                    {b: side for b, side in manifest.split.items() if b in bases},
                    core=manifest.core,
                ),
            )
            for path in sorted(filter(Path.is_file, copy.rglob("*"))):
                yield (name := str(path.relative_to(copy))), outside.get(name) or path.read_bytes()

    def _witnesses(self) -> Members:
        for task in (each for each in self.tasks if each.name in self.witnesses):
            name = task.path.relative_to(self.tree).with_suffix(witness.SUFFIX)
            yield str(name), self.witnesses[task.name]

    def _suites(self) -> Members:
        yield from self._goal()
        for task in self.tasks if self.test_suites else ():
            name = str(task.path.relative_to(self.tree).with_suffix(testcomp.SUFFIX))
            yield from self._suite(name, task, task.program_file, task.source().text)

    def _blind(self) -> Members:
        self._intact_manifest()
        yield str(PROPERTY_FILE), PROPERTY.read_bytes()
        yield from self._goal()
        for path in licenses_in(self.tree, self.tasks):
            yield str(path.relative_to(self.tree)), read_bytes(path)
        yield "NOTICE", self._notices()
        for name, task in sorted({blind_name(task): task for task in self.tasks}.items()):
            files = files_to_hand_out(task, self.renaming_seed)
            folder, program = f"{PROGRAMS}/{name}", next(iter(files))
            stated = f"../../{PROPERTY_FILE}" if task.has_property else ""
            definition = blind_definition(task, program, stated)
            files[f"{name}.yml"] = yaml.safe_dump(definition, sort_keys=False).encode()
            yield from ((f"{folder}/{file}", content) for file, content in files.items())
            yield from self._suite(f"{folder}/test-suite.zip", task, program, files[program])

    def _intact_manifest(self) -> Manifest:
        """The archive gets new checksums, which must not vouch for damaged files."""
        manifest = read_manifest(self.tree) or Manifest()
        for name in published_files(self.tree, self.tasks):
            require_inside(self.tree / name, self.tree)
            if name in manifest.sha256 and checksum(self.tree / name) != manifest.sha256[name]:
                raise InputError(f"{self.tree / name}: does not have the manifest's checksum")
        return manifest

    def _notices(self) -> bytes:
        """Blinding takes the comments out, and with them these lines."""
        named = ((task, name) for task in self.tasks for name in (task.program_file, *task.headers))
        texts = (read_bytes(task.path.parent / name) for task, name in named if name)
        lines = {
            line.removesuffix(b"*/").strip() for text in texts for line in _NOTICE.findall(text)
        }
        return b"\n".join([b"The programs bore these notices.\n", *sorted(lines), b""])

    def _goal(self) -> Iterator[tuple[str, bytes]]:
        if self.test_suites:
            yield testcomp.GOAL_FILE, f"{testcomp.GOAL}\n".encode()

    def _suite(
        self, name: str, task: Task, program: str, text: bytes
    ) -> Iterator[tuple[str, bytes]]:
        if self.test_suites and (tests := task.tests()):
            if not self.blind and Path(task.property_file).name != PROPERTY_FILE.name:
                raise InputError(
                    f"--test-suites: Test-Comp's goal is reach_error, which {task.name} does not "
                    "call; add --blind, or leave that task out"
                )
            yield name, testcomp.suite_zip(tests, program, text, task.data_model)


def one_per_base(tasks: Sequence[Task]) -> list[Task]:
    """Chosen by their blind names, and so without regard to the fault."""
    chosen = {task.base_key: task for task in sorted(tasks, key=blind_name)}
    return sorted(chosen.values(), key=lambda task: task.name)


def key_file(archive: Path) -> Path:
    return archive.with_name(archive.name + ".key.json")
