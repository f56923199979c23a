"""Loads libclang, and asks it what its Python bindings do not, or only slowly."""

from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_uint
from typing import Any

from clang.cindex import File, SourceRange, TranslationUnit, callbacks, conf

from vfit.syntax.tokens import Span

_IN_MACRO = 1 << 31  # the top bit of a raw source location


@callbacks["cursor_visit"]  # type: ignore[untyped-decorator]
def _collect(child: Any, parent: Any, children: list[Any]) -> int:
    children.append(child)
    return 1


def children_of(cursor: Any) -> list[Any]:
    children: list[Any] = []
    conf.lib.clang_visitChildren(cursor, _collect, children)
    for child in children:
        child._tu = cursor._tu
    return children


def offsets_of(cursor: Any) -> tuple[int, int, bool]:
    """Where it starts and ends, and whether its last token comes from a macro."""
    extent = cursor.extent
    return _offset(extent.start), _offset(extent.end), bool(extent.end_int_data & _IN_MACRO)


def _offset(location: Any) -> int:
    offset = c_uint()
    conf.lib.clang_getInstantiationLocation(location, None, None, None, byref(offset))
    return offset.value


class _Ranges(Structure):
    _fields_ = (("count", c_uint), ("ranges", POINTER(SourceRange)))


def skipped_spans(unit: Any, path: str) -> list[Span]:
    """Each runs from the directive that starts a branch into the one that ends it."""
    fetch = CFUNCTYPE(POINTER(_Ranges), TranslationUnit, File)(("clang_getSkippedRanges", conf.lib))
    dispose = CFUNCTYPE(None, POINTER(_Ranges))(("clang_disposeSourceRangeList", conf.lib))
    found = fetch(unit, unit.get_file(path))
    ranges = found.contents.ranges[: found.contents.count]
    spans = [Span(each.start.offset, each.end.offset) for each in ranges]
    dispose(found)
    return spans
