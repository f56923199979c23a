"""Reads commits from a git repository. It never touches the working tree, the index or a ref."""

import io
import os
import subprocess
from collections.abc import Collection, Sequence
from pathlib import Path, PurePath

from vfit.errors import SEE_DOCTOR, InputError

_LINK, _EXECUTABLE, _SUBMODULE = b"120000", b"100755", b"160000"


def git(folder: Path, *arguments: str, given: bytes = b"", is_repository: bool = True) -> bytes:
    """The output of a git command. Raises InputError with git's own message."""
    environment = {name: value for name, value in os.environ.items() if name[:4] != "GIT_"}
    environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_LITERAL_PATHSPECS": "1", "LC_ALL": "C"}
    if not is_repository:
        environment |= {"GIT_DIR": os.devnull, "GIT_CONFIG_GLOBAL": os.devnull}
    try:
        finished = subprocess.run(
            ["git", *arguments], cwd=folder, input=given, env=environment, capture_output=True
        )
    except OSError as error:
        hint = f"; {SEE_DOCTOR}" if error.filename == "git" else ""
        raise InputError(f"{error.filename}: {error.strerror}{hint}") from error
    if finished.returncode != 0 and not ("--no-index" in arguments and finished.stdout):
        said = finished.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise InputError(f"git {arguments[0]}: {said.removeprefix('fatal: ')}")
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


def existing(repository: Path, names: Sequence[str]) -> set[str]:
    """The names of objects, such as `COMMIT:FILE`, that the repository has."""
    names = [name for name in names if "\n" not in name]
    given = b"".join(os.fsencode(name) + b"\n" for name in names)
    answers = git(repository, "cat-file", "--batch-check=%(objecttype)", given=given).split(b"\n")
    return {name for name, kind in zip(names, answers, strict=False) if kind == b"blob"}


def check_out(repository: Path, commit: str, folder: Path) -> None:
    """The files as they were committed, without filters. A submodule is left an empty folder."""
    rows = [
        row.split(b"\t", 1) for row in git(repository, "ls-tree", "-rz", commit).split(b"\0")[:-1]
    ]
    entries = [
        (head.split()[0], head.split()[2], PurePath(os.fsdecode(path))) for head, path in rows
    ]
    if any(name.is_absolute() or ".." in name.parts for _, _, name in entries):
        raise InputError(f"{repository}: {commit} has a file outside its tree")
    files = [entry for entry in entries if entry[0] != _SUBMODULE]
    contents = _blobs(repository, [blob for _, blob, _ in files])
    for mode, _, name in entries:
        (folder / (name if mode == _SUBMODULE else name.parent)).mkdir(parents=True, exist_ok=True)
    for (mode, _, name), content in zip(files, contents, strict=True):
        if mode == _LINK:
            (folder / name).symlink_to(os.fsdecode(content))
        else:
            with (folder / name).open("xb") as file:
                file.write(content)
            (folder / name).chmod(0o755 if mode == _EXECUTABLE else 0o644)


def before_commit(repository: Path, commit: str, names: Collection[str]) -> dict[str, bytes]:
    """The former text of each of the files that a commit changed. A new file's is empty."""
    options = ("-r", "-z", "--relative")
    listing = git(repository, "diff-tree", *options, f"{commit}^", commit).split(b"\0")
    former = {
        os.fsdecode(name): head.split()[2]
        for head, name in zip(listing[::2], listing[1::2], strict=False)
        if os.fsdecode(name) in names
    }
    return {
        name: _blobs(repository, [blob])[0] if blob.strip(b"0") else b""
        for name, blob in former.items()
    }


def apply_patch(patch: bytes, folder: Path) -> None:
    """Applies a patch in a folder that is no repository."""
    if patch:
        git(folder, "apply", "--whitespace=nowarn", "-", given=patch, is_repository=False)


def files_patched(patch: bytes) -> list[str]:
    listing = git(Path("/"), "apply", "--numstat", "-z", "-", given=patch, is_repository=False)
    return [os.fsdecode(row.split(b"\t", 2)[2]) for row in listing.split(b"\0")[:-1]]


def _blobs(repository: Path, hashes: Sequence[bytes]) -> list[bytes]:
    output = io.BytesIO(git(repository, "cat-file", "--batch", given=b"\n".join([*hashes, b""])))
    found = []
    for blob in hashes:
        if (head := output.readline().split())[-1] == b"missing":
            raise InputError(f"{repository}: lacks the file {blob.decode()}; is the clone partial?")
        found.append(output.read(int(head[-1]) + 1)[:-1])
    return found
