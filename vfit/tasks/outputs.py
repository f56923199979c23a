"""The guard of all outputs: a command replaces or deletes only what it wrote itself.

Each output bears a *stamp*, an extended attribute with its kind and the hash of its content. So a
file of the user's, one that was edited, and the output of another command are all told from it.
A `kind` is a noun such as "report". Call a `claim_` function before the work, so that a refusal
wastes none. The functions that write check again, and each file appears whole or not at all.
"""

import errno
import fcntl
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from vfit.errors import InputError
from vfit.resources import user_cache
from vfit.tasks.documents import Executable, checksum, write_files
from vfit.tasks.tree import is_own

_ATTRIBUTE = "user.vfit.stamp"
_SCRATCH = ".vfit-writing-"
_ATTEMPTS = 5
"""Until a new scratch folder is locked, another vfit may take it for a leftover."""
_OF_NOTHING = hashlib.sha256().hexdigest()

_claimed_folders: set[Path] = set()


def claim_file(
    kind: str, path: Path, inputs: Iterable[Path | None] = (), trees: Iterable[Path] = ()
) -> None:
    """Makes ready for `write_file`. `inputs` and `trees` are what the command reads."""
    _spare_inputs([path], inputs, trees)
    _require_replaceable(kind, target := _target_of(path), path)
    _make_folder(target.parent)


def claim_folder(
    kind: str, folder: Path, names: Iterable[str], inputs: Iterable[Path | None] = ()
) -> None:
    """Makes ready for `write_into`. No other vfit can claim the folder until this process ends."""
    paths = [folder / name for name in names]
    _spare_inputs(paths, inputs, ())
    for path in paths:
        _require_replaceable(kind, path)
    _make_folder(folder)
    if (key := folder.resolve()) not in _claimed_folders:
        if _lock(folder) is None:
            raise InputError(f"{folder}: another vfit is writing to this folder")
        _claimed_folders.add(key)


def claim_new_folder(folder: Path) -> None:
    """Makes ready for `write_new_folder`."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder}: is not empty; choose a new folder")
    _make_folder(_target_of(folder).parent)


def write_file(kind: str, path: Path, content: bytes) -> None:
    with writing_file(kind, path) as file:
        file.write(content)


@contextmanager
def writing_file(kind: str, path: Path) -> Iterator[BinaryIO]:
    """What is written to the given file takes the place of `path` when the block ends well."""
    with _scratch_in((target := _target_of(path)).parent) as scratch:
        with (partial := scratch / "partial").open("wb") as file:
            yield file
        _require_replaceable(kind, target, path, checksum(partial))
        _put(kind, partial, target)


def write_into(
    kind: str,
    folder: Path,
    files: Mapping[str, bytes],
    obsolete: Iterable[str] = (),
    vouched: Mapping[str, str] | None = None,
) -> None:
    """Writes files by their paths from a folder that may hold others, or none if one is in the way.

    `obsolete` are names that an earlier run may have written, and that go if it did. `vouched`
    has checksums from a manifest, by which a file without a stamp is known to be vfit's.
    """
    vouched = vouched or {}
    for name, content in files.items():
        checksums = hashlib.sha256(content).hexdigest(), vouched.get(name, "")
        _require_replaceable(kind, folder / name, folder / name, *checksums)
    with _scratch_in(folder) as scratch:
        for name, content in files.items():
            (partial := scratch / "partial").write_bytes(content)
            if isinstance(content, Executable):
                partial.chmod(0o755)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            _put(kind, partial, folder / name)
    for name in set(obsolete) - set(files):
        if is_written(kind, folder / name, vouched.get(name, "")):
            (folder / name).unlink()


def write_new_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """The folder appears with all its files, or not at all."""
    claim_new_folder(folder)
    with _scratch_in((target := _target_of(folder)).parent) as scratch:
        (partial := scratch / "partial").mkdir()
        write_files(partial, files)
        with_one_time(partial)
        partial.replace(target)  # this fails if the folder has been filled meanwhile


def with_one_time(folder: Path) -> None:
    """Gives all files one time, lest the order of writing decide what a project's make does."""
    now = time.time()
    for path in folder.rglob("*"):
        os.utime(path, (now, now))


