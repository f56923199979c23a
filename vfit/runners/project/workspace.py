"""A private copy of a project, and its build. The user's own tree is only read."""

import os
import shlex
import shutil
import stat
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.project.flags import TranslationUnit, calls_in_database, noted_calls, units_of
from vfit.runners.project.preprocessed import branches_taken
from vfit.runners.project.reads import ReadWatch
from vfit.runners.project.shell import Finished, Shell
from vfit.runners.project.toolchain import CALLS_FOLDER, install_toolchain
from vfit.sandbox.debugging import build_folder, quoted_output
from vfit.sandbox.sandbox import Sandbox
from vfit.sandbox.view import keep_private, within
from vfit.syntax.compiler import Compilation
from vfit.tasks.base import expand
from vfit.tasks.project import Project, is_input

BUILD_SECONDS = 2 * 3600


class Workspace:
    def __init__(
        self, project: Project, folder: Path, shell: Shell, changes: Mapping[str, bytes]
    ) -> None:
        self.project, self.folder, self.shell = project, folder, shell
        self.root = folder / "copy" / "project"  # its siblings are the user's, never vfit's files
        self.texts = {name: changes.get(name, text) for name, text in project.texts().items()}
        """The source files, without marks."""
        self.watch: ReadWatch | None = None

    def files_read(self) -> set[str]:
        """The sources, and the project's files that the build and the tests have read so far.

        The workspace must have been opened with `watches_reads`, and can be asked only once.
        """
        assert self.watch
        return self.watch.finish() | self.texts.keys()

    def write(self, name: str, text: bytes) -> None:
        if within(self.root, self.root / name).read_bytes() != text:
            readers = [unit for unit, taken in self._read.items() if name in taken]
            (self.root / name).write_bytes(text)
            # A Makefile may not know who includes a file. A precompiled header is a unit too.
            for unit in readers:
                os.utime(within(self.folder, Path(unit.path)))

    def sh(self, script: str, seconds: float = BUILD_SECONDS) -> Finished:
        """Runs it in the root."""
        return self.shell.run(["sh", "-ec", script], self.root, seconds)

    def build(self, variables: Sequence[str] = ()) -> Finished:
        script = ["sh", "-ec", self.project.build]
        built = self.shell.run(script, self.root, BUILD_SECONDS, variables)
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

    def matching(self, pattern: str) -> list[Path]:
        """The files of the copy that a name or pattern from the root stands for."""
        found = (path for path in expand(pattern, self.root) if path.is_file())
        return [path for path in found if path.parent.resolve().is_relative_to(self.folder)]

    def check_syntax(self, compilation: Compilation) -> Finished:
        arguments = ["clang", "-fsyntax-only", *compilation.flags, compilation.main]
        return self.shell.run(arguments, self.root, BUILD_SECONDS)

    def sources_read(self) -> set[str]:
        """Those that the build compiles or includes."""
        return {name for taken in self._read.values() for name in taken}

    def compilations(self, name: str) -> list[Compilation]:
        """One for each choice of `#if` branches with which the build compiles a source.

        A file's own units come before those that include it.
        """
        path, units = str(self.root / name), dict[frozenset[int], TranslationUnit]()
        for unit in sorted(self._read, key=lambda unit: unit.path != path):
            if name in self._read[unit]:
                units.setdefault(self._read[unit][name], unit)
        if not units:
            raise InputError(
                f"{self.project.path}: the build neither compiles nor includes {name}; "
                "take it out of sources"
            )
        texts = {str(self.root / each): text for each, text in self.texts.items()}
        return [Compilation(path, e.path, e.flags, e.is_cpp, texts) for e in units.values()]

    @cached_property
    def _read(self) -> dict[TranslationUnit, dict[str, frozenset[int]]]:
        """For each unit: the sources that it reads, and the branches that it takes in them."""
        found, output = {}, self.folder / "preprocessed"
        for unit in self._units():
            # Clang would remove a file that -o names if it met an error.
            script = f'exec clang -E "$@" >{shlex.quote(str(output))}'
            arguments = ["sh", "-c", script, "sh", *unit.flags, unit.path]
            self.shell.run(arguments, self.root, BUILD_SECONDS)
            found[unit] = branches_taken(output.read_bytes(), self.root, self.texts)
        return found

    def _units(self) -> list[TranslationUnit]:
        if database := self.project.compile_commands:
            if not (self.root / database).is_file():
                raise InputError(
                    f"{self.project.path}: compile_commands: the build does not write {database}"
                )
            calls = calls_in_database(self.root / database)
        else:
            calls = noted_calls(self.folder / CALLS_FOLDER)
        return [unit for unit in units_of(calls) if unit.path.startswith(f"{self.root}/")]


@contextmanager
def open_workspace(
    project: Project,
    sandbox: Sandbox,
    changes: Mapping[str, bytes] | None = None,
    watches_reads: bool = False,
) -> Iterator[Workspace]:
    """A copy that is built once, with other texts in some files.

    Raises InputError if the build fails.
    """
    with build_folder("vfit-project-") as folder, ExitStack() as stack:
        keep_private(project.root)
        shell = Shell(sandbox, folder, install_toolchain(folder, project.is_sanitized))
        stack.callback(shell.close)
        workspace = Workspace(project, folder, shell, changes or {})
        copy_project(project.root, workspace.root)
        shell.note_copy(project.root, workspace.root)
        for name, text in {**workspace.texts, **(changes or {})}.items():  # so they are newest
            (workspace.root / name).write_bytes(text)
        if watches_reads:
            workspace.watch = stack.enter_context(ReadWatch(workspace.root, project.files()))
        if (built := workspace.build()).status != 0:
            raise InputError(f"{project.path}: the build fails:\n{failure_of(built, workspace)}")
        yield workspace


def failure_of(finished: Finished, workspace: Workspace) -> str:
    """What a failed command printed, with paths as from the project's root."""
    output = finished.output.replace(os.fsencode(f"{workspace.root}/"), b"")
    return quoted_output(output) or f"  status {finished.status}"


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
