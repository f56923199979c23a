"""Folders of files that only save time. One that is damaged, or cannot be written, costs time."""

import hashlib
import os
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from vfit.tasks.documents import write_whole

MAX_BYTES = 2 * 2**30
"""The size of each cache."""

_OWN_FILE = re.compile(r"\.?[0-9a-f]{64}(\..*)?")
_TAG = b"Signature: 8a477f597d28d172789f06886806bc55\n"

T = TypeVar("T")


def digest_of(value: object) -> str:
    return hashlib.sha256(repr(value).encode(errors="surrogateescape")).hexdigest()


@dataclass(frozen=True)
class Cache:
    """Values by key. Several processes may use one folder at once."""

    folder: Path
    scope: object
    """A part of each key."""

    def load(self, key: object, kind: type[T]) -> T | None:
        path = self.folder / digest_of((self.scope, key))
        with suppress(OSError, msgspec.DecodeError):
            stored = memoryview(path.read_bytes())
            if stored[:4] == zlib.crc32(stored[4:]).to_bytes(4):
                note_use(path)
                return msgspec.msgpack.decode(stored[4:], type=kind)
        return None

    def store(self, key: object, value: object) -> None:
        with suppress(OSError, UnicodeError):  # a file's name may be no text
            content = msgspec.msgpack.encode(value)
            if not (tag := self.folder / "CACHEDIR.TAG").exists():
                self.folder.mkdir(0o700, parents=True, exist_ok=True)
                tag.write_bytes(_TAG)
            path = self.folder / digest_of((self.scope, key))
            write_whole(path, zlib.crc32(content).to_bytes(4) + content)


def note_use(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def prune(folder: Path, max_bytes: int = MAX_BYTES) -> None:
    """Deletes the entries that were used longest ago, until the rest fit. Other files stay."""
    entries = list[tuple[int, int, str]]()
    with suppress(OSError), os.scandir(folder) as listing:
        for entry in (entry for entry in listing if _OWN_FILE.fullmatch(entry.name)):
            with suppress(OSError):  # another process has just deleted it
                entries.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.name))
    size = 0
    for _, own_size, name in sorted(entries, reverse=True):
        if (size := size + own_size) > max_bytes:
            with suppress(OSError):
                (folder / name).unlink()
