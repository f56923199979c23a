"""Finds the files of a project that give a fault away: backups, listings, bundles and archives."""

import io
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher

from vfit.tasks.documents import MAX_FILE_BYTES, Files

_CONTEXT = 5
_SHARE = 0.7
"""A file with so many of the lines around a change is taken for a version of that source."""


def file_with_correct_code(files: Files, base: bytes, faulty: bytes) -> str | None:
    """Blanks do not count, nor what stands in front of a line or after it."""
    old, new = ([b"".join(line.split()) for line in text.splitlines()] for text in (base, faulty))
    hunks = SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT)
    around = [{line for line in old[h[0][1] : h[-1][2]] if len(line) > 3} for h in hunks]
    for name, content in sorted(files.items()):
        for text in (b"".join(each.split()) for each in _unpacked(content)):
            if any(sum(line in text for line in lines) > _SHARE * len(lines) for lines in around):
                return name
    return None


def _unpacked(content: bytes) -> Iterator[bytes]:
    """The file itself, and its members if it is an archive."""
    yield content
    with (
        suppress(tarfile.TarError, EOFError, OSError, zlib.error),
        tarfile.open(fileobj=io.BytesIO(content)) as tar,
    ):
        yield from (
            file.read(MAX_FILE_BYTES)
            for each in tar
            if each.isfile() and (file := tar.extractfile(each))
        )
    with (
        suppress(zipfile.BadZipFile, RuntimeError, zlib.error),
        zipfile.ZipFile(io.BytesIO(content)) as packed,
    ):
        yield from (packed.open(name).read(MAX_FILE_BYTES) for name in packed.namelist())
