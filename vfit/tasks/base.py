"""A base: a program that is believed safe, read from a task definition or a bare C file."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.tasks.documents import read_bytes, read_yaml
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.properties import Property, implies, property_of
from vfit.tasks.source import MAX_SOURCE_BYTES, DataModel, Source
from vfit.tasks.tree import require_inside

C_SUFFIXES = (".c", ".i")
TASK_SUFFIXES = (".yml", ".yaml")


class ExpectedUnsafe(InputError):
    pass


@dataclass(frozen=True)
class Base:
    label: str
    """The base's path from the root of its collection, as tasks and reports name it."""
    path: Path
    """The program file."""
    source: Source
    is_expected_safe: bool = False
    """Whether a task definition gives it the verdict true."""

    @property
    def native_level(self) -> EvidenceLevel:
        """The level of a task which no verifier confirms."""
        return EvidenceLevel.TRUSTED if self.is_expected_safe else EvidenceLevel.TESTED

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.source.text).hexdigest()

    @property
    def fingerprint(self) -> str:
        """Changes with the text, a local header or the data model."""
        return hashlib.sha256(self.source.data_model.encode() + self.source.flattened()).hexdigest()

    @property
    def license(self) -> str:
        tag = re.search(rb"SPDX-License-Identifier:[ \t]*([\w.+() -]*[\w)+])", self.source.text)
        return tag[1].decode() if tag else "NOASSERTION"


def read_base(path: Path, label: str, data_model: DataModel) -> Base:
    """`data_model` applies where `path` names none."""
    if path.suffix not in TASK_SUFFIXES:
        return Base(label, path, read_source(path, data_model))
    task = read_yaml(path, "base")
    (stated, verdict), program = _safe_property(task, path), _program_of(task, path)
    source = read_source(program, _data_model(task, data_model))
    if not implies(property_of(text := source.flattened()), stated, text):
        raise InputError(
            f"{path}: its property is about the label ERROR, and the program marks failures by "
            "a call as well; use one of them"
        )
    return Base(label, program, source, verdict is True)


def read_program(definition: Path, data_model: DataModel) -> Source:
    """The program of any SV-COMP task, safe or not."""
    task = read_yaml(definition, "base")
    return read_source(_program_of(task, definition), _data_model(task, data_model))


def read_source(path: Path, data_model: DataModel, tree: Path | None = None) -> Source:
    """A program with its local headers, which must lie in `tree` if that is given."""

    def read(file: Path) -> bytes:
        if tree:
            require_inside(file, tree)
        return read_bytes(file, MAX_SOURCE_BYTES)

    if path.suffix not in C_SUFFIXES:
        raise InputError(f"{path}: not a C program (.c or .i) or a task definition (.yml)")
    try:
        source = Source.read(path, data_model, read)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from error
    if tree and (directive := source.stray_include()):
        raise InputError(f"{path}: {directive} may lead out of the tree")
    if b"\0" in source.text[:4]:
        raise InputError(f"{path}: UTF-16 or binary, which C compilers refuse; save it as UTF-8")
    if re.search(rb"\r(?![\r\n])", source.text):
        raise InputError(f"{path}: has lines that end in a lone CR; save it with LF or CRLF")
    return source


def is_safe_task(path: Path) -> bool:
    """Whether a file defines a C task that expects `reach_error` to be unreachable."""
    task = read_yaml(path, "base")
    return _language(task) == "C" and _reachability(task, path)[1] is True


def programs_named_by(path: Path) -> list[Path]:
    """The files that a task definition gives as its input, or none if it cannot be read."""
    try:
        return _input_files(read_yaml(path, "base"), path)
    except InputError:
        return []


def _data_model(task: dict[str, Any], default: DataModel) -> DataModel:
    return DataModel((task.get("options") or {}).get("data_model", default))


def _language(task: dict[str, Any]) -> str:
    return str((task.get("options") or {}).get("language", "C")).upper()


def _safe_property(task: dict[str, Any], path: Path) -> tuple[Property, bool | None]:
    if _language(task) != "C":
        raise InputError(f"{path}: the language is {task['options']['language']}, not C")
    stated, verdict = _reachability(task, path)
    if stated is None:
        raise InputError(f"{path}: has no unreach-call property, nor another on reaching a failure")
    if verdict is False:
        raise ExpectedUnsafe(f"{path}: the expected verdict is false, and a base must be safe")
    return stated, verdict


def _reachability(task: dict[str, Any], path: Path) -> tuple[Property | None, bool | None]:
    """A task's property with the expected verdict, known by its text or else its file's name."""
    by_name = {}
    for stated in reversed(task.get("properties", [])):
        file = path.parent / stated["property_file"]
        by_name[Property.stated_in(read_bytes(file)) if file.is_file() else file.name] = stated
    found = (
        (known, by_name[known].get("expected_verdict")) for known in Property if known in by_name
    )
    return next(found, (None, None))


def _input_files(task: dict[str, Any], path: Path) -> list[Path]:
    entries = task["input_files"]
    entries = [entries] if isinstance(entries, str) else entries
    return [file for entry in entries for file in expand(entry, path.parent)]


def _program_of(task: dict[str, Any], path: Path) -> Path:
    files = _input_files(task, path)
    if len(files) != 1:
        raise InputError(f"{path}: names {len(files)} input files, and vfit takes exactly one")
    if not files[0].is_file():
        raise InputError(f"{path}: its input file {files[0].name} does not exist")
    return files[0]


def expand(entry: str, folder: Path) -> list[Path]:
    """The files that a name or pattern stands for, or the missing file itself.

    A file of exactly that name wins, so that brackets in names need no escape.
    """
    exact = folder / entry
    if exact.exists() or not re.search(r"[*?[]", entry):
        return [exact]
    anchor = Path(entry).anchor
    try:
        return sorted((folder / anchor).glob(entry.removeprefix(anchor))) or [exact]
    except ValueError:  # not a valid pattern, so a plain name
        return [exact]
