"""A private copy of a project, and its build. The user's own tree is only read."""

import os
import re
import shlex
import stat
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from vfit.errors import InputError
from vfit.runners.project.build_script import suits_ninja
from vfit.runners.project.building import Builder
from vfit.runners.project.environment import variables_in_copy
from vfit.runners.project.flags import (
    HEADER_SUFFIXES,
    UNIT_SUFFIXES,
    TranslationUnit,
    calls_in_database,
    noted_calls,
)
from vfit.runners.project.keeping.scope import cache_of
from vfit.runners.project.keeping.sources import read_statements
from vfit.runners.project.line_tables import ROW_TEXT, with_rows, with_true_lines
from vfit.runners.project.packing import copy_project
from vfit.runners.project.shell import (
    BUILD_SECONDS,
    CALLS_FOLDER,
    HEADERS_FOLDER,
    LINKS_FOLDER,
    Finished,
    Shell,
    Toolchain,
    install_toolchain,
)
from vfit.runners.project.units import Units
from vfit.runners.project.watches import ReadWatch
from vfit.sandbox.cleanup import remove_folder
from vfit.sandbox.debugging import build_folder, quoted_output
from vfit.sandbox.limits import Deadline
from vfit.sandbox.sandbox import Sandbox
from vfit.sandbox.view import keep_private, within
from vfit.syntax.compilation import Compilation
from vfit.syntax.compiler import behind_launchers, clang
from vfit.tasks.base import expand
from vfit.tasks.cache import Cache, digest_of
from vfit.tasks.project import Project

_UNDEFINED = re.compile(rb"undefined (?:reference to .|symbol: )(\w+)")
_FILE_WITH_ERROR = re.compile(rb"(?m)^(\S+):\d+:\d+: error: ")
_ASKS_GIT = re.compile(rb"not a git repo|\.git\b|Error 128", re.IGNORECASE)
_STAND_IN_REPOSITORY = """git init -q && git config user.name vfit && git config user.email ""
git add --all && git commit -qm Copy && git tag -am Copy v0.0.0"""


class Copy(NamedTuple):
    """The text of a source in a file that the build has made, as in an amalgamation."""

    path: Path
    source: str
    lines: range | None
    """The lines of the file that hold it. None if it is the whole file."""


