"""Copies a project's files, to another folder or to a worker on another machine."""

import io
import os
import shutil
import stat
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from vfit.errors import InputError
from vfit.sandbox.cleanup import temporary_folder
from vfit.tasks.documents import key_of
from vfit.tasks.project import Project, is_input

MAX_PACKED_BYTES = 512 * 2**20


def copy_project(root: Path, copy: Path) -> None:
    """A link into the project leads into the copy, and any other to where it led before.

    The copy is writable, even if the project is not.
    """
    _copy_folder(root, copy, root.resolve())


def _copy_folder(folder: Path, copy: Path, real_root: Path) -> None:
    copy.mkdir(parents=True)
    with os.scandir(folder) as listing:
        entries = [entry for entry in listing if is_input(folder / entry.name)]
    for entry in entries:
        if entry.is_symlink():
            target = Path(os.path.realpath(entry))
            is_inside = target.is_relative_to(real_root)
            inner = os.path.relpath(target, folder.resolve())
            (copy / entry.name).symlink_to(inner if is_inside else target)
        elif entry.is_dir():
            _copy_folder(folder / entry.name, copy / entry.name, real_root)
        else:
            _copy_state(entry.stat(), shutil.copyfile(entry.path, f"{copy}/{entry.name}"))
    _copy_state(folder.stat(), str(copy))


def _copy_state(state: os.stat_result, copy: str) -> None:
    os.chmod(copy, stat.S_IMODE(state.st_mode) | stat.S_IWUSR)  # noqa: PTH101
    os.utime(copy, ns=(state.st_atime_ns, state.st_mtime_ns))


@dataclass(frozen=True)
class PackedProject:
    """A project on its way to a worker. Its files are packed only if it is pickled."""

    project: Project
    archive: bytes | None = None

    def __reduce__(self) -> tuple[type["PackedProject"], tuple[Project, bytes]]:
        return PackedProject, (self.project, self.archive or self._packed)

    @cached_property
    def digest(self) -> str:
        return key_of(self.project.facts())

    @contextmanager
    def opened(self) -> Iterator[Project]:
        if self.archive is None:
            yield self.project.checked_out()
            return
        with temporary_folder("vfit-packed-") as scratch:
            with tarfile.open(fileobj=io.BytesIO(self.archive)) as files:
                files.extraction_filter = lambda member, _: member  # it is the client's own
                files.extractall(scratch)
            yield replace(self.project, root=scratch / "root", commit="", patch=b"")

    @cached_property
    def _packed(self) -> bytes:
        buffer = io.BytesIO()

        def within_limit(member: tarfile.TarInfo) -> tarfile.TarInfo:
            if buffer.tell() + member.size > MAX_PACKED_BYTES:
                raise InputError(
                    f"{self.project.root}: larger than the {MAX_PACKED_BYTES >> 20} MiB "
                    "that can be sent to a worker"
                )
            return member

        with temporary_folder("vfit-packed-") as scratch:
            copy_project(self.project.checked_out().root, copy := scratch / "root")
            with tarfile.open(fileobj=buffer, mode="w") as files:
                files.add(copy, "root", filter=within_limit)
        return buffer.getvalue()
