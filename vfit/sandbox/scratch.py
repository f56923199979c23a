"""A temporary folder that goes even if vfit is killed."""

import os
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vfit.errors import VfitError

MIN_FREE_BYTES = 64 * 2**20

# The read returns once this process and all that it forked have ended. A tool that they started
# may then still be writing, for a moment.
_JANITOR = 'read _; for _ in 1 2 3 4 5; do rm -rf -- "$0" && exit; sleep 1; done'


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = Path(tempfile.gettempdir(), f"vfit-{secrets.token_hex(6)}")
    janitor = subprocess.Popen(
        ["/bin/sh", "-c", _JANITOR, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={"PATH": os.environ.get("PATH", "") + os.pathsep + os.defpath},
        start_new_session=True,
    )
    with janitor:
        try:
            folder.mkdir(0o700)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            janitor.kill()


def require_space(folder: Path) -> None:
    """On a full disk, tools fail in ways that look like a verdict on the program."""
    if shutil.disk_usage(folder).free < MIN_FREE_BYTES:
        raise VfitError(
            f"the disk for temporary files has less than {MIN_FREE_BYTES >> 20} MiB free; "
            "make room, or set TMPDIR, and run again"
        )