def is_written(kind: str, path: Path, *checksums: str) -> bool:
    """Whether vfit wrote just this file as such an output, or it has one of the checksums."""
    if path.is_symlink() or not path.is_file():
        return False
    if (own := checksum(path)) in checksums:
        return True
    with suppress(OSError):
        if os.getxattr(path, _ATTRIBUTE) == _stamp(kind, own):
            return True
    return _stamp_file(path, _stamp(kind, own)).exists()


def is_replaceable(kind: str, path: Path, *checksums: str) -> bool:
    """Whether nothing of the user's is lost with it. An empty file may be `mktemp`'s."""
    return not os.path.lexists(path) or is_written(kind, path, _OF_NOTHING, *checksums)


def _require_replaceable(kind: str, path: Path, shown: Path | None = None, *checksums: str) -> None:
    shown = shown or path
    if path.is_dir():
        raise InputError(f"{shown}: is a folder; name a file")
    blocking = (above for above in path.parents if os.path.lexists(above) and not above.is_dir())
    if file := next(blocking, None):
        raise InputError(f"{file}: the {kind} would replace it, as it needs a folder of this name")
    if not is_replaceable(kind, path, *checksums):
        raise InputError(
            f"{shown}: the {kind} would replace it, and it exists with other content than this "
            "command wrote; move it away, or write to another place"
        )


def _spare_inputs(
    outputs: Iterable[Path], inputs: Iterable[Path | None], trees: Iterable[Path]
) -> None:
    """Refuses an output that is one of the inputs under any name, or belongs to a tree."""
    files = [path for path in inputs if path and path.is_file()]
    roots = [tree.resolve() for tree in trees]
    for output in filter(Path.is_file, outputs):
        real = output.resolve()
        in_tree = any(path.parent in roots and is_own(path) for path in (real, *real.parents))
        if in_tree or any(map(output.samefile, files)):
            raise InputError(f"{output}: is an input of this command; write to another place")


def _target_of(path: Path) -> Path:
    """The place that the user means: a link which they name is written through."""
    return Path(os.path.realpath(path))


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"{folder}: you may not write to this folder")


def _put(kind: str, partial: Path, path: Path) -> None:
    """The stamp comes first, so that a kill never leaves an output without one."""
    stamp = _stamp(kind, checksum(partial))
    try:
        os.setxattr(partial, _ATTRIBUTE, stamp)
    except OSError as error:
        if error.errno not in (errno.ENOTSUP, errno.EPERM, errno.EACCES):
            raise
        with suppress(OSError):  # without a stamp, the next run refuses, and nothing is lost
            _stamp_file(path, stamp).parent.mkdir(parents=True, exist_ok=True)
            _stamp_file(path, stamp).touch()
    partial.replace(path)


def _stamp(kind: str, sha256: str) -> bytes:
    return os.fsencode(f"{kind} {sha256}")


def _stamp_file(path: Path, stamp: bytes) -> Path:
    """Stands for the stamp on a file system without extended attributes, such as NFS 3."""
    return user_cache() / "stamps" / hashlib.sha256(bytes(_target_of(path)) + stamp).hexdigest()


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """A folder on the output's file system. It is locked, so one without a lock is a leftover."""
    _make_folder(folder)
    _remove_leftovers(folder.absolute())
    for _ in range(_ATTEMPTS):
        scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH, dir=folder))
        if (lock := _lock(scratch)) is not None and scratch.exists():
            break
    else:
        raise InputError(f"{folder}: cannot lock a new folder in it; write to another place")
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        os.close(lock)


@lru_cache(maxsize=1)  # thousands of files may go into one folder, one after the other
def _remove_leftovers(folder: Path) -> None:
    for leftover in folder.glob(f"{_SCRATCH}*"):
        if (lock := _lock(leftover)) is not None:
            shutil.rmtree(leftover, ignore_errors=True)
            os.close(lock)


def _lock(folder: Path) -> int | None:
    """The descriptor that holds the folder's lock. None if another has it, or it is not ours."""
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return descriptor
