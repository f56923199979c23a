"""What a container must show of the programs that are installed outside the system's folders."""

import os
import re
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from vfit import resources
from vfit.errors import InputError
from vfit.syntax.compiler import behind_launchers, clang, gcc

_LIBRARY_PATH = "LD_LIBRARY_PATH"
_PROGRAM_FOLDERS = ("bin", "sbin")
_PACKAGED = ("/bin", "/sbin", "/usr/bin", "/usr/sbin")
# Cellar and opt are Homebrew's. Conda keeps its C library in a folder named for the target.
_PART = re.compile(
    r"s?bin|include|lib(32|64|exec)?|share|pyvenv\.cfg|Cellar|opt|\w+-(\w+-)?linux-\w+"
)


def toolchain_paths() -> set[Path]:
    """The installations of the compilers and of the programs on PATH."""
    return {*_compiler_folders(), *_on_path(os.environ.get("PATH", os.defpath), *own_folders())}


def toolchain_environment() -> dict[str, str]:
    """PATH, and the part of LD_LIBRARY_PATH from which the toolchains may load libraries."""
    variables = {"PATH": os.environ.get("PATH", os.defpath)}
    if given := list(filter(None, os.environ.get(_LIBRARY_PATH, "").split(":"))):
        shown = {path.resolve() for path in toolchain_paths()}
        folders = (Path(folder).resolve() for folder in given)
        if kept := ":".join(str(folder) for folder in folders if folder in shown):
            variables[_LIBRARY_PATH] = kept
    return variables


def vfit_paths() -> set[Path]:
    """What a process needs to import vfit."""
    packages = (Path(folder) for folder in sys.path if folder.endswith("-packages"))
    return {*resources.INSTALLED, *packages, *_python_parts(*own_folders())}


@cache
def _python_parts(*_own_folders: Path) -> frozenset[Path]:
    pythons = Path(sys.executable), Path(sys.base_prefix, "bin", "python3")
    return frozenset(part for python in pythons for part in installation_of(python))


def python_environment() -> dict[str, str]:
    """The variable by which Python finds `pip install --user`'s packages under another HOME."""
    return {"PYTHONUSERBASE": site.getuserbase()} if site.ENABLE_USER_SITE else {}


def installation_of(program: Path) -> set[Path]:
    """The program and, if it lies in a `bin`, the parts beside that, such as `lib`."""
    folders = {program.parent, program.resolve().parent}
    prefixes = (folder for folder in folders if folder.name in _PROGRAM_FOLDERS)
    return {program, *(part for folder in prefixes for part in _parts_beside(folder))}


def own_folders() -> tuple[Path, Path, Path]:
    """The user's home, working and temporary folders."""
    folders = os.path.expanduser("~"), os.curdir, tempfile.gettempdir()  # noqa: PTH111
    home, working, temporary = (Path(os.path.realpath(folder)) for folder in folders)
    return home, working, temporary


def holds_own_files(folder: Path) -> bool:
    """Whether the user keeps more in it than one installation. Keyrings lie in ~/.local."""
    own, real = own_folders(), folder.resolve()
    return real == own[0] / ".local" or any(path.is_relative_to(real) for path in own)


def looks_installed(folder: Path) -> bool:
    """Whether it is an installation's prefix, or lies in one of its parts."""
    return os.path.isdir(folder / "bin") or any(map(_PART.fullmatch, folder.parts[2:]))  # noqa: PTH112


def _is_part(path: Path) -> bool:
    return bool(_PART.fullmatch(path.name))


def _parts_beside(programs: Path) -> set[Path]:
    with suppress(OSError):
        if not holds_own_files(programs.parent):
            return set(filter(_is_part, programs.parent.iterdir()))
    return {programs}


@cache
def _on_path(search_path: str, *_own_folders: Path) -> frozenset[Path]:
    found = set[Path]()
    for folder in map(Path, set(search_path.split(os.pathsep)).difference(_PACKAGED)):
        with suppress(OSError, RuntimeError):  # a folder that is missing, or a loop of links
            if folder.is_absolute():
                found.update(_for_folder_on_path(folder))
    return frozenset(found)


def _for_folder_on_path(folder: Path) -> Iterator[Path]:
    with os.scandir(folder) as listing:
        entries = list(listing)
    if folder.name == "shims" and not holds_own_files(folder.parent):
        yield folder.parent  # pyenv and its like keep their versions beside the shims
    elif folder.name in _PROGRAM_FOLDERS:
        yield from (*_parts_beside(folder), *_parts_beside(folder.resolve()))
    else:  # a folder of any other name may hold more than programs
        files = (Path(entry) for entry in entries if entry.is_file())
        yield from (file for file in files if os.access(file, os.X_OK))
    targets = {Path(os.path.realpath(entry)) for entry in entries if entry.is_symlink()}
    for target in targets:
        if target.parent != folder and not target.is_relative_to("/usr") and target.is_file():
            yield from installation_of(target)
    if (description := folder.parent / "pyvenv.cfg").is_file():
        for home in re.findall(r"^home = (.*)", os.fsdecode(description.read_bytes()), re.M):
            yield from installation_of(Path(home, "python3"))


def _compiler_folders() -> set[Path]:
    """The folders that Clang and GCC read. A compiler that is not installed needs none."""
    found = set[Path]()
    for compiler, is_clang in (clang, True), (gcc, False):
        with suppress(InputError, OSError):
            found |= _read_by(Path(compiler()), is_clang, os.environ.get(_LIBRARY_PATH, ""))
    return found


@cache
def _read_by(compiler: Path, is_clang: bool, library_path: str) -> frozenset[Path]:
    if _is_of_system(compiler):  # the usual case, in which no process needs to be started
        return frozenset()
    program = Path(behind_launchers(str(compiler)) if is_clang else compiler).resolve()
    files = [compiler, program, *_shared_libraries(program, library_path)]
    folders = {folder for file in files for folder in (file.parent, file.resolve().parent)}
    if program.parent.name == "bin":
        folders.update(filter(_is_part, program.parent.parent.iterdir()))
        folders.discard(own_folders()[0] / ".local" / "share")
    if is_clang:
        headers = Path(_output([str(compiler), "-print-resource-dir"], library_path).strip())
        folders |= {headers, headers / "include", headers / "lib"}  # these two can be links
    usable = (path for path in folders if path.is_absolute() and path.is_dir())
    return frozenset([*files, *(path for path in usable if not holds_own_files(path))])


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
