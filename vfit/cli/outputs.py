"""Makes the place that --out names ready, and keeps a command from writing over its inputs."""

import fcntl
import os
from collections.abc import Iterable
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.report_files import FILES, in_the_way
from vfit.tasks.tree import is_own


def spare_inputs(
    outputs: Iterable[Path], files: Iterable[Path | None], trees: Iterable[Path] = ()
) -> None:
    """Refuses an output that is one of the files under any name, or belongs to one of the trees."""
    inputs, roots = [e for e in files if e and e.is_file()], [tree.resolve() for tree in trees]
    for output in filter(Path.is_file, outputs):
        real = output.resolve()
        in_tree = any(each.parent in roots and is_own(each) for each in (real, *real.parents))
        if in_tree or any(map(output.samefile, inputs)):
            raise InputError(f"{output}: is an input of this command; write to another place")


def prepare_folder(out: Path) -> None:
    """Before the work, so that a slip in the path does not waste it."""
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"--out {out}: {error.strerror}") from error


def claim_report_folder(out: Path, inputs: Iterable[Path | None]) -> None:
    """Until this process ends, lest the files of two reports be mixed."""
    spare_inputs((out / name for name in FILES), inputs)
    prepare_folder(out)
    try:
        fcntl.flock(os.open(out, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise InputError(f"--out {out}: another vfit is writing to this folder") from error
    if own := in_the_way(out):
        raise InputError(
            f"{own[0]}: the report would replace it; move it, or write to another folder"
        )


def prepare_file(out: Path, files: Iterable[Path | None], trees: Iterable[Path]) -> None:
    """`files` and `trees` are the command's inputs."""
    if out.is_dir():
        raise InputError(f"{out}: is a folder; name a file")
    spare_inputs([out], files, trees)
    prepare_folder(out.parent)
