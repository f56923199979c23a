"""A C or C++ project with a test suite, as its YAML file describes it."""

import hashlib
import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from vfit.errors import InputError
from vfit.spectra.places import MAX_LINES
from vfit.tasks.base import expand
from vfit.tasks.documents import read_bytes, read_yaml
from vfit.tasks.tree import plain_name

PROJECT_FILE = "vfit.yml"


@dataclass(frozen=True)
class Project:
    path: Path
    """Of its description."""
    name: str
    root: Path
    sources: tuple[str, ...]
    """Patterns, from the root."""
    build: str
    compile_commands: str | None
    tests: dict[str, Any]
    timeout: float
    license: str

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

    def description(self, folder: Path) -> bytes:
        """For a file in another folder."""
        document = {
            "format_version": 1,
            "name": self.name,
            "root": os.path.relpath(self.root.resolve(), folder.resolve()),
            "sources": list(self.sources),
            "build": self.build,
            **({"compile_commands": self.compile_commands} if self.compile_commands else {}),
            "tests": self.tests,
            "timeout": self.timeout,
            "license": self.license,
        }
        return yaml.safe_dump(document, sort_keys=False, width=1000).encode()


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


def read_project(path: Path) -> Project:
    document = read_yaml(path, "project")
    root = Path(os.path.normpath(path.parent.resolve() / document.get("root", ".")))
    if not root.is_dir():
        raise InputError(f"{path}: root: {root} is no folder; set it to where the project is now")
    for key in ("run", "gtest"):
        try:
            shlex.split(str(document["tests"].get(key, "")))
        except ValueError as error:
            raise InputError(f"{path}: tests.{key}: {error}") from error
    sources = document["sources"]
    return Project(
        path,
        plain_name(document.get("name", root.name)),
        root,
        (sources,) if isinstance(sources, str) else tuple(sources),
        document["build"],
        document.get("compile_commands"),
        document["tests"],
        document.get("timeout", 10),
        document.get("license", "NOASSERTION"),
    )
