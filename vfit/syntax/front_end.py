"""Runs Clang's own front end on a program, for what libclang does not tell."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError
from vfit.syntax.compiler import clang, dialect
from vfit.tasks.documents import write_files
from vfit.tasks.source import Source

MAIN = "program.c"
_SECONDS = 600

_FOR_THE_FRONT_END = (
    *("-analyze", "-analyzer-checker=deadcode.DeadStores", "-analyzer-output=text-minimal"),
    "-fno-diagnostics-use-presumed-location",
)
_OF_STYLE = (
    *("declaration-after-statement", "missing-noreturn", "missing-prototypes", "padded"),
    *("missing-variable-declarations", "reserved-identifier", "unknown-pragmas"),
)
_WARNING = re.compile(
    rb"^%s:(\d+):\d+: warning: (?:[^'\n]*'(\w+)')?.* \[(?:-W)?([\w.#+-]+)\]$" % MAIN.encode(),
    re.MULTILINE,
)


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


@dataclass(frozen=True)
class ClangWarning:
    line: int
    name: str
    """The warning's flag without `-W`, or the analyzer's check."""
    subject: bytes
    """The first name that the warning quotes, if any."""


def warnings_in(source: Source) -> list[ClangWarning]:
    """The program's own warnings under -Weverything and the check for dead stores."""
    said = run_clang(
        source.with_numbered_headers(),
        *("-fsyntax-only", "-Weverything", *(f"-Wno-{warning}" for warning in _OF_STYLE)),
        *(word for option in _FOR_THE_FRONT_END for word in ("-Xclang", option)),
    ).stderr
    return [
        ClangWarning(int(line), name.decode(), subject)
        for line, subject, name in _WARNING.findall(said)
    ]
