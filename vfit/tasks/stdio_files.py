"""Tests that are files of standard input and expected output, as contests keep them."""

import gzip
import re
import zlib
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.documents import read_bytes

StdioFiles = list[tuple[str, bytes, bytes | None]]
"""The name of each test, its input, and the output that it expects, if that file is there."""

BUGGY_FILE = "buggy.c"


def stdio_files_in(folder: Path) -> StdioFiles:
    """The tests in a folder, and in its folder `tests`."""
    files = [*folder.glob("*"), *folder.glob("tests/*")]
    found = []
    for path in sorted({file.with_name(file.name.removesuffix(".gz")) for file in files}):
        if path.suffix == ".in":
            expected = path.with_suffix(".out")
        elif re.match(r"(heldout-)?input", path.name):
            expected = path.with_name(path.name.replace("input", "output", 1))
        else:
            continue
        if (given := content_of(path)) is not None:
            found.append((str(path.relative_to(folder)), given, content_of(expected)))
    return found


def content_of(path: Path) -> bytes | None:
    """Codeflaws has some files gzipped."""
    if path.is_file():
        return read_bytes(path)
    packed = path.with_name(path.name + ".gz")
    try:
        return gzip.decompress(read_bytes(packed)) if packed.is_file() else None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"a gzipped file is damaged: {packed.name}") from error
