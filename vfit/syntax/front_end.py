"""Runs Clang's own front end on a program, for what libclang does not tell."""

import subprocess
import tempfile
from pathlib import Path

from vfit.errors import InputError
from vfit.syntax.compiler import clang, dialect
from vfit.tasks.documents import write_files
from vfit.tasks.source import Source

MAIN = "program.c"
_SECONDS = 600


def run_clang(source: Source, *options: str) -> subprocess.CompletedProcess[bytes]:
    """The headers must lie beside the program, which is named MAIN. Raises InputError."""
    command = [clang(), *dialect(source.data_model), "-fno-caret-diagnostics", *options, MAIN]
    with tempfile.TemporaryDirectory(prefix="vfit-clang-") as scratch:
        write_files(Path(scratch), {MAIN: source.text, **source.headers}.items())
        try:
            finished = subprocess.run(
                command, cwd=scratch, capture_output=True, timeout=_SECONDS, check=False
            )
        except subprocess.TimeoutExpired as error:
            raise InputError(f"Clang has not read it after {_SECONDS} seconds") from error
    if finished.returncode != 0:
        said = finished.stderr.decode(errors="replace").rpartition("error:")[2].strip()
        raise InputError(f"Clang cannot read it: {said[:200]}")
    return finished
