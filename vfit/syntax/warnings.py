"""What Clang warns of in a program, with every warning on and its check for dead stores."""

import re
from dataclasses import dataclass

from vfit.syntax.front_end import MAIN, run_clang
from vfit.tasks.source import Source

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


@dataclass(frozen=True)
class ClangWarning:
    line: int
    name: str
    """Its flag without `-W`, or the analyzer's check."""
    subject: bytes
    """The first name that it quotes, if any."""


def warnings_in(source: Source) -> list[ClangWarning]:
    """Apart from those in its headers."""
    said = run_clang(
        source.with_numbered_headers(),
        *("-fsyntax-only", "-Weverything", *(f"-Wno-{each}" for each in _OF_STYLE)),
        *(word for each in _FOR_THE_FRONT_END for word in ("-Xclang", each)),
    ).stderr
    return [
        ClangWarning(int(line), name.decode(), subject)
        for line, subject, name in _WARNING.findall(said)
    ]