class Workspace:
    def __init__(
        self,
        project: Project,
        folder: Path,
        sandbox: Sandbox,
        changes: Mapping[str, bytes],
        toolchain: Toolchain,
        watches_reads: bool,
        kept: Cache | None = None,
    ) -> None:
        self.project, self.folder, self.sandbox = project, folder, sandbox
        self.root = folder / "copy" / "project"  # its siblings are the user's, never vfit's files
        self.changes, self.toolchain, self._watches_reads = changes, toolchain, watches_reads
        self.texts = {name: changes.get(name, text) for name, text in project.texts().items()}
        """The source files as the first build had them."""
        self.is_rewritten = False
        """Whether the copy has other texts by now."""
        self.watch: ReadWatch | None = None
        tools = install_toolchain(folder, project.is_sanitized, toolchain)
        self.shell = Shell(sandbox, folder, variables_in_copy(project, self.root) | tools)
        self._shells = [self.shell]
        self._built_with = ""
        """The commands of the latest build that succeeded."""
        self.builder = Builder(self.shell, folder, self.root, sandbox, kept)
        self._has_repository, self._own_folder = False, cache(self._find_own_folder)
        if kept and toolchain is Toolchain.COUNTING:
            read_statements(self.texts.values(), kept.folder)
        self._with_rows = {
            name
            for name, text in self.texts.items()
            if toolchain is Toolchain.COUNTING
            and with_rows(text, name, project.marks_labels) != text
        }
        """The sources that get rows where the compiler's own are too coarse."""

    def fill(self) -> None:
        """Copies the project, in place of any earlier copy."""
        remove_folder(within(self.folder, self.root))
        for notes in CALLS_FOLDER, HEADERS_FOLDER, LINKS_FOLDER:
            for note in within(self.folder, self.folder / notes).iterdir():
                note.unlink()
        copy_project(self.project.root, self.root)
        self.shell.note_copy(self.project.root, self.root)
        for name, text in self.changes.items():
            (self.root / name).write_bytes(text)
        if self._has_repository:
            self.sh(_STAND_IN_REPOSITORY)
        for name, text in self.texts.items():  # so they are newest
            (self.root / name).write_bytes(self.with_rows(name, with_true_lines(text)))
        if self.watch:
            self.watch.close()
        self.watch = ReadWatch(self.root, self.project.files()) if self._watches_reads else None

    def with_rows(self, name: str, text: bytes) -> bytes:
        return with_rows(text, name, self.project.marks_labels) if name in self._with_rows else text

    @cached_property
    def copies(self) -> list[Copy]:
        """The copies of the sources as the first build has left them."""
        suffixes = (*UNIT_SUFFIXES, *HEADER_SUFFIXES, ".inc", ".inl", ".ipp")
        named = ((folder, name) for folder, _, names in os.walk(self.root) for name in names)
        files = (Path(folder, name) for folder, name in named if name.endswith(suffixes))
        texts = {
            name: self.with_rows(name, with_true_lines(text)) for name, text in self.texts.items()
        }
        sources, found = {self.root / name for name in texts}, list[Copy]()
        for path in sorted(set(files) - sources):
            if path.is_file() and not path.is_symlink() and not self.original_of(path):
                found += _copies_in(path, texts)
        return found

    def _paths_of(self, name: str) -> list[Path]:
        """A source's file, and those that are mere copies of it."""
        whole = (copy.path for copy in self.copies if copy.source == name and not copy.lines)
        return [self.root / name, *whole]

    def original_of(self, path: Path) -> Path | None:
        """The user's own file for one of the copy, if nothing has written that."""
        top, name = f"{self.root}/", str(path)
        if not name.startswith(top):
            return None
        folder, _, file = name.removeprefix(top).rpartition("/")
        with suppress(OSError):
            if own := self._own_folder(folder):
                old, new = (original := own / file).lstat(), path.lstat()
                is_same = (old.st_mtime_ns, old.st_size) == (new.st_mtime_ns, new.st_size)
                return original if is_same and not stat.S_ISLNK(old.st_mode) else None
        return None

    def _find_own_folder(self, name: str) -> Path | None:
        """The user's folder of that name, unless a link leads there."""
        folder = self.project.root.resolve() / name
        return folder if os.path.realpath(folder) == str(folder) else None

    def another_shell(self) -> Shell:
        """One in a container of its own, which has its own network and /tmp."""
        self._shells.append(shell := Shell(self.sandbox, self.folder, self.shell.environment))
        shell.deadline = self.shell.deadline
        return shell

    def keep(self, deadline: Deadline) -> None:
        """Has every later command raise OutOfTime once the deadline has passed."""
        for shell in self._shells:
            shell.deadline = deadline

    def cpu_clock(self) -> float:
        """The CPU seconds of this process, and of all commands so far."""
        return time.process_time() + sum(shell.cpu_seconds for shell in self._shells)

    def close(self) -> None:
        for shell in self._shells:
            shell.close()
        if self.watch:
            self.watch.close()

    def files_read(self) -> set[str]:
        """The sources, and the project's files that the build and the tests have read so far.

        The workspace must have been opened with `watches_reads`, and can be asked only once.
        """
        assert self.watch
        return self.watch.finish() | self.texts.keys()

    def write(self, texts: Mapping[str, bytes]) -> None:
        """Has the next build compile the sources again, even if its Makefile lacks a dependency."""
        changed = {
            path: text
            for name, text in texts.items()
            if within(self.root, self.root / name).read_bytes() != text
            for path in self._paths_of(name)
        }
        for path in changed:
            self._units.configurations(path)
            for unit in self._units.readers.get(path, ()):  # a precompiled header is a unit too
                os.utime(within(self.folder, Path(unit.path)))
        for path, text in changed.items():
            within(self.root, path).write_bytes(text)
        self.is_rewritten |= bool(changed)

    def sh(self, script: str, seconds: float = BUILD_SECONDS) -> Finished:
        """Runs a shell script in the root."""
        return self.shell.run(["sh", "-ec", script], self.root, seconds)

    def build(self) -> Finished:
        """A first build that goes wrong by what vfit has changed is mended, and starts again."""
        script, sources = self.project.build, [self.root / name for name in self.texts]
        if self._built_with == script:
            built = self.builder.build_again(script)
        else:
            with_ninja = self.project.may_use_ninja and suits_ninja(self.project)
            while self._mend(built := self.builder.build_first(script, sources, with_ninja)):
                self.fill()
        self._built_with = self._built_with if built.status else script
        time.sleep(0.02)  # a file that is written next must be newer, by the kernel's coarse clock
        return built

    def _mend(self, built: Finished) -> bool:
        """Chooses a remedy for another try, if one is needed and fits."""
        variables = self.builder.variables
        if built.status and not self._has_repository and _ASKS_GIT.search(built.output):
            self._has_repository = True
        elif built.status and not variables and self._lacks_an_inline_function(built):
            variables["VFIT_EMITS_INLINES"] = "1"
        elif built.status and (blamed := self._rows_blamed_by(built)):
            self._with_rows -= blamed
        elif self.builder.backs_off(built):
            pass
        elif self._with_rows and (built.status or self._has_quoted_a_row()):
            self._with_rows.clear()
            self.builder.resume_short_cuts()
        else:
            return False
        return True

    def _rows_blamed_by(self, failed: Finished) -> set[str]:
        """The sources with rows in which the compiler reports an error."""
        names = {Path(os.fsdecode(file)).name for file in _FILE_WITH_ERROR.findall(failed.output)}
        return {name for name in self._with_rows if Path(name).name in names}

    def _has_quoted_a_row(self) -> bool:
        """Whether a macro has made a string of an argument with a row in it."""
        links = (within(self.folder, path) for path in (self.folder / LINKS_FOLDER).iterdir())
        return any(ROW_TEXT in path.read_bytes() for path in links)

    def _lacks_an_inline_function(self, failed: Finished) -> bool:
        """Whether the linker misses a function that is `inline`, which in C needs the optimizer."""
        names = b"|".join(set(_UNDEFINED.findall(failed.output)))
        definition = re.compile(rb"inline\w*\s[^;{]*\b(?:%s)\s*\(" % names, re.IGNORECASE)
        files = (path for name, path in self.project.files().items() if name.endswith((".c", ".h")))
        return bool(names) and any(definition.search(path.read_bytes()) for path in files)

    def capture(self, arguments: Sequence[str], given: bytes = b"") -> tuple[Finished, bytes]:
        """Runs a tool on this input, and also gives its standard output, of whatever size."""
        input_file, output_file = (self.folder / "tools" / name for name in ("input", "output"))
        within(self.folder, input_file).write_bytes(given)
        script = f'exec "$@" <{shlex.quote(str(input_file))} >{shlex.quote(str(output_file))}'
        finished = self.shell.run(["sh", "-c", script, "sh", *arguments], self.root, BUILD_SECONDS)
        return finished, within(self.folder, output_file).read_bytes()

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
        found = (path for path in found if self.shell.shows(path))
        return [path for path in found if path.parent.resolve().is_relative_to(self.folder)]

    def check_syntax(self, compilation: Compilation) -> Finished:
        arguments = ["clang", "-fsyntax-only", *compilation.flags, compilation.main]
        return self.shell.run(arguments, self.root, BUILD_SECONDS)

    def sources_read(self) -> set[str]:
        """The sources that the build compiles or includes, be it in a copy."""
        names = {self.root / name: [name] for name in self.texts}
        for copy in self.copies:
            names.setdefault(copy.path, []).append(copy.source)
        return {name for path in self._units.readers for name in names.get(path, ())}

    def compilations(self, name: str) -> list[Compilation]:
        """A compilation for each choice of `#if` branches with which the build compiles a source.

        A file's own units come before those that include it.
        """
        found = dict[frozenset[int], Compilation]()
        texts = self._texts_by_path
        for path in self._paths_of(name):
            for branches, unit in self._units.configurations(path).items():
                compilation = Compilation(
                    str(path), unit.path, unit.flags, unit.is_cpp, texts, self.shell.shows
                )
                found.setdefault(branches, compilation)
        return list(found.values())

    def as_compiled(self, name: str) -> str | None:
        """A hash of a source as the compiler sees it. None unless the preprocessor shows that."""
        seen = [one for path in self._paths_of(name) for one in self._units.digests(path)]
        is_known = not self.is_rewritten and all(digest for _, digest in seen)
        return digest_of((name, self.texts[name], seen)) if is_known else None

    @cached_property
    def _texts_by_path(self) -> dict[str, bytes]:
        return {
            str(path): text for file, text in self.texts.items() for path in self._paths_of(file)
        }

    @cached_property
    def _units(self) -> Units:
        texts = {self.root / name: text for name, text in self.texts.items()}
        texts |= {copy.path: self.texts[copy.source] for copy in self.copies}
        calls = noted = noted_calls(self.folder / CALLS_FOLDER, self.shell.shows)
        if database := self.project.compile_commands:
            if not ((file := self.root / database).is_file() and self.shell.shows(file)):
                raise InputError(
                    f"{self.project.path}: compile_commands: the build does not write {database}"
                )
            calls = calls_in_database(file, self.shell.shows)
        return Units(calls, noted, self.root, texts, self._preprocess, lambda: self.is_rewritten)

    def _preprocess(self, unit: TranslationUnit) -> bytes:
        return self.capture([behind_launchers(clang()), "-E", "-dD", "-w", *unit.flags, unit.path])[
            1
        ]


