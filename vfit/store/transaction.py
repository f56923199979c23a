"""Changes many files of a tree in one step, so that no reader and no crash sees only some."""

import ctypes
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.tree import JOURNAL_FILE, locked

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@contextmanager
def transaction(tree: Path) -> Iterator[Path]:
    """Gives a copy to change, whose files are hard links: replace one, and never write into it.

    If all goes well, the copy and the tree trade places. The old folder is then given the same
    files and put back, so that a shell which stands in it stays in the tree. Hold the tree's lock.
    """
    tree = tree.resolve()
    copy = _spare_folder(tree)
    try:
        try:
            shutil.rmtree(copy, ignore_errors=True)
            _mirror(tree, copy)
        except OSError as error:
            raise _cannot_swap(tree, error.errno or 0) from error
        if (copy / JOURNAL_FILE).exists():  # the one file that is appended to
            (copy / JOURNAL_FILE).unlink()
            shutil.copy(tree / JOURNAL_FILE, copy / JOURNAL_FILE)
        with locked(copy):  # the same lock file, which this process must not close meanwhile
            yield copy
            _swap(tree, copy)
            _mirror(tree, copy)
            _swap(tree, copy)
    finally:
        shutil.rmtree(copy, ignore_errors=True)


def remove_leftover(tree: Path) -> None:
    """Of a transaction that was killed."""
    shutil.rmtree(_spare_folder(tree.resolve()), ignore_errors=True)


def _spare_folder(tree: Path) -> Path:
    """Beside the tree, so that relative paths lead to the same places from both."""
    return tree.with_name(f".{tree.name}.vfit-transaction")


def _mirror(source: Path, target: Path) -> None:
    if not target.exists():
        target.mkdir()
        shutil.copymode(source, target)
    wanted = {entry.name: entry for entry in os.scandir(source)}
    for entry in list(os.scandir(target)):
        twin = wanted.get(entry.name)
        if entry.is_dir(follow_symlinks=False):
            if twin is None:
                shutil.rmtree(entry)
        elif twin is not None and twin.inode() == entry.inode():
            del wanted[entry.name]
        else:
            Path(entry).unlink()
    for name, entry in wanted.items():
        if entry.is_dir(follow_symlinks=False):
            _mirror(source / name, target / name)
        else:
            os.link(entry, target / name, follow_symlinks=False)


def _swap(one: Path, other: Path) -> None:
    rename = ctypes.CDLL(None, use_errno=True).renameat2
    if rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE) != 0:
        raise _cannot_swap(one, ctypes.get_errno())


def _cannot_swap(tree: Path, number: int) -> InputError:
    return InputError(
        f"{tree}: cannot be replaced in one step ({os.strerror(number)}); "
        "copy it into a folder of yours on a local disk, and try there"
    )
