"""Loads libclang, and asks it what its Python bindings do not, or only slowly."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from ctypes import CDLL, CFUNCTYPE, POINTER, Structure, byref, c_uint
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from clang import cindex
from clang.cindex import CursorKind, TranslationUnit, TypeKind, conf

from vfit.syntax.compiler import behind_launchers, clang, clang_version, header_folders
from vfit.syntax.tokens import Span

_IN_MACRO = 1 << 31  # the top bit of a raw source location
_MAX_KINDS = 1024


class Library(NamedTuple):
    """The libclang that parses for this process."""

    version: str
    path: Path | None
    """The library's file, or None if the compiler has none and PyPI's copy stands in."""

    @property
    def shortfall(self) -> str:
        """What a user must know of a copy that stands in, or else nothing."""
        if self.path:
            return ""
        return (
            f"Clang {clang_version()} has no libclang beside it, so PyPI's version {self.version} "
            "stands in, which may misread that Clang's headers and newer C or C++; "
            "install the compiler's libclang (with conda: libclang13)"
        )


@cache
def library() -> Library:
    """Loads the compiler's own libclang, which reads whatever that compiler builds."""
    for kinds in CursorKind, TypeKind:  # a newer library has kinds that the bindings would refuse
        for number in range(_MAX_KINDS):
            with suppress(ValueError):
                kinds(number)
    prefix = Path(behind_launchers(clang())).resolve().parent.parent
    for path in sorted(prefix.glob("lib*/libclang.so*")):
        with suppress(OSError):  # it may need a newer C++ library than this process has loaded
            CDLL(str(path))
            conf.set_library_file(path)
            conf.set_compatibility_check(False)
            return Library(clang_version(), path)
    return Library(version("libclang"), None)


class Place(NamedTuple):
    """The position of code, or of the use of the macro that yields it."""

    file: str
    """A real path. It is empty for code that Clang made up."""
    offset: int


class _Ranges(Structure):
    _fields_ = (("count", c_uint), ("ranges", POINTER(cindex.SourceRange)))


class Unit:
    """A parsed translation unit. Raises TranslationUnitLoadError."""

    def __init__(
        self, main: str, flags: Sequence[str], texts: Mapping[str, bytes], is_cpp: bool
    ) -> None:
        """`texts` stand in for the files at their paths."""
        library()
        folders = (f"-isystem{folder}" for folder in header_folders(flags, is_cpp))
        self._parsed = cindex.Index.create().parse(
            main,
            [*flags, "-nostdinc", *folders],
            list(texts.items()),
            TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD,
        )
        self.cursor, self.diagnostics = self._parsed.cursor, self._parsed.diagnostics
        self._paths: dict[bytes, str] = {bytes(cindex.c_object_p()): ""}

    def place_of(self, location: Any) -> Place:
        file, offset = cindex.c_object_p(), c_uint()
        conf.lib.clang_getInstantiationLocation(location, byref(file), None, None, byref(offset))
        if (address := bytes(file)) not in self._paths:
            self._paths[address] = os.path.realpath(cindex.File(file).name)
        return Place(self._paths[address], offset.value)

    def extent_of(self, cursor: Any) -> tuple[Place, Place, bool]:
        """A cursor's start and end, and whether its last token comes from a macro."""
        extent = cursor.extent
        ends_in_macro = bool(extent.end_int_data & _IN_MACRO)
        return self.place_of(extent.start), self.place_of(extent.end), ends_in_macro

    def included_files(self) -> set[Path]:
        return {Path(inclusion.include.name) for inclusion in self._parsed.get_includes()}

    def includes_of(self, file: str) -> set[Place]:
        """The `#include` directives that lead to a file, directly or through others."""
        found, pending = set[Place](), [file]
        while pending:
            directives = self._direct_includes[pending.pop()] - found
            found |= directives
            pending += (directive.file for directive in directives)
        return found

    @cached_property
    def _direct_includes(self) -> dict[str, set[Place]]:
        found = defaultdict(set)
        for inclusion in self._parsed.get_includes():
            if inclusion.source:  # or else a flag includes it
                place = Place(os.path.realpath(inclusion.source.name), inclusion.location.offset)
                found[os.path.realpath(inclusion.include.name)].add(place)
        return found

    def skipped(self, file: str) -> list[Span]:
        """The branches that the preprocessor left out, each with its directives."""
        signature = CFUNCTYPE(POINTER(_Ranges), TranslationUnit, cindex.File)
        fetch = signature(("clang_getSkippedRanges", conf.lib))
        dispose = CFUNCTYPE(None, POINTER(_Ranges))(("clang_disposeSourceRangeList", conf.lib))
        found = fetch(self._parsed, self._parsed.get_file(file))
        ranges = found.contents.ranges[: found.contents.count]
        spans = [Span(branch.start.offset, branch.end.offset) for branch in ranges]
        dispose(found)
        return spans


@cindex.callbacks["cursor_visit"]  # type: ignore[untyped-decorator]
def _collect(child: Any, parent: Any, children: list[Any]) -> int:
    children.append(child)
    return 1


def children_of(cursor: Any) -> list[Any]:
    children: list[Any] = []
    conf.lib.clang_visitChildren(cursor, _collect, children)
    for child in children:
        child._tu = cursor._tu
    return children
