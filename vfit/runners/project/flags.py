"""Finds out with which flags a project's build compiles each source file."""

import os
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from vfit.tasks.documents import read_json

CPP_SUFFIXES = (".cc", ".cpp", ".cxx", ".C")
UNIT_SUFFIXES = (".c", *CPP_SUFFIXES)

_WITH_PATH = ("-I", "-isystem", "-iquote", "-idirafter", "-include")
_WITH_VALUE = ("-D", "-U")
_ALONE = (
    "-std=",
    "-ansi",
    "-m",
    "-pthread",
    "-stdlib=",
    "-fno-exc",
    "-fno-rtti",
    "-funsigned",
    "-fms-",
)


@dataclass(frozen=True)
class TranslationUnit:
    """A file that the build compiles."""

    path: str
    flags: tuple[str, ...]
    """Those that bear on how it is read."""
    is_cpp: bool


def units_in_database(file: Path) -> Iterator[TranslationUnit]:
    for entry in read_json(file, "compile-commands"):
        arguments = entry.get("arguments") or shlex.split(entry["command"])
        yield from _units(Path(file.parent, entry["directory"]), arguments)


def units_in_calls(folder: Path) -> list[TranslationUnit]:
    """From the notes that compiler.sh takes."""
    calls = (
        list(map(os.fsdecode, each.read_bytes().split(b"\0")[:-1])) for each in folder.iterdir()
    )
    return [unit for call in sorted(calls) if call for unit in _units(Path(call[0]), call[1:])]


def _units(folder: Path, arguments: list[str]) -> Iterator[TranslationUnit]:
    flags, sources, rest = list[str](), [], iter(arguments[1:])
    for argument in rest:
        if option := next(
            (each for each in _WITH_PATH + _WITH_VALUE if argument.startswith(each)), None
        ):
            value = argument.removeprefix(option) or next(rest, "")
            is_path = option in _WITH_PATH and (folder / value).exists()
            flags += [option, str(folder / value) if is_path else value]
        elif argument.startswith(_ALONE):
            flags.append(argument)
        elif argument.endswith(UNIT_SUFFIXES) and (folder / argument).is_file():
            sources.append(os.path.realpath(folder / argument))
    for source in sources:
        is_cpp = source.endswith(CPP_SUFFIXES) or arguments[0].endswith("++")
        yield TranslationUnit(source, ("-x", "c++" if is_cpp else "c", *flags), is_cpp)
