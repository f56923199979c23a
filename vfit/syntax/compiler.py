"""The compilers on this machine, and the dialect in which vfit reads and builds programs."""

import os
import re
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from vfit.errors import SEE_DOCTOR, InputError
from vfit.resources import find_program
from vfit.tasks.source import DataModel

MAX_NESTING = 2048

# Benchmarks hold old C, which Clang 16 and later refuse by default.
OLD_C = (
    "implicit-function-declaration",
    "implicit-int",
    "incompatible-function-pointer-types",
    "incompatible-pointer-types",
    "int-conversion",
    "return-mismatch",
    "return-type",
)
_CHOOSES_HEADERS = re.compile(r"-m(32|64|x32)$|--?stdlib=|--sysroot=|--target=|--gcc-|-nostd.*inc")


def dialect(data_model: DataModel) -> list[str]:
    flags = [*_language(data_model), f"-fbracket-depth={MAX_NESTING}"]
    return [*flags, "-Wno-unknown-warning-option", *(f"-Wno-error={warning}" for warning in OLD_C)]


def gcc_dialect(data_model: DataModel) -> list[str]:
    return [*_language(data_model), "-fpermissive"]  # for old C, from GCC 14 on


def _language(data_model: DataModel) -> list[str]:
    return ["-std=gnu11", f"-m{data_model.bits}", "-Ulinux", "-Uunix", "-Ui386"]


def clang() -> str:
    return _compiler("clang")


def gcc() -> str:
    return _compiler("gcc")


def _compiler(name: str) -> str:
    """A compiler's path without links, since a link may lie in a folder that a container hides."""
    found = find_program(name)
    if found is None:
        raise InputError(f"{name} is not on PATH; {SEE_DOCTOR}")
    target = Path(found).resolve()
    # A launcher such as ccache tells from the name of the link which compiler is meant.
    return str(target if name in target.name else Path(found).parent.resolve() / name)


@cache
def behind_launchers(compiler: str) -> str:
    """The program that does the compiling, as Clang's driver names it."""
    command = [compiler, "-###", "-fsyntax-only", "-x", "c", os.devnull]
    said = subprocess.run(command, capture_output=True, check=False).stderr
    found = re.search(rb'^ "(/[^"]+)" "-cc1"', said, re.MULTILINE)
    return os.fsdecode(found[1]) if found else compiler


def header_folders(flags: Sequence[str], is_cpp: bool) -> list[str]:
    """The folders that Clang searches by itself under these flags, in its order."""
    language = ("--driver-mode=g++", "-xc++") if is_cpp else ("-xc",)
    return _header_folders(clang(), *language, *filter(_CHOOSES_HEADERS.match, flags))


@cache
def _header_folders(*command: str) -> list[str]:
    finished = subprocess.run([*command, "-E", "-v", os.devnull], capture_output=True, check=False)
    listed = os.fsdecode(finished.stderr).partition("#include <...> search starts here:\n")[2]
    return [line.strip() for line in listed.partition("End of search list.")[0].splitlines()]


def ask_clang(option: str) -> str:
    """What Clang prints for a query such as `-dumpversion`."""
    return _ask(clang(), option)


def llvm_tool(name: str) -> str:
    """The path of a tool such as llvm-cov, in Clang's own version where that is installed."""
    if (beside := Path(clang()).with_name(name)).is_file():  # where Clang looks first
        return str(beside)
    found = find_program(ask_clang(f"-print-prog-name={name}"))
    if found is None:
        raise InputError(f"{name} is missing; {SEE_DOCTOR}")
    return found


def clang_version() -> str:
    return ask_clang("-dumpversion")


def gcc_version() -> str:
    return _ask(gcc(), "-dumpfullversion")


def compiler_versions(with_gcc: bool) -> dict[str, str]:
    return {"clang": clang_version(), **({"gcc": gcc_version()} if with_gcc else {})}


@cache
def _ask(compiler: str, option: str) -> str:
    command = [compiler, option]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
