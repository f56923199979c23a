"""Options that several commands take."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from vfit.errors import InputError

CORES = len(os.sched_getaffinity(0))

Jobs = Annotated[
    int, typer.Option(min=1, help="Bases to work on at once.", show_default="all cores")
]
Specs = Annotated[
    list[Path] | None, typer.Option("--spec", metavar="FILE", help="Add a fault type of your own.")
]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="Add or adjust verifiers.")]
Tree = Annotated[Path, typer.Argument(metavar="TREE", help="A folder that 'vfit generate' wrote.")]

_MIN_MEMORY = 50 * 10**6


def parse_size(text: str) -> int:
    """As in BenchExec, GB is 10^9 bytes; GiB is 2^30."""
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:([KMGT])(I?))?B?", text.strip().upper())
    if found is None:
        raise InputError(f"--memory-limit {text}: expected a size such as 4GB or 500MB")
    size = int(float(found[1]) * (1024 if found[3] else 1000) ** " KMGT".index(found[2] or " "))
    if size < _MIN_MEMORY:
        raise InputError(f"--memory-limit {text}: no verifier starts in less than 50MB")
    return size
