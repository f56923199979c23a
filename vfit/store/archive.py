"""Packs files so that the same files always give the same bytes."""

import gzip
import io
import tarfile
import zipfile
from collections.abc import Callable, Iterable
from typing import BinaryIO

from vfit.tasks.documents import Executable

Members = Iterable[tuple[str, bytes]]

_EARLIEST_ZIP_TIME = (1980, 1, 1, 0, 0, 0)


def _mode(content: bytes) -> int:
    return 0o755 if isinstance(content, Executable) else 0o644


def write_zip(target: BinaryIO, files: Members) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files:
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
"""By the end of the archive's name."""
