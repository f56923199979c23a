"""Packs files so that the same files always give the same bytes."""

import gzip
import io
import os
import tarfile
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

from vfit.errors import InputError
from vfit.tasks.documents import Executable

TOP_FOLDER = "vfit-tasks"

Members = Iterable[tuple[str, bytes]]

_EARLIEST_ZIP_TIME = (1980, 1, 1, 0, 0, 0)


def _mode(content: bytes) -> int:
    return 0o755 if isinstance(content, Executable) else 0o644


def write_zip(target: BinaryIO, files: Members) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files:
            if (shown := os.fsencode(name).decode(errors="backslashreplace")) != name:
                raise InputError(
                    f"{shown}: a zip archive cannot hold this name, which is not UTF-8; "
                    "rename the file, or write a .tar.gz"
                )
            entry = zipfile.ZipInfo(name, _EARLIEST_ZIP_TIME)
            entry.external_attr = _mode(content) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def write_tar(target: BinaryIO, files: Members) -> None:
    with (
        gzip.GzipFile("", "wb", fileobj=target, mtime=0) as packed,
        tarfile.open(mode="w", fileobj=packed) as archive,
    ):
        for name, content in files:
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(content), _mode(content)
            archive.addfile(entry, io.BytesIO(content))


WRITERS: dict[str, Callable[[BinaryIO, Members], None]] = {
    ".tar.gz": write_tar,
    ".tgz": write_tar,
    ".zip": write_zip,
}
"""The writers, by the end of the archive's name."""


def is_archive(out: Path) -> bool:
    return out.name.endswith(tuple(WRITERS))


def pack(target: BinaryIO, out: Path, files: Members) -> None:
    """Writes the kind of archive that the name `out` stands for."""
    write = next(writer for suffix, writer in WRITERS.items() if out.name.endswith(suffix))
    write(target, ((f"{TOP_FOLDER}/{name}", content) for name, content in files))
