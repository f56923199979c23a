"""What a container must show and set for compilers that are installed outside the system."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from vfit.errors import InputError
from vfit.syntax.compiler import behind_launchers, clang, gcc

_LIBRARY_PATH = "LD_LIBRARY_PATH"
# The last is for conda, which keeps its C library and its linker in a folder named for the target.
_PART = re.compile(r"bin|include|lib(32|64|exec)?|\w+-(\w+-)?linux-\w+")


def compiler_folders() -> list[Path]:
    """Those that Clang and GCC read, without links. One that is not installed needs none."""
    found = set[Path]()
    for compiler, is_clang in (clang, True), (gcc, False):
        with suppress(InputError, OSError):
            found |= _folders(Path(compiler()), is_clang, os.environ.get(_LIBRARY_PATH, ""))
    return sorted(found)


def compiler_environment() -> dict[str, str]:
    """The part of the user's LD_LIBRARY_PATH from which the compilers may load libraries."""
    needed = compiler_folders()
    given = (Path(each).resolve() for each in os.environ.get(_LIBRARY_PATH, "").split(":") if each)
    kept = ":".join(str(folder) for folder in given if folder in needed)
    return {_LIBRARY_PATH: kept} if kept else {}


def is_part_of_installation(folder: Path) -> bool:
    """Whether it is named as the folders under an installation's prefix are, such as `bin`."""
    return bool(_PART.fullmatch(folder.name))


@cache
def _folders(compiler: Path, is_clang: bool, library_path: str) -> frozenset[Path]:
    if _is_of_system(compiler):  # the usual case, in which no process needs to be started
        return frozenset()
    program = Path(behind_launchers(str(compiler)) if is_clang else compiler).resolve()
    files = [compiler, program, *_shared_libraries(program, library_path)]
    folders = {folder for file in files for folder in (file.parent, file.resolve().parent)}
    if program.parent.name == "bin":
        folders.update(filter(is_part_of_installation, program.parent.parent.iterdir()))
    if is_clang:
        resources = Path(_output([str(compiler), "-print-resource-dir"], library_path).strip())
        folders |= {resources, resources / "include", resources / "lib"}  # these two can be links
    return frozenset(each.resolve() for each in folders if each.is_absolute() and each.is_dir())


def _is_of_system(compiler: Path) -> bool:
    """Whether it is a binary under /usr, and no script or link that may lead elsewhere."""
    if compiler.is_symlink() or not compiler.is_relative_to("/usr"):
        return False
    with compiler.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _shared_libraries(program: Path, library_path: str) -> Iterator[Path]:
    with suppress(FileNotFoundError):
        listed = _output(["ldd", str(program)], library_path)
        yield from map(Path, re.findall(r"(/.*) \(0x", listed))


def _output(command: list[str], library_path: str) -> str:
    environment = {**os.environ, _LIBRARY_PATH: library_path}
    return os.fsdecode(subprocess.run(command, env=environment, capture_output=True).stdout)
