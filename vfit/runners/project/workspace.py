"""A private copy of a project, and its build. The user's own tree is only read."""

import json
import os
import shutil
import stat
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib.resources import files
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.project.flags import (
    UNIT_SUFFIXES,
    TranslationUnit,
    units_in_calls,
    units_in_database,
)
from vfit.runners.project.shell import Finished, Shell, compile_own
from vfit.sandbox.sandbox import Sandbox
from vfit.syntax.compiler import clang
from vfit.syntax.text import Compilation
from vfit.tasks.project import Project, is_input

BUILD_SECONDS = 2 * 3600
HITS_FILE = "map"
"""The runtime writes a test's coverage to it."""

_COMPILERS = ("cc", "gcc", "clang", "c++", "g++", "clang++")


class Workspace:
    def __init__(self, project: Project, folder: Path, shell: Shell) -> None:
        self.project, self.folder, self.shell = project, folder, shell
        self.root = folder / "project"
        self.texts = project.texts()
        """The source files as the project has them."""

    def write(self, name: str, text: bytes) -> None:
        if (self.root / name).read_bytes() != text:
            (self.root / name).write_bytes(text)
            if not name.endswith(UNIT_SUFFIXES):  # a Makefile may not know who includes a header
                for unit in self._units:
                    os.utime(unit.path)

    def build(self) -> Finished:
        built = self.shell.run(["sh", "-ec", self.project.build], self.root, BUILD_SECONDS)
        time.sleep(0.02)  # a file that is written next must be newer, by the kernel's coarse clock
        return built

    def listing(self, key: str, arguments: list[str]) -> str:
        """What the command prints that lists the tests for a key of `tests`."""
        finished = self.shell.run(arguments, self.root, BUILD_SECONDS)
        if finished.status != 0:
            raise InputError(
                f"{self.project.path}: tests.{key}: listing the tests fails:\n"
                f"{failure_of(finished, self)}"
            )
        return finished.text

    def check_syntax(self, compilation: Compilation) -> Finished:
        arguments = ["clang", "-fsyntax-only", *compilation.flags, compilation.main]
        return self.shell.run(arguments, self.root, BUILD_SECONDS)

    def compilation(self, name: str) -> Compilation:
        """A file that is only included is read through the first unit that includes it."""
        path = str(self.root / name)
        own = (unit for unit in self._units if unit.path == path)
        including = (unit for unit in self._units if path in self._includes(unit))
        if (unit := next(own, None) or next(including, None)) is None:
            raise InputError(
                f"{self.project.path}: the build neither compiles nor includes {name}; "
                "take it out of sources"
            )
        texts = {str(self.root / each): text for each, text in self.texts.items()}
        return Compilation(path, unit.path, unit.flags, unit.is_cpp, texts)

    @cached_property
    def _units(self) -> list[TranslationUnit]:
        if database := self.project.compile_commands:
            if not (self.root / database).is_file():
                raise InputError(
                    f"{self.project.path}: compile_commands: the build does not write {database}"
                )
            found = list(units_in_database(self.root / database))
        else:
            found = units_in_calls(self.folder / "tools/calls")
        return [unit for unit in found if unit.path.startswith(f"{self.root}/")]

    def _includes(self, unit: TranslationUnit) -> set[str]:
        arguments = ["clang", "-E", "-H", "-o", "/dev/null", *unit.flags, unit.path]
        lines = self.shell.run(arguments, self.root, BUILD_SECONDS).output.splitlines()
        return {
            os.path.realpath(os.fsdecode(line.lstrip(b".").strip()))
            for line in lines
            if line.startswith(b".")
        }


@contextmanager
def open_workspace(project: Project, sandbox: Sandbox) -> Iterator[Workspace]:
    """Built once, as it stands. Raises InputError if that fails."""
    with tempfile.TemporaryDirectory(prefix="vfit-project-") as scratch:
        folder = Path(scratch).resolve()
        tools = _tools_in(folder / "tools")
        path = f"{tools}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
        environment = {"PATH": path, "HOME": str(folder), "VFIT_CLANG": clang()}
        shell = Shell(sandbox, folder, environment | {"CC": f"{tools}/cc", "CXX": f"{tools}/c++"})
        try:
            workspace = Workspace(project, folder, shell)
            copy_project(project.root, workspace.root)
            for name in workspace.texts:  # newer than whatever was built of them
                os.utime(workspace.root / name)
            if (built := workspace.build()).status != 0:
                raise InputError(
                    f"{project.path}: the build fails:\n{failure_of(built, workspace)}"
                )
            yield workspace
        finally:
            shell.close()


def failure_of(finished: Finished, workspace: Workspace) -> str:
    """The first errors of a command, or else the end of its output."""
    lines = finished.text.replace(f"{workspace.root}/", "").splitlines()
    errors = [line for line in lines if "error" in line.lower()][:5]
    return (
        "\n".join(f"  {line[:300]}" for line in errors or lines[-5:])
        or f"  status {finished.status}"
    )


def copy_project(root: Path, copy: Path) -> None:
    """A link into the project leads into the copy, and any other to where it led before.

    The copy is writable, even if the project is not.
    """
    shutil.copytree(root, copy, symlinks=True, ignore=_no_inputs)
    paths = [copy, *copy.rglob("*")]
    for path in (each for each in paths if not each.is_symlink()):
        path.chmod(path.stat().st_mode | stat.S_IWUSR)
    for link in (each for each in paths if each.is_symlink()):
        target = Path(os.path.realpath(root / link.relative_to(copy)))
        link.unlink()
        is_inside = target.is_relative_to(root.resolve())
        link.symlink_to(
            os.path.relpath(copy / target.relative_to(root.resolve()), link.parent)
            if is_inside
            else target
        )


def _no_inputs(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if not is_input(Path(folder, name))]


def _tools_in(tools: Path) -> Path:
    (tools / "calls").mkdir(parents=True)
    compile_own(
        "runtime.c",
        tools / "libvfit.so",
        "-shared",
        "-fPIC",
        f"-DHITS_FILE={json.dumps(str(tools.parent / HITS_FILE))}",
    )
    for name in _COMPILERS:
        (tools / name).write_bytes(files(__package__).joinpath("compiler.sh").read_bytes())
        (tools / name).chmod(0o755)
    return tools
