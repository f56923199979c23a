"""Packs files so that the same files always give the same bytes, and unpacks a tree."""

import gzip
import io
import lzma
import os
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from vfit.errors import InputError
from vfit.tasks.documents import MAX_FILE_BYTES, Executable, write_files

TOP_FOLDER = "vfit-tasks"

Members = Iterable[tuple[str, bytes]]

_MAX_BYTES, _MAX_FILES = 2**35, 2_000_000
_DAMAGE = (
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    gzip.BadGzipFile,
    EOFError,
    RuntimeError,
)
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


@contextmanager
def opened_tree(path: Path) -> Iterator[Path]:
    """A folder itself, or the tree of an archive in a scratch folder."""
    if not path.is_file():
        yield path
        return
    with tempfile.TemporaryDirectory(prefix="vfit-") as scratch:
        try:
            write_files(Path(scratch), _checked(path, _members_of(path)))
        except (*_DAMAGE, FileExistsError, NotADirectoryError, IsADirectoryError) as error:
            cause = str(error).partition("\n")[0].rstrip(":")
            raise InputError(f"{path}: neither a folder nor a whole archive ({cause})") from error
        tops = list(Path(scratch).iterdir())
        top = tops[0] if len(tops) == 1 and tops[0].is_dir() else Path(scratch)
        try:
            yield top
        except InputError as error:
            raise InputError(str(error).replace(str(top), str(path))) from error


_Member = tuple[str, int, int, Callable[[], bytes]]
"""A file's name, its size, its mode, and a function that reads it."""


def _members_of(path: Path) -> Iterator[_Member]:
    """The plain files of an archive. Links are passed over."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            for entry in zipped.infolist():
                if not (entry.is_dir() or stat.S_ISLNK(mode := entry.external_attr >> 16)):
                    yield entry.filename, entry.file_size, mode, partial(zipped.read, entry)
        return
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and (file := archive.extractfile(member)):
                yield member.name, member.size, member.mode, file.read


def _checked(path: Path, members: Iterable[_Member]) -> Members:
    total = 0
    for number, (name, size, mode, read) in enumerate(members):
        if name.startswith("/") or ".." in PurePosixPath(name).parts:
            raise InputError(f"{path}: {name} would lie outside the archive's folder")
        if size > MAX_FILE_BYTES or (total := total + size) > _MAX_BYTES or number > _MAX_FILES:
            raise InputError(
                f"{path}: holds too much to be unpacked in passing; unpack it yourself"
            )
        yield name, Executable(read()) if mode & stat.S_IXUSR else read()
