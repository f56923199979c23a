"""Gives the files of a commit as a fresh clone has them, with the submodules that are at hand.

Git works in a scratch repository that borrows the objects. So no hook, filter or setting of the
user's repository takes part, and nothing is fetched.
"""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.git import PARTIAL_CLONE, commit_named, folder_in_repository, git, path_from_git

_SUBMODULE = b"160000"
_CODE = ("*.[chCH]", "*.[ch]pp", "*.[ch]xx", "*.cc", "*.hh")
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\noid sha256:([0-9a-f]{64})\nsize \d+\n")
_POINTER_BYTES = 200
_FILE_TIME = 10**9
"""All files get one time, so that the commits of a history can share what their builds keep."""


def check_out(repository: Path, commit: str, folder: Path, as_committed: Collection[str]) -> None:
    """Fills an empty folder. Data that the clone lacks is left out, and lacking code is an error.

    Attributes such as `eol` change no code, and no file that fits a pattern of `as_committed`.
    """
    with _borrowed(repository, commit) as clone:
        names, lacking = clone.read()
        if code := [name for name in lacking if any(map(Path(name).match, _CODE))]:
            raise InputError(f"{PARTIAL_CLONE}: it lacks {code[0]}")
        patterns = (*_CODE, *(f"/{clone.top}{os.path.normpath(name)}" for name in as_committed))
        (clone.folder / ".git/info").mkdir(exist_ok=True)
        (clone.folder / ".git/info/attributes").write_bytes(
            b"".join(
                os.fsencode(json.dumps(pattern, ensure_ascii=False))
                + b" -text -ident !eol !working-tree-encoding\n"
                for pattern in patterns
            )
        )
        clone.git("checkout-index", "-z", "--stdin", given=b"\0".join(map(os.fsencode, names)))
        for path in (clone.folder / name for name in names):
            if path.is_file() and not path.is_symlink():
                clone.fill_pointer(path)
                os.utime(path, (_FILE_TIME, _FILE_TIME))
        for path in (clone.folder / clone.top).glob("*"):
            if path.name != ".git":
                shutil.move(path, folder)


def lacking_in(repository: Path, commit: str) -> list[str]:
    """The files and submodules of a commit that the clone does not have."""
    with _borrowed(repository, commit) as clone:
        return [name.removeprefix(clone.top) for name in clone.read()[1]]


class _Borrower:
    """An empty repository that sees the objects of another, and of its submodules."""

    def __init__(self, folder: Path, repository: Path, commit: str) -> None:
        self.folder, self.top = folder, folder_in_repository(repository)
        self._commit = commit_named(repository, commit)
        self._own = path_from_git(repository, "--git-common-dir")
        self._worktree = repository / os.path.relpath(".", self.top or ".")
        formats = ["--object-format=sha256"] if len(self._commit) == 64 else []
        self.git("init", "-q", "--template=", *formats)
        self._borrow(self._own / "objects")
        for parent, folders, files in os.walk(self._own / "modules"):
            if "HEAD" in files and "objects" in folders:
                self._borrow(Path(parent, "objects"))
                folders[:] = {"modules"}.intersection(folders)

    def git(self, *arguments: str, given: bytes = b"") -> bytes:
        return git(self.folder, *arguments, given=given, git_folder=".git")

    def read(self) -> tuple[list[str], list[str]]:
        """Fills the index. Gives the names below the top that can be checked out, and the rest."""
        self.git("read-tree", self._commit)
        while True:
            rows = [row.split(b"\t", 1) for row in self.git("ls-files", "-sz").split(b"\0")[:-1]]
            entries = {os.fsdecode(name): head.split()[:2] for head, name in rows}
            entries = {name: row for name, row in entries.items() if name.startswith(self.top)}
            submodules = [name for name, (mode, _) in entries.items() if mode == _SUBMODULE]
            for name in submodules:
                self._borrow(self._worktree / name / ".git/objects")
            hashes = b"".join(found + b"\n" for _, found in entries.values())
            answers = self.git("cat-file", "--batch-check", given=hashes).splitlines()
            kinds = dict(zip(entries, (answer.split()[1] for answer in answers), strict=True))
            lacking = [name for name, kind in kinds.items() if kind == b"missing"]
            if not (present := [name for name in submodules if name not in lacking]):
                return sorted(entries.keys() - lacking | set(submodules)), lacking
            for name in present:
                self.git("update-index", "--force-remove", "--", name)
                self.git("read-tree", f"--prefix={name}/", entries[name][1].decode())

    def fill_pointer(self, path: Path) -> None:
        """Gives a pointer of Git LFS its content, if the clone has that."""
        is_small = path.stat().st_size < _POINTER_BYTES
        if is_small and (pointer := _LFS_POINTER.fullmatch(path.read_bytes())):
            name = pointer[1].decode()
            stored = self._own / "lfs/objects" / name[:2] / name[2:4] / name
            if stored.is_file() and stored.resolve().is_relative_to(self._own):
                shutil.copyfile(stored, path)

    def _borrow(self, objects: Path) -> None:
        if objects.is_dir():
            with (self.folder / ".git/objects/info/alternates").open("ab") as alternates:
                alternates.write(os.fsencode(objects.resolve()) + b"\n")


@contextmanager
def _borrowed(repository: Path, commit: str) -> Iterator[_Borrower]:
    folder = Path(tempfile.mkdtemp(prefix="vfit-clone-"))
    try:
        yield _Borrower(folder, repository, commit)
    finally:  # TemporaryDirectory may change the mode of whatever a link leads to
        shutil.rmtree(folder, ignore_errors=True)
