"""Reads commits from a git repository. It never touches the working tree, the index or a ref."""

import os
import subprocess
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path

from vfit.errors import SEE_DOCTOR, InputError

PARTIAL_CLONE = "the clone is partial, and vfit fetches nothing; clone without --filter"

_USERS_VARIABLES = ("GIT_CONFIG_", "GIT_DISCOVERY_", "GIT_EXEC_PATH")
"""Git's other variables choose another repository, or change what git prints."""


def git(folder: Path, *arguments: str, given: bytes = b"", git_folder: str = "") -> bytes:
    """The output of a git command. Raises InputError with git's own message.

    With `git_folder`, it works on that repository or on none, and without the user's settings.
    """
    kept = () if git_folder else _USERS_VARIABLES
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(kept)
    }
    environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_LITERAL_PATHSPECS": "1", "LC_ALL": "C"}
    if git_folder:
        environment |= {"GIT_DIR": git_folder, "GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}
        environment |= {"HOME": os.devnull, "XDG_CONFIG_HOME": os.devnull}
    try:
        finished = subprocess.run(
            ["git", *arguments], cwd=folder, input=given, env=environment, capture_output=True
        )
    except OSError as error:
        hint = f"; {SEE_DOCTOR}" if error.filename == "git" else ""
        raise InputError(f"{error.filename}: {error.strerror}{hint}") from error
    if finished.returncode != 0 and not ("--no-index" in arguments and finished.stdout):
        said = " ".join(finished.stderr.decode(errors="replace").split()).removeprefix("fatal: ")
        raise InputError(PARTIAL_CLONE if "lazy fetch" in said else f"git {arguments[0]}: {said}")
    return finished.stdout


def commit_named(repository: Path, name: str) -> str:
    """The full hash of a commit."""
    try:
        found = git(repository, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
    except InputError as error:
        git(repository, "rev-parse")
        raise InputError(f"{repository}: has no commit {name}") from error
    return found.decode().strip()


def commits_in(repository: Path, revisions: str) -> list[str]:
    """The commits of a range such as `A..B`, newest first."""
    return git(repository, "rev-list", "--end-of-options", revisions, "--").decode().split()


def folder_in_repository(folder: Path) -> str:
    """A folder's path from the top of its repository, with a final slash. Empty for the top."""
    return os.fsdecode(git(folder, "rev-parse", "--show-prefix").removesuffix(b"\n"))


def path_from_git(folder: Path, option: str) -> Path:
    """The path that `git rev-parse` gives for an option."""
    return (folder / os.fsdecode(git(folder, "rev-parse", option).removesuffix(b"\n"))).resolve()


def files_at(repository: Path, commit: str) -> list[str]:
    """The names of a commit's files below a folder of a repository."""
    listing = git(repository, "ls-tree", "-rz", "--name-only", commit)
    return os.fsdecode(listing).split("\0")[:-1]


def names_at(repository: Path, commit: str) -> dict[str, str]:
    """A commit's name for each of its files, by the name that the index has for it now."""
    options = "--cached", "-M", "--diff-filter=R", "--name-status", "--relative", "-z"
    renames = os.fsdecode(git(repository, "diff-index", *options, commit)).split("\0")
    moved = dict(zip(renames[2::3], renames[1::3], strict=True))
    return {name: name for name in files_at(repository, commit)} | moved


def files_differing(repository: Path, commit: str, other: str) -> list[str]:
    listing = git(repository, "diff-tree", "-r", "-z", "--name-only", "--relative", commit, other)
    return os.fsdecode(listing).split("\0")[:-1]


def text_at(repository: Path, commit: str, name: str) -> bytes:
    """A file as it was committed."""
    return git(repository, "cat-file", "blob", f"{commit}:{folder_in_repository(repository)}{name}")


def existing(repository: Path, names: Sequence[str]) -> set[str]:
    """The names of objects, such as `COMMIT:FILE`, that the repository has."""
    names = [name for name in names if "\n" not in name]
    given = b"".join(os.fsencode(name) + b"\n" for name in names)
    answers = git(repository, "cat-file", "--batch-check=%(objecttype)", given=given).split(b"\n")
    return {name for name, kind in zip(names, answers, strict=False) if kind == b"blob"}


def texts_at(repository: Path, commit: str, names: Collection[str]) -> dict[str, bytes]:
    """The committed text of each of the files. That of one which the commit lacks is empty."""
    present = set(files_at(repository, commit))
    return {name: text_at(repository, commit, name) if name in present else b"" for name in names}


def merged(text: bytes, old: bytes, new: bytes) -> bytes:
    """The text with the changes from `old` to `new`. Raises InputError if they conflict."""
    with tempfile.TemporaryDirectory(prefix="vfit-merge-") as scratch:
        for name, content in {"text": text, "old": old, "new": new}.items():
            Path(scratch, name).write_bytes(content)
        return git(Path(scratch), "merge-file", "-p", "text", "old", "new", git_folder=os.devnull)


def apply_patch(patch: bytes, folder: Path) -> None:
    """Applies a patch in a folder that is no repository."""
    if patch:
        git(folder, "apply", "--whitespace=nowarn", "-", given=patch, git_folder=os.devnull)


def files_patched(patch: bytes) -> list[str]:
    if not patch:
        return []
    listing = git(Path("/"), "apply", "--numstat", "-z", "-", given=patch, git_folder=os.devnull)
    return [os.fsdecode(row.split(b"\t", 2)[2]) for row in listing.split(b"\0")[:-1]]
