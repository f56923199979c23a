"""A C or C++ project with a test suite, as its YAML file describes it."""

import atexit
import hashlib
import logging
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.resources import allowed_paths
from vfit.spectra.places import MAX_LINES
from vfit.tasks.base import expand
from vfit.tasks.checkout import check_out
from vfit.tasks.documents import (
    Executable,
    Facts,
    Files,
    checksum,
    read_bytes,
    read_yaml,
    yaml_bytes,
)
from vfit.tasks.git import apply_patch, files_patched
from vfit.tasks.report_files import has_report, is_of_report
from vfit.tasks.tree import DEFINITIONS, PROJECTS_FOLDER, WORK_FOLDER, plain_name, require_inside

PROJECT_FILE = "vfit.yml"
VIEW_FILE = "vfit-localize.html"
DEFAULT_TIMEOUT = 10
ROOT = "{root}"
"""Stands for the top folder of the project's copy in the value of a variable."""
FRAMEWORKS = ("gtest", "catch2", "doctest", "criterion")

_CHANGING_SETTINGS = {"sources", "build", "compile_commands", "tests", "timeout", "environment"}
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
_SHARED_BY_SYSTEM = (Path("/usr/share"), Path("/usr/include"))
"""Autotools link to their scripts there."""
_OF_A_HOME = (".ssh", ".gnupg", ".bashrc")

