"""What every node asks of libclang. Its bindings do the same with several more calls each."""

from ctypes import byref, c_uint
from typing import Any

from clang.cindex import callbacks, conf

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
