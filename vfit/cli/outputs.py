"""Makes the place that --out names ready."""

import fcntl
import os
from pathlib import Path

from vfit.errors import InputError


def prepare_folder(out: Path) -> None:
    """Before the work, so that a slip in the path does not waste it."""
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"--out {out}: {error.strerror}") from error


def claim_folder(out: Path) -> None:
    """Until this process ends, lest the files of two reports be mixed."""
    prepare_folder(out)
    try:
        fcntl.flock(os.open(out, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise InputError(f"--out {out}: another vfit is writing to this folder") from error


def prepare_file(out: Path) -> None:
    if out.is_dir():
        raise InputError(f"--out {out}: is a folder; name a file")
    prepare_folder(out.parent)
