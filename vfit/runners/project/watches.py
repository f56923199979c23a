"""Observes which files of a project its build and tests read, and which they write."""

import errno
import os
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from inotify_simple import INotify, flags

from vfit.errors import VfitError
from vfit.sandbox.machine import Closing

# A file that is mapped into memory gives no ACCESS, but it is closed in the end.
_READ = flags.ACCESS | flags.CLOSE_NOWRITE
_REPLACED = flags.MODIFY | flags.DELETE_SELF
_CHANGED = (
    flags.MODIFY
    | flags.CLOSE_WRITE
    | flags.CREATE
    | flags.DELETE
    | flags.MOVED_TO
    | flags.MOVED_FROM
    | flags.ATTRIB
)
_WRITTEN = flags.CLOSE_WRITE | flags.MOVED_TO
_USED = flags.OPEN | flags.CLOSE_NOWRITE | flags.CREATE | _WRITTEN


class ReadWatch(Closing):
    """The kernel's watch on some files, which sees every process, static or in a container.

    Only the first use of a file counts. One that is overwritten before it is read, as a stale
    program or a log is, has no effect on any result.
    """

    def __init__(self, root: Path, names: Iterable[str]) -> None:
        with _naming_the_limit():
            self._inotify = INotify()
            self._watches = {
                name: self._inotify.add_watch(root / name, _READ | _REPLACED | flags.ONESHOT)
                for name in names
            }

    def finish(self) -> set[str]:
        """Ends the watch, and gives the files that were read."""
        replaced = {event.wd for event in self._inotify.read(0) if event.mask & _REPLACED}
        # The queue of events can overflow, so a used file is told by its watch having ended.
        used = {watch for watch in set(self._watches.values()) if self._has_ended(watch)}
        read = used - replaced
        self.close()
        return {name for name, watch in self._watches.items() if watch in read}

    def close(self) -> None:
        self._inotify.close()

    def _has_ended(self, watch: int) -> bool:
        try:
            self._inotify.rm_watch(watch)
        except OSError:
            return True
        return False


class WriteWatch(Closing):
    """The kernel's watch on some folders, for any change to a file in them."""

    def __init__(self) -> None:
        self._folders: dict[int, Path] = {}
        with _naming_the_limit():
            self._inotify = INotify()

    def add(self, folder: Path) -> None:
        with _naming_the_limit():
            self._folders[self._inotify.add_watch(folder, _CHANGED)] = folder

    def changed_paths(self) -> set[Path]:
        """The paths that changed since the last call, or the top folder if there were too many."""
        return {
            self._folders[event.wd] / event.name if event.wd > 0 else min(self._folders.values())
            for event in self._inotify.read(0)
        }

    def close(self) -> None:
        self._inotify.close()


@dataclass
class Uses:
    """What some commands did to the files below a folder, by their paths."""

    opened: set[str] = field(default_factory=set)
    reads: Counter[str] = field(default_factory=Counter)
    writes: Counter[str] = field(default_factory=Counter)
    written_after_reading: set[str] = field(default_factory=set)
    is_complete: bool = True
    """Whether no use was lost, other than the first ones in a new folder."""


@contextmanager
def watching_uses(top: Path) -> Iterator[Uses]:
    """The uses of files during the block, which are known once it is left."""
    uses, folders, has_ended = Uses(), dict[int, str](), threading.Event()

    def add(folder: str) -> None:
        for inner, _, _ in os.walk(folder):
            try:
                folders[inotify.add_watch(inner, _USED | flags.DONT_FOLLOW)] = inner
            except OSError as error:
                uses.is_complete &= error.errno == errno.ENOENT

    def note_events() -> None:
        for watch, mask, _, name in inotify.read(0):
            path = f"{folders.get(watch)}/{name}"
            if mask & flags.Q_OVERFLOW:
                uses.is_complete = False
            elif mask & flags.ISDIR:
                if mask & (flags.CREATE | flags.MOVED_TO):
                    add(path)
            elif mask & flags.OPEN:
                uses.opened.add(path)
            elif mask & flags.CLOSE_NOWRITE:
                uses.reads[path] += 1
            elif mask & _WRITTEN:
                uses.writes[path] += bool(mask & flags.CLOSE_WRITE)
                if path in uses.reads:
                    uses.written_after_reading.add(path)

    def follow() -> None:
        while not has_ended.wait(0.02):
            note_events()

    with _naming_the_limit():
        inotify = INotify()
    with inotify:
        add(str(top))
        (thread := threading.Thread(target=follow, daemon=True)).start()
        try:
            yield uses
        finally:
            has_ended.set()
            thread.join()
        note_events()


@contextmanager
def _naming_the_limit() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EMFILE, errno.ENOSPC):
            raise
        limit = "instances" if error.errno == errno.EMFILE else "watches"
        raise VfitError(
            "vfit cannot watch the project's files; "
            f"raise the kernel's limit fs.inotify.max_user_{limit} with sysctl"
        ) from error
