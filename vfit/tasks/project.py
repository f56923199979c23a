"""A C or C++ project with a test suite, as its YAML file describes it."""

import hashlib
import os
import re
import shlex
import tempfile
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.spectra.places import MAX_LINES
from vfit.tasks.base import expand
from vfit.tasks.documents import (
    Executable,
    Facts,
    Files,
    checksum,
    read_bytes,
    read_yaml,
    yaml_bytes,
)
from vfit.tasks.git import apply_patch, check_out
from vfit.tasks.report_files import has_report, is_of_report
from vfit.tasks.tree import DEFINITIONS, PROJECTS_FOLDER, WORK_FOLDER, plain_name

PROJECT_FILE = "vfit.yml"
VIEW_FILE = "vfit-localize.html"
DEFAULT_TIMEOUT = 10

_NO_INPUTS = {
    ".git",
    ".hg",
    ".svn",
    ".bzr",
    ".jj",
    ".vfit",
    "CMakeCache.txt",
    "CMakeFiles",
    VIEW_FILE,
}
"""CMake's files name the folder that they were made in."""
_DERIVED = re.compile(r".*(\.o|~)|[0-9a-f]{64}\.\w+\.(npz|refused)")
_OUTPUT_MARKS = (WORK_FOLDER, "answers/key.json", "CACHEDIR.TAG")
_PRECOMPILED = (b"CPCH", b"gpch")
_COMPILED = (b"\x7fELF", b"!<arch>", b"BC\xc0\xde", *_PRECOMPILED)


@dataclass(frozen=True)
class Project:
    path: Path
    """The project's description."""
    name: str
    root: Path
    sources: tuple[str, ...]
    """Patterns, from the root."""
    build: str
    compile_commands: str | None
    tests: dict[str, Any]
    timeout: float
    license: str
    commit: str = ""
    """A commit of the git repository at `root`. Only `checked_out` then gives the files."""
    patch: bytes = b""
    """A patch that is applied to the commit."""
    history: tuple[dict[str, Any], ...] = ()
    """Other settings for ranges of commits."""

    def checked_out(self) -> "Project":
        """The project with its files in a folder, which lasts as long as this process."""
        if not self.commit:
            return self
        root = Path(_checkout(self.root, self.commit, self.patch).name)
        return replace(self, root=root, commit="", patch=b"", history=())

    def with_settings(self, stated: Mapping[str, Any]) -> "Project":
        """The project with the settings of a description, or of one of its ranges."""
        keys = stated.keys() & {"sources", "build", "compile_commands", "tests", "timeout"}
        project = replace(self, **{key: stated[key] for key in keys})
        sources = stated.get("sources", self.sources)
        project = replace(project, sources=(sources,) if isinstance(sources, str) else (*sources,))
        _check_tests(project)
        return project

    def texts(self) -> dict[str, bytes]:
        """The source files by their path from the root, in order."""
        found = {}
        for pattern in self.sources:
            paths = [path for path in expand(pattern, self.root) if path.is_file()]
            if not paths:
                raise InputError(f"{self.path}: sources: {pattern} fits no file in {self.root}")
            for path in paths:
                if not path.resolve().is_relative_to(self.root.resolve()):
                    raise InputError(f"{self.path}: sources: {path} lies outside the project")
                text = found[str(path.resolve().relative_to(self.root.resolve()))] = read_bytes(
                    path
                )
                if text.count(b"\n") + 1 >= MAX_LINES:
                    raise InputError(f"{path}: longer than the limit of {MAX_LINES:,} lines")
        return dict(sorted(found.items()))

    def files(self) -> dict[str, Path]:
        """All that a build may read, by their path from the root."""
        return {str(p.relative_to(self.root)): p for p in _inputs_in(self.root) if p.is_file()}

    def copy(self, folder: str, changes: Mapping[str, bytes]) -> Files:
        """The project below a folder, with other texts in some sources.

        Their former texts are in no link or duplicate, nor in anything that was compiled of them.
        """
        texts, found = self.texts(), Files()
        replacing = {texts[name]: text for name, text in changes.items()}
        for name, path in self.files().items():
            if not (content := read_bytes(path)).startswith(_COMPILED):
                text = (
                    changes.get(name, content) if name in texts else replacing.get(content, content)
                )
                found[name] = Executable(text) if os.access(path, os.X_OK) else text
        # The build may count on a folder that is left empty.
        folders = {path.relative_to(self.root) for path in _inputs_in(self.root) if path.is_dir()}
        found |= {
            f"{empty}/.keep": b""
            for empty in sorted(folders - {Path(name).parent for name in found})
        }
        return {os.path.normpath(f"{folder}/{name}"): text for name, text in found.items()}

    def facts(self, only: Container[str] | None = None) -> Facts:
        """The description, and the hashes of all files or `only` some."""
        files = self.files().items()
        hashes = {name: checksum(path) for name, path in files if only is None or name in only}
        return {"description": {"name": self.name, **self._settings()}, "files": hashes}

    def description(self, root: str, patch_file: str | None = None) -> bytes:
        """The project's file, for a folder from which `root` leads to the project."""
        stated = {"format_version": 1, "name": self.name, "root": root, **self._settings()}
        stated |= {"commit": self.commit or None, "patch": patch_file}
        return yaml_bytes({key: value for key, value in stated.items() if value is not None})

    def _settings(self) -> dict[str, Any]:
        return {
            "sources": list(self.sources),
            "build": self.build,
            "compile_commands": self.compile_commands,
            "tests": self.tests,
            "timeout": self.timeout,
            "license": self.license,
        }

    @property
    def is_sanitized(self) -> bool:
        """Whether its tests run under AddressSanitizer."""
        return "sanitizer" in self.tests

    def commands(self, key: str) -> list[str]:
        """The commands under a key of `tests` that takes one or several."""
        stated = self.tests.get(key, [])
        return [stated] if isinstance(stated, str) else list(stated)

    @property
    def file_in_tree(self) -> str:
        return f"{PROJECTS_FOLDER}/{self.name}.yml"