@contextmanager
def open_workspace(
    project: Project,
    sandbox: Sandbox,
    changes: Mapping[str, bytes] | None = None,
    watches_reads: bool = False,
    toolchain: Toolchain = Toolchain.COUNTING,
) -> Iterator[Workspace]:
    """A copy that is built once, with other texts in some files.

    Raises InputError if the build fails.
    """
    # Builds write their own paths into what is kept, and a watch must see them read each file.
    keeps = project.keeps_builds and not watches_reads
    name = digest_of((os.getuid(), project.path.resolve(), toolchain.name))[:10] if keeps else ""
    with build_folder("vfit-project-", name) as folder, ExitStack() as stack:
        keep_private(project.root)
        kept = cache_of(project, folder) if keeps and name in folder.name else None
        workspace = Workspace(
            project, folder, sandbox, changes or {}, toolchain, watches_reads, kept
        )
        stack.callback(workspace.close)
        workspace.fill()
        if (built := workspace.build()).status != 0:
            raise InputError(f"{project.path}: the build fails:\n{failure_of(built, workspace)}")
        yield workspace


def _copies_in(path: Path, texts: Mapping[str, bytes]) -> list[Copy]:
    content = path.read_bytes()
    if same := [name for name, text in texts.items() if text == content]:
        return [Copy(path, max(same, key=lambda name: Path(name).name == path.name), None)]
    found = []
    for name, text in texts.items():
        if b"{" in text and (offset := content.find(text)) >= 0:
            first = content.count(b"\n", 0, offset) + 1
            found.append(Copy(path, name, range(first, first + len(text.splitlines()))))
    return found


def failure_of(finished: Finished, workspace: Workspace) -> str:
    """What a failed command printed, with paths as from the project's root."""
    output = finished.output.replace(os.fsencode(f"{workspace.root}/"), b"")
    return quoted_output(output) or f"  status {finished.status}"
