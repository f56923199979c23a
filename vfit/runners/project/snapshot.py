"""Puts a project's files back as its build left them, so that no run leaves any for the next."""

import os
import shutil
import stat
import threading
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from vfit.runners.project.shell import TOOLS_FOLDER
from vfit.runners.project.watches import WriteWatch
from vfit.runners.project.workspace import Workspace
from vfit.sandbox.cleanup import remove_folder
from vfit.sandbox.machine import Closing


class _Entry(NamedTuple):
    state: os.stat_result
    content: Path | None
    """A file with the same content, or a link's target."""


class Snapshot(Closing):
    """The files of a workspace, which is also the home and the temporary folder of its tests.

    No link is followed, since a run may have made it. No run may be under way during `take` and
    `restore`.
    """

    def __init__(self, workspace: Workspace, store: Path) -> None:
        """`store` is an empty folder beyond the reach of the runs."""
        self._workspace, self._store, self._numbers = workspace, store, count()
        self._entries: dict[Path, _Entry] = {}
        self._listings: dict[Path, list[Path]] = {}
        self._watch, self._lock = WriteWatch(), threading.Lock()
        self._touched = set[Path]()
        self.written = set[Path]()
        """All paths that a run has ever touched."""

    def take(self) -> None:
        earlier, self._entries, self._listings = self._entries, {}, {}
        for path in self._walk(self._workspace.folder):
            state, old = path.lstat(), earlier.get(path)
            is_same = old and _signature(old.state) == _signature(state)
            self._entries[path] = earlier.pop(path) if is_same else self._saved(path, state)
            if stat.S_ISDIR(state.st_mode):
                self._watch.add(path)
        for state, content in earlier.values():
            if content and stat.S_ISREG(state.st_mode) and content.parent == self._store:
                content.unlink()
        self._forget_changes()

    def is_touched(self) -> bool:
        """Whether a file was written since the last `take` or `restore`."""
        with self._lock:
            self._touched |= self._watch.changed_paths()
            return bool(self._touched)

    def restore(self) -> bool:
        """Says whether any file differed."""
        if not self.is_touched():
            return False
        self.written |= self._touched
        differed = [self._restore(path) for path in sorted(self._touched) if self._is_reached(path)]
        self._forget_changes()
        return any(differed)

    def close(self) -> None:
        self._watch.close()

    def _forget_changes(self) -> None:
        self._watch.changed_paths()
        self._touched.clear()

    def _is_reached(self, path: Path) -> bool:
        """Whether the path's folder belongs to the snapshot. That has been restored before it."""
        return path == self._workspace.folder or path.parent in self._listings

    def _children(self, folder: Path) -> list[Path]:
        return [path for path in folder.iterdir() if path != self._workspace.folder / TOOLS_FOLDER]

    def _walk(self, path: Path) -> Iterator[Path]:
        yield path
        if stat.S_ISDIR(path.lstat().st_mode):
            self._listings[path] = self._children(path)
            for child in self._listings[path]:
                yield from self._walk(child)

    def _saved(self, path: Path, state: os.stat_result) -> _Entry:
        if stat.S_ISLNK(state.st_mode):
            return _Entry(state, path.readlink())
        if not stat.S_ISREG(state.st_mode):
            return _Entry(state, None)
        kept = self._workspace.original_of(path)
        return _Entry(state, kept or shutil.copyfile(path, self._store / str(next(self._numbers))))

    def _restore(self, path: Path) -> bool:
        entry, now = self._entries.get(path), path.lstat() if os.path.lexists(path) else None
        is_folder = bool(now and stat.S_ISDIR(now.st_mode))
        if path == self._workspace.folder / TOOLS_FOLDER or not (entry or now):
            return False
        if entry and stat.S_ISDIR(entry.state.st_mode):
            if not is_folder:
                path.unlink(missing_ok=True)
                path.mkdir()
            path.chmod(entry.state.st_mode)
            self._watch.add(path)
            children = {*self._children(path), *self._listings[path]}
            return any([not is_folder, *map(self._restore, children)])
        if entry and now and _signature(entry.state) == _signature(now):
            return False
        if is_folder:
            remove_folder(path)
        path.unlink(missing_ok=True)
        if entry and entry.content:
            self._entries[path] = _Entry(_put_back(path, entry.state, entry.content), entry.content)
        return True


def _put_back(path: Path, state: os.stat_result, content: Path) -> os.stat_result:
    if stat.S_ISLNK(state.st_mode):
        path.symlink_to(content)
    else:
        shutil.copyfile(content, path).chmod(state.st_mode)
    os.utime(path, ns=(state.st_atime_ns, state.st_mtime_ns), follow_symlinks=False)
    return path.lstat()


def _signature(state: os.stat_result) -> tuple[int, ...]:
    return state.st_mode, state.st_ino, state.st_size, state.st_mtime_ns
