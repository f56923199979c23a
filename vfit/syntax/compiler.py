"""The Clang on this machine, and the dialect in which vfit reads and builds programs."""

import subprocess
from functools import cache

from vfit.errors import InputError
from vfit.resources import find_program
from vfit.tasks.source import DataModel

MAX_NESTING = 2048

# Benchmarks hold old C, which Clang 16 and later refuse by default.
_OLD_C = (
    "implicit-function-declaration",
    "implicit-int",
    "incompatible-function-pointer-types",
    "int-conversion",
    "return-mismatch",
    "return-type",
)


def dialect(data_model: DataModel) -> list[str]:
    flags = ["-std=gnu11", f"-m{data_model.bits}", f"-fbracket-depth={MAX_NESTING}"]
    flags += ["-Ulinux", "-Uunix", "-Ui386", "-Wno-unknown-warning-option"]
    return flags + [f"-Wno-error={warning}" for warning in _OLD_C]


def clang() -> str:
    found = find_program("clang")
    if found is None:
        raise InputError("clang is not on PATH; run 'make setup' or install clang")
    return found


@cache
def ask_clang(option: str) -> str:
    """What Clang prints for a query such as `-dumpversion`."""
    return subprocess.run(
        [clang(), option], capture_output=True, text=True, check=False
    ).stdout.strip()


def clang_version() -> str:
    return ask_clang("-dumpversion")
