"""The code that the preprocessor skipped. libclang tells it, but its Python bindings do not."""

from ctypes import CFUNCTYPE, POINTER, Structure, c_uint
from typing import Any

from clang.cindex import File, SourceRange, TranslationUnit, conf

from vfit.syntax.tokens import Span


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
