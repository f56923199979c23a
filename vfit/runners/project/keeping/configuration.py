"""Keeps what the commands that configure a project have written, so that they need not run again.

That holds while the commands, their variables, the names of all files, the times of all but the
sources, and the content of each file that they opened, moved or changed are the same. The sources'
times do not count, since they are the newest files of every copy.
"""

import os
import stat
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

import msgspec

from vfit.runners.project.shell import TOOLS_FOLDER
from vfit.runners.project.watches import Uses
from vfit.sandbox.cleanup import remove_folder
from vfit.tasks.cache import MAX_BYTES, Cache, digest_of
from vfit.tasks.documents import checksum


class _File(msgspec.Struct, array_like=True):
    mode: int
    time: int
    content: bytes
    """A file's bytes, or a link's target."""


class _Configured(msgspec.Struct):
    read: dict[str, str]
    """The checksum of each file that was opened."""
    written: dict[str, _File]
    removed: list[str]
    source_times: dict[str, int]
    last_folder: str


class KeptConfiguration:
    def __init__(
        self,
        cache: Cache,
        top: Path,
        sources: Collection[str],
        script: str,
        variables: Mapping[str, str],
    ) -> None:
        """`top` is a workspace's folder with a fresh copy, and `sources` are full paths."""
        self._cache, self._top, self._sources = cache, top, sources
        self._before = dict(_walk(top))
        files = [
            (path, state.st_mode, self._stamp(path, state)) for path, state in self._before.items()
        ]
        given = sorted(variables.items())
        self._key = "configuration", digest_of((script, given, files))

    def restore(self) -> Path | None:
        """Configures the copy, if the cache can, and gives the folder in which the script ended."""
        kept = self._cache.load(self._key, _Configured)
        if not kept or any(checksum(Path(path)) != old for path, old in kept.read.items()):
            return None
        for name in reversed(kept.removed):
            remove_folder(Path(name))
        for name, file in kept.written.items():  # a folder comes before its files
            path, old = Path(name), self._before.get(name)
            if stat.S_ISDIR(file.mode):
                path.mkdir(exist_ok=True)
                continue
            if old:
                path.unlink(missing_ok=True)
            if stat.S_ISLNK(file.mode):
                path.symlink_to(os.fsdecode(file.content))
            else:
                path.write_bytes(file.content)
        for name, file in reversed(kept.written.items()):
            os.utime(name, ns=(file.time, file.time), follow_symlinks=False)
            if not stat.S_ISLNK(file.mode):
                Path(name).chmod(stat.S_IMODE(file.mode))
        for name, time in kept.source_times.items():
            os.utime(name, ns=(time, time))
        return Path(kept.last_folder)

    def checksums(self) -> dict[str, str]:
        files = (path for path, state in self._before.items() if stat.S_ISREG(state.st_mode))
        return {path: checksum(Path(path)) for path in files}

    def store(self, uses: Uses, last_folder: Path, originals: Mapping[str, str]) -> None:
        """`originals` are the `checksums` from before the script ran."""
        before, after = self._before, dict(_walk(self._top))
        same = {path for path in before.keys() & after if _is_same(before[path], after[path])}
        new = {path: state for path, state in after.items() if path not in same}
        if not uses.is_complete or sum(state.st_size for state in new.values()) > MAX_BYTES // 8:
            return
        if not all(map(_is_usual, new.values())):
            return
        read = {
            path: old for path, old in originals.items() if path in uses.opened or path not in same
        }
        kinds = {path: stat.S_IFMT(state.st_mode) for path, state in after.items()}
        configured = _Configured(
            read,
            {path: _file(Path(path), state) for path, state in new.items()},
            [
                path
                for path, state in before.items()
                if kinds.get(path) != stat.S_IFMT(state.st_mode)
            ],
            {path: after[path].st_mtime_ns for path in same.intersection(self._sources)},
            str(last_folder),
        )
        self._cache.store(self._key, configured)

    def _stamp(self, path: str, state: os.stat_result) -> object:
        if stat.S_ISLNK(state.st_mode):
            return Path(path).readlink()
        time = 0 if path in self._sources else state.st_mtime_ns
        return stat.S_ISREG(state.st_mode) and (state.st_size > 0, time)


def _walk(top: Path) -> Iterator[tuple[str, os.stat_result]]:
    """All below a workspace's folder but vfit's tools, in order. No link is followed."""
    for folder, folders, files in os.walk(top):
        if folder == str(top):
            folders.remove(TOOLS_FOLDER)
        folders.sort()
        yield from (
            (path := f"{folder}/{name}", os.lstat(path)) for name in (*folders, *sorted(files))
        )


def _is_same(old: os.stat_result, new: os.stat_result) -> bool:
    marks = [(at.st_ino, at.st_size, at.st_mtime_ns, at.st_ctime_ns) for at in (old, new)]
    return marks[0] == marks[1]


def _is_usual(state: os.stat_result) -> bool:
    is_readable = state.st_mode & stat.S_IRUSR
    return stat.S_IFMT(state.st_mode) in (stat.S_IFREG, stat.S_IFDIR, stat.S_IFLNK) and bool(
        is_readable
    )


def _file(path: Path, state: os.stat_result) -> _File:
    if stat.S_ISLNK(state.st_mode):
        return _File(state.st_mode, state.st_mtime_ns, os.fsencode(path.readlink()))
    content = path.read_bytes() if stat.S_ISREG(state.st_mode) else b""
    return _File(state.st_mode, state.st_mtime_ns, content)
