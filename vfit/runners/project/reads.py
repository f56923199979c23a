"""Observes which files of a project its build and tests read."""

import errno
from collections.abc import Iterable
from pathlib import Path

from inotify_simple import INotify, flags

from vfit.errors import VfitError
from vfit.sandbox.channel import Closing

# A file that is mapped into memory gives no ACCESS, but it is closed in the end.
_READ = flags.ACCESS | flags.CLOSE_NOWRITE
_REPLACED = flags.MODIFY | flags.DELETE_SELF


class ReadWatch(Closing):
    """The kernel's watch on some files, which sees every process, static or in a container.

    Only the first use of a file counts. One that is overwritten before it is read, as a stale
    program or a log is, has no effect on any result.
    """

    def __init__(self, root: Path, names: Iterable[str]) -> None:
        try:
            self._inotify = INotify()
            self._watches = {
                name: self._inotify.add_watch(root / name, _READ | _REPLACED | flags.ONESHOT)
                for name in names
            }
        except OSError as error:
            if error.errno not in (errno.EMFILE, errno.ENOSPC):
                raise
            limit = "instances" if error.errno == errno.EMFILE else "watches"
            raise VfitError(
                "vfit cannot watch which files the build reads; "
                f"raise the kernel's limit fs.inotify.max_user_{limit} with sysctl"
            ) from error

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
