"""A project on its way to a worker."""

import io
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.project.workspace import copy_project
from vfit.tasks.documents import key_of
from vfit.tasks.project import Project

MAX_PACKED_BYTES = 512 * 2**20


@dataclass(frozen=True)
class PackedProject:
    """Its files are packed only if it is pickled, which a local worker does not need."""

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
        with tempfile.TemporaryDirectory(prefix="vfit-packed-") as scratch:
            with tarfile.open(fileobj=io.BytesIO(self.archive)) as files:
                files.extraction_filter = lambda member, _: member  # it is the client's own
                files.extractall(scratch)
            yield replace(self.project, root=Path(scratch, "root"), commit="", patch=b"")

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

        with tempfile.TemporaryDirectory(prefix="vfit-packed-") as scratch:
            copy_project(self.project.checked_out().root, copy := Path(scratch, "root"))
            with tarfile.open(fileobj=buffer, mode="w") as files:
                files.add(copy, "root", filter=within_limit)
        return buffer.getvalue()