_log = logging.getLogger(__name__)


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
    fix: str = ""
    """The commit that fixed a real bug, if that is an earlier one than `commit`."""
    environment: dict[str, str] = field(default_factory=dict)
    """The variables that the description sets for the build and the tests."""
    inherits_variables: bool = False
    """Whether those also get the user's variables. No file can ask for that."""
    keeps_builds: bool = False
    """Whether builds take from the user's cache, and add to it. No file can ask for that either.

    All projects with the same `path` share it, such as the commits of one history.
    """
    may_use_ninja: bool = False
    """Whether CMake may build with Ninja, which is quicker. A test that runs Make would fail."""
    marks_labels: bool = False
    """Whether the build tells stacked `case` labels apart, which only a localizer needs."""
    is_of_tree: bool = False
    """Whether a tree names it, and not the user. Its links then lead to no file of the user's."""

    def checked_out(self) -> "Project":
        """The project with its files in a folder, which lasts as long as this process."""
        if not self.commit:
            return self
        root = _checkout(self.root, self.commit, self.patch, self.sources)
        return replace(self, root=root, commit="", patch=b"", history=())

    def with_settings(self, stated: Mapping[str, Any]) -> "Project":
        """The project with the settings of a description, or of one of its ranges."""
        keys = stated.keys() & _CHANGING_SETTINGS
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
        paths = (path for path in self._inputs() if path.is_file() and self._may_follow(path))
        return {str(path.relative_to(self.root)): path for path in paths}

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
        folders = set()
        for path in self._inputs():
            if not self._may_follow(path):
                _log.warning("%s is left out; add --allow-read %s", path, os.path.realpath(path))
            elif path.is_dir():
                folders.add(path.relative_to(self.root))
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
        if self.commit:
            stated |= {"commit": self.commit, "fix": self.fix or None}
        stated |= {"patch": patch_file}
        return yaml_bytes({key: value for key, value in stated.items() if value is not None})

    def _inputs(self, below: Path | None = None, followed: tuple[Path, ...] = ()) -> Iterator[Path]:
        """Files and folders. A link to a folder is followed, unless one to it led here."""
        for path in filter(is_input, sorted((below or self.root).iterdir())):
            target = [path.resolve()] if path.is_symlink() and path.is_dir() else []
            if not set(target) & set(followed):
                yield path
                if path.is_dir() and self._may_follow(path):
                    yield from self._inputs(path, (*followed, *target))

    def _may_follow(self, path: Path) -> bool:
        is_checked = self.is_of_tree and path.is_symlink() and path.exists()
        return not is_checked or _is_allowed(path, self.root, *_SHARED_BY_SYSTEM)

    def _settings(self) -> dict[str, Any]:
        return {
            "sources": list(self.sources),
            "build": self.build,
            "compile_commands": self.compile_commands,
            "tests": self.tests,
            "timeout": self.timeout,
            "license": self.license,
            **({"environment": self.environment} if self.environment else {}),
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
def _checkout(repository: Path, commit: str, patch: bytes, sources: tuple[str, ...]) -> Path:
    folder = Path(tempfile.mkdtemp(prefix=f"vfit-{commit[:10]}-"))
    # TemporaryDirectory may change the mode of whatever a link leads to.
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    try:
        check_out(repository, commit, folder, (*sources, *files_patched(patch)))
    except InputError as error:
        raise InputError(f"{repository}: cannot give the commit {commit}: {error}") from error
    apply_patch(patch, folder)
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


def is_of_tree(description: Path) -> bool:
    """Whether a description came with tasks, and so may be anyone's."""
    folders = [folder for folder in description.resolve().parents if folder.name == PROJECTS_FOLDER]
    if description.name != PROJECT_FILE:  # as in a tree, an archive or a blind copy
        return bool(folders) or description.suffix == ".yaml"
    return any(any(folder.parent.glob(DEFINITIONS)) for folder in folders)


def descriptions_in(tree: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The readable descriptions of a tree's projects, each with what it states."""
    for path in sorted((tree / PROJECTS_FOLDER).glob("*.yml")):
        with suppress(InputError):
            yield path, read_yaml(path, "project")


def with_root(description: bytes, root: str) -> bytes:
    """A tree's description that points to another folder. Any edits to it stay."""
    line = yaml_bytes({"root": root})
    return re.sub(rb"(?m)^root:.*\n(?:[ \t]+\S.*\n)*", lambda _: line, description, count=1)


def read_project(path: Path, tree: Path | None = None) -> Project:
    """The project with its files at hand. `tree` is the one that names the description, if any."""
    project, folder = read_description(path), path.parent.resolve()
    if not tree and folder.name == PROJECTS_FOLDER and any(folder.parent.glob(DEFINITIONS)):
        tree = folder.parent
    if tree and not _is_allowed(project.root, tree) and _holds_more(project, tree.resolve()):
        raise InputError(
            f"{path}: root: {project.root} seems to hold more of your files than a project; "
            f"if the tasks' code may read them all, add --allow-read {project.root}"
        )
    return replace(project, is_of_tree=tree is not None).checked_out()


def _is_allowed(path: Path, *folders: Path) -> bool:
    """Whether a path leads into one of the folders, or to what the user allows."""
    places = map(os.path.realpath, (*folders, *allowed_paths()))
    return any(map(Path(os.path.realpath(path)).is_relative_to, places))


def _holds_more(project: Project, tree: Path) -> bool:
    """Whether a root outside its tree is a private folder, in which sources merely happen to be."""
    root, home = project.root.resolve(), Path.home().resolve()
    if home.is_relative_to(root):
        return True
    if project_file(root):
        return False
    is_hidden = root.parent == home and root.name.startswith(".")
    if is_hidden or any(os.path.lexists(root / name) for name in _OF_A_HOME):
        return True
    if project.commit or not tree.is_relative_to(root):
        return False
    # A download can bring its own sources, and name any folder above itself as their root.
    download = tree.relative_to(root).parts[0]
    return all(Path(name).parts[0] == download for name in project.texts())


def read_description(path: Path, root: Path | None = None) -> Project:
    """A project without its commit checked out. `root` takes the place of the stated one."""
    document = read_yaml(path, "project")
    root = root or Path(os.path.normpath(path.parent.resolve() / document.get("root", ".")))
    if not root.is_dir():
        raise InputError(f"{path}: root: {root} is no folder; set it to where the project is now")
    if patch := document.get("patch"):
        require_inside(path.parent / patch, path.parent)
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
        read_bytes(path.parent / patch) if patch else b"",
        tuple(document.get("history", ())),
        document.get("fix", ""),
    )
    project = blank.with_settings(document)
    for settings in project.history:
        project.with_settings(settings)
    return project


def _check_tests(project: Project) -> None:
    """What the schema could not say in plain words."""
    keys, place = set(project.tests), f"{project.path}: tests"
    for key in ("run", *FRAMEWORKS):
        try:
            if not all(map(shlex.split, project.commands(key))):
                raise ValueError("names no program")
        except ValueError as error:
            raise InputError(f"{place}.{key}: {error}") from error
    if "run" in keys and not (keys & {"list", "files"} or keys >= {"all", "junit"}):
        raise InputError(f"{place}: run needs names, from list, from files, or from all and junit")
    if keys.isdisjoint({"run", "commands", "ctest", "meson", "automake", *FRAMEWORKS}):
        raise InputError(f"{place}: no key says how to run a test; give commands, for example")
    if "junit" in keys and keys.isdisjoint({"run", "commands"}):
        raise InputError(f"{place}: junit needs run or commands")
