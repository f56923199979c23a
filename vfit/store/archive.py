"""Packs files so that the same files always give the same bytes."""

import gzip
import io
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from vfit.errors import InputError
from vfit.tasks.documents import Executable, write_files

TOP_FOLDER = "vfit-tasks"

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


def require_archive(out: Path) -> None:
    if not out.name.endswith(tuple(WRITERS)) or out.is_dir():
        raise InputError(f"--out {out}: expected a file whose name ends in {', '.join(WRITERS)}")


def require_empty(out: Path) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"--out {out}: is not empty; choose a new folder")


def require_room(out: Path) -> None:
    """For `write_members`."""
    (require_archive if out.name.endswith(tuple(WRITERS)) else require_empty)(out)


def write_folder(out: Path, files: Members) -> None:
    with _whole_or_not_at_all(out) as partial:
        partial.mkdir()
        write_files(partial, files)


def write_members(out: Path, files: Members) -> None:
    """As an archive if its name says so, or else as a folder."""
    if suffix := next(filter(out.name.endswith, WRITERS), None):
        with _whole_or_not_at_all(out) as partial, partial.open("wb") as target:
            WRITERS[suffix](target, ((f"{TOP_FOLDER}/{name}", each) for name, each in files))
    else:
        write_folder(out, files)


@contextmanager
def _whole_or_not_at_all(out: Path) -> Iterator[Path]:
    """What is written to this path then becomes `out`."""
    (out := out.resolve()).parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".vfit-") as scratch:
        yield (partial := Path(scratch, "partial"))
        partial.replace(out)
