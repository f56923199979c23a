"""The compilers on this machine, and the dialect in which vfit reads and builds programs."""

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
    flags = [*_language(data_model), f"-fbracket-depth={MAX_NESTING}"]
    return [*flags, "-Wno-unknown-warning-option", *(f"-Wno-error={each}" for each in _OLD_C)]


def gcc_dialect(data_model: DataModel) -> list[str]:
    return [*_language(data_model), "-fpermissive"]  # for old C, from GCC 14 on


def _language(data_model: DataModel) -> list[str]:
    return ["-std=gnu11", f"-m{data_model.bits}", "-Ulinux", "-Uunix", "-Ui386"]


def clang() -> str:
    return _compiler("clang")


def gcc() -> str:
    return _compiler("gcc")


def _compiler(name: str) -> str:
    found = find_program(name)
    if found is None:
        raise InputError(f"{name} is not on PATH; run 'make setup' or install {name}")
    return found


def ask_clang(option: str) -> str:
    """What Clang prints for a query such as `-dumpversion`."""
    return _ask("clang", option)


def clang_version() -> str:
    return ask_clang("-dumpversion")


def gcc_version() -> str:
    return _ask("gcc", "-dumpfullversion")


def compiler_versions(with_gcc: bool) -> dict[str, str]:
    return {"clang": clang_version(), **({"gcc": gcc_version()} if with_gcc else {})}


@cache
def _ask(compiler: str, option: str) -> str:
    command = [_compiler(compiler), option]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