@cache
def _checkout(repository: Path, commit: str, patch: bytes) -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix=f"vfit-{commit[:10]}-", ignore_cleanup_errors=True)
    try:
        check_out(repository, commit, Path(folder.name))
    except InputError as error:
        raise InputError(f"{repository}: cannot give the commit {commit}: {error}") from error
    apply_patch(patch, Path(folder.name))
    return folder


def is_input(path: Path) -> bool:
    """Whether a build may read the path: it is no backup, cache, or output of a tool or of vfit."""
    if path.name in _NO_INPUTS or _DERIVED.fullmatch(path.name) or _is_precompiled(path):
        return False
    if is_of_report(path):
        return False
    if not path.is_dir():
        return True
    is_tree = (path / PROJECTS_FOLDER).is_dir() and any(path.glob(DEFINITIONS))
    return not (
        is_tree or has_report(path) or any((path / mark).exists() for mark in _OUTPUT_MARKS)
    )


def _is_precompiled(path: Path) -> bool:
    """Such a header fits only its own compiler and folder. A `.pch` file can also be source."""
    if path.suffix not in (".gch", ".pch") or not path.is_file():
        return path.suffix == ".gch"
    return read_bytes(path).startswith(_PRECOMPILED)


def _inputs_in(folder: Path, followed: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Files and folders. A link to a folder is followed, unless one to it led here."""
    for path in filter(is_input, sorted(folder.iterdir())):
        target = [path.resolve()] if path.is_symlink() and path.is_dir() else []
        if not set(target) & set(followed):
            yield path
            if path.is_dir():
                yield from _inputs_in(path, (*followed, *target))


def hashes_of(texts: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(text).hexdigest() for name, text in texts.items()}


def project_file(path: Path) -> Path | None:
    """The description, if the path is one or is a folder that holds one."""
    if path.is_dir():
        return path / PROJECT_FILE if (path / PROJECT_FILE).is_file() else None
    if path.suffix.lower() not in (".yml", ".yaml") or not path.is_file():
        return None
    keys = {line.partition(b":")[0] for line in read_bytes(path).splitlines()}
    return path if path.name == PROJECT_FILE or keys & {b"sources", b"build"} else None


def descriptions_in(tree: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The readable descriptions of a tree's projects, each with what it states."""
    for path in sorted((tree / PROJECTS_FOLDER).glob("*.yml")):
        with suppress(InputError):
            yield path, read_yaml(path, "project")


def with_root(description: bytes, root: str) -> bytes:
    """A tree's description that points to another folder. Any edits to it stay."""
    line = yaml_bytes({"root": root})
    return re.sub(rb"(?m)^root:.*\n(?:[ \t]+\S.*\n)*", lambda _: line, description, count=1)


def read_project(path: Path) -> Project:
    return read_description(path).checked_out()


def read_description(path: Path, root: Path | None = None) -> Project:
    """A project without its commit checked out. `root` takes the place of the stated one."""
    document = read_yaml(path, "project")
    root = root or Path(os.path.normpath(path.parent.resolve() / document.get("root", ".")))
    if not root.is_dir():
        raise InputError(f"{path}: root: {root} is no folder; set it to where the project is now")
    blank = Project(
        path,
        plain_name(document.get("name", root.name)),
        root,
        (),
        "",
        None,
        {},
        DEFAULT_TIMEOUT,
        document.get("license", "NOASSERTION"),
        document.get("commit", ""),
        read_bytes(path.parent / document["patch"]) if "patch" in document else b"",
        tuple(document.get("history", ())),
    )
    project = blank.with_settings(document)
    for settings in project.history:
        project.with_settings(settings)
    return project


def _check_tests(project: Project) -> None:
    """What the schema could not say in plain words."""
    keys, place = set(project.tests), f"{project.path}: tests"
    for key in ("run", "gtest", "catch2", "doctest"):
        try:
            if not all(map(shlex.split, project.commands(key))):
                raise ValueError("names no program")
        except ValueError as error:
            raise InputError(f"{place}.{key}: {error}") from error
    if "run" in keys and not (keys & {"list", "files"} or keys >= {"all", "junit"}):
        raise InputError(f"{place}: run needs names, from list, from files, or from all and junit")
    if keys.isdisjoint({"run", "commands", "ctest", "meson", "gtest", "catch2", "doctest"}):
        raise InputError(f"{place}: no key says how to run a test; give commands, for example")
    if "junit" in keys and keys.isdisjoint({"run", "commands"}):
        raise InputError(f"{place}: junit needs run or commands")
